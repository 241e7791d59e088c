import React, { type MouseEvent, useEffect, useId, useRef, useState } from 'react';

import type { Chart } from '../../api/generated';
import { messageOf } from '../../model/query';
import { Failure } from '../controls/feedback';
import { useObservable } from '../hooks';
import { useServices } from '../services';

/** Vega keeps on each of its SVG elements the data that it stands for. */
type Mark = { __data__?: { datum?: { cohort?: unknown } } };

interface Props {
  chart: Chart;
  /** Called when a mark that stands for a cohort is clicked. */
  onCohort?: (cohort: string) => void;
}

export function ChartFigure({ chart: { title, description, spec }, onCohort }: Props) {
  const { charts } = useServices();
  const theme = useObservable(charts.theme);
  const id = useId();
  const host = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<string | null>(null);
  // Moving along a row changes few of the charts, and the others need not be drawn again.
  const json = spec && JSON.stringify(spec);

  useEffect(() => {
    const shown = new AbortController();
    setError(null);
    if (json) {
      charts
        .draw(host.current!, JSON.parse(json) as object, shown.signal)
        .catch((reason: unknown) => shown.signal.aborted || setError(messageOf(reason)));
    }
    return () => shown.abort();
  }, [charts, json, theme]);

  const onClick = ({ target }: MouseEvent) => {
    const cohort = (target as Mark).__data__?.datum?.cohort;
    if (typeof cohort === 'string') {
      onCohort?.(cohort);
    }
  };

  return (
    <figure className="jt-Chart" aria-labelledby={id} data-clickable={Boolean(onCohort)}>
      <h4 id={id}>{title}</h4>
      {spec && <div ref={host} onClick={onClick} />}
      <Failure error={error} />
      <figcaption className="jt-muted">{description}</figcaption>
    </figure>
  );
}
