import { addIcon, fileIcon, fileUploadIcon, notebookIcon } from '@jupyterlab/ui-components';
import React from 'react';

import type { ModelEntry, NotebookEntry } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Project } from '../../model/project';
import { CommandButton } from '../controls/buttons';
import { Failure } from '../controls/feedback';
import { useRead } from '../hooks';
import { useServices } from '../services';
import { ModelRow } from './ModelRow';
import { Row } from './Row';
import { Section } from './Section';

/** The project's notebooks, each with the models that it registered. */
export function Notebooks({ project }: { project: Project }) {
  const { trans } = useServices();
  const { notebooks, other_models } = project.overview;
  const metrics = new Set(project.models.map(model => model.headline.label));
  // One metric is named once, above its column.
  const labeled = metrics.size > 1;
  // Apart from the overview, since it takes a whole comparison.
  const regressions = useRead(project, 'regressions', project.models.length ? {} : null);
  const list = (models: ModelEntry[], path: string | null) => (
    <ul>
      {models.map(model => (
        <ModelRow
          key={model.name}
          model={model}
          path={path}
          labeled={labeled}
          regression={regressions.value?.models.find(each => each.model === model.name)?.text}
        />
      ))}
    </ul>
  );
  return (
    <Section
      title={trans.__('Notebooks')}
      tools={
        <>
          <CommandButton command={CommandIds.createNotebook} icon={addIcon} />
          <CommandButton command={CommandIds.importNotebook} icon={fileUploadIcon} />
        </>
      }
    >
      {metrics.size === 1 && <div className="jt-Section-column">{[...metrics]}</div>}
      <ul>
        {notebooks.map(notebook => (
          <li key={notebook.id} aria-label={notebook.name}>
            <NotebookRow notebook={notebook} />
            {list(notebook.models, notebook.path)}
          </li>
        ))}
        {other_models.length > 0 && (
          <li aria-label={trans.__('No notebook')}>
            <Row icon={fileIcon} name={trans.__('No notebook')} />
            {list(other_models, null)}
          </li>
        )}
      </ul>
      <Failure
        error={
          regressions.error &&
          trans.__('The models could not be checked for regressions. %1', regressions.error)
        }
        retry={regressions.retry}
      />
      {!notebooks.length && !other_models.length && (
        <p>{trans.__('A notebook joins when it registers a model.')}</p>
      )}
    </Section>
  );
}

function NotebookRow({ notebook: { id, name, path } }: { notebook: NotebookEntry }) {
  const { trans } = useServices();
  const open = { command: CommandIds.openNotebook, args: { path } };
  const remove = { command: CommandIds.removeNotebook, args: { id } };
  return path === null ? (
    <Row
      icon={notebookIcon}
      name={name}
      title={trans.__('The file is gone, or outside this server’s folder.')}
      menu={[remove]}
    >
      <small className="jt-muted">{trans.__('not found')}</small>
    </Row>
  ) : (
    <Row
      icon={notebookIcon}
      name={name}
      title={path}
      action={open}
      menu={[open, { command: CommandIds.duplicateNotebook, args: { path } }, null, remove]}
    />
  );
}
