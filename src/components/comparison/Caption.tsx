import React from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Table } from '../../model/comparison';
import { CommandButton } from '../controls/buttons';
import { useServices } from '../services';

/** What the table is of, and how to read it, with the key to its marks. */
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
    </div>
  );
}
