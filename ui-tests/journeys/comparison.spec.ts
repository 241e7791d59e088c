import { readFileSync } from 'node:fs';

import { expect, test } from '../fixtures';
import { button, changeText, fixed, HUES, shadeOf } from '../panel';

const COHORTS = ['All', 'Married', 'Young'];

test.beforeEach(({ panel }) => panel.compare());

test('absolute shading is stronger where better, and rescales to what is shown', async ({ panel, truth }) => {
  await panel.main.getByRole('radio', { name: 'Absolute' }).check();
  const loss = (cohort: string) => truth.figure('balanced', cohort, 'Log loss');
  const [best, middle, worst] = COHORTS.toSorted((a, b) => loss(a) - loss(b)) as [string, string, string];
  const shade = async (cohort: string) => shadeOf(await panel.cell('balanced', cohort, 'Log loss'));
  await expect(await panel.cell('balanced', best, 'Log loss')).toHaveText(fixed(loss(best)));

  await panel.filter('Notebooks', 'train.ipynb');
  await expect.poll(() => panel.rows()).toEqual(COHORTS.map(cohort => `balanced / ${cohort}`));
  const strongest = await shade(best);
  expect(strongest.hue).toEqual(HUES.value);
  expect(strongest.opacity).toBeGreaterThan((await shade(middle)).opacity);
  expect((await shade(middle)).opacity).toBeGreaterThan((await shade(worst)).opacity);

  await panel.filter('Cohorts', best);
  await expect.poll(() => shade(middle)).toEqual(strongest);
  await panel.main.getByLabel('Shading').uncheck();
  await expect.poll(async () => (await shade(middle)).opacity).toBe(0);

  await panel.filter('Models', 'balanced');
  await button(panel.main, 'Show everything').click();
  await expect.poll(() => panel.rows()).toHaveLength(6);
});

test('grouping, sorting and filters come back after a reload', async ({ panel, truth }) => {
  await panel.main.getByRole('radio', { name: 'By cohort' }).check();
  await panel.filter('Cohorts', 'Young');
  await panel.filter('Metrics', 'F1', 'Precision');
  await expect
    .poll(() => panel.rows())
    .toEqual(['All / baseline', 'All / balanced', 'Married / baseline', 'Married / balanced']);

  expect(truth.figure('balanced', 'All', 'Recall')).toBeGreaterThan(
    truth.figure('baseline', 'All', 'Recall'),
  );
  let sorted: string[] = [];
  await panel.reloadAfter('"by":"recall"', async () => {
    await panel.heading('Recall').click();
    await expect
      .poll(async () => (await panel.rows()).filter(row => row.startsWith('All')))
      .toEqual(['All / balanced', 'All / baseline']);
    sorted = await panel.rows();
  });
  await expect.poll(() => panel.rows()).toEqual(sorted);
  await expect(panel.heading('Recall')).toHaveAttribute('aria-sort', 'descending');
  await expect(panel.heading('F1')).toBeHidden();
  await expect(panel.sidebar).toBeVisible();
});

test('the reference cell, the baseline and the positive class can be changed', async ({
  page,
  panel,
  truth,
}) => {
  const { main } = panel;
  const recall = (model: string, cohort: string) => truth.figure(model, cohort, 'Recall');
  const cell = await panel.cell('baseline', 'Young', 'Recall');

  await (await panel.cell('balanced', 'Married', 'Recall')).click({ button: 'right' });
  await page.getByRole('menu').getByText('Use as Reference').click();
  await expect(cell).toContainText(changeText(recall('baseline', 'Young'), recall('balanced', 'Married')));
  await expect(panel.row('baseline', 'Young')).toContainText('unpaired');
  await expect(panel.row('baseline', 'Married')).not.toContainText('unpaired');
  await button(main, 'Back to the baseline').click();
  await expect(cell).toHaveText(fixed(recall('baseline', 'Young')));

  await main.getByLabel('Baseline', { exact: true }).selectOption({ label: 'balanced' });
  await expect(cell).toContainText(changeText(recall('baseline', 'Young'), recall('balanced', 'Young')));

  await main.getByLabel('Positive class').selectOption('modest');
  await expect(cell).toContainText(fixed(truth.figure('baseline', 'Young', 'Recall of modest')));
});

