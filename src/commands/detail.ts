import { Notification } from '@jupyterlab/apputils';

import { NameDialog } from '../components/controls/NameDialog';
import { CommandIds } from '../model/commandIds';
import type { Body } from '../model/project';
import { addCommand, type CommandContext } from './context';
import { downloadCsv } from './download';

const CONFIRMATION_TIME = 5000;

export function addDetailCommands(context: CommandContext): void {
  const { trans, tracker, comparison, dialogs } = context;
  const { selection } = comparison;

  addCommand(context, CommandIds.openDetail, {
    label: trans.__('Show Cell Detail'),
    inPalette: true,
    isEnabled: () => comparison.visible && selection.row?.folded === false,
    execute: () => selection.openDetail(),
  });

  addCommand(context, CommandIds.closeDetail, {
    label: trans.__('Close Cell Detail'),
    execute: () => selection.closeDetail(),
  });

  addCommand<Body<'detail/threshold/save'>>(context, CommandIds.saveThreshold, {
    label: trans.__('Save Threshold as a Model…'),
    execute: async request => {
      const project = await tracker.current();
      await dialogs.show(NameDialog, {
        title: trans.__('Save as a new model'),
        accept: trans.__('Save'),
        suggested: request.name,
        apply: async name => {
          await project.write('detail/threshold/save', { ...request, name });
          comparison.admit(project, name);
          Notification.success(trans.__('Saved the model “%1”.', name), { autoClose: CONFIRMATION_TIME });
        },
      });
    },
  });

  addCommand<Body<'detail/rows/export'>>(context, CommandIds.exportRows, {
    label: trans.__('Export Rows as CSV'),
    execute: async request => {
      const { text } = await (await tracker.current()).read('detail/rows/export', request);
      downloadCsv(text, [request.row.model, request.row.cohort, request.outcome ?? 'rows'].join('-'));
    },
  });
}
