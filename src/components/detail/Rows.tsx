import { caretLeftIcon, caretRightIcon, downloadIcon } from '@jupyterlab/ui-components';
import React, { useEffect, useRef, useState } from 'react';

import type { OutcomeChoice, RowKey, RowPage, Sort } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Project } from '../../model/project';
import { nextSort } from '../../model/sorting';
import { Button } from '../controls/buttons';
import { Failure, Loading } from '../controls/feedback';
import { Segmented } from '../controls/fields';
import { formatCount } from '../controls/numbers';
import { ariaSort, SortHeading } from '../controls/sorting';
import { useRead } from '../hooks';
import { useServices } from '../services';

const PAGE = 50;

interface Props {
  project: Project;
  row: RowKey;
  outcomes: OutcomeChoice[];
}

/** The rows of data behind a cell, a page at a time. */
export function Rows({ project, row, outcomes }: Props) {
  const { trans, commands } = useServices();
  const [wanted, setWanted] = useState<string>();
  const [sorts, setSorts] = useState<Record<string, Sort | null>>({});
  const [turned, setTurned] = useState({ of: '', offset: 0 });
  const [exporting, setExporting] = useState(false);

  const { outcome = null } = outcomes.find(each => String(each.outcome) === wanted) ?? outcomes[0] ?? {};
  // By model, since another may lack the column: it has no scores, say.
  const sort = sorts[row.model] ?? null;
  const setSort = (next: Sort | null) => setSorts({ ...sorts, [row.model]: next });
  const request = { row: { ...row }, outcome, sort: sort?.by ?? null, descending: sort?.descending ?? false };
  // Any other list starts on its first page.
  const list = JSON.stringify(request);
  const offset = turned.of === list ? turned.offset : 0;
  const {
    value: page,
    pending,
    ...failure
  } = useRead(project, 'detail/rows', { ...request, offset, limit: PAGE });

  const turn = (pages: number) => {
    const next = offset + pages * PAGE;
    // Not disabled, since a button that turns to the last page would drop the focus.
    const possible = page !== null && next >= 0 && next < page.total;
    return { 'aria-disabled': !possible, onClick: () => possible && setTurned({ of: list, offset: next }) };
  };
  const exportRows = () => {
    if (!exporting) {
      setExporting(true);
      void commands.execute(CommandIds.exportRows, request).finally(() => setExporting(false));
    }
  };

  return (
    <>
      <div className="jt-Detail-tools">
        <Segmented
          label={trans.__('Outcome')}
          options={outcomes.map(each => ({
            value: String(each.outcome),
            label: trans.__('%1 (%2)', each.label, formatCount(each.rows)),
            title: each.description,
          }))}
          value={String(outcome)}
          onChange={setWanted}
        />
        <span className="jt-Bar-end jt-inline">
          <span className="jt-muted" aria-live="polite">
            {page?.total
              ? trans.__(
                  '%1–%2 of %3',
                  ...[page.offset + 1, page.offset + page.rows.length, page.total].map(formatCount),
                )
              : null}
          </span>
          <Button icon={caretLeftIcon} title={trans.__('Previous page')} {...turn(-1)} />
          <Button icon={caretRightIcon} title={trans.__('Next page')} {...turn(1)} />
          <Button look="quiet" icon={downloadIcon} aria-disabled={exporting} onClick={exportRows}>
            {exporting ? trans.__('Exporting…') : trans.__('Export rows')}
          </Button>
        </span>
      </div>
      <Loading active={pending || exporting} />
      {/* The column may be gone, and with no headings there is no other way to stop sorting by it. */}
      <Failure {...failure} retry={sort ? () => setSort(null) : failure.retry} />
      {page?.total === 0 && <p className="jt-muted">{trans.__('This cohort has no such rows.')}</p>}
      {page && page.total > 0 && (
        <Page page={page} sort={sort} onSort={by => setSort(nextSort(sort, by, false))} />
      )}
    </>
  );
}

function Page({ page, sort, onSort }: { page: RowPage; sort: Sort | null; onSort: (by: string) => void }) {
  const { trans } = useServices();
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scroller.current!.scrollTop = 0;
  }, [page]);
  const looks = page.columns.map(({ role, numeric }) => ({
    'data-role': role,
    'data-numeric': numeric || undefined,
  }));
  return (
    <div ref={scroller} className="jt-Listing" tabIndex={0}>
      <table aria-label={trans.__('Rows of the cohort')}>
        <thead>
          <tr>
            {page.columns.map(({ name }, index) => {
              const sorted = sort?.by === name ? sort : null;
              return (
                <th key={name} scope="col" {...looks[index]} aria-sort={ariaSort(sorted)}>
                  <button onClick={() => onSort(name)}>
                    <SortHeading sort={sorted}>{name}</SortHeading>
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {page.rows.map((values, line) => (
            <tr key={line}>
              {values.map((text, index) => (
                <td key={index} {...looks[index]} title={text ?? undefined}>
                  {text ?? <i className="jt-muted">{trans.__('missing')}</i>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
