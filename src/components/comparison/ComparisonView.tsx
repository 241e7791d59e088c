import React from 'react';

import type { Notice } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Comparison } from '../../model/comparison';
import { CommandButton } from '../controls/buttons';
import { Failure, Loading, Message } from '../controls/feedback';
import { DetailPane } from '../detail/DetailPane';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { FirstSteps } from '../sidebar/FirstSteps';
import { BootstrapBar } from './BootstrapBar';
import { Caption } from './Caption';
import { CursorBar } from './CursorBar';
import { Findings } from './Findings';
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
      <div className="jt-Comparison-notices">
        {table?.view.notices.map(notice => (
          <NoticeBar key={notice.text} notice={notice} />
        ))}
      </div>
      {table?.view.can_bootstrap && <BootstrapBar bootstrap={comparison.bootstrap} />}

      {table &&
        (table.lines.length && table.view.columns.length ? (
          <>
            <Findings comparison={comparison} view={table.view} />
            <Caption table={table} referenced={comparison.choices.reference !== null} />
            <Grid comparison={comparison} table={table} />
            <CursorBar selection={comparison.selection} table={table} />
            <DetailPane comparison={comparison} table={table} />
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
