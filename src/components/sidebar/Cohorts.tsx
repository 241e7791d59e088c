import { addIcon } from '@jupyterlab/ui-components';
import React from 'react';

import type { CohortEntry } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import { CommandButton } from '../controls/buttons';
import { formatCount, formatShare } from '../controls/numbers';
import { cohortIcon, splitIcon } from '../icons';
import { useServices } from '../services';
import { Row } from './Row';
import { Section } from './Section';

export function Cohorts({ cohorts }: { cohorts: CohortEntry[] }) {
  const { trans } = useServices();
  return (
    <Section
      title={trans.__('Cohorts')}
      tools={
        <>
          <CommandButton command={CommandIds.createCohort} icon={addIcon} />
          <CommandButton command={CommandIds.splitByColumn} icon={splitIcon} />
        </>
      }
    >
      {cohorts.some(cohort => cohort.sizes.length) && (
        <div className="jt-Section-column">{trans.__('Rows')}</div>
      )}
      <ul>
        {cohorts.map(cohort => (
          <li key={cohort.name} aria-label={cohort.name}>
            <CohortRow cohort={cohort} />
          </li>
        ))}
      </ul>
      {cohorts.every(cohort => cohort.rule === null) && (
        <p>{trans.__('A cohort is a slice of the test rows. Add one to see how each model does on it.')}</p>
      )}
    </Section>
  );
}

function CohortRow({ cohort: { name, rule, sizes } }: { cohort: CohortEntry }) {
  const { trans } = useServices();
  const on = (command: string) => ({ command, args: { name } });
  const details = sizes.map(({ dataset, rows, share, note }) =>
    rows === null
      ? `${dataset}: ${note}`
      : trans.__('%1: %2 rows (%3)', dataset, formatCount(rows), formatShare(share ?? 0)),
  );
  const rows = sizes.find(size => size.rows !== null)?.rows ?? null;
  const editable = rule !== null && {
    action: on(CommandIds.editCohort),
    menu: [on(CommandIds.editCohort), on(CommandIds.duplicateCohort), null, on(CommandIds.removeCohort)],
  };
  return (
    <Row
      icon={cohortIcon}
      name={name}
      title={[name, rule ?? trans.__('Every row'), ...details].join('\n')}
      {...editable}
    >
      {sizes.length > 0 && <span className="jt-Row-figure">{rows === null ? '–' : formatCount(rows)}</span>}
    </Row>
  );
}
