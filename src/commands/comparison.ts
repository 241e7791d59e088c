import type { ILayoutRestorer } from '@jupyterlab/application';
import { WidgetTracker } from '@jupyterlab/apputils';

import type { ExportRequest } from '../api/generated';
import type { Services } from '../components/services';
import { CommandIds } from '../model/commandIds';
import { NO_FILTERS } from '../model/comparison';
import { ComparisonTab } from '../widgets/comparisonTab';
import { copyText } from './clipboard';
import { addCommand, type CommandContext } from './context';
import { downloadCsv } from './download';

export function addCompareCommand(
  context: CommandContext,
  services: Services,
  area: string,
  restorer: ILayoutRestorer | null,
): void {
  const { app, trans, comparison } = context;
  const tabs = new WidgetTracker<ComparisonTab>({ namespace: 'jupyter-tracker' });

  addCommand(context, CommandIds.compare, {
    label: trans.__('Compare Models'),
    inPalette: true,
    execute: async () => {
      const tab = tabs.find(() => true) ?? new ComparisonTab(services, comparison);
      if (!tabs.has(tab)) {
        app.shell.add(tab, area);
        await tabs.add(tab);
      }
      app.shell.activateById(tab.id);
    },
  });
  void restorer?.restore(tabs, { command: CommandIds.compare, name: () => 'comparison' });
}

export function addTableCommands(context: CommandContext): void {
  const { trans, tracker, comparison } = context;
  const onTable = { inPalette: true, isEnabled: () => comparison.visible };

  const exported = async (format: ExportRequest['format']) => {
    const project = await tracker.current();
    const { text } = await project.read('table/export', { ...comparison.request(project), format });
    return { text, name: project.name };
  };

  addCommand(context, CommandIds.toggleMode, {
    ...onTable,
    label: trans.__('Show Changes from the Baseline'),
    isToggled: () => comparison.mode === 'comparative',
    execute: () => comparison.choose({ mode: comparison.mode === 'absolute' ? 'comparative' : 'absolute' }),
  });

  addCommand(context, CommandIds.toggleGrouping, {
    ...onTable,
    label: trans.__('Group by Cohort'),
    isToggled: () => comparison.choices.group_by === 'cohort',
    execute: () =>
      comparison.choose({ group_by: comparison.choices.group_by === 'model' ? 'cohort' : 'model' }),
  });

  const switches = [
    [CommandIds.toggleShading, 'shading', trans.__('Shade Cells')],
    [CommandIds.toggleUnclear, 'shade_unclear', trans.__('Shade Unclear Changes')],
    [CommandIds.toggleFamilies, 'fold_families', trans.__('Fold Families')],
    [CommandIds.toggleSweeps, 'fold_sweeps', trans.__('Fold Sweeps')],
  ] as const;
  for (const [id, choice, label] of switches) {
    addCommand(context, id, {
      ...onTable,
      label,
      isToggled: () => comparison.choices[choice],
      execute: () => comparison.choose({ [choice]: !comparison.choices[choice] }),
    });
  }

  addCommand(context, CommandIds.bootstrap, {
    label: trans.__('Bootstrap the Missing Intervals'),
    inPalette: true,
    isEnabled: () => comparison.visible && Boolean(comparison.table.state.value?.view.can_bootstrap),
    execute: () => comparison.runBootstrap(),
  });

  addCommand(context, CommandIds.toggleReference, {
    label: trans.__('Use as Reference'),
    isEnabled: () => comparison.selection.row !== undefined,
    isToggled: () => comparison.selection.row?.reference ?? false,
    execute: () => {
      const { row } = comparison.selection;
      if (row) {
        comparison.choose({ reference: row.reference ? null : row.key, mode: 'comparative' });
        // The button that ran this is about to go, and the focus would go with it.
        comparison.selection.revealed.emit();
      }
    },
  });

  addCommand(context, CommandIds.clearReference, {
    ...onTable,
    label: trans.__('Clear Reference'),
    execute: () => comparison.choose({ reference: null }),
  });

  addCommand(context, CommandIds.clearFilters, {
    ...onTable,
    label: trans.__('Clear Comparison Filters'),
    execute: () => comparison.choose(NO_FILTERS),
  });

  addCommand(context, CommandIds.exportCsv, {
    ...onTable,
    label: trans.__('Export Comparison as CSV'),
    execute: async () => {
      const { text, name } = await exported('csv');
      downloadCsv(text, `${name}-comparison`);
    },
  });

  addCommand(context, CommandIds.copyMarkdown, {
    ...onTable,
    label: trans.__('Copy Comparison as Markdown'),
    execute: async () =>
      copyText((await exported('markdown')).text, trans.__('Copied the table as Markdown.')),
  });
}
