import type { RowKey, Section, TableRow, TableView } from '../api/generated';

/** One line of the grid: a row, or the heading of a dataset's rows. */
export type Line = { row: TableRow; heading?: never } | { heading: Section; row?: never };

/** The keyboard's place in the grid. */
export interface Cursor {
  line: number;
  column: number;
}

/** A table, as lines that a cursor moves over. */
export interface Grid {
  view: TableView;
  lines: Line[];
  /** The bottom right cell. */
  last: Cursor;
}

export const HEADER_LINE = -1;

/** The columns before the metrics, by the names that they sort by. */
export function labelColumns(view: TableView) {
  return view.group_by === 'model'
    ? (['model', 'cohort', 'rows'] as const)
    : (['cohort', 'model', 'rows'] as const);
}

export function columnIds(view: TableView): string[] {
  return [...labelColumns(view), ...view.columns.map(column => column.id)];
}

export function gridOf(view: TableView): Grid {
  const sections = view.sections.filter(section => section.rows.length);
  const lines = sections.flatMap((section): Line[] => [
    ...(sections.length > 1 ? [{ heading: section }] : []),
    ...section.rows.map(row => ({ row })),
  ]);
  return { view, lines, last: { line: lines.length - 1, column: columnIds(view).length - 1 } };
}

export function lineOf({ lines }: Grid, { model, dataset, cohort }: RowKey): number | null {
  const line = lines.findIndex(
    ({ row }) => row?.key.model === model && row.key.cohort === cohort && row.key.dataset === dataset,
  );
  return line < 0 ? null : line;
}

/** Where a key takes the cursor, or null if it is not a key that moves. `last` is the bottom right cell. */
export function moveCursor(
  { line, column }: Cursor,
  { key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>,
  last: Cursor,
  page: number,
): Cursor | null {
  const far = ctrlKey || metaKey;
  const moves: Record<string, Cursor> = {
    ArrowUp: { line: line - 1, column },
    ArrowDown: { line: line + 1, column },
    ArrowLeft: { line, column: column - 1 },
    ArrowRight: { line, column: column + 1 },
    PageUp: { line: line - page, column },
    PageDown: { line: line + page, column },
    Home: { line: far ? HEADER_LINE : line, column: 0 },
    End: { line: far ? last.line : line, column: last.column },
  };
  const moved = moves[key];
  return moved ? clampCursor(moved, last) : null;
}

export function clampCursor({ line, column }: Cursor, last: Cursor): Cursor {
  return {
    line: Math.max(HEADER_LINE, Math.min(line, last.line)),
    column: Math.max(0, Math.min(column, last.column)),
  };
}
