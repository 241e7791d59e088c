import {
  ILabShell,
  ILayoutRestorer,
  type JupyterFrontEnd,
  type JupyterFrontEndPlugin,
} from '@jupyterlab/application';
import { ICommandPalette, IThemeManager } from '@jupyterlab/apputils';
import { PathExt } from '@jupyterlab/coreutils';
import { IDocumentManager } from '@jupyterlab/docmanager';
import { IDefaultFileBrowser } from '@jupyterlab/filebrowser';
import { INotebookTracker } from '@jupyterlab/notebook';
import { IRenderMimeRegistry } from '@jupyterlab/rendermime';
import { ISettingRegistry } from '@jupyterlab/settingregistry';
import { IStateDB } from '@jupyterlab/statedb';
import { ITranslator, nullTranslator } from '@jupyterlab/translation';
import { PromiseDelegate } from '@lumino/coreutils';

import { createClient, STORE_EVENT } from './api/client';
import { addCohortCommands } from './commands/cohorts';
import { addCompareCommand, addTableCommands } from './commands/comparison';
import { addDetailCommands } from './commands/detail';
import { addModelCommands } from './commands/models';
import { addNotebookCommands } from './commands/notebooks';
import { addProjectCommands } from './commands/projects';
import { addRegisterCommands } from './commands/register';
import { CommandIds } from './model/commandIds';
import { Comparison } from './model/comparison';
import { Observable } from './model/observable';
import { remember } from './model/persistence';
import type { Settings } from './model/settings';
import { Tracker } from './model/tracker';
import { createCharts } from './widgets/charts';
import { Dialogs } from './widgets/dialogs';
import { createFiles } from './widgets/files';
import { publishHues } from './widgets/hues';
import { createSidebar } from './widgets/sidebar';

const PLUGIN_ID = 'jupyter-tracker:plugin';
/** `/lab?tracker-compare=income` opens that project's comparison. */
const COMPARE_PARAMETER = 'tracker-compare';

const plugin: JupyterFrontEndPlugin<void> = {
  id: PLUGIN_ID,
  description: 'Registers models, defines cohorts and compares the models on them.',
  autoStart: true,
  requires: [IDocumentManager, IRenderMimeRegistry, ISettingRegistry, IStateDB],
  optional: [
    ITranslator,
    INotebookTracker,
    IDefaultFileBrowser,
    ICommandPalette,
    ILayoutRestorer,
    ILabShell,
    IThemeManager,
  ],
  activate,
};

export default plugin;

function activate(
  app: JupyterFrontEnd,
  documents: IDocumentManager,
  rendermime: IRenderMimeRegistry,
  registry: ISettingRegistry,
  state: IStateDB,
  translator: ITranslator | null,
  notebooks: INotebookTracker | null,
  browser: IDefaultFileBrowser | null,
  palette: ICommandPalette | null,
  restorer: ILayoutRestorer | null,
  labShell: ILabShell | null,
  themes: IThemeManager | null,
): void {
  translator ??= nullTranslator;
  const trans = translator.load('jupyter_tracker');
  const services = {
    trans,
    commands: app.commands,
    files: createFiles(documents, translator),
    charts: createCharts(rendermime, themes, trans),
  };

  const ready = new PromiseDelegate<unknown>();
  const settings = new Observable<Settings>({});
  const tracker = new Tracker(createClient(app.serviceManager.serverSettings, trans), ready.promise);
  const comparison = new Comparison(tracker, settings);
  ready.resolve(
    Promise.allSettled([
      remember(state, 'project', tracker.choice),
      remember(state, 'comparison', comparison.saved),
      remember(state, 'layout', comparison.layout),
      followSettings(registry, settings),
      // Notebook 7 shows one notebook to a page, and no file browser beside it.
      labShell && browser ? followBrowser(browser, tracker) : followNotebook(notebooks, tracker),
    ]),
  );
  app.serviceManager.events.stream.connect(
    (_, event) => event.schema_id === STORE_EVENT && tracker.refresh(),
  );
  // A deleted notebook changes no store, but its row must stop offering to open it.
  app.serviceManager.contents.fileChanged.connect((_, { type }) => type !== 'save' && tracker.refresh());
  window.addEventListener('focus', () => tracker.refresh());

  const sidebar = createSidebar(services, tracker);
  app.shell.add(sidebar, 'left', { rank: 450 });
  restorer?.add(sidebar, sidebar.id);

  const context = { app, trans, palette, tracker, comparison, dialogs: new Dialogs(services) };
  addProjectCommands(context, sidebar);
  addNotebookCommands(context);
  addModelCommands(context);
  addCohortCommands(context);
  addRegisterCommands(context, notebooks);
  addCompareCommand(context, services, labShell ? 'main' : 'right', restorer);
  addTableCommands(context);
  addDetailCommands(context);

  void followLink(app, ready.promise);
}

async function followSettings(registry: ISettingRegistry, settings: Observable<Settings>): Promise<void> {
  const loaded = await registry.load(PLUGIN_ID);
  const apply = () => {
    settings.update(loaded.composite);
    publishHues(settings.state);
  };
  loaded.changed.connect(apply);
  apply();
}

async function followBrowser({ model }: IDefaultFileBrowser, tracker: Tracker): Promise<void> {
  model.pathChanged.connect(() => tracker.setFolder(model.path));
  await model.restored;
  tracker.setFolder(model.path);
}

function followNotebook(notebooks: INotebookTracker | null, tracker: Tracker): void {
  notebooks?.widgetAdded.connect((_, panel) => tracker.setFolder(PathExt.dirname(panel.context.path)));
}

async function followLink(app: JupyterFrontEnd, ready: Promise<unknown>): Promise<void> {
  const name = new URLSearchParams(location.search).get(COMPARE_PARAMETER);
  if (name === null) {
    return;
  }
  await Promise.all([app.restored, ready]);
  // Left in the address, it would undo the user's later choices at every reload.
  const address = new URL(location.href);
  address.searchParams.delete(COMPARE_PARAMETER);
  history.replaceState(history.state, '', address);
  await app.commands.execute(CommandIds.switchProject, { name });
  await app.commands.execute(CommandIds.showSidebar);
  await app.commands.execute(CommandIds.compare);
}
