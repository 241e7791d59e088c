import { expect, test, vi } from 'vitest';

import type { TableView } from '../api/generated';
import { gridOf, HEADER_LINE } from './grid';
import { Selection } from './selection';

const keyOf = (cohort: string) => ({ model: 'tree@1', dataset: 'test', cohort });

function grid(cohorts: string[], metrics = ['accuracy', 'recall']) {
  return gridOf({
    group_by: 'model',
    columns: metrics.map(id => ({ id })),
    sections: [{ rows: cohorts.map(cohort => ({ key: keyOf(cohort) })) }],
  } as TableView);
}

/** With the detail open on the recall of Married. */
function setUp() {
  const selection = new Selection();
  selection.setGrid(grid(['All', 'Married', 'Young']));
  selection.move({ line: 1, column: 4 });
  selection.openDetail();
  const detailed = () => {
    const { spot } = selection.detail.state;
    return spot && `${spot.metric} of ${spot.row.key.cohort}`;
  };
  return { selection, detailed };
}

test('the detail follows the cursor while it is open, and only then', () => {
  const { selection, detailed } = setUp();
  expect(detailed()).toBe('recall of Married');
  selection.move({ line: 2, column: 0 });
  expect(detailed()).toBe('accuracy of Young');
  selection.closeDetail();
  selection.move({ line: 0, column: 3 });
  expect(detailed()).toBeNull();
});

test('the cursor keeps to its cell when rows and columns move', () => {
  const { selection, detailed } = setUp();
  selection.setGrid(grid(['Young', 'All', 'Married'], ['recall', 'f1']));
  expect(selection.cursor.state).toEqual({ line: 2, column: 3 });
  expect(detailed()).toBe('recall of Married');
});

test('sorting from a heading leaves the detail on its cell', () => {
  const { selection, detailed } = setUp();
  selection.move({ line: HEADER_LINE, column: 3 });
  selection.setGrid(grid(['Married', 'Young', 'All']));
  expect(detailed()).toBe('recall of Married');
});

test('when its row is gone, the detail goes to the cursor, or closes if that is on no row', () => {
  const { selection, detailed } = setUp();
  selection.setGrid(grid(['All']));
  expect(detailed()).toBe('recall of All');
  selection.setGrid(grid([]));
  expect(detailed()).toBeNull();
});

test('a finding leads to its cell, if the table shows it', () => {
  const { selection } = setUp();
  const revealed = vi.fn();
  selection.revealed.connect(revealed);
  selection.goTo(keyOf('Young'), 'accuracy');
  selection.goTo(keyOf('Old'), 'accuracy');
  selection.goTo(keyOf('All'), 'mcc');
  expect(selection.cursor.state).toEqual({ line: 2, column: 3 });
  expect(revealed).toHaveBeenCalledOnce();
});
