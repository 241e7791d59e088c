import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

import { defineConfig } from '@playwright/test';

/** Undefined leaves it to Playwright's own download. */
function findChromium(): string | undefined {
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap(name =>
    (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name)),
  );
  return process.env.JUPYTER_TRACKER_CHROMIUM || candidates.find(existsSync);
}

// Workers load this file again, and inherit what the first process settled on.
if (!process.env.JUPYTER_TRACKER_UI_HOME) {
  const created = realpathSync(mkdtempSync(join(tmpdir(), 'jupyter-tracker-ui-')));
  process.on('exit', () => rmSync(created, { recursive: true, force: true }));
  process.env.JUPYTER_TRACKER_UI_HOME = created;
  const freePort = "import socket; print(socket.create_server(('127.0.0.1', 0)).getsockname()[1])";
  process.env.JUPYTER_TRACKER_UI_PORT = execFileSync('python', ['-c', freePort], { encoding: 'utf8' }).trim();
  delete process.env.JUPYTER_TRACKER_STORE;
}

const home = process.env.JUPYTER_TRACKER_UI_HOME;
const baseURL = `http://127.0.0.1:${process.env.JUPYTER_TRACKER_UI_PORT}/under/base`;

export default defineConfig({
  testDir: 'journeys',
  outputDir: 'test-results',
  reporter: 'list',
  // The journeys share the server's workspace and settings.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL,
    actionTimeout: 20_000,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-background-networking', '--disable-component-update', '--disable-sync'],
    },
  },
  webServer: {
    command: 'python -m jupyterlab --config jupyter_server_config.py',
    url: `${baseURL}/lab`,
    timeout: 120_000,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 10_000 },
    env: {
      IPYTHONDIR: join(home, 'ipython'),
      JUPYTER_CONFIG_DIR: join(home, 'config'),
      JUPYTER_DATA_DIR: join(home, 'data'),
      JUPYTERLAB_SETTINGS_DIR: join(home, 'settings'),
    },
  },
});
