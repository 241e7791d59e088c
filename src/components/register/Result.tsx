import React from 'react';

import type { ResultCard } from '../../api/generated';
import { Badge } from '../controls/feedback';
import { useServices } from '../services';

export function Result({ card }: { card: ResultCard }) {
  const { trans } = useServices();
  return (
    <section className="jt-Result" aria-label={trans.__('Result')}>
      <header className="jt-inline">
        <strong>{card.model}</strong>
        {card.baseline && <Badge>{trans.__('baseline')}</Badge>}
        <span className="jt-muted">{trans.__('version %1 · %2', card.version, card.status)}</span>
      </header>
      <p className="jt-muted">{card.dataset}</p>
      <dl>
        {card.figures.map(({ label, text }) => (
          <div key={label}>
            <dt className="jt-muted">{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {card.notes.map(note => (
        <p key={note}>{note}</p>
      ))}
    </section>
  );
}
