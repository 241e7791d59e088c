/** The models and versions that the comparison tab offers. */

import type { ModelEntry } from '../api/generated';
import type { Project } from './project';

/** No name holds a control character, so this cannot be taken for a model. */
const sweepValue = (name: string) => `sweep\t${name}`;

/** A model's version, or for a sweep its best trial's, as `name@1`. */
export const pinned = (model: ModelEntry): string => `${model.name}@${model.version}`;

/** The latest first. `name` follows new versions and `fixed` does not. */
function versionsOf(model: ModelEntry) {
  return Array.from({ length: model.version }, (_, age) => {
    const fixed = pinned({ ...model, version: model.version - age });
    return { name: age ? fixed : model.name, fixed };
  });
}

/** The baseline, where the overview has it only inside a sweep. */
function hiddenBaseline({ models, overview: { baseline } }: Project) {
  const listed = models.some(model => !model.sweep && model.baseline_version !== null);
  return baseline === null || listed ? [] : [{ value: baseline, label: baseline }];
}

/** Every version that can be made the baseline. */
export function baselineOptions(project: Project): { value: string; label: string }[] {
  const hidden = hiddenBaseline(project);
  const options = project.models.flatMap(
    model =>
      model.sweep?.trials.map(value => ({ value, label: value })) ??
      versionsOf(model).map(({ name, fixed }) => ({ value: fixed, label: name })),
  );
  return [...hidden, ...options.filter(option => option.value !== hidden[0]?.value)];
}

/** A sweep is one option, so that a filter keeps up with its best trial and with folding. */
export function filterOptions(project: Project): { value: string; label: string; optional?: boolean }[] {
  const options = project.models.flatMap(model =>
    model.sweep
      ? [{ value: sweepValue(model.sweep.name), label: model.sweep.name }]
      : versionsOf(model).map(({ name, fixed }) => ({
          value: name,
          label: name,
          optional: name === fixed && fixed !== project.overview.baseline,
        })),
  );
  return [...hiddenBaseline(project), ...options];
}

/** The names that the server takes for a filter's values. */
export function filteredModels(project: Project, values: string[], foldSweeps: boolean): string[] {
  const names = values.flatMap(value => {
    const best = project.models.find(({ sweep }) => sweep && sweepValue(sweep.name) === value);
    return !best ? [value] : foldSweeps ? [pinned(best)] : best.sweep!.trials;
  });
  return [...new Set(names)];
}
