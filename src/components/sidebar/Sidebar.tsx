import React from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Project } from '../../model/project';
import type { Tracker } from '../../model/tracker';
import { CommandButton, MenuButton } from '../controls/buttons';
import { Failure, Loading } from '../controls/feedback';
import { Select } from '../controls/fields';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { Cohorts } from './Cohorts';
import { FirstSteps } from './FirstSteps';
import { Notebooks } from './Notebooks';

const PROJECT_MENU = [
  { command: CommandIds.createProject },
  { command: CommandIds.renameProject },
  { command: CommandIds.removeProject },
  null,
  { command: CommandIds.refresh },
];

export function Sidebar({ tracker }: { tracker: Tracker }) {
  const { trans } = useServices();
  const { value: project, error, pending } = useObservable(tracker.project);
  return (
    <>
      <h2 className="jt-Sidebar-title">{trans.__('Jupyter Tracker')}</h2>
      <Loading active={pending} />
      <Failure error={error} retry={() => tracker.refresh()} />
      {project && <ProjectView project={project} />}
    </>
  );
}

function ProjectView({ project }: { project: Project }) {
  const { trans, commands } = useServices();
  const { projects, snippet, cohorts, store } = project.overview;
  const empty = !project.models.length;
  return (
    <>
      <div className="jt-Sidebar-top">
        <div className="jt-inline">
          <label htmlFor="jt-project">{trans.__('Project')}</label>
          <Select
            id="jt-project"
            // The default project is shown before it is stored.
            options={[...new Set([...projects, project.name])].map(value => ({ value }))}
            value={project.name}
            onChange={name => void commands.execute(CommandIds.switchProject, { name })}
          />
          <MenuButton title={trans.__('Project actions')} items={PROJECT_MENU} />
        </div>
        {!empty && (
          <div className="jt-Sidebar-actions">
            <CommandButton command={CommandIds.compare} look="primary">
              {trans.__('Compare models')}
            </CommandButton>
            <CommandButton command={CommandIds.register} title={trans.__('Register a model')}>
              {trans.__('Register…')}
            </CommandButton>
          </div>
        )}
      </div>
      <div className="jt-Sidebar-lists">
        {empty && <FirstSteps snippet={snippet} />}
        {/* One project's flags must not linger on another's models. */}
        <Notebooks key={`${store} ${project.name}`} project={project} />
        <Cohorts cohorts={cohorts} />
      </div>
      <footer className="jt-Sidebar-store jt-clipped" title={store}>
        {trans.__('Store: %1', store)}
      </footer>
    </>
  );
}
