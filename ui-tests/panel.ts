import { expect, type IJupyterLabPageFixture } from '@jupyterlab/galata';
import type { Locator } from '@playwright/test';

export const HUES = { value: [31, 158, 137], better: [43, 123, 221], worse: [232, 113, 10] };

/** Exact ties go to the even digit, as in Python. `toFixed` rounds them up. */
export function fixed(value: number, decimals = 3): string {
  const text = value.toFixed(60);
  const tie = new RegExp(`^\\d+\\.\\d{${decimals - 1}}[02468](?=50*$)`);
  return tie.exec(text)?.[0] ?? value.toFixed(decimals);
}

/** A comparative cell's text, worked out from the two values. */
export function changeText(value: number, reference: number): string {
  return `${fixed(value)} (${fixed(Math.abs(value - reference))} ${value > reference ? '↑' : '↓'})`;
}

/** The color that the browser really paints behind a cell. */
export async function shadeOf(cell: Locator): Promise<{ hue: number[]; opacity: number }> {
  const color = await cell.evaluate(node => getComputedStyle(node).backgroundColor);
  const parts = color.match(/[\d.]+/g)!.map(Number);
  const scale = color.startsWith('color(') ? 255 : 1;
  return { hue: parts.slice(0, 3).map(part => Math.round(part * scale)), opacity: parts[3] ?? 1 };
}

/** Of the cell's text on a white page, as WCAG defines it. */
export async function contrastOf(cell: Locator): Promise<number> {
  const color = await cell.evaluate(node => getComputedStyle(node).color);
  const [gray, , , opacity = 1] = color.match(/[\d.]+/g)!.map(Number);
  const level = 1 - opacity * (1 - gray! / 255);
  return 1.05 / (((level + 0.055) / 1.055) ** 2.4 + 0.05);
}

export const button = (within: Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** The panel as a user finds it: by role and label. */
export class Panel {
  readonly sidebar: Locator;
  readonly main: Locator;
  readonly grid: Locator;
  readonly dialog: Locator;
  readonly summary: Locator;
  readonly detail: Locator;
  /** The line below the table. */
  readonly sentence: Locator;

  constructor(private readonly page: IJupyterLabPageFixture) {
    this.sidebar = page.getByRole('region', { name: 'Jupyter Tracker' });
    this.main = page.getByRole('main');
    this.grid = page.getByRole('grid', { name: 'Model comparison' });
    this.dialog = page.getByRole('dialog').first();
    this.summary = page.getByRole('region', { name: 'Summary' });
    this.detail = page.getByRole('region', { name: 'Cell detail' });
    this.sentence = page.getByRole('status', { name: 'Selected cell' });
  }

  async showSidebar(): Promise<void> {
    await this.page.getByRole('tab', { name: 'Jupyter Tracker' }).click();
    await expect(this.sidebar.getByLabel('Project', { exact: true })).toBeVisible();
  }

  /** A notebook, model or cohort in the sidebar. */
  item(name: string): Locator {
    return this.sidebar.getByRole('listitem', { name, exact: true });
  }

  async act(item: string, action: string): Promise<void> {
    await button(this.sidebar, item === 'Project' ? 'Project actions' : `Actions for ${item}`).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  /** Presses a dialog's button, and waits for the dialog to close. */
  async accept(name: string): Promise<void> {
    await button(this.dialog, name).click();
    await expect(this.dialog).toBeHidden();
  }

  async enterName(name: string, accept: string): Promise<void> {
    await this.dialog.getByLabel('Name').fill(name);
    await this.accept(accept);
  }

  async undo(): Promise<void> {
    await this.page.getByRole('alert').getByRole('button', { name: 'Undo' }).click();
  }

  /** Opens a picker, clicks the options that start with these words, and closes it. */
  async pick(picker: Locator, ...labels: string[]): Promise<void> {
    await picker.click();
    const list = this.page.getByRole('listbox');
    const multiple = await list.getAttribute('aria-multiselectable');
    for (const label of labels) {
      await list.getByText(label, { exact: true }).click();
    }
    if (multiple === 'true') {
      await this.page.keyboard.press('Escape');
    }
    await expect(list).toBeHidden();
  }

  filter(name: string, ...toggled: string[]): Promise<void> {
    return this.pick(button(this.main, new RegExp(`^${name}`)), ...toggled);
  }

  async compare(): Promise<void> {
    await button(this.sidebar, 'Compare models').click();
    await expect(this.grid).toBeVisible();
  }

  row(model: string, cohort: string): Locator {
    const named = (name: string) => ({
      has: this.page.getByRole('rowheader').getByTitle(name, { exact: true }),
    });
    return this.grid.getByRole('row').filter(named(model)).filter(named(cohort));
  }

  heading(name: string): Locator {
    return this.grid.getByRole('columnheader').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async cell(model: string, cohort: string, column: string): Promise<Locator> {
    const index = await this.heading(column).evaluate((node: HTMLTableCellElement) => node.cellIndex);
    return this.row(model, cohort).locator('th, td').nth(index);
  }

  /** Clicks a cell, and turns to one part of its detail. */
  async inspect(model: string, cohort: string, column: string, part: string): Promise<void> {
    await (await this.cell(model, cohort, column)).click();
    await this.detail.getByRole('radio', { name: part, exact: true }).check();
  }

  fact(label: string): Locator {
    return this.detail.getByRole('group', { name: label, exact: true }).getByRole('definition');
  }

  /** The routes that are called from now on. */
  watchRequests(): string[] {
    const routes: string[] = [];
    this.page.on('request', request =>
      routes.push(...(/jupyter-tracker\/api\/([a-z/]+)/.exec(request.url())?.slice(1) ?? [])),
    );
    return routes;
  }

  /** Reloads the page once the workspace has been saved with this text in it. */
  async reloadAfter(saved: string, change: () => Promise<void>): Promise<void> {
    const response = this.page.waitForResponse(
      each => each.url().includes('/api/workspaces/') && Boolean(each.request().postData()?.includes(saved)),
    );
    await change();
    await response;
    await this.page.reload();
  }

  /** The drawn rows from top to bottom, each as its two labels. */
  rows(): Promise<string[]> {
    return this.grid
      .getByRole('row')
      .evaluateAll(rows =>
        rows
          .map(row =>
            [...row.querySelectorAll<HTMLElement>('[role=rowheader] span:first-child')]
              .map(label => label.title)
              .join(' / '),
          )
          .filter(Boolean),
      );
  }

  /** Waits until the notebook's kernel can take code. */
  async openNotebook(path: string): Promise<void> {
    await this.page.evaluate(async path => {
      await window.jupyterapp.commands.execute('docmanager:open', { path });
    }, path);
    await expect(this.page.getByRole('button', { name: /\| Idle/ })).toBeVisible({ timeout: 60_000 });
  }

  /** Runs cells by the keyboard, and waits for the last to finish. */
  async runCells(...indexes: number[]): Promise<void> {
    for (const index of indexes) {
      const cell = this.notebookCells.nth(index);
      const prompt = cell.locator('.jp-InputPrompt');
      const before = await prompt.innerText();
      await prompt.click();
      await this.page.keyboard.press('Control+Enter');
      await expect(prompt).not.toHaveText(before);
      await expect(prompt).toHaveText(/\[\d+\]/, { timeout: 60_000 });
    }
  }

  /** Those of the notebook that was opened last. */
  get notebookCells(): Locator {
    return this.main.locator('.jp-NotebookPanel').last().locator('.jp-Cell');
  }
}
