import { PathExt } from '@jupyterlab/coreutils';
import React, { useCallback, useState } from 'react';

import type { JobRequest } from '../../api/generated';
import type { JobRunner } from '../../model/job';
import type { Project } from '../../model/project';
import type { OpenNotebook } from '../../model/workbench';
import { Failure, Loading } from '../controls/feedback';
import { Field, Select } from '../controls/fields';
import { JobStatus } from '../controls/JobStatus';
import { PathField } from '../controls/PathField';
import { SinglePicker } from '../controls/SinglePicker';
import { useQuery } from '../hooks';
import { useServices } from '../services';
import { DataPreview } from './DataPreview';
import { NameField, PositiveField, type Source } from './fields';

/** Longer than elsewhere, since every part of a path is a file that does not exist. */
const PATH_PAUSE = 400;

/** A model that the project already has, to be scored on one more dataset. */
export interface StoredModel {
  name: string;
  dataset: string | null;
}

/** Registers from files, as a job on the server. */
export function useFileSource(
  project: Project,
  notebook: OpenNotebook | null,
  runner: JobRunner,
  stored?: StoredModel,
): Source {
  const { trans } = useServices();
  const [modelPath, setModelPath] = useState('');
  const [dataPath, setDataPath] = useState('');
  const [chosenTarget, setTarget] = useState<string>();
  const [typedName, setName] = useState(stored?.name);
  const [positive, setPositive] = useState('');
  const [task, setTask] = useState<NonNullable<JobRequest['task']> | ''>('');
  const [link, setLink] = useState(stored ? '' : (notebook?.path ?? ''));

  const path = dataPath.trim();
  const preview = useQuery(
    useCallback(
      async signal => (path ? project.read('register/preview', { path }, signal) : null),
      [project, path],
    ),
    PATH_PAUSE,
  );
  const columns = preview.value?.columns ?? [];
  const target = [chosenTarget, preview.value?.target].flatMap(each =>
    columns.filter(column => column === each),
  )[0];
  const name = typedName ?? PathExt.basename(modelPath.trim()).replace(/\.[^.]*$/, '');
  const links = new Set([notebook, ...project.overview.notebooks].flatMap(each => each?.path ?? []));
  const request = target !== undefined && {
    name: name.trim(),
    model_path: stored ? null : modelPath.trim(),
    data_path: path,
    target,
    positive: (task !== 'regression' && positive.trim()) || null,
    task: task || null,
    dataset: stored?.dataset,
    notebook: link || null,
    kernel: notebook?.kernel,
  };

  return {
    accept: stored ? trans.__('Score') : trans.__('Register'),
    canAccept: request && request.name !== '' && request.model_path !== '' && !preview.pending,
    onAccept: async () => request && runner.run('jobs/start', request),
    status: <JobStatus runner={runner} />,
    fields: (
      <>
        {stored ? (
          <p>
            {trans.__(
              'Choose the file that holds the rows of “%1”. Loading the stored model runs its code.',
              stored.dataset,
            )}
          </p>
        ) : (
          <PathField
            label={trans.__('Model file')}
            hint={trans.__('Loading a pickle runs its code. Use only files that you trust.')}
            folder={project.folder}
            example="model.pkl"
            value={modelPath}
            onChange={setModelPath}
          />
        )}
        <PathField
          label={trans.__('Test file')}
          folder={project.folder}
          example="test.csv"
          value={dataPath}
          onChange={setDataPath}
        />
        <Loading active={preview.pending && path !== ''} />
        <Failure {...preview} />
        {preview.value && <DataPreview preview={preview.value} target={target} />}
        <div className="jt-Fields">
          <Field label={trans.__('Target')}>
            {control => (
              <SinglePicker
                {...control}
                disabled={!preview.value}
                placeholder={trans.__('Choose a column')}
                choices={columns.map(column => ({
                  value: column,
                  label: column,
                  selected: column === target,
                }))}
                onPick={setTarget}
              />
            )}
          </Field>
          <Field label={trans.__('Task')}>
            {control => (
              <Select
                {...control}
                options={[
                  { value: '', label: trans.__('Automatic') },
                  { value: 'classification', label: trans.__('Classification') },
                  { value: 'regression', label: trans.__('Regression') },
                ]}
                value={task}
                onChange={setTask}
              />
            )}
          </Field>
          {task !== 'regression' && <PositiveField value={positive} onChange={setPositive} />}
        </div>
        {!stored && (
          <div className="jt-Fields">
            <NameField project={project} value={name} onChange={setName} />
            <Field label={trans.__('Link to notebook')}>
              {control => (
                <Select
                  {...control}
                  options={[{ value: '', label: trans.__('None') }, ...[...links].map(value => ({ value }))]}
                  value={link}
                  onChange={setLink}
                />
              )}
            </Field>
          </div>
        )}
      </>
    ),
  };
}
