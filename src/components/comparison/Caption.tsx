import React, { useMemo } from 'react';

import type { TableView } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Table } from '../../model/comparison';
import { CommandButton } from '../controls/buttons';
import { useServices } from '../services';

/** What the table is of, and how to read it. */
export function Caption({ table: { view, lines }, referenced }: { table: Table; referenced: boolean }) {
  const { trans } = useServices();
  // Several datasets get their headings in the grid.
  const only = lines[0]?.row && view.sections.find(section => section.rows.length);
  return (
    <div className="jt-Comparison-caption">
      {only && (
        <p>
          <strong>{only.dataset}</strong> <span className="jt-muted">{only.description}</span>
        </p>
      )}
      <p className="jt-muted">
        {view.caption}{' '}
        {referenced && (
          <CommandButton command={CommandIds.clearReference} look="link">
            {trans.__('Back to the baseline')}
          </CommandButton>
        )}
      </p>
      <Key view={view} />
    </div>
  );
}

/** One sample of each verdict that the table has. */
function Key({ view }: { view: TableView }) {
  const { trans } = useServices();
  const samples = useMemo(() => {
    const cells = view.sections.flatMap(section => section.rows.flatMap(row => row.cells));
    return (['better', 'worse', 'unclear'] as const).flatMap(
      verdict => cells.find(cell => cell.verdict === verdict) ?? [],
    );
  }, [view]);
  const names = {
    better: trans.__('really better'),
    worse: trans.__('really worse'),
    unclear: trans.__('unclear'),
  };
  return (
    samples.length > 0 && (
      <ul className="jt-Key" aria-label={trans.__('Key')}>
        {samples.map(({ verdict, tone, mark }) => (
          <li key={verdict} data-verdict={verdict} data-tone={verdict === 'unclear' ? 'none' : tone}>
            {names[verdict!]}
            {mark && <span className="jt-Mark">{mark}</span>}
          </li>
        ))}
      </ul>
    )
  );
}
