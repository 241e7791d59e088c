import { InputDialog } from '@jupyterlab/apputils';
import type { Widget } from '@lumino/widgets';

import { NameDialog } from '../components/controls/NameDialog';
import { CommandIds } from '../model/commandIds';
import { addCommand, type CommandContext, removeWithUndo } from './context';

export function addProjectCommands(context: CommandContext, sidebar: Widget): void {
  const { app, trans, tracker, comparison, dialogs } = context;
  const choose = (project: string | null) => tracker.choice.update({ project });
  const isStored = () => {
    const overview = tracker.project.state.value?.overview;
    return !overview || overview.projects.includes(overview.project);
  };

  addCommand(context, CommandIds.showSidebar, {
    label: trans.__('Show Jupyter Tracker'),
    inPalette: true,
    execute: () => app.shell.activateById(sidebar.id),
  });

  addCommand(context, CommandIds.refresh, {
    label: trans.__('Refresh Project'),
    inPalette: true,
    execute: () => tracker.refresh(),
  });

  addCommand(context, CommandIds.createProject, {
    label: trans.__('New Project…'),
    inPalette: true,
    execute: async () => {
      const project = await tracker.current();
      await dialogs.show(NameDialog, {
        title: trans.__('New project'),
        accept: trans.__('Create'),
        apply: name => project.write('projects/create', { name }).then(() => choose(name)),
      });
    },
  });

  addCommand<{ name?: string }>(context, CommandIds.switchProject, {
    label: trans.__('Switch Project…'),
    inPalette: true,
    execute: async ({ name }) => {
      if (name !== undefined) {
        return choose(name);
      }
      const { projects, project } = (await tracker.current()).overview;
      const { value } = await InputDialog.getItem({
        title: trans.__('Switch project'),
        items: projects,
        current: project,
      });
      if (value) {
        choose(value);
      }
    },
  });

  addCommand(context, CommandIds.renameProject, {
    label: trans.__('Rename Project…'),
    inPalette: true,
    isEnabled: isStored,
    execute: async () => {
      const project = await tracker.current();
      await dialogs.show(NameDialog, {
        title: trans.__('Rename project'),
        accept: trans.__('Rename'),
        current: project.name,
        apply: async name => {
          await project.write('projects/rename', { name: project.name, new_name: name });
          comparison.followRename(project, 'project', project.name, name);
          choose(name);
        },
      });
    },
  });

  addCommand(context, CommandIds.removeProject, {
    label: trans.__('Delete Project'),
    inPalette: true,
    isEnabled: isStored,
    execute: async () => {
      const project = await tracker.current();
      await removeWithUndo(context, project, { kind: 'project', name: project.name }, () =>
        choose(project.name),
      );
      choose(null);
    },
  });
}
