import { useVirtualizer } from '@tanstack/react-virtual';
import React, { type CSSProperties, type KeyboardEvent, useId, useMemo, useRef } from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Comparison, Table } from '../../model/comparison';
import { columnIds, HEADER_LINE, labelColumns, moveCursor } from '../../model/grid';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { type CellProps, HeaderCells, RowCells } from './cells';
import { columnWidths } from './columnWidths';

const LINE_HEIGHT = 27;
const HEADER_HEIGHT = 62;
/** The model and the cohort stay in view while the metrics scroll sideways. */
const PINNED = 2;

/** Draws only the lines in view. It is one tab stop, and names the cursor's cell to screen readers. */
export function Grid({ comparison, table }: { comparison: Comparison; table: Table }) {
  const { trans, commands } = useServices();
  const { view, lines, last } = table;
  const cursor = useObservable(comparison.cursor);
  const cursorId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: HEADER_HEIGHT,
  });

  const headings = useMemo(() => {
    const names = { model: trans.__('Model'), cohort: trans.__('Cohort'), rows: trans.__('Rows') };
    return [...labelColumns(view).map(id => names[id]), ...view.columns.map(column => column.label)];
  }, [view, trans]);
  const widths = useMemo(() => columnWidths(table, headings), [table, headings]);
  const widthBefore = (column: number) =>
    `${widths.slice(0, column).reduce((sum, width) => sum + width, 0)}em`;

  const cellProps =
    (line: number): CellProps =>
    column => ({
      ...(line === cursor.line && column === cursor.column && { id: cursorId, className: 'jt-Grid-cursor' }),
      ...(column < PINNED && { style: { left: widthBefore(column) } }),
      onMouseDown: () => comparison.cursor.update({ line, column }),
    });

  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.max(1, Math.floor((scroller.current!.clientHeight - HEADER_HEIGHT) / LINE_HEIGHT));
    const moved = moveCursor(cursor, event, last, page);
    if (moved) {
      comparison.cursor.update(moved);
      virtualizer.scrollToIndex(Math.max(moved.line, 0));
      // The header is always drawn, while the cursor's own line may not be yet.
      const headers = scroller.current!.querySelectorAll('thead th');
      headers[moved.column]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (cursor.line === HEADER_LINE && (event.key === 'Enter' || event.key === ' ')) {
      comparison.cycleSort(columnIds(view)[cursor.column]!);
    } else {
      return;
    }
    event.preventDefault();
  };

  const items = virtualizer.getVirtualItems();
  const spacer = (height: number) => height > 0 && <tr aria-hidden style={{ height }} />;
  const sizes = {
    '--jt-line-height': `${LINE_HEIGHT}px`,
    '--jt-header-height': `${HEADER_HEIGHT}px`,
    '--jt-pinned-width': widthBefore(PINNED),
    '--jt-needed-width': widthBefore(widths.length),
    '--jt-metrics': view.columns.length,
  };

  return (
    <div ref={scroller} className="jt-Grid" style={sizes as CSSProperties}>
      <table
        role="grid"
        aria-label={trans.__('Model comparison')}
        aria-readonly
        aria-rowcount={lines.length + 1}
        aria-activedescendant={cursorId}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <colgroup>
          {widths.map((width, index) => (
            <col key={index} style={{ width: `${width}em` }} />
          ))}
        </colgroup>
        <thead>
          <tr aria-rowindex={1}>
            <HeaderCells
              view={view}
              headings={headings}
              sort={comparison.choices.sort}
              onSort={by => comparison.cycleSort(by)}
              cellProps={cellProps(HEADER_LINE)}
            />
          </tr>
        </thead>
        <tbody onDoubleClick={() => void commands.execute(CommandIds.toggleReference)}>
          {spacer(items[0]?.start ?? 0)}
          {items.map(({ index }) => {
            const { row, heading } = lines[index]!;
            return (
              <tr
                key={index}
                aria-rowindex={index + 2}
                data-starts-group={row?.starts_group}
                data-reference={row?.reference}
                // The top line names its group, whose first line may have scrolled away.
                data-top={index === virtualizer.range?.startIndex}
              >
                {row ? (
                  <RowCells view={view} row={row} cellProps={cellProps(index)} />
                ) : (
                  <td
                    {...cellProps(index)(cursor.column)}
                    role="gridcell"
                    colSpan={widths.length}
                    data-column="dataset"
                  >
                    <span>
                      <strong>{heading.dataset}</strong>{' '}
                      <span className="jt-muted">{heading.description}</span>
                    </span>
                  </td>
                )}
              </tr>
            );
          })}
          {spacer(virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </div>
  );
}
