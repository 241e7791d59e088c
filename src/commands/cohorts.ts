import { CohortEditor, type CohortStart } from '../components/cohorts/CohortEditor';
import { SplitDialog } from '../components/cohorts/SplitDialog';
import { CommandIds } from '../model/commandIds';
import type { Project } from '../model/project';
import { freeName } from '../model/suggestions';
import { addCommand, type CommandContext, removeWithUndo } from './context';

export function addCohortCommands(context: CommandContext): void {
  const { trans, tracker, comparison, dialogs } = context;

  const edit = async (startFor: (project: Project) => CohortStart) => {
    const project = await tracker.current();
    const start = startFor(project);
    const saved = await dialogs.show(CohortEditor, { project, start });
    if (saved && start.replaces) {
      comparison.followRename(project, 'cohort', start.replaces, saved);
    }
  };

  const ruleOf = (project: Project, name: string) => {
    const rule = project.overview.cohorts.find(cohort => cohort.name === name)?.rule;
    if (!rule) {
      throw new Error(trans.__('The project has no editable cohort named “%1”.', name));
    }
    return rule;
  };

  addCommand(context, CommandIds.createCohort, {
    label: trans.__('New Cohort…'),
    inPalette: true,
    execute: () => edit(() => ({ title: trans.__('New cohort'), name: '', rule: '' })),
  });

  addCommand<{ name: string }>(context, CommandIds.editCohort, {
    label: trans.__('Edit Cohort…'),
    execute: ({ name }) =>
      edit(project => ({
        title: trans.__('Edit cohort'),
        name,
        rule: ruleOf(project, name),
        replaces: name,
      })),
  });

  addCommand<{ name: string }>(context, CommandIds.duplicateCohort, {
    label: trans.__('Duplicate Cohort…'),
    execute: ({ name }) =>
      edit(project => ({
        title: trans.__('Duplicate cohort'),
        name: freeName(
          name,
          project.overview.cohorts.map(cohort => cohort.name),
        ),
        rule: ruleOf(project, name),
      })),
  });

  addCommand<{ name: string }>(context, CommandIds.removeCohort, {
    label: trans.__('Remove Cohort'),
    execute: async ({ name }) => removeWithUndo(context, await tracker.current(), { kind: 'cohort', name }),
  });

  addCommand(context, CommandIds.splitByColumn, {
    label: trans.__('Split by Column…'),
    inPalette: true,
    execute: async () => dialogs.show(SplitDialog, { project: await tracker.current() }),
  });
}
