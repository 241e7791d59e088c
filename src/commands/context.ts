import type { JupyterFrontEnd } from '@jupyterlab/application';
import { type ICommandPalette, Notification, showErrorMessage } from '@jupyterlab/apputils';
import type { TranslationBundle } from '@jupyterlab/translation';
import type { CommandRegistry } from '@lumino/commands';

import type { Restore } from '../api/generated';
import type { Comparison } from '../model/comparison';
import type { Project } from '../model/project';
import { messageOf } from '../model/query';
import type { Tracker } from '../model/tracker';
import type { Dialogs } from '../widgets/dialogs';

const UNDO_TIME = 15_000;

export interface CommandContext {
  app: JupyterFrontEnd;
  trans: TranslationBundle;
  palette: ICommandPalette | null;
  tracker: Tracker;
  comparison: Comparison;
  dialogs: Dialogs;
}

type Options<Args> = Pick<CommandRegistry.ICommandOptions, 'icon' | 'caption' | 'isToggled'> & {
  label: string;
  /** For commands that need no arguments. */
  inPalette?: boolean;
  isEnabled?: (args: Args) => boolean;
  execute: (args: Args) => unknown;
};

/** Adds a command whose failure is shown to the user, under the command's own name. */
export function addCommand<Args = object>(context: CommandContext, id: string, options: Options<Args>): void {
  const { inPalette, isEnabled, execute, ...rest } = options;
  context.app.commands.addCommand(id, {
    ...rest,
    isEnabled: args => isEnabled?.(args as Args) ?? true,
    execute: args => reporting(options.label, () => execute(args as Args)),
  });
  if (inPalette) {
    context.palette?.addItem({ command: id, category: context.trans.__('Jupyter Tracker') });
  }
}

async function reporting(title: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    void showErrorMessage(title.replace(/…$/, ''), messageOf(error));
  }
}

/** Removes something at once, and offers to bring it back. */
export async function removeWithUndo(
  { trans }: CommandContext,
  project: Project,
  { kind, name }: Pick<Restore, 'kind' | 'name'>,
  onRestored?: () => void,
): Promise<void> {
  await project.write(`${kind}s/remove`, { name });
  const message = {
    project: trans.__('Deleted the project “%1”.', name),
    model: trans.__('Removed the model “%1”.', name),
    cohort: trans.__('Removed the cohort “%1”.', name),
    sweep: trans.__('Removed all trials of the sweep “%1”.', name),
  }[kind];
  const label = trans.__('Undo');
  const undo = () => project.write('restore', { kind, name }).then(onRestored);
  Notification.emit(message, 'default', {
    autoClose: UNDO_TIME,
    actions: [{ label, displayType: 'accent', callback: () => void reporting(label, undo) }],
  });
}
