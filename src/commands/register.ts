import type { INotebookTracker } from '@jupyterlab/notebook';

import { registerIcon } from '../components/icons';
import type { StoredModel } from '../components/register/fileSource';
import { RegisterDialog } from '../components/register/RegisterDialog';
import { CommandIds } from '../model/commandIds';
import { describeNotebook, insertAndRun } from '../widgets/notebook';
import { copyText } from './clipboard';
import { addCommand, type CommandContext } from './context';

export function addRegisterCommands(context: CommandContext, notebooks: INotebookTracker | null): void {
  const { app, trans, tracker, dialogs } = context;

  const register = async (stored?: StoredModel) => {
    const panel = notebooks?.currentWidget;
    await panel?.context.ready;
    const next = await dialogs.show(RegisterDialog, {
      project: await tracker.current(),
      notebook: panel ? describeNotebook(panel, trans) : null,
      stored,
    });
    tracker.refresh();
    if (next === 'compare') {
      await app.commands.execute(CommandIds.compare);
    } else if (next && panel) {
      app.shell.activateById(panel.id);
      await insertAndRun(panel, next.cell);
    }
  };

  addCommand(context, CommandIds.register, {
    label: trans.__('Register Model…'),
    caption: trans.__('Register a model with Jupyter Tracker'),
    icon: registerIcon,
    inPalette: true,
    execute: () => register(),
  });

  addCommand<StoredModel>(context, CommandIds.evaluate, {
    label: trans.__('Score Model on Dataset…'),
    execute: register,
  });

  addCommand(context, CommandIds.copySnippet, {
    label: trans.__('Copy Registration Code'),
    inPalette: true,
    execute: async () => copyText((await tracker.current()).overview.snippet, trans.__('Copied the code.')),
  });
}
