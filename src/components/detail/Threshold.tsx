import React, { useEffect, useId, useState } from 'react';

import type { RowKey, ThresholdSlider, ThresholdTable } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Project } from '../../model/project';
import { Button, CommandButton } from '../controls/buttons';
import { Failure } from '../controls/feedback';
import { TextInput } from '../controls/fields';
import { useRead } from '../hooks';
import { useServices } from '../services';

interface Props {
  project: Project;
  row: RowKey;
  slider: ThresholdSlider;
  /** The threshold as it was typed, which may be no number yet. */
  text: string;
  onChange: (text: string) => void;
}

/** Every cohort's metrics, were the model to decide at another score. */
export function Threshold({
  project,
  row,
  slider: { label, low, high, step, start },
  text,
  onChange,
}: Props) {
  const { trans } = useServices();
  const id = useId();
  const typed = text.trim() === '' ? NaN : Number(text);
  const valid = Number.isFinite(typed);
  const [asked, setAsked] = useState(valid ? typed : start);
  const {
    value: table,
    pending,
    ...failure
  } = useRead(project, 'detail/threshold', { row, threshold: asked });
  const threshold = valid ? typed : asked;

  // One request at a time, each left to finish, so that the figures keep coming during a drag.
  useEffect(() => {
    if (!pending) {
      setAsked(threshold);
    }
  }, [pending, threshold]);

  return (
    <>
      <div className="jt-Detail-tools jt-Threshold">
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          type="range"
          min={low}
          max={high}
          step={step}
          value={threshold}
          onChange={event => onChange(event.target.value)}
        />
        <TextInput
          aria-label={trans.__('Exact threshold')}
          aria-invalid={!valid}
          inputMode="decimal"
          value={text}
          onChange={onChange}
        />
        <Button look="link" onClick={() => onChange(String(start))}>
          {trans.__('Reset')}
        </Button>
        <CommandButton
          command={CommandIds.saveThreshold}
          args={{ row: { ...row }, threshold, name: table?.name ?? '' }}
          disabled={!valid || table?.threshold !== threshold}
        >
          {trans.__('Save as a model…')}
        </CommandButton>
      </div>
      <Failure {...failure} />
      {table && <Figures table={table} selected={row.cohort} />}
    </>
  );
}

function Figures({ table, selected }: { table: ThresholdTable; selected: string }) {
  const { trans } = useServices();
  return (
    <>
      <div className="jt-Listing" tabIndex={0}>
        <table aria-label={trans.__('Metrics at this threshold')}>
          <thead>
            <tr>
              <th>{trans.__('Cohort')}</th>
              <th data-numeric>{trans.__('Rows')}</th>
              {table.columns.map(column => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(({ cohort, size, cells }) => (
              <tr key={cohort} aria-current={cohort === selected}>
                <td title={cohort}>{cohort}</td>
                <td data-numeric className="jt-muted">
                  {size}
                </td>
                {cells.map(({ text, change, title }, index) => (
                  <td key={index} title={title} className="jt-Threshold-figure">
                    {text} <small className="jt-muted">{change}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small className="jt-muted">{table.caption}</small>
    </>
  );
}
