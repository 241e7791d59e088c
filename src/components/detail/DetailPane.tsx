import { closeIcon } from '@jupyterlab/ui-components';
import React, { useState } from 'react';

import type { DetailView } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Comparison, Table } from '../../model/comparison';
import type { DetailPart } from '../../model/layout';
import { TYPING_PAUSE } from '../../model/query';
import type { Spot } from '../../model/selection';
import { CommandButton } from '../controls/buttons';
import { Failure, Loading } from '../controls/feedback';
import { Segmented, Select } from '../controls/fields';
import { useObservable, useRead } from '../hooks';
import { useServices } from '../services';
import { ChartFigure } from './ChartFigure';
import { Facts } from './Facts';
import { Rows } from './Rows';
import { Sash } from './Sash';
import { Threshold } from './Threshold';

interface Props {
  comparison: Comparison;
  table: Table;
}

export function DetailPane(props: Props) {
  const { spot } = useObservable(props.comparison.selection.detail);
  return spot && <OpenPane {...props} spot={spot} />;
}

/** One cell's model beside the baseline. */
function OpenPane({ comparison, table, spot: { row, metric } }: Props & { spot: Spot }) {
  const { trans, charts } = useServices();
  const { layout, selection } = comparison;
  const { project } = table;
  const { detailPart, detailShare } = useObservable(layout);
  const { theme } = useObservable(charts.theme);
  // By dataset, since a position means another class elsewhere.
  const [focus, setFocus] = useState<Record<string, number>>({});
  // Kept here, so that a look at the rows or at another model loses no threshold.
  const [thresholds, setThresholds] = useState<Record<string, string>>({});
  // Only what the table already has, or the detail would start a long computation of its own.
  const bootstrap = table.request.bootstrap && !table.view.can_bootstrap;
  const request = { row: row.key, metric, theme, bootstrap, focus: focus[row.key.dataset] };
  const detail = useRead(project, 'detail', row.folded ? null : request, TYPING_PAUSE);
  const view = row.folded ? null : detail.value;

  const figures = (view: DetailView, forest: boolean) => (
    <div className="jt-Detail-charts" role="group" aria-label={trans.__('Charts')} tabIndex={0}>
      {view.charts
        .filter(chart => (chart.id === 'forest') === forest)
        .map(chart => (
          <ChartFigure
            key={chart.id}
            chart={chart}
            onCohort={forest ? cohort => selection.goTo({ ...view.row, cohort }, view.metric) : undefined}
          />
        ))}
    </div>
  );
  const scored = JSON.stringify([view?.row.model, view?.row.dataset]);
  const parts = view && {
    charts: (
      <>
        {view.notes.map(note => (
          <p key={note} className="jt-muted">
            {note}
          </p>
        ))}
        {view.focus !== null && (
          <label className="jt-inline">
            <span className="jt-muted">{trans.__('Curves for class')}</span>
            <Select
              options={view.classes.map((label, index) => ({ value: String(index), label }))}
              value={String(request.focus ?? view.focus)}
              onChange={index => setFocus({ ...focus, [view.row.dataset]: Number(index) })}
            />
          </label>
        )}
        {figures(view, false)}
      </>
    ),
    forest: figures(view, true),
    threshold: view.slider ? (
      <Threshold
        key={scored}
        text={thresholds[scored] ?? String(view.slider.start)}
        onChange={text => setThresholds({ ...thresholds, [scored]: text })}
        project={project}
        row={view.row}
        slider={view.slider}
      />
    ) : (
      <p className="jt-muted">{view.no_slider}</p>
    ),
    rows: <Rows key={view.row.dataset} project={project} row={view.row} outcomes={view.outcomes} />,
  };

  return (
    <section
      className="jt-Detail"
      aria-label={trans.__('Cell detail')}
      aria-busy={detail.pending}
      tabIndex={-1}
      style={{ flexBasis: `${detailShare * 100}%` }}
    >
      <Sash share={detailShare} onChange={detailShare => layout.update({ detailShare })} />
      <header>
        <h3 className="jt-clipped" title={view?.title}>
          {view?.title ?? trans.__('%1 on “%2”', row.model, row.cohort)}
        </h3>
        <span className="jt-muted jt-clipped" title={view?.description}>
          {view?.description}
        </span>
        <Segmented<DetailPart>
          label={trans.__('Part of the detail')}
          options={[
            { value: 'charts', label: trans.__('Charts') },
            { value: 'forest', label: trans.__('All cohorts') },
            { value: 'threshold', label: trans.__('Threshold') },
            { value: 'rows', label: trans.__('Rows') },
          ]}
          value={detailPart}
          onChange={detailPart => layout.update({ detailPart })}
        />
        <CommandButton command={CommandIds.closeDetail} icon={closeIcon} />
      </header>
      <Loading active={detail.pending} />
      <div className="jt-Detail-body">
        {row.folded ? (
          <p className="jt-muted">
            {trans.__(
              'A family’s mean has no rows or curves of its own. Unfold the families to see a member’s.',
            )}
          </p>
        ) : (
          <Failure {...detail} />
        )}
        {view && <Facts facts={view.facts} />}
        {parts && <div className="jt-Detail-part">{parts[detailPart]}</div>}
      </div>
    </section>
  );
}
