import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { TranslationBundle } from '@jupyterlab/translation';

import { listVariables } from '../api/kernel';
import type { OpenNotebook } from '../model/workbench';

export function describeNotebook(
  { context, sessionContext }: NotebookPanel,
  trans: TranslationBundle,
): OpenNotebook {
  const kernel = () => sessionContext.session?.kernel;
  const starting = () => ['initializing', 'starting'].includes(sessionContext.kernelDisplayStatus);
  return {
    path: context.path,
    kernel: kernel()?.name ?? (context.model.defaultKernelName || null),
    busy: kernel()?.status === 'busy',
    async variables() {
      if (starting()) {
        await sessionContext.ready;
      }
      const connection = kernel();
      if (!connection || connection.status === 'dead') {
        throw new Error(
          trans.__(
            'This notebook has no running kernel. Start one and run the cells, or register from files.',
          ),
        );
      }
      return listVariables(connection, trans);
    },
  };
}

/** Adds a cell and runs it. It goes below every cell that has run, since it may use what they made. */
export async function insertAndRun(
  { content, context, sessionContext }: NotebookPanel,
  source: string,
): Promise<void> {
  const { sharedModel } = context.model;
  const lastRun = sharedModel.cells.findLastIndex(
    cell => 'execution_count' in cell && cell.execution_count !== null,
  );
  const index = Math.max(lastRun, content.activeCellIndex) + 1;
  sharedModel.insertCell(index, { cell_type: 'code', source, metadata: { trusted: true } });
  await select(content, index);
  await NotebookActions.run(content, sessionContext);
  // Its output has made it taller.
  if (content.activeCellIndex === index) {
    await select(content, index);
  }
}

/** Does nothing if the cell has been deleted. */
export async function revealCell(panel: NotebookPanel, id: string): Promise<void> {
  await panel.context.ready;
  await panel.revealed;
  const index = panel.content.widgets.findIndex(cell => cell.model.id === id);
  if (index >= 0) {
    await select(panel.content, index);
    // In a notebook that has just opened, the first scroll goes by estimated heights.
    await panel.content.widgets[index]?.ready;
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    await select(panel.content, index);
  }
}

async function select(notebook: NotebookPanel['content'], index: number): Promise<void> {
  notebook.activeCellIndex = index;
  notebook.deselectAll();
  // A scroll that the user's own scrolling overtakes is rejected, which is no fault.
  await notebook.scrollToItem(index, 'center').catch(() => undefined);
}
