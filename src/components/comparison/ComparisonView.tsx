import React from 'react';

import type { Notice } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Comparison, Table } from '../../model/comparison';
import { labelColumns } from '../../model/grid';
import { CommandButton } from '../controls/buttons';
import { Failure, Loading, Message } from '../controls/feedback';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { FirstSteps } from '../sidebar/FirstSteps';
import { Grid } from './Grid';
import { FilterBar, ViewBar } from './Toolbar';

export function ComparisonView({ comparison }: { comparison: Comparison }) {
  const { trans } = useServices();
  const { value: project, ...overview } = useObservable(comparison.tracker.project);
  const { value: table, error, pending } = useObservable(comparison.table);
  useObservable(comparison.saved);

  return (
    <>
      {project && project.models.length > 0 && (
        <div className="jt-Comparison-bars">
          <ViewBar comparison={comparison} project={project} />
          <FilterBar comparison={comparison} project={project} />
        </div>
      )}
      <Loading active={pending || overview.pending} />
      <Failure error={overview.error ?? error} retry={() => comparison.tracker.refresh()} />
      {project?.models.length === 0 && <FirstSteps snippet={project.overview.snippet} />}
      {table?.view.notices.map(notice => (
        <NoticeBar key={notice.text} notice={notice} />
      ))}

      {table &&
        (table.lines.length && table.view.columns.length ? (
          <>
            <Caption table={table} referenced={comparison.choices.reference !== null} />
            <Grid comparison={comparison} table={table} />
            <CursorBar comparison={comparison} table={table} />
          </>
        ) : (
          <div className="jt-Comparison-empty">
            <p>{trans.__('Nothing matches these filters.')}</p>
            <CommandButton command={CommandIds.clearFilters}>{trans.__('Show everything')}</CommandButton>
          </div>
        ))}
    </>
  );
}

function Caption({ table: { view, lines }, referenced }: { table: Table; referenced: boolean }) {
  const { trans } = useServices();
  // Several datasets get their headings in the grid.
  const only = lines[0]?.row && view.sections.find(section => section.rows.length);
  return (
    <p className="jt-Comparison-caption">
      {only && (
        <span>
          <strong>{only.dataset}</strong> <span className="jt-muted">{only.description}</span>
        </span>
      )}
      <span className="jt-muted">
        {view.caption}{' '}
        {referenced && (
          <CommandButton command={CommandIds.clearReference} look="link">
            {trans.__('Back to the baseline')}
          </CommandButton>
        )}
      </span>
    </p>
  );
}

function NoticeBar({ notice: { text, offer, model, dataset } }: { notice: Notice }) {
  const { trans } = useServices();
  const offers = {
    set_baseline: (
      <CommandButton command={CommandIds.setBaseline} args={{ name: model }}>
        {trans.__('Make it the baseline')}
      </CommandButton>
    ),
    evaluate: (
      <CommandButton command={CommandIds.evaluate} args={{ name: model, dataset }}>
        {trans.__('Score it…')}
      </CommandButton>
    ),
  };
  return (
    <Message tone="info" action={offer && offers[offer]}>
      {text}
    </Message>
  );
}

/** Says in words what the cursor is on, which a keyboard cannot get from a tooltip. */
function CursorBar({ comparison, table: { view } }: { comparison: Comparison; table: Table }) {
  const { trans } = useServices();
  const metric = useObservable(comparison.cursor).column - labelColumns(view).length;
  const { row } = comparison;
  const text = row
    ? (row.cells[metric]?.title ?? trans.__('%1 on “%2”', row.model, row.cohort))
    : view.columns[metric]?.description;
  return (
    <footer className="jt-Comparison-cursor">
      <span role="status">
        {text ??
          trans.__('Click a heading to sort. Select a cell to read it, or to compare the others with it.')}
      </span>
      {row && !row.reference && (
        <CommandButton command={CommandIds.toggleReference} look="link">
          {trans.__('Use as reference')}
        </CommandButton>
      )}
    </footer>
  );
}
