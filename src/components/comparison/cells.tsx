import { caretDownIcon, caretUpIcon } from '@jupyterlab/ui-components';
import React, { type ComponentProps, type CSSProperties } from 'react';

import type { Sort, TableRow, TableView } from '../../api/generated';
import { columnIds, labelColumns } from '../../model/grid';
import { Icon } from '../controls/buttons';
import { Badge } from '../controls/feedback';
import { useServices } from '../services';

/** What the grid puts on the cell of a column, to follow the cursor and to pin the first columns. */
export type CellProps = (column: number) => ComponentProps<'td'>;

interface HeaderProps {
  view: TableView;
  headings: string[];
  sort: Sort | null;
  onSort: (by: string) => void;
  cellProps: CellProps;
}

export function HeaderCells({ view, headings, sort, onSort, cellProps }: HeaderProps) {
  return columnIds(view).map((id, index) => {
    const metric = view.columns[index - labelColumns(view).length];
    const sorted = sort?.by === id ? sort : null;
    return (
      <th
        key={id}
        {...cellProps(index)}
        role="columnheader"
        aria-sort={sorted ? (sorted.descending ? 'descending' : 'ascending') : undefined}
        title={metric?.description}
        data-column={metric ? 'metric' : id}
        onClick={() => onSort(id)}
      >
        <div className="jt-Grid-heading">
          {headings[index]}
          {sorted && <Icon icon={sorted.descending ? caretDownIcon : caretUpIcon} />}
        </div>
        {metric?.detail && <small className="jt-clipped">{metric.detail}</small>}
        {metric?.legend && (
          <small className="jt-Legend" data-mode={view.mode}>
            <span>{metric.legend.low}</span> <span>{metric.legend.high}</span>
          </small>
        )}
      </th>
    );
  });
}

export function RowCells({ view, row, cellProps }: { view: TableView; row: TableRow; cellProps: CellProps }) {
  const { trans } = useServices();
  const labels = labelColumns(view);
  const badges = {
    model: row.baseline && <Badge>{trans.__('baseline')}</Badge>,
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
    <>
      {labels.map((id, index) =>
        id === 'rows' ? (
          <td key={id} {...cellProps(index)} role="gridcell" data-column={id}>
            {row.size}
          </td>
        ) : (
          <th key={id} {...cellProps(index)} role="rowheader" data-column={id}>
            <div className="jt-inline">
              <span className="jt-clipped" title={row[id]}>
                {row[id]}
              </span>
              {badges[id]}
            </div>
          </th>
        ),
      )}
      {row.cells.map(({ text, change, tone, strength, title }, index) => (
        <td
          key={index}
          {...cellProps(labels.length + index)}
          role="gridcell"
          data-column="metric"
          data-tone={tone}
          style={{ '--jt-strength': strength } as CSSProperties}
          title={title}
        >
          {text}
          {change && <span className="jt-Grid-change"> {change}</span>}
        </td>
      ))}
    </>
  );
}
