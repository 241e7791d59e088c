import React from 'react';

import type { Bootstrap } from '../../model/bootstrap';
import { CommandIds } from '../../model/commandIds';
import { Button } from '../controls/buttons';
import { JobStatus } from '../controls/JobStatus';
import { useObservable } from '../hooks';
import { useServices } from '../services';

/** Offers the intervals that take a while, and shows their progress. */
export function BootstrapBar({ bootstrap }: { bootstrap: Bootstrap }) {
  const { trans, commands } = useServices();
  const { runner, stage } = useObservable(bootstrap);
  const running = stage === 'running';
  return (
    <div className="jt-Message jt-Bootstrap" role="group" aria-label={trans.__('Bootstrap')}>
      {runner && (running || stage === 'failed') ? (
        <JobStatus runner={runner} />
      ) : (
        <span>{trans.__('Some of these metrics have no interval or verdict until a bootstrap is run.')}</span>
      )}
      {/* One button for both, so that it keeps the focus. */}
      <Button onClick={() => (running ? runner?.cancel() : void commands.execute(CommandIds.bootstrap))}>
        {running ? trans.__('Cancel') : trans.__('Bootstrap')}
      </Button>
    </div>
  );
}
