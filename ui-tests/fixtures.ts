import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test as galata } from '@jupyterlab/galata';

import { Panel } from './panel';

const HOME = process.env.JUPYTER_TRACKER_UI_HOME!;
const SCENES = join(HOME, 'scenes');

export interface Person {
  age: number;
  hours: number;
  relationship: string;
  city: string | null;
  income: string;
  /** The row's label in the table's index. */
  id: string;
  /** Each model's probability of `rich`. */
  scores: Record<string, number>;
}

/** What scikit-learn and plain filters give, to hold the panel against. */
export interface Truth {
  figure(model: string, cohort: string, metric: string): number;
  count(matches: (person: Person) => boolean): number;
  people: Person[];
}

interface Fixtures {
  /** Which folder of scenes.py the journey starts from. */
  scene: 'files' | 'filled' | 'drifted' | 'judged' | 'tuned' | 'tasks' | 'crowded';
  truth: Truth;
  /** The journey's own folder on disk. */
  folder: string;
  panel: Panel;
}

export const test = galata.extend<Fixtures>({
  // Everything goes to the real server.
  kernels: null,
  sessions: null,
  terminals: null,
  mockConfig: false,
  mockSettings: false,
  mockState: false,
  mockUser: false,

  scene: ['filled', { option: true }],

  truth: ({ scene }, use) => {
    const { figures, people } = JSON.parse(readFileSync(`${sceneFolder(scene)}.json`, 'utf8')) as {
      figures: Record<string, Record<string, Record<string, number>>>;
      people: Person[];
    };
    return use({
      figure: (model, cohort, metric) => figures[model]![cohort]![metric]!,
      count: matches => people.filter(matches).length,
      people,
    });
  },

  // Galata's own makes the folder by a request that ignores the base URL.
  tmpPath: async ({ scene }, use, { testId, repeatEachIndex, retry }) => {
    const name = `journey-${testId.slice(-6)}-${repeatEachIndex}${retry}`;
    cpSync(sceneFolder(scene), join(HOME, 'root', name), { recursive: true });
    resetSettings();
    await use(name);
  },

  folder: ({ tmpPath }, use) => use(join(HOME, 'root', tmpPath)),

  // Galata's own waits for the Launcher, which a restored layout does not have.
  // eslint-disable-next-line no-empty-pattern -- as above
  waitForApplication: ({}, use) =>
    use(async page => {
      await page.evaluate(() => window.jupyterapp.restored.then(() => undefined));
      await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    }),

  panel: async ({ page }, use) => {
    const crashes: string[] = [];
    page.on('pageerror', error => error.stack?.includes('/jupyter-tracker/') && crashes.push(error.stack));
    // React logs the faults that a view recovers from.
    page.on(
      'console',
      message =>
        message.type() === 'error' &&
        /\/jupyter-tracker\/static\//.test(message.text()) &&
        crashes.push(message.text()),
    );
    const panel = new Panel(page);
    await panel.showSidebar();
    await use(panel);
    await page.evaluate(() => window.jupyterapp.serviceManager.sessions.shutdownAll());
    expect(crashes).toEqual([]);
  },
});

/** Each is made once, when a journey first needs it. */
function sceneFolder(scene: string): string {
  const folder = join(SCENES, scene);
  if (!existsSync(`${folder}.json`)) {
    rmSync(folder, { recursive: true, force: true });
    execFileSync('python', [join(__dirname, 'scenes.py'), scene, folder], {
      cwd: HOME,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
  }
  return folder;
}

/** Back to the defaults, except that JupyterLab does not ask about news. */
function resetSettings(): void {
  rmSync(join(HOME, 'settings'), { recursive: true, force: true });
  const folder = join(HOME, 'settings', '@jupyterlab', 'apputils-extension');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'notification.jupyterlab-settings'), JSON.stringify({ fetchNews: 'false' }));
}

export { expect };
