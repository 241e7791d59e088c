import { expect, test } from 'vitest';

import type { TableView } from '../api/generated';
import { gridOf, HEADER_LINE, moveCursor } from './grid';

const LAST = { line: 99, column: 8 };
const press = (key: string, from = { line: 50, column: 4 }, ctrlKey = false) =>
  moveCursor(from, { key, ctrlKey, metaKey: false }, LAST, 20);

test('keys move the cursor', () => {
  expect(press('ArrowDown')).toEqual({ line: 51, column: 4 });
  expect(press('PageUp')).toEqual({ line: 30, column: 4 });
  expect(press('End')).toEqual({ line: 50, column: 8 });
  expect(press('Home', LAST, true)).toEqual({ line: HEADER_LINE, column: 0 });
  expect(press('a')).toBeNull();
});

test('the cursor stops at the edges', () => {
  expect(press('PageDown', LAST)).toEqual(LAST);
  expect(press('ArrowRight', LAST)).toEqual(LAST);
  expect(press('PageUp', { line: 3, column: 0 })).toEqual({ line: HEADER_LINE, column: 0 });
});

test('datasets get headings only where several have rows', () => {
  const kinds = (...sizes: number[]) =>
    gridOf({
      columns: [] as TableView['columns'],
      sections: sizes.map(length => ({ rows: Array.from({ length }, () => ({})) })),
    } as TableView).lines.map(line => (line.row ? 'row' : 'heading'));
  expect(kinds(2, 0)).toEqual(['row', 'row']);
  expect(kinds(1, 1)).toEqual(['heading', 'row', 'heading', 'row']);
});
