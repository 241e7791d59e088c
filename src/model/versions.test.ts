import { expect, test, vi } from 'vitest';

import type { Overview } from '../api/generated';
import { Project } from './project';
import { baselineOptions, filteredModels, filterOptions } from './versions';

/** A model with three versions, and a sweep under one name whose second trial is its best. */
function projectWith(baseline: string) {
  const own = (name: string) => (baseline.startsWith(name) ? Number(baseline.at(-1)) : null);
  const sweep = { name: 'search', trials: ['net@1', 'net@2', 'net@3'] };
  const other_models = [
    { name: 'tree', version: 3, baseline_version: own('tree'), sweep: null },
    { name: 'net', version: 2, baseline_version: own('net'), sweep },
  ];
  return new Project(vi.fn(), '', { baseline, notebooks: [], other_models } as unknown as Overview, vi.fn());
}

const usual = (project: Project) => filterOptions(project).filter(option => !option.optional);

test('the latest versions, the baseline and each sweep are shown until the user chooses', () => {
  expect(usual(projectWith('tree@1')).map(option => option.label)).toEqual(['tree', 'tree@1', 'search']);
  expect(usual(projectWith('net@3')).map(option => option.label)).toEqual(['net@3', 'tree', 'search']);
});

test('a sweep in a filter means its best trial or all of them, each once', () => {
  const project = projectWith('net@3');
  const values = usual(project).map(option => option.value);
  expect(filteredModels(project, values, true)).toEqual(['net@3', 'tree', 'net@2']);
  expect(filteredModels(project, values, false)).toEqual(['net@3', 'tree', 'net@1', 'net@2']);
});

test('any version or trial can be the baseline', () => {
  const values = baselineOptions(projectWith('net@3')).map(option => option.value);
  expect(values).toEqual(['net@3', 'tree@3', 'tree@2', 'tree@1', 'net@1', 'net@2']);
});
