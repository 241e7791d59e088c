import { copyIcon } from '@jupyterlab/ui-components';
import React from 'react';

import { CommandIds } from '../../model/commandIds';
import { CommandButton } from '../controls/buttons';
import { useServices } from '../services';

/** What a project with no models says. */
export function FirstSteps({ snippet }: { snippet: string }) {
  const { trans } = useServices();
  return (
    <div className="jt-FirstSteps">
      <h3>{trans.__('Register your first model')}</h3>
      <p>{trans.__('Run this in a notebook, with your own fitted model, test table and target column.')}</p>
      <pre>{snippet.trim()}</pre>
      <div className="jt-inline">
        <CommandButton command={CommandIds.copySnippet} icon={copyIcon}>
          {trans.__('Copy code')}
        </CommandButton>
      </div>
      <p>{trans.__('Or pick a model from a running kernel or a file.')}</p>
      <div className="jt-inline">
        <CommandButton command={CommandIds.register} look="primary">
          {trans.__('Register a model…')}
        </CommandButton>
      </div>
    </div>
  );
}
