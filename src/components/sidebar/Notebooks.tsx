import { addIcon, fileIcon, fileUploadIcon, notebookIcon } from '@jupyterlab/ui-components';
import React from 'react';

import type { ModelEntry, NotebookEntry } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import type { Project } from '../../model/project';
import { CommandButton } from '../controls/buttons';
import { Badge } from '../controls/feedback';
import { modelIcon } from '../icons';
import { useServices } from '../services';
import { Row } from './Row';
import { Section } from './Section';

/** The project's notebooks, each with the models that it registered. */
export function Notebooks({ project }: { project: Project }) {
  const { trans } = useServices();
  const { notebooks, other_models } = project.overview;
  const metrics = new Set(project.models.map(model => model.headline.label));
  // One metric is named once, above its column.
  const labeled = metrics.size > 1;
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
            <Models models={notebook.models} path={notebook.path} labeled={labeled} />
          </li>
        ))}
        {other_models.length > 0 && (
          <li aria-label={trans.__('No notebook')}>
            <Row icon={fileIcon} name={trans.__('No notebook')} />
            <Models models={other_models} path={null} labeled={labeled} />
          </li>
        )}
      </ul>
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

function Models({ models, path, labeled }: { models: ModelEntry[]; path: string | null; labeled: boolean }) {
  const { trans } = useServices();
  return (
    <ul>
      {models.map(({ name, version, baseline_version, cell_id, headline }) => (
        <li key={name} aria-label={name}>
          <Row
            icon={modelIcon}
            name={name}
            title={trans.__(
              '%1, version %2\n%3 %4 on %5',
              name,
              version,
              headline.label,
              headline.text,
              headline.dataset,
            )}
            action={
              path === null ? undefined : { command: CommandIds.openNotebook, args: { path, cell: cell_id } }
            }
            menu={[
              { command: CommandIds.setBaseline, args: { name } },
              { command: CommandIds.renameModel, args: { name } },
              null,
              { command: CommandIds.removeModel, args: { name } },
            ]}
          >
            {version > 1 && <small className="jt-muted">@{version}</small>}
            {baseline_version !== null && (
              <Badge>
                {baseline_version === version
                  ? trans.__('baseline')
                  : trans.__('baseline @%1', baseline_version)}
              </Badge>
            )}
            {labeled && <small className="jt-Row-metric jt-muted jt-clipped">{headline.label}</small>}
            <span className="jt-Row-figure">{headline.text}</span>
          </Row>
        </li>
      ))}
    </ul>
  );
}
