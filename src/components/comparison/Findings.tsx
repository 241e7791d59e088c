import { caretDownIcon, caretRightIcon } from '@jupyterlab/ui-components';
import React, { useState } from 'react';

import type { Summary, TableView } from '../../api/generated';
import type { Comparison } from '../../model/comparison';
import { Button, Icon } from '../controls/buttons';
import { useObservable } from '../hooks';
import { regressionIcon } from '../icons';
import { useServices } from '../services';

/** The worst come first. Until more is asked for, these get a line each and the table keeps the room. */
const AT_FIRST = 3;

/** Where each model really differs from the baseline. */
export function Findings({ comparison, view }: { comparison: Comparison; view: TableView }) {
  const { trans } = useServices();
  const open = useObservable(comparison.layout).summaryOpen;
  const [all, setAll] = useState(false);
  const { summaries, sections } = view;
  if (!summaries.length) {
    return null;
  }
  const count = (some: Summary[]) => new Set(some.map(summary => summary.model)).size;
  const worse = count(summaries.filter(summary => summary.worse));
  const more =
    summaries.length > AT_FIRST ? trans.__('Show all %1', summaries.length) : trans.__('Show in full');
  return (
    <section className="jt-Findings" aria-label={trans.__('Summary')}>
      <header>
        <button aria-expanded={open} onClick={() => comparison.layout.update({ summaryOpen: !open })}>
          <Icon icon={open ? caretDownIcon : caretRightIcon} />
          <strong>{trans.__('Summary')}</strong>
          <span className="jt-muted">
            {worse
              ? trans.__('Models with a real regression: %1 of %2', worse, count(summaries))
              : trans.__('No real regression was found')}
          </span>
        </button>
        {open && (
          <Button look="link" onClick={() => setAll(!all)}>
            {all ? trans.__('Show less') : more}
          </Button>
        )}
      </header>
      {open && (
        <ul data-brief={!all}>
          {summaries.slice(0, all ? undefined : AT_FIRST).map((summary, index) => (
            <Finding
              key={index}
              summary={summary}
              withDataset={sections.length > 1}
              onFollow={() => summary.first && comparison.selection.goTo(summary.first, summary.first_metric)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}

interface FindingProps {
  summary: Summary;
  withDataset: boolean;
  onFollow: () => void;
}

function Finding({ summary, withDataset, onFollow }: FindingProps) {
  const { model, dataset, worse, better, neither, first } = summary;
  const lead = worse || better || neither;
  return (
    <li aria-label={model} data-worse={worse !== ''}>
      <span className="jt-Flag">{worse && <Icon icon={regressionIcon} />}</span>
      <strong className="jt-clipped" title={model}>
        {model} {withDataset && <small className="jt-muted">{dataset}</small>}
      </strong>
      {first ? (
        <button className="jt-Finding" title={lead} onClick={onFollow}>
          {lead}
        </button>
      ) : (
        <span className="jt-Finding jt-muted" title={lead}>
          {lead}
        </span>
      )}
      {worse && better && (
        <span className="jt-Finding jt-muted" title={better}>
          {better}
        </span>
      )}
    </li>
  );
}
