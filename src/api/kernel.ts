import type { Kernel } from '@jupyterlab/services';
import type { TranslationBundle } from '@jupyterlab/translation';

import type { Variable, Variables } from './generated';

const LISTING = "__import__('jupyter_tracker.tracking.variables', fromlist=['']).listing()";

type Evaluated =
  | { status: 'ok'; data: { 'application/json': Variables } }
  | { status: 'error'; ename: string; evalue: string };

/** The kernel's models and tables. It leaves no variable, output or history behind. */
export async function listVariables(
  kernel: Kernel.IKernelConnection,
  trans: TranslationBundle,
): Promise<Variable[]> {
  const { language_info } = await kernel.info;
  if (language_info.name !== 'python') {
    throw new Error(trans.__('Variables can be read only from a Python kernel.'));
  }
  const request = { code: '', silent: true, stop_on_error: false, user_expressions: { v: LISTING } };
  const { content } = await kernel.requestExecute(request).done;
  if (content.status !== 'ok') {
    throw new Error(trans.__('The kernel dropped the request, as it does when a running cell fails.'));
  }
  const result = content.user_expressions.v as unknown as Evaluated;
  if (result.status === 'ok') {
    return result.data['application/json'].variables;
  }
  throw new Error(
    result.ename === 'ModuleNotFoundError' && result.evalue.includes('jupyter_tracker')
      ? trans.__(
          'Jupyter Tracker is not installed in this kernel’s environment. Install it there as you did for JupyterLab (%pip install in a cell does that), or switch to a kernel that has it.',
        )
      : trans.__('The kernel could not list its variables. %1: %2', result.ename, result.evalue),
  );
}
