import { existsSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from '../fixtures';
import { button, changeText, fixed, HUES, shadeOf } from '../panel';

const JOB = { timeout: 60_000 };

test.describe('in a new project', () => {
  test.use({ scene: 'files' });

  test('register two models, build a cohort and read the changes', async ({
    page,
    panel,
    truth,
    tmpPath,
  }) => {
    const { sidebar, dialog } = panel;
    await expect(sidebar.getByRole('heading', { name: 'Register your first model' })).toBeVisible();

    await panel.openNotebook(`${tmpPath}/train.ipynb`);
    await panel.runCells(0, 1, 2);
    const baseline = panel.item('train.ipynb').getByRole('listitem', { name: 'baseline' });
    await expect(baseline).toContainText(fixed(truth.figure('baseline', 'All', 'Accuracy')));

    await button(sidebar, 'Register…').click();
    await dialog.getByRole('radio', { name: 'From files' }).check();
    await expect(dialog).toContainText('Loading a pickle runs its code');
    await button(dialog, 'Browse: Model file').click();
    await page.locator('.jp-Open-Dialog').getByText('balanced.pkl').click();
    await page.getByRole('button', { name: 'Select', exact: true }).click();
    await dialog.getByRole('textbox', { name: 'Test file' }).fill(`${tmpPath}/test.csv`);
    await expect(dialog.getByRole('table', { name: 'First rows' })).toContainText('relationship');
    await expect(button(dialog, 'Target')).toHaveText('income');
    await expect(dialog.getByLabel('Name')).toHaveValue('balanced');
    await button(dialog, 'Register').click();
    const result = dialog.getByRole('region', { name: 'Result' });
    await expect(result).toContainText(fixed(truth.figure('balanced', 'All', 'Accuracy')), JOB);
    await panel.accept('Close');

    await button(sidebar, 'New Cohort…').click();
    await dialog.getByLabel('Name').fill('Married');
    await panel.pick(button(dialog, 'Column'), 'relationship');
    await dialog.getByLabel('Operator').selectOption('is one of');
    await panel.pick(button(dialog, 'Values'), 'Wife', 'Husband');
    await expect(dialog.getByLabel('Rule')).toHaveValue("relationship in ('Wife', 'Husband')");
    const married = truth.figure('baseline', 'Married', 'Rows');
    await expect(dialog.getByRole('region', { name: 'Matching rows' })).toContainText(
      `${married} of 400 rows`,
    );
    await panel.accept('Save');
    await expect(panel.item('Married')).toContainText(String(married));

    await panel.compare();
    await panel.main.getByLabel('Shade unclear').check();
    await expect(await panel.cell('balanced', 'All', 'Accuracy')).toHaveAttribute(
      'data-tone',
      /better|worse/,
    );
    const hues = new Set<string>();
    for (const cohort of ['All', 'Married']) {
      for (const metric of ['Accuracy', 'Precision', 'Recall', 'F1', 'Log loss']) {
        const before = truth.figure('baseline', cohort, metric);
        const after = truth.figure('balanced', cohort, metric);
        const cell = await panel.cell('balanced', cohort, metric);
        await expect(await panel.cell('baseline', cohort, metric)).toHaveText(fixed(before));
        await expect(cell).toContainText(changeText(after, before));
        const tone = after > before === (metric !== 'Log loss') ? 'better' : 'worse';
        const { hue, opacity } = await shadeOf(cell);
        expect(hue, `${metric} on ${cohort}`).toEqual(HUES[tone]);
        expect(opacity).toBeGreaterThan(0);
        hues.add(tone);
      }
    }
    expect(hues.size).toBe(2);
  });

  test('kernel variables become a cell below everything that has run', async ({
    page,
    panel,
    truth,
    tmpPath,
  }) => {
    const { dialog, notebookCells: cells } = panel;
    await panel.openNotebook(`${tmpPath}/fit.ipynb`);
    await panel.main.getByRole('button', { name: /Register/ }).click();
    await expect(dialog).toContainText('has no fitted model', JOB);
    await panel.accept('Cancel');

    await panel.runCells(0, 1);
    await cells.first().locator('.jp-InputPrompt').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Register Model…' }).click();
    await expect(button(dialog, 'Model')).toHaveText('model');
    await expect(button(dialog, 'Test table')).toHaveText('test');
    await expect(button(dialog, 'Insert and run')).toBeDisabled();
    await panel.pick(button(dialog, 'Target'), 'income');
    const name = `it's "<b>quoted</b>"`;
    await panel.enterName(name, 'Insert and run');

    await expect(panel.item(name)).toContainText(fixed(truth.figure('baseline', 'All', 'Accuracy')), JOB);
    await expect(cells).toHaveText([/read_csv/, /model\.fit/, /register\(/, /Not run yet/]);

    await cells.first().locator('.jp-InputPrompt').click();
    await panel.item(name).getByRole('button').first().click();
    await expect(cells.nth(2)).toHaveClass(/jp-mod-active/);
  });

  test('the dialog explains a kernel that is absent, busy or lacks the package', async ({
    page,
    panel,
    tmpPath,
  }) => {
    const { dialog } = panel;
    const open = async () => {
      await button(panel.sidebar, 'Register a model…').click();
      await dialog.getByRole('radio', { name: 'From the kernel' }).check();
    };
    await open();
    await expect(dialog).toContainText('No notebook is open');
    await panel.accept('Cancel');

    await panel.openNotebook(`${tmpPath}/fit.ipynb`);
    const editor = panel.notebookCells.nth(2).getByRole('textbox');
    await editor.fill('import sys, time; sys.modules["jupyter_tracker"] = None; time.sleep(4)');
    await editor.press('Control+Enter');
    await expect(page.getByRole('button', { name: /\| Busy/ })).toBeVisible();
    await open();
    await expect(dialog).toContainText('The kernel is busy');
    await expect(dialog.getByRole('alert')).toContainText('not installed in this kernel’s environment');
    await panel.accept('Cancel');

    await page.kernel.shutdownAll();
    await expect(page.getByRole('button', { name: /No Kernel/ }).first()).toBeVisible();
    await open();
    await expect(dialog.getByRole('alert')).toContainText('no running kernel');
  });

  test('a job can be canceled or fail, and the inputs stay', async ({
    page,
    panel,
    truth,
    folder,
    tmpPath,
  }) => {
    const { dialog } = panel;
    const modelFile = dialog.getByRole('textbox', { name: 'Model file' });
    const testFile = dialog.getByRole('textbox', { name: 'Test file' });
    await button(panel.sidebar, 'Register a model…').click();
    await modelFile.fill(`${tmpPath}/slow.pkl`);
    await testFile.fill(`${tmpPath}/absent.csv`);
    await expect(dialog.getByRole('alert')).toContainText('absent.csv');
    await testFile.fill(`${tmpPath}/test.csv`);
    await panel.pick(button(dialog, 'Target'), 'income');
    await dialog.getByLabel('Name').fill('kept');

    await button(dialog, 'Register').click();
    await expect(dialog.getByRole('progressbar', { name: /model/i })).toBeVisible(JOB);
    await button(dialog, 'Cancel').click();
    await expect(dialog).toContainText('The job was canceled');

    await modelFile.fill(`${tmpPath}/train.csv`);
    await button(dialog, 'Register').click();
    await expect(dialog.getByRole('alert')).toContainText('train.csv', JOB);
    await expect(dialog.getByLabel('Name')).toHaveValue('kept');

    const chooser = page.waitForEvent('filechooser');
    await button(dialog, 'Upload: Model file').click();
    await (await chooser).setFiles(join(folder, 'balanced.pkl'));
    await page.getByRole('button', { name: /Overwrite/ }).click();
    await expect(modelFile).toHaveValue(`${tmpPath}/balanced.pkl`);
    await button(dialog, 'Register').click();
    await button(dialog, 'Compare models').click(JOB);
    await expect(await panel.cell('kept', 'All', 'Recall')).toHaveText(
      fixed(truth.figure('balanced', 'All', 'Recall')),
    );
    expect(await panel.rows()).toEqual(['kept / All']);
  });

  test('an upload past the limit is refused before any of it is sent', async ({ page, panel, folder }) => {
    // A sparse file, which takes no room.
    const huge = join(folder, '..', 'huge.csv');
    writeFileSync(huge, '');
    truncateSync(huge, 2 * 2 ** 30 + 1);
    await page.evaluate(() => void window.jupyterapp.commands.execute('jupyter-tracker:register'));
    await panel.dialog.getByRole('textbox', { name: 'Test file' }).fill('kept.csv');

    const chooser = page.waitForEvent('filechooser');
    await button(panel.dialog, 'Upload: Test file').click();
    await (await chooser).setFiles(huge);
    await expect(panel.dialog.getByText('huge.csv is larger than the upload limit of 2 GB')).toBeVisible();
    await expect(panel.dialog.getByRole('textbox', { name: 'Test file' })).toHaveValue('kept.csv');
    expect(existsSync(join(folder, 'huge.csv'))).toBe(false);
  });

  test('the link follows a notebook that is renamed and moved', async ({ page, panel, tmpPath }) => {
    await panel.openNotebook(`${tmpPath}/train.ipynb`);
    await panel.runCells(0, 1, 2);
    await expect(panel.item('train.ipynb')).toContainText('baseline');

    await page.evaluate(async folder => {
      const { contents } = window.jupyterapp.serviceManager;
      const { path } = await contents.newUntitled({ path: folder, type: 'directory' });
      await contents.rename(`${folder}/train.ipynb`, `${path}/moved.ipynb`);
    }, tmpPath);
    await expect(panel.item('moved.ipynb')).toContainText('baseline');

    await panel.notebookCells
      .nth(2)
      .getByRole('textbox')
      .fill('jt.register(model, test, "income", name="after")');
    await panel.runCells(2);
    await expect(panel.item('moved.ipynb').getByRole('listitem')).toHaveText([/baseline/, /after/]);
    await expect(panel.item('train.ipynb')).toBeHidden();
  });
});

test.describe('with a new version and a second dataset', () => {
  test.use({ scene: 'drifted' });

  test('the table offers to score the baseline and to move it', async ({ panel, tmpPath }) => {
    const { dialog, main } = panel;
    await panel.compare();
    await expect(panel.row('baseline@1', 'All')).toHaveCount(1);

    await button(main, 'Score it…').click();
    await dialog.getByRole('textbox', { name: 'Test file' }).fill(`${tmpPath}/train.csv`);
    await button(dialog, 'Score').click();
    await button(dialog, 'Close').click(JOB);
    await expect(panel.row('baseline@1', 'All')).toHaveCount(2);
    await expect(button(main, 'Score it…')).toBeHidden();

    await button(main, 'Make it the baseline').click();
    await expect(main.getByLabel('Baseline', { exact: true })).toHaveValue('baseline@2');
    await expect(panel.row('baseline@1', 'All')).toHaveCount(0);
  });
});
