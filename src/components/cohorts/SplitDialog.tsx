import React, { useCallback, useMemo, useState } from 'react';

import type { SplitPart } from '../../api/generated';
import type { Project } from '../../model/project';
import { TYPING_PAUSE } from '../../model/query';
import { Failure, Loading, ShareBar } from '../controls/feedback';
import { Field, TextField } from '../controls/fields';
import { Modal } from '../controls/Modal';
import { formatCount } from '../controls/numbers';
import { OptionList, toggled } from '../controls/OptionList';
import { Picker } from '../controls/Picker';
import { useQuery } from '../hooks';
import { useServices } from '../services';
import { columnChoices, DatasetField, useColumns } from './columns';

export function SplitDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const { trans } = useServices();
  const [dataset, setDataset] = useState<string | null>(null);
  const [chosen, setChosen] = useState<string[]>([]);
  const [bins, setBins] = useState('');
  const columns = useColumns(project, dataset);
  const entries = columns.value?.columns ?? [];
  const binnable = entries.some(
    ({ name, kind }) => chosen.includes(name) && (kind === 'number' || kind === 'date'),
  );

  const request = useMemo(
    () => ({ dataset, columns: chosen, bins: binnable && bins ? Number(bins) : null }),
    [dataset, chosen, binnable, bins],
  );
  const split = useQuery(
    useCallback(
      async signal =>
        request.columns.length ? project.read('cohorts/split/preview', request, signal) : null,
      [project, request],
    ),
    TYPING_PAUSE,
  );
  const parts = split.value?.parts ?? [];

  return (
    <Modal
      title={trans.__('Split by column')}
      accept={
        parts.length
          ? trans._n('Create %1 cohort', 'Create %1 cohorts', parts.length)
          : trans.__('Create cohorts')
      }
      canAccept={parts.length > 0 && !split.pending}
      onAccept={() => project.write('cohorts/split', request).then(() => onClose())}
      onCancel={onClose}
      status={<Failure error={columns.error ?? split.error} />}
    >
      <div className="jt-Fields">
        <Field label={trans.__('Columns')}>
          {control => (
            <Picker {...control} summary={chosen.join(', ')} placeholder={trans.__('Choose columns')}>
              {() => (
                <OptionList
                  multiple
                  choices={columnChoices(entries, chosen, trans)}
                  onPick={name => setChosen(toggled(chosen, name))}
                />
              )}
            </Picker>
          )}
        </Field>
        {binnable && (
          <TextField
            label={trans.__('Bins')}
            type="number"
            min={2}
            placeholder={trans.__('Automatic')}
            value={bins}
            onChange={setBins}
          />
        )}
        <DatasetField project={project} value={dataset ?? columns.value?.dataset} onChange={setDataset} />
      </div>
      <p className="jt-muted">
        {project.overview.datasets.length
          ? trans.__(
              'Makes one cohort for each value, or each bin of about equal size. Several columns give every combination.',
            )
          : trans.__('There are no columns yet. Register a model first.')}
      </p>
      <Loading active={split.pending} />
      {parts.length > 0 && <Parts parts={parts} />}
    </Modal>
  );
}

function Parts({ parts }: { parts: SplitPart[] }) {
  const { trans } = useServices();
  const total = parts.reduce((sum, part) => sum + part.rows, 0);
  return (
    <div className="jt-Listing">
      <table aria-label={trans.__('Cohorts to create')}>
        <thead>
          <tr>
            <th>{trans.__('Cohort')}</th>
            <th data-numeric colSpan={2}>
              {trans.__('Rows')}
            </th>
          </tr>
        </thead>
        <tbody>
          {parts.map(({ name, rule, rows }) => (
            <tr key={name} title={rule}>
              <td>{name}</td>
              <td className="jt-Listing-bar">
                <ShareBar share={rows / total} />
              </td>
              <td data-numeric>{formatCount(rows)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
