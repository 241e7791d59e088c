import React from 'react';

import type { JobRunner } from '../../model/job';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { Failure, Message, Progress } from './feedback';

export function JobStatus({ runner }: { runner: JobRunner }) {
  const { trans } = useServices();
  const { job, canceling } = useObservable(runner);
  switch (job?.state) {
    case 'running':
      return (
        <Progress
          label={canceling ? trans.__('Canceling…') : job.step || trans.__('Starting…')}
          share={job.progress}
        />
      );
    case 'failed':
      return <Failure error={job.error} />;
    case 'canceled':
      return <Message tone="info">{trans.__('The job was canceled.')}</Message>;
    default:
      return null;
  }
}
