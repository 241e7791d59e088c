import React from 'react';

import type { LabelShare, RulePreview } from '../../api/generated';
import { type RuleDraft, splitAtFault } from '../../model/ruleDraft';
import { Failure, Message, ShareBar } from '../controls/feedback';
import { formatCount, formatShare } from '../controls/numbers';
import { useObservable } from '../hooks';
import { useServices } from '../services';

/** What the rule selects, or what is wrong with it. */
export function Matches({ draft }: { draft: RuleDraft }) {
  const { trans } = useServices();
  const { value, error, pending } = useObservable(draft.preview);
  return (
    <section className="jt-Matches" aria-label={trans.__('Matching rows')} aria-busy={pending}>
      <Failure error={error} />
      {value ? (
        <Outcome preview={value} />
      ) : (
        error === null && (
          <p role="status">{trans.__('Choose a column or type a rule to see the rows that match.')}</p>
        )
      )}
      {value?.warnings.map(warning => (
        <Message key={warning} tone="warning">
          {warning}
        </Message>
      ))}
    </section>
  );
}

function Outcome({ preview: { text, fault, rows, total, mix } }: { preview: RulePreview }) {
  const { trans } = useServices();
  if (fault && text) {
    const [before, at, after] = splitAtFault(text, fault);
    return (
      <Message tone="error">
        {fault.message}
        <code>
          {before}
          <mark>{at || ' '}</mark>
          {after}
        </code>
      </Message>
    );
  }
  if (fault || rows === null || total === null) {
    // A form that is still being filled in is no mistake.
    return (
      <p role="status">{fault?.message ?? trans.__('Rows are counted once the project has a model.')}</p>
    );
  }
  return (
    <div className="jt-Matches-counts">
      <div role="status">
        <strong>{formatCount(rows)}</strong> {trans.__('of %1 rows', formatCount(total))}{' '}
        <span className="jt-muted">({formatShare(total ? rows / total : 0)})</span>
        <ShareBar share={total ? rows / total : 0} />
      </div>
      {rows > 0 && <LabelMix mix={mix} />}
    </div>
  );
}

function LabelMix({ mix }: { mix: LabelShare[] }) {
  const { trans } = useServices();
  return (
    <div className="jt-Listing">
      <table aria-label={trans.__('Label mix')}>
        <thead>
          <tr>
            <th>{trans.__('Label')}</th>
            <th data-numeric>{trans.__('Rows')}</th>
            <th data-numeric colSpan={2}>
              {trans.__('In cohort')}
            </th>
            <th data-numeric>{trans.__('Overall')}</th>
          </tr>
        </thead>
        <tbody>
          {mix.map(({ label, rows, share, overall_share }) => (
            <tr key={label}>
              <td>{label}</td>
              <td data-numeric>{formatCount(rows)}</td>
              <td className="jt-Listing-bar">
                <ShareBar share={share} />
              </td>
              <td data-numeric>{formatShare(share)}</td>
              <td data-numeric className="jt-muted">
                {formatShare(overall_share)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
