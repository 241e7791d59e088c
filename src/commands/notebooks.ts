import { Dialog, showDialog } from '@jupyterlab/apputils';
import { PathExt } from '@jupyterlab/coreutils';
import { NotebookPanel } from '@jupyterlab/notebook';
import { UUID } from '@lumino/coreutils';

import { ImportDialog } from '../components/sidebar/ImportDialog';
import { CommandIds } from '../model/commandIds';
import type { Project } from '../model/project';
import { revealCell } from '../widgets/notebook';
import { addCommand, type CommandContext } from './context';

export function addNotebookCommands(context: CommandContext): void {
  const { app, trans, tracker, dialogs } = context;
  const { contents, kernelspecs } = app.serviceManager;

  const open = async (path: string, cell?: string | null) => {
    const widget: unknown = await app.commands.execute('docmanager:open', { path });
    if (cell && widget instanceof NotebookPanel) {
      await revealCell(widget, cell);
    }
  };

  const addAndOpen = async (project: Project, path: string) => {
    await project.write('notebooks/add', { path });
    await open(path);
  };

  /** Naming the default kernel spares the user the question of which one to start. */
  const starter = async (source: string) => {
    await kernelspecs.ready;
    const spec = kernelspecs.specs?.kernelspecs[kernelspecs.specs.default];
    return {
      nbformat: 4,
      nbformat_minor: 5,
      metadata: spec
        ? { kernelspec: { name: spec.name, display_name: spec.display_name, language: spec.language } }
        : {},
      cells: [
        { id: UUID.uuid4(), cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null },
      ],
    };
  };

  addCommand<{ path: string; cell?: string | null }>(context, CommandIds.openNotebook, {
    label: trans.__('Open Notebook'),
    execute: ({ path, cell }) => open(path, cell),
  });

  addCommand(context, CommandIds.createNotebook, {
    label: trans.__('New Notebook in Project'),
    inPalette: true,
    execute: async () => {
      const project = await tracker.current();
      const content = await starter(project.overview.snippet.trim());
      const { path } = await contents.newUntitled({ path: project.folder, type: 'notebook' });
      await contents.save(path, { type: 'notebook', format: 'json', content });
      await addAndOpen(project, path);
    },
  });

  addCommand<{ path: string }>(context, CommandIds.duplicateNotebook, {
    label: trans.__('Duplicate Notebook'),
    execute: async ({ path }) => {
      const project = await tracker.current();
      const copy = await contents.copy(path, PathExt.dirname(path));
      await addAndOpen(project, copy.path);
    },
  });

  addCommand(context, CommandIds.importNotebook, {
    label: trans.__('Import Notebook…'),
    inPalette: true,
    execute: async () => dialogs.show(ImportDialog, { project: await tracker.current() }),
  });

  addCommand<{ id: number }>(context, CommandIds.removeNotebook, {
    label: trans.__('Remove from Project'),
    caption: trans.__('Takes the notebook off this list. The file is not deleted.'),
    execute: async ({ id }) => {
      const project = await tracker.current();
      const notebook = project.overview.notebooks.find(each => each.id === id);
      // Importing it again would not bring back its models' links, so there can be no Undo.
      if (notebook?.models.length) {
        const { button } = await showDialog({
          title: trans.__('Remove %1 from the project?', notebook.name),
          body: trans.__('The file and its models are kept, but the models lose their link to it.'),
          buttons: [Dialog.cancelButton(), Dialog.warnButton({ label: trans.__('Remove') })],
        });
        if (!button.accept) {
          return;
        }
      }
      await project.write('notebooks/remove', { id });
    },
  });
}
