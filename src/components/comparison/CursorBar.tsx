import React from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Table } from '../../model/comparison';
import { labelColumns } from '../../model/grid';
import type { Selection } from '../../model/selection';
import { CommandButton } from '../controls/buttons';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { useExplanation } from './explanation';

/** Says in words what the cursor is on, which a keyboard cannot get from a tooltip. */
export function CursorBar({ selection, table }: { selection: Selection; table: Table }) {
  const { trans } = useServices();
  const cursor = useObservable(selection.cursor);
  const explanation = useExplanation(table, cursor);
  const row = table.lines[cursor.line]?.row;
  const metric = table.view.columns[cursor.column - labelColumns(table.view).length];
  const text = row
    ? (explanation ?? [trans.__('%1 on “%2”', row.model, row.cohort), ...row.badges].join(' · '))
    : metric?.description;
  return (
    <footer className="jt-Comparison-cursor">
      <span role="status" aria-label={trans.__('Selected cell')}>
        {text ?? trans.__('Click a cell for its charts and rows, or a heading to sort.')}
      </span>
      {row && !row.reference && (
        <CommandButton command={CommandIds.toggleReference} look="link">
          {trans.__('Use as reference')}
        </CommandButton>
      )}
    </footer>
  );
}
