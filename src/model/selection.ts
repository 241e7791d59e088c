import { Signal } from '@lumino/signaling';

import type { RowKey, TableRow } from '../api/generated';
import { clampCursor, columnIds, type Cursor, type Grid, HEADER_LINE, labelColumns, lineOf } from './grid';
import { Observable } from './observable';

/** A metric of one row. */
export interface Spot {
  row: TableRow;
  metric: string;
}

/** Where the user is in the table, and the cell whose detail is open. */
export class Selection {
  readonly cursor = new Observable<Cursor>({ line: HEADER_LINE, column: 0 });
  /** It follows the cursor from row to row, and stays while the cursor is on a heading. */
  readonly detail = new Observable<{ spot: Spot | null }>({ spot: null });
  /** Asks the grid to take the focus and to bring the cursor into view. */
  readonly revealed = new Signal<unknown, void>(this);

  private grid: Grid | null = null;

  /** The row under the cursor. */
  get row(): TableRow | undefined {
    return this.grid?.lines[this.cursor.state.line]?.row;
  }

  /** Keeps to the same row and column where the new table has them, as after sorting. */
  setGrid(grid: Grid | null): void {
    const { row, cursor } = this;
    const id = this.grid && columnIds(this.grid.view)[cursor.state.column];
    const { spot } = this.detail.state;
    this.grid = grid;
    if (!grid) {
      return this.detail.update({ spot: null });
    }
    const column = columnIds(grid.view).indexOf(id ?? '');
    const place = {
      line: (row && lineOf(grid, row.key)) ?? cursor.state.line,
      column: column < 0 ? cursor.state.column : column,
    };
    cursor.update(clampCursor(place, grid.last));
    if (spot) {
      const kept = this.placeOf(spot.row.key, spot.metric);
      this.detail.update({ spot: this.spotAt(kept ?? cursor.state) });
    }
  }

  move({ line, column }: Cursor): void {
    this.cursor.update({ line, column });
    if (this.detail.state.spot) {
      this.openDetail();
    }
  }

  /** Takes the user to a cell, if the table shows it. */
  goTo(key: RowKey, metric: string | null): void {
    const place = this.placeOf(key, metric);
    if (place) {
      this.move(place);
      this.revealed.emit();
    }
  }

  openDetail(): void {
    const spot = this.spotAt(this.cursor.state);
    if (spot) {
      this.detail.update({ spot });
    }
  }

  closeDetail(): void {
    this.detail.update({ spot: null });
    this.revealed.emit();
  }

  private placeOf(key: RowKey, metric: string | null): Cursor | null {
    const line = this.grid && lineOf(this.grid, key);
    const column = this.grid ? columnIds(this.grid.view).indexOf(metric ?? 'model') : -1;
    return line === null || column < 0 ? null : { line, column };
  }

  /** On a row's labels, the first metric stands in. */
  private spotAt({ line, column }: Cursor): Spot | null {
    const { grid } = this;
    const row = grid?.lines[line]?.row;
    const metric = grid?.view.columns[Math.max(0, column - labelColumns(grid.view).length)]?.id;
    return row && metric ? { row, metric } : null;
  }
}
