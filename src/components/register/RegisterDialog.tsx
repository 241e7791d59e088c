import React, { useState } from 'react';

import { JobRunner } from '../../model/job';
import type { Project } from '../../model/project';
import type { OpenNotebook } from '../../model/workbench';
import { Segmented } from '../controls/fields';
import { Modal } from '../controls/Modal';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { type StoredModel, useFileSource } from './fileSource';
import { useKernelSource } from './kernelSource';
import { Result } from './Result';

/** What is to happen once the dialog has closed. */
export type NextStep = { cell: string } | 'compare';

interface Props {
  project: Project;
  notebook: OpenNotebook | null;
  stored?: StoredModel;
  onClose: (next?: NextStep) => void;
}

export function RegisterDialog({ project, notebook, stored, onClose }: Props) {
  const { trans } = useServices();
  const [from, setFrom] = useState<'kernel' | 'files'>(notebook?.kernel && !stored ? 'kernel' : 'files');
  const [runner] = useState(() => new JobRunner(project));
  const { job } = useObservable(runner);
  // Both stay alive, so that looking at the other one loses nothing.
  const sources = {
    kernel: useKernelSource(project, stored ? null : notebook, cell => onClose({ cell })),
    files: useFileSource(project, notebook, runner, stored),
  };
  const { fields, ...buttons } = sources[from];
  const title = stored ? trans.__('Score “%1”', stored.name) : trans.__('Register a model');
  const running = job?.state === 'running';

  if (job?.card) {
    return (
      <Modal
        key="result"
        title={title}
        accept={trans.__('Compare models')}
        onAccept={() => onClose('compare')}
        cancel={trans.__('Close')}
        onCancel={() => onClose()}
      >
        <Result card={job.card} />
      </Modal>
    );
  }
  return (
    <Modal title={title} {...buttons} onCancel={() => (running ? runner.cancel() : onClose())}>
      <fieldset disabled={running}>
        {!stored && (
          <Segmented
            label={trans.__('Source')}
            options={[
              { value: 'kernel', label: trans.__('From the kernel') },
              { value: 'files', label: trans.__('From files') },
            ]}
            value={from}
            onChange={setFrom}
          />
        )}
        {fields}
      </fieldset>
    </Modal>
  );
}
