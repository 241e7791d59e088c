import { describe, expect, test, vi } from 'vitest';

import type { Scope, TableRequest } from '../api/generated';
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
  const server = { revision: '1', down: false };
  const client = vi.fn((route: string, body: unknown) => {
    const project = (body as Scope).project ?? 'first';
    const overview = {
      store: 'store',
      project,
      revision: server.revision,
      notebooks: [],
      other_models: [{ name: 'tree' }],
    };
    const replies: Record<string, object> = {
      overview,
      table: VIEW,
      'table/bootstrap': { id: 'j', state: 'running' },
      'jobs/status': { id: 'j', state: 'done' },
      'jobs/cancel': { id: 'j', state: 'canceled' },
    };
    return route === 'table' && server.down
      ? Promise.reject(new Error('down'))
      : Promise.resolve(replies[route] as never);
  });
  const tracker = new Tracker(client, Promise.resolve());
  const comparison = new Comparison(tracker, new Observable({ decimals: 2 }));
  const settle = () => new Promise(resolve => setTimeout(resolve));
  const show = () => (comparison.setVisible(true), settle());
  return {
    server,
    client,
    tracker,
    comparison,
    settle,
    show,
    routes: () => client.mock.calls.map(([route]) => route),
    lastTable: () => client.mock.calls.filter(([route]) => route === 'table').at(-1)?.[1] as TableRequest,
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

  test('the table is asked for again only at a new revision, or after a failure', async () => {
    const { server, tracker, comparison, settle, show, routes } = setUp();
    const tablesAfterRefresh = async () => {
      tracker.refresh();
      await settle();
      return routes().filter(route => route === 'table').length;
    };
    await show();
    comparison.setVisible(false);
    await show();
    expect(await tablesAfterRefresh()).toBe(1);
    Object.assign(server, { revision: '2', down: true });
    expect(await tablesAfterRefresh()).toBe(2);
    server.down = false;
    expect(await tablesAfterRefresh()).toBe(3);
    expect(await tablesAfterRefresh()).toBe(3);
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

describe('the bootstrap', () => {
  test('the table includes it once the job is done, however it is then drawn', async () => {
    const { comparison, settle, show, lastTable } = setUp();
    await show();
    const job = comparison.runBootstrap();
    comparison.cycleSort('accuracy');
    await settle();
    expect(lastTable().bootstrap).toBe(false);
    await job;
    await settle();
    expect(lastTable().bootstrap).toBe(true);
    comparison.choose({ group_by: 'cohort' });
    await settle();
    expect(lastTable()).toMatchObject({ bootstrap: true, options: { group_by: 'cohort' } });
  });

  test.each(['data', 'filters'])('it is dropped when the %s change', async what => {
    const { server, tracker, comparison, settle, show, lastTable } = setUp();
    await show();
    await comparison.runBootstrap();
    await settle();
    if (what === 'data') {
      server.revision = '2';
      tracker.refresh();
    } else {
      comparison.choose({ metrics: ['mcc'] });
    }
    await settle();
    expect(lastTable().bootstrap).toBe(false);
  });

  test('a job for a table that is no longer shown is canceled', async () => {
    const { comparison, show, routes, lastTable } = setUp();
    await show();
    const job = comparison.runBootstrap();
    comparison.choose({ cohorts: ['Married'] });
    await job;
    expect(routes().at(-1)).toBe('jobs/cancel');
    expect(lastTable()).toMatchObject({ bootstrap: false, cohorts: ['Married'] });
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

  test('a model that was just saved gets past a filter, and makes none', async () => {
    const { tracker, comparison, show } = setUp();
    await show();
    comparison.admit(await tracker.current(), 'strict');
    expect(comparison.choices.models).toBeNull();
    comparison.choose({ models: ['tree'] });
    comparison.admit(await tracker.current(), 'strict');
    expect(comparison.choices.models).toEqual(['tree', 'strict']);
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
