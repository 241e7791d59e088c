import React, { type CSSProperties, memo } from 'react';

import type { Cell, Sort, TableRow, TableView } from '../../api/generated';
import { columnIds, type Cursor, HEADER_LINE, labelColumns, type Line } from '../../model/grid';
import { Badge } from '../controls/feedback';
import { ariaSort, SortHeading } from '../controls/sorting';
import { useServices } from '../services';

/** Screen readers count lines from 1, with the header. */
const ROW_INDEX_OFFSET = 1 - HEADER_LINE;

interface LineProps {
  view: TableView;
  /** The left edges of the pinned columns. */
  pins: string[];
  cursorId: string;
  /** Null unless the cursor is on this line. */
  cursorColumn: number | null;
}

/** The cell that an event happened in. */
export function placeOf(target: EventTarget | null): (Cursor & { node: HTMLElement }) | null {
  const node = (target as Element).closest<HTMLTableCellElement>('th, td');
  const index = node?.parentElement?.getAttribute('aria-rowindex');
  return node && index ? { line: Number(index) - ROW_INDEX_OFFSET, column: node.cellIndex, node } : null;
}

function cellProps({ pins, cursorId, cursorColumn }: LineProps, column: number) {
  return {
    ...(column === cursorColumn && { id: cursorId, className: 'jt-Grid-cursor' }),
    ...(column < pins.length && { style: { left: pins[column] } }),
  };
}

interface HeaderProps extends LineProps {
  headings: string[];
  sort: Sort | null;
  onSort: (by: string) => void;
}

export function HeaderLine({ headings, sort, onSort, ...props }: HeaderProps) {
  const { view } = props;
  return (
    <tr aria-rowindex={HEADER_LINE + ROW_INDEX_OFFSET}>
      {columnIds(view).map((id, index) => {
        const metric = view.columns[index - labelColumns(view).length];
        const sorted = sort?.by === id ? sort : null;
        return (
          <th
            key={id}
            {...cellProps(props, index)}
            role="columnheader"
            aria-sort={ariaSort(sorted)}
            title={metric?.description}
            data-column={metric ? 'metric' : id}
            onClick={() => onSort(id)}
          >
            <SortHeading sort={sorted}>{headings[index]}</SortHeading>
            {metric?.detail && <small className="jt-clipped">{metric.detail}</small>}
            {metric?.legend && (
              <small className="jt-Legend" data-mode={view.mode}>
                <span>{metric.legend.low}</span> <span>{metric.legend.high}</span>
              </small>
            )}
          </th>
        );
      })}
    </tr>
  );
}

interface BodyProps extends LineProps {
  line: Line;
  index: number;
  /** The top line names its group, whose first line may have scrolled away. */
  top: boolean;
}

/** Memoized, so that scrolling draws only the lines that come into view. */
export const BodyLine = memo(function BodyLine({ line: { row, heading }, index, top, ...props }: BodyProps) {
  const labels = labelColumns(props.view);
  return (
    <tr
      aria-rowindex={index + ROW_INDEX_OFFSET}
      data-starts-group={row?.starts_group}
      data-reference={row?.reference}
      data-folded={row?.folded}
      data-top={top}
    >
      {row ? (
        <>
          {labels.map((id, column) =>
            id === 'rows' ? (
              <td key={id} {...cellProps(props, column)} role="gridcell" data-column={id}>
                {row.size}
              </td>
            ) : (
              <th key={id} {...cellProps(props, column)} role="rowheader" data-column={id}>
                <Label row={row} id={id} />
              </th>
            ),
          )}
          {row.cells.map((cell, at) => (
            <MetricCell key={at} {...cellProps(props, labels.length + at)} cell={cell} />
          ))}
        </>
      ) : (
        <td
          {...cellProps(props, props.cursorColumn ?? 0)}
          role="gridcell"
          colSpan={columnIds(props.view).length}
          data-column="dataset"
        >
          <span>
            <strong>{heading.dataset}</strong> <span className="jt-muted">{heading.description}</span>
          </span>
        </td>
      )}
    </tr>
  );
});

function Label({ row, id }: { row: TableRow; id: 'model' | 'cohort' }) {
  const { trans } = useServices();
  const extras = {
    model: (
      <>
        {row.baseline && <Badge>{trans.__('baseline')}</Badge>}
        {row.badges.map(badge => (
          <Badge key={badge} title={badge} quiet>
            {badge}
          </Badge>
        ))}
      </>
    ),
    cohort: row.reference ? (
      <Badge>{trans.__('reference')}</Badge>
    ) : (
      row.unpaired && (
        <small title={trans.__('Compared with other rows of data: another cohort or dataset')}>
          {trans.__('unpaired')}
        </small>
      )
    ),
  };
  return (
    <div className="jt-inline">
      <span className="jt-clipped" title={row[id]}>
        {row[id]}
      </span>
      {extras[id]}
    </div>
  );
}

function MetricCell({ cell, ...rest }: { cell: Cell; id?: string; className?: string }) {
  const { text, change, mark, verdict, tone, strength, title } = cell;
  return (
    <td
      {...rest}
      role="gridcell"
      aria-description={title || undefined}
      data-column="metric"
      data-tone={tone}
      data-verdict={verdict}
      data-unproven={change !== '' && mark === ''}
      style={{ '--jt-strength': strength } as CSSProperties}
    >
      {text}
      {change && <span className="jt-Grid-change"> {change}</span>}
      {mark && <span className="jt-Mark">{mark}</span>}
    </td>
  );
}
