import { NameDialog } from '../components/controls/NameDialog';
import { CommandIds } from '../model/commandIds';
import { addCommand, type CommandContext, removeWithUndo } from './context';

export function addModelCommands(context: CommandContext): void {
  const { trans, tracker, comparison, dialogs } = context;

  addCommand<{ name: string }>(context, CommandIds.setBaseline, {
    label: trans.__('Set as Baseline'),
    isEnabled: ({ name }) => {
      const model = tracker.project.state.value?.models.find(each => each.name === name);
      return !model || model.baseline_version !== model.version;
    },
    execute: async ({ name }) => (await tracker.current()).write('baseline', { name }),
  });

  addCommand<{ dataset: string; label: string }>(context, CommandIds.setPositive, {
    label: trans.__('Set Positive Class'),
    execute: async ({ dataset, label }) => (await tracker.current()).write('positive', { dataset, label }),
  });

  addCommand<{ name: string }>(context, CommandIds.renameModel, {
    label: trans.__('Rename Model…'),
    execute: async ({ name }) => {
      const project = await tracker.current();
      await dialogs.show(NameDialog, {
        title: trans.__('Rename model'),
        accept: trans.__('Rename'),
        current: name,
        apply: async newName => {
          await project.write('models/rename', { name, new_name: newName });
          comparison.followRename(project, 'model', name, newName);
        },
      });
    },
  });

  addCommand<{ name: string }>(context, CommandIds.removeModel, {
    label: trans.__('Remove Model'),
    execute: async ({ name }) => removeWithUndo(context, await tracker.current(), { kind: 'model', name }),
  });

  addCommand<{ name: string }>(context, CommandIds.removeSweep, {
    label: trans.__('Remove All Trials'),
    execute: async ({ name }) => removeWithUndo(context, await tracker.current(), { kind: 'sweep', name }),
  });
}