test('what is shown is exported as CSV and copied as Markdown', async ({ page, panel, truth }) => {
  const accuracy = truth.figure('balanced', 'Married', 'Accuracy');
  await panel.filter('Cohorts', 'Young');

  const download = page.waitForEvent('download');
  await button(panel.main, 'Export CSV').click();
  expect((await download).suggestedFilename()).toBe('income-comparison.csv');
  const csv = readFileSync(await (await download).path(), 'utf8');
  const fields = csv
    .split('\n')
    .filter(line => /balanced.*Married/.test(line))
    .flatMap(line => line.split(','));
  expect(fields.some(field => Math.abs(Number(field) - accuracy) < 1e-9)).toBe(true);
  expect(csv).not.toContain('Young');

  await button(panel.main, 'Copy as Markdown').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain(changeText(accuracy, truth.figure('baseline', 'Married', 'Accuracy')));
});

test('the table and its filters work from the keyboard', async ({ page, panel, truth }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  await button(panel.main, /^Cohorts/).focus();
  await press('Enter');
  await expect(page.getByRole('combobox', { name: 'Search' })).toBeFocused();
  await press('ArrowDown', 'Enter', 'Escape');
  await expect(button(panel.main, 'Cohorts 2 of 3')).toBeFocused();
  await expect(panel.row('balanced', 'Married')).toBeHidden();

  await panel.summary.getByRole('button').last().focus();
  await press('Tab');
  await expect(panel.grid).toBeFocused();
  await press('Control+End', 'Home', 'ArrowRight', 'ArrowRight', 'ArrowRight');
  const cell = await panel.cell('balanced', 'Young', 'Accuracy');
  await expect(cell).toHaveId((await panel.grid.getAttribute('aria-activedescendant'))!);
  await expect(panel.sentence).toContainText(fixed(truth.figure('balanced', 'Young', 'Accuracy')));

  await press('r');
  await expect(panel.row('balanced', 'Young')).toContainText('reference');
  await press('Escape');
  await expect(panel.row('balanced', 'Young')).not.toContainText('reference');
  await press('PageUp', 'Enter');
  await expect(panel.heading('Accuracy')).toHaveAttribute('aria-sort', 'descending');
  await press('g');
  await expect(panel.grid.getByRole('columnheader').first()).toHaveText('Cohort');
});

test('pinned labels never cover the selected cell', async ({ page, panel }) => {
  await page.setViewportSize({ width: 1080, height: 600 });
  await panel.row('balanced', 'All').getByRole('rowheader').first().click();
  await page.keyboard.press('End');
  await expect(await panel.cell('balanced', 'All', 'Log loss')).toBeInViewport({ ratio: 0.95 });
  await expect(panel.heading('Cohort')).toBeInViewport({ ratio: 0.95 });
  for (let step = 0; step < 5; step++) {
    await page.keyboard.press('ArrowLeft');
  }
  const pinned = (await panel.heading('Cohort').boundingBox())!;
  const selected = (await panel.heading('Accuracy').boundingBox())!;
  expect(selected.x + 1).toBeGreaterThanOrEqual(pinned.x + pinned.width);
});

test('settings change the hues and decimals, and tables in cells follow', async ({
  page,
  panel,
  truth,
  tmpPath,
}) => {
  await page.evaluate(async () => {
    const registry = await window.galata.getPlugin('@jupyterlab/apputils-extension:settings');
    await registry!.set('jupyter-tracker:plugin', 'betterColor', '#008000');
    await registry!.set('jupyter-tracker:plugin', 'decimals', 5);
  });
  const cell = await panel.cell('balanced', 'All', 'Recall');
  await expect(cell).toContainText(fixed(truth.figure('balanced', 'All', 'Recall'), 5));
  const shade = await shadeOf(cell);
  expect(shade.hue).toEqual([0, 128, 0]);

  await panel.openNotebook(`${tmpPath}/fit.ipynb`);
  await panel.notebookCells
    .first()
    .getByRole('textbox')
    .fill('import jupyter_tracker as jt; jt.project("income").compare()');
  await panel.runCells(0);
  const text = changeText(
    truth.figure('balanced', 'All', 'Recall'),
    truth.figure('baseline', 'All', 'Recall'),
  );
  expect(await shadeOf(panel.notebookCells.first().getByRole('cell', { name: text }))).toEqual(shade);
});
