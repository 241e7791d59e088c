/** Choosing a dataset and its columns, for the editor and for splits. */

import type { TranslationBundle } from '@jupyterlab/translation';
import React, { useCallback } from 'react';

import type { ColumnEntry } from '../../api/generated';
import type { Project } from '../../model/project';
import { Field, Select } from '../controls/fields';
import { formatCount } from '../controls/numbers';
import type { Choice } from '../controls/OptionList';
import { useQuery } from '../hooks';
import { useServices } from '../services';

export function useColumns(project: Project, dataset: string | null) {
  return useQuery(
    useCallback(
      async signal =>
        project.overview.datasets.length ? project.read('columns', { dataset }, signal) : null,
      [project, dataset],
    ),
  );
}

export function columnChoices(
  columns: ColumnEntry[],
  selected: string[],
  trans: TranslationBundle,
): Choice<string>[] {
  return columns.map(({ name, is_target, kind, distinct, low, high, missing }) => ({
    value: name,
    label: name,
    selected: selected.includes(name),
    detail: [
      is_target && trans.__('target'),
      (kind === 'number' || kind === 'date') && low !== null
        ? trans.__('%1 to %2', low, high)
        : trans._n('%2 value', '%2 values', distinct, formatCount(distinct)),
      missing > 0 && trans.__('%1 missing', formatCount(missing)),
    ]
      .filter(Boolean)
      .join(' · '),
  }));
}

interface Props {
  project: Project;
  value: string | undefined;
  onChange: (dataset: string) => void;
}

/** Shows nothing where there is nothing to choose. */
export function DatasetField({ project, value, onChange }: Props) {
  const { trans } = useServices();
  const options = project.overview.datasets.map(({ name }) => ({ value: name }));
  return options.length < 2 ? null : (
    <Field label={trans.__('Count rows in')}>
      {control => <Select {...control} options={options} value={value ?? ''} onChange={onChange} />}
    </Field>
  );
}
