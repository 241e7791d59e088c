import { describe, expect, test, vi } from 'vitest';

import type { Scope } from '../api/generated';
import { Comparison } from './comparison';
import { Observable } from './observable';
import { Tracker } from './tracker';

const VIEW = {
  mode: 'absolute',
  group_by: 'model',
  sections: [],
  columns: [
    { id: 'accuracy', higher_is_better: true },
    { id: 'log_loss', higher_is_better: false },
  ],
};

function setUp() {
  const client = vi.fn((route: string, body: unknown) => {
    const project = (body as Scope).project ?? 'first';
    const overview = { store: 'store', project, notebooks: [], other_models: [{ name: 'tree' }] };
    return Promise.resolve((route === 'overview' ? overview : VIEW) as never);
  });
  const tracker = new Tracker(client, Promise.resolve());
  const comparison = new Comparison(tracker, new Observable({ decimals: 2 }));
  const settle = () => new Promise(resolve => setTimeout(resolve));
  const show = () => (comparison.setVisible(true), settle());
  return {
    client,
    tracker,
    comparison,
    settle,
    show,
    routes: () => client.mock.calls.map(([route]) => route),
  };
}

describe('requests', () => {
  test('none is made while nothing is visible, and showing the tab catches up once', async () => {
    const { client, tracker, settle, show, routes } = setUp();
    tracker.setFolder('work');
    tracker.refresh();
    await settle();
    expect(routes()).toEqual([]);
    await show();
    expect(routes()).toEqual(['overview', 'table']);
    expect(client.mock.lastCall?.[1]).toMatchObject({
      folder: 'work',
      project: 'first',
      options: { decimals: 2 },
    });
  });

  test('the sidebar alone never asks for the table', async () => {
    const { tracker, settle, routes } = setUp();
    tracker.setVisible({}, true);
    await settle();
    expect(routes()).toEqual(['overview']);
  });

  test('a project that is held keeps its scope after the panel has moved on', async () => {
    const { client, tracker } = setUp();
    const held = await tracker.current();
    tracker.setFolder('elsewhere');
    tracker.choice.update({ project: 'second' });
    await held.write('restore', { kind: 'model', name: 'tree' });
    expect(client.mock.lastCall?.[1]).toEqual({ folder: '', project: 'first', kind: 'model', name: 'tree' });
  });
});

describe('choices', () => {
  test('each project has its own', async () => {
    const { tracker, comparison, settle, show } = setUp();
    await show();
    comparison.choose({ cohorts: ['Married'] });
    tracker.choice.update({ project: 'second' });
    await settle();
    expect(comparison.filtered).toBe(false);
    tracker.choice.update({ project: 'first' });
    await settle();
    expect(comparison.choices.cohorts).toEqual(['Married']);
  });

  test.each([
    ['accuracy', true],
    ['log_loss', false],
    ['model', false],
  ])('sorting by %s goes natural order, reverse, off', async (by, descending) => {
    const { comparison, show } = setUp();
    await show();
    const steps = [1, 2, 3].map(() => (comparison.cycleSort(by), comparison.choices.sort));
    expect(steps).toEqual([{ by, descending }, { by, descending: !descending }, null]);
  });

  test('they follow a rename, and no name that merely starts the same', async () => {
    const { tracker, comparison, show } = setUp();
    await show();
    comparison.choose({
      models: ['tree', 'tree@1', 'trees'],
      reference: { model: 'tree@2', dataset: 'd', cohort: 'tree' },
    });
    comparison.followRename(await tracker.current(), 'model', 'tree', 'oak');
    expect(comparison.choices).toMatchObject({
      models: ['oak', 'oak@1', 'trees'],
      reference: { model: 'oak@2', cohort: 'tree' },
    });
  });
});
