import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from '../fixtures';
import { button } from '../panel';

test('projects are created, switched, renamed, deleted and restored', async ({ page, panel }) => {
  const { sidebar, dialog } = panel;
  const project = sidebar.getByLabel('Project', { exact: true });
  await panel.act('Project', 'New Project…');
  await dialog.getByLabel('Name').fill('income');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('income');
  await panel.enterName('churn', 'Create');
  await expect(project).toHaveValue('churn');

  await button(sidebar, 'Copy code').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/churn[^]*register\(/);

  await project.selectOption('income');
  await expect(panel.item('balanced')).toBeVisible();
  await panel.act('Project', 'Rename Project…');
  await panel.enterName('wages', 'Rename');
  await expect(project).toHaveValue('wages');

  await panel.act('Project', 'Delete Project');
  await expect(project.getByRole('option')).toHaveText(['churn']);
  await panel.undo();
  await expect(project).toHaveValue('wages');
  await expect(panel.item('balanced')).toBeVisible();
});

test('models are renamed, made the baseline, removed and restored', async ({ panel }) => {
  await panel.compare();
  await panel.act('balanced', 'Rename Model…');
  await panel.enterName('weighted', 'Rename');
  await panel.act('weighted', 'Set as Baseline');
  await expect(panel.item('weighted')).toContainText('baseline');
  await expect.poll(async () => (await panel.rows())[0]).toBe('weighted / All');

  await panel.act('baseline', 'Remove Model');
  await expect(panel.item('baseline')).toBeHidden();
  await expect(panel.row('baseline', 'All')).toBeHidden();
  await panel.undo();
  await expect(panel.item('train.ipynb')).toContainText('baseline');
  await expect(panel.row('baseline', 'All')).toBeVisible();
});

test('notebooks are created, duplicated, imported and taken off the list', async ({
  panel,
  folder,
  tmpPath,
}) => {
  const { sidebar, dialog } = panel;
  await button(sidebar, 'New Notebook in Project').click();
  await expect(panel.item('Untitled.ipynb')).toBeVisible();
  await expect(panel.notebookCells.first()).toContainText(/income[^]*register\(/);

  await panel.act('train.ipynb', 'Duplicate Notebook');
  await expect(panel.item('train-Copy1.ipynb')).toBeVisible();
  await expect(panel.notebookCells).toHaveCount(3);
  expect(readFileSync(join(folder, 'train-Copy1.ipynb'), 'utf8')).toContain('model.fit');

  await button(sidebar, 'Import Notebook…').click();
  await dialog.getByRole('textbox', { name: 'Notebook' }).fill(`${tmpPath}/fit.ipynb`);
  await panel.accept('Import');
  await panel.act('fit.ipynb', 'Remove from Project');
  await expect(panel.item('fit.ipynb')).toBeHidden();
  expect(existsSync(join(folder, 'fit.ipynb'))).toBe(true);

  await button(sidebar, 'train.ipynb').click();
  await expect(panel.main.getByRole('tab', { name: 'train.ipynb', selected: true })).toBeVisible();

  await panel.act('train.ipynb', 'Remove from Project');
  await panel.accept('Remove');
  await expect(panel.item('No notebook').getByRole('listitem')).toHaveText([/baseline/, /balanced/]);
});

test('names that hold markup stay text', async ({ page, panel }) => {
  const name = '<img src=x class=injected> **bold** %1';
  await panel.act('balanced', 'Rename Model…');
  await panel.enterName(name, 'Rename');
  await panel.act('Young', 'Edit Cohort…');
  await panel.enterName(`=${name}`, 'Save');
  await panel.compare();
  await expect(panel.row(name, `=${name}`).getByRole('rowheader')).toHaveText([name, `=${name}`]);
  await expect(panel.summary).toContainText(name);
  await panel.inspect(name, `=${name}`, 'Accuracy', 'All cohorts');
  await expect(panel.detail.getByRole('heading', { level: 3 })).toContainText(name);
  await panel.detail.locator('.mark-symbol.role-mark [aria-label*=injected]').first().hover();
  await expect(page.locator('.vg-tooltip')).toContainText(name);
  await panel.act(name, 'Remove Model');
  await expect(page.getByRole('alert')).toContainText(name);
  await expect(page.locator('.injected')).toHaveCount(0);
});

test('nothing is requested until the panel shows, and a link opens the comparison', async ({
  page,
  panel,
  tmpPath,
}) => {
  await panel.act('Project', 'New Project…');
  await panel.enterName('newer', 'Create');
  await page.getByRole('tab', { name: /File Browser/ }).click();

  const requested = panel.watchRequests();
  await page.goto(`tree/${tmpPath}?reset`);
  await expect(page.getByText('train.csv')).toBeVisible();
  expect(requested).toEqual([]);

  await page.goto(`tree/${tmpPath}?tracker-compare=income`);
  await expect(panel.row('balanced', 'Married')).toBeVisible();
  await expect(panel.sidebar.getByLabel('Project', { exact: true })).toHaveValue('income');
  expect(page.url()).not.toContain('tracker-compare');
});
