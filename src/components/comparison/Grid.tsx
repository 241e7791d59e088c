import { useVirtualizer } from '@tanstack/react-virtual';
import React, {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  useEffect,
  useId,
  useMemo,
  useRef,
} from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Comparison, Table } from '../../model/comparison';
import { columnIds, type Cursor, HEADER_LINE, labelColumns, moveCursor } from '../../model/grid';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { CellTooltip } from './CellTooltip';
import { columnWidths } from './columnWidths';
import { BodyLine, HeaderLine, placeOf } from './lines';

const LINE_HEIGHT = 27;
const HEADER_HEIGHT = 62;
/** The model and the cohort stay in view while the metrics scroll sideways. */
const PINNED = 2;

/** Draws only the lines in view. It is one tab stop, and names the cursor's cell to screen readers. */
export function Grid({ comparison, table }: { comparison: Comparison; table: Table }) {
  const { trans, commands } = useServices();
  const { view, lines, last } = table;
  const { selection } = comparison;
  const cursor = useObservable(selection.cursor);
  const detailed = useObservable(selection.detail).spot !== null;
  const cursorId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLTableElement>(null);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 8,
  });

  const headings = useMemo(() => {
    const names = { model: trans.__('Model'), cohort: trans.__('Cohort'), rows: trans.__('Rows') };
    return [...labelColumns(view).map(id => names[id]), ...view.columns.map(column => column.label)];
  }, [view, trans]);
  const widths = useMemo(() => columnWidths(table, headings), [table, headings]);
  const pins = useMemo(
    () => widths.slice(0, PINNED).map((_, at) => `${widthBefore(widths, at)}em`),
    [widths],
  );
  const lineProps = (line: number) => ({
    view,
    pins,
    cursorId,
    cursorColumn: line === cursor.line ? cursor.column : null,
  });

  useEffect(() => {
    const reveal = () => {
      grid.current!.focus({ preventScroll: true });
      scrollTo(scroller.current!, selection.cursor.state);
    };
    selection.revealed.connect(reveal);
    return () => void selection.revealed.disconnect(reveal);
  }, [selection]);
  // The detail takes its room from the grid, and must not hide the cell that it is about.
  useEffect(() => {
    if (detailed) {
      scrollTo(scroller.current!, selection.cursor.state);
    }
  }, [detailed, selection, table]);

  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.max(1, Math.floor((scroller.current!.clientHeight - HEADER_HEIGHT) / LINE_HEIGHT));
    const moved = moveCursor(cursor, event, last, page);
    if (moved) {
      selection.move(moved);
      scrollTo(scroller.current!, moved);
    } else if (event.key !== 'Enter' && event.key !== ' ') {
      return;
    } else if (cursor.line === HEADER_LINE) {
      comparison.cycleSort(columnIds(view)[cursor.column]!);
    } else if (selection.row?.folded === false) {
      selection.openDetail();
    }
    event.preventDefault();
  };
  const onMetric = (event: MouseEvent) => (placeOf(event.target)?.column ?? 0) >= labelColumns(view).length;

  const items = virtualizer.getVirtualItems();
  const spacer = (height: number) => height > 0 && <tr aria-hidden style={{ height }} />;
  const sizes = {
    '--jt-line-height': `${LINE_HEIGHT}px`,
    '--jt-header-height': `${HEADER_HEIGHT}px`,
    '--jt-pinned-width': `${widthBefore(widths, PINNED)}em`,
    '--jt-needed-ems': widthBefore(widths, widths.length),
    '--jt-metrics': view.columns.length,
  };

  return (
    <>
      <div ref={scroller} className="jt-Grid" data-detail={detailed} style={sizes as CSSProperties}>
        <table
          ref={grid}
          role="grid"
          aria-label={trans.__('Model comparison')}
          aria-readonly
          aria-rowcount={lines.length + 1}
          aria-activedescendant={cursorId}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onMouseDown={event => selection.move(placeOf(event.target) ?? cursor)}
        >
          <colgroup>
            {widths.map((width, index) => (
              <col key={index} style={{ width: `${width}em` }} />
            ))}
          </colgroup>
          <thead>
            <HeaderLine
              {...lineProps(HEADER_LINE)}
              headings={headings}
              sort={comparison.choices.sort}
              onSort={by => comparison.cycleSort(by)}
            />
          </thead>
          <tbody
            onClick={event => onMetric(event) && !selection.row?.folded && selection.openDetail()}
            onDoubleClick={event => onMetric(event) || void commands.execute(CommandIds.toggleReference)}
          >
            {spacer(items[0]?.start ?? 0)}
            {items.map(({ index }) => (
              <BodyLine
                key={index}
                {...lineProps(index)}
                line={lines[index]!}
                index={index}
                top={index === virtualizer.range?.startIndex}
              />
            ))}
            {spacer(virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0))}
          </tbody>
        </table>
      </div>
      <CellTooltip table={table} scroller={scroller} />
    </>
  );
}

function widthBefore(widths: number[], column: number): number {
  return widths.slice(0, column).reduce((sum, width) => sum + width, 0);
}

/** By arithmetic and by the header, since the cursor's own line may not be drawn yet. */
function scrollTo(scroller: HTMLElement, { line, column }: Cursor): void {
  const top = Math.max(line, 0) * LINE_HEIGHT;
  const least = top + HEADER_HEIGHT + LINE_HEIGHT - scroller.clientHeight;
  scroller.querySelectorAll('thead th')[column]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), top);
}
