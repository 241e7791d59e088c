import { readFileSync } from 'node:fs';

import { expect, type Person, test } from '../fixtures';
import { button, fixed } from '../panel';

const isRight = (person: Person, model: string, threshold = 0.5) =>
  person.scores[model]! >= threshold === (person.income === 'rich');
const isBroken = (person: Person) => isRight(person, 'baseline') && !isRight(person, 'careless');
const isYoung = (person: Person) => person.age < 40;

test.describe('of a binary task', () => {
  test.use({ scene: 'judged' });
  test.beforeEach(({ panel }) => panel.compare());

  test('a cell opens its figures and charts, which follow the selection and the theme', async ({
    page,
    panel,
    truth,
  }) => {
    const { detail } = panel;
    const young = (matches: (person: Person) => boolean) =>
      truth.count(each => isYoung(each) && matches(each));
    const broken = young(isBroken);
    const wrong = young(each => !isRight(each, 'careless'));
    const wasRight = young(each => isRight(each, 'baseline'));
    await panel.inspect('careless', 'Young', 'Accuracy', 'Charts');
    for (const [label, text] of Object.entries({
      Accuracy: fixed(truth.figure('careless', 'Young', 'Accuracy')),
      'Rows broken': String(broken),
      'Rows fixed': String(young(each => !isRight(each, 'baseline') && isRight(each, 'careless'))),
      BTC: fixed(1 - broken / wasRight),
      BEC: fixed(1 - broken / wrong),
      'Negative flip rate': fixed(broken / truth.count(isYoung)),
    })) {
      await expect(panel.fact(label)).toHaveText(text);
    }
    await expect(await panel.cell('careless', 'Young', 'Accuracy')).toBeInViewport({ ratio: 0.9 });

    const confusion = detail.getByRole('figure', { name: 'Confusion matrix' });
    for (const model of ['careless', 'baseline']) {
      const falseAlarms = young(each => each.income === 'modest' && !isRight(each, model));
      await expect(confusion.getByText(String(falseAlarms), { exact: true }).first()).toBeVisible();
    }
    await expect(detail.getByRole('figure').locator('svg.marks')).toHaveCount(5);

    const brightness = () =>
      confusion
        .getByText('Predicted')
        .first()
        .evaluate(node => Number(/\d+/.exec(getComputedStyle(node).fill)));
    expect(await brightness()).toBeLessThan(100);
    await page.theme.setDarkTheme();
    await expect.poll(brightness).toBeGreaterThan(155);
    await expect(page.locator('.vega-embed')).toHaveCount(5);

    await detail.getByRole('radio', { name: 'All cohorts' }).check();
    await detail.locator('.mark-symbol.role-mark [aria-label*="Married"]').first().click();
    await expect(panel.fact('Accuracy')).toHaveText(fixed(truth.figure('careless', 'Married', 'Accuracy')));
    await expect(panel.grid).toBeFocused();
    await page.keyboard.press('ArrowRight');
    await expect(panel.fact('Precision')).toHaveText(fixed(truth.figure('careless', 'Married', 'Precision')));

    // Escape closes the detail first, and only then clears the reference.
    await button(panel.main, 'Use as reference').click();
    await expect(panel.row('careless', 'Married')).toContainText('reference');
    await detail.locator('.mark-symbol.role-mark [aria-label]').first().hover();
    const tooltip = page.locator('.vg-tooltip');
    await expect(tooltip).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(tooltip).toBeHidden();
    await expect(detail).toBeHidden();
    await expect(page.locator('.vega-embed')).toHaveCount(0);
    await expect(panel.row('careless', 'Married')).toContainText('reference');

    await page.keyboard.press('Enter');
    const before = (await detail.boundingBox())!.height;
    await detail.getByRole('separator').press('ArrowUp');
    await expect.poll(async () => (await detail.boundingBox())!.height).toBeGreaterThan(before);
    await page.keyboard.press('Escape');
    await expect(detail).toBeHidden();
    await expect(panel.grid).toBeFocused();
  });

  test('the figures follow the threshold during a drag, and it is saved as a model', async ({
    page,
    panel,
    truth,
  }) => {
    const { detail } = panel;
    const accuracyAt = (threshold: number) =>
      fixed(truth.count(each => isYoung(each) && isRight(each, 'twin', threshold)) / truth.count(isYoung));
    await panel.inspect('twin', 'Young', 'Accuracy', 'Threshold');
    const slider = detail.getByRole('slider');
    const shown = detail
      .getByRole('row', { name: /^Young/ })
      .getByRole('cell')
      .nth(2);
    await expect(shown).toContainText(fixed(truth.figure('twin', 'Young', 'Accuracy')));

    const { x, y, width, height } = (await slider.boundingBox())!;
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    for (const share of [0.3, 0.1]) {
      await page.mouse.move(x + width * share, y + height / 2, { steps: 10 });
      const threshold = Number(await slider.inputValue());
      expect(threshold).toBeLessThan(share + 0.05);
      await expect(shown).toContainText(accuracyAt(threshold));
    }
    await page.mouse.up();

    await detail.getByLabel('Exact threshold').fill('a third');
    await expect(button(detail, 'Save as a model…')).toBeDisabled();
    await detail.getByLabel('Exact threshold').fill('0.333');
    await button(detail, 'Save as a model…').click();
    await panel.dialog.getByLabel('Name').fill('careless');
    await page.keyboard.press('Enter');
    await expect(panel.dialog.getByRole('alert')).toContainText('careless');
    await panel.enterName('eager', 'Save');
    await expect(panel.item('eager')).toBeVisible();
    await detail.getByRole('radio', { name: 'Rows' }).check();
    await detail.getByRole('radio', { name: 'Threshold' }).check();
    await expect(detail.getByLabel('Exact threshold')).toHaveValue('0.333');
    await button(detail, 'Close Cell Detail').click();
    await expect(await panel.cell('eager', 'Young', 'Accuracy')).toContainText(accuracyAt(0.333));
  });

  test('the rows are filtered, paged, sorted and exported under their own index', async ({
    page,
    panel,
    truth,
  }) => {
    const { detail } = panel;
    const broken = truth.people.filter(each => isYoung(each) && isBroken(each));
    const ids = (people: Person[]) => people.map(each => each.id);
    const listed = detail.locator('tbody td:first-child');
    await panel.inspect('careless', 'Young', 'Accuracy', 'Rows');
    await detail.getByRole('radio', { name: `Broken (${broken.length})` }).check();
    await expect(listed).toHaveText(ids(broken.slice(0, 50)));
    await button(detail, 'Next page').click();
    await expect(listed).toHaveText(ids(broken.slice(50, 100)));
    await expect(detail).toContainText(`51–100 of ${broken.length}`);

    const byHours = broken.toSorted((a, b) => b.hours - a.hours);
    await button(detail, 'hours').press('Enter');
    await expect(detail.getByRole('columnheader', { name: 'hours' })).toHaveAttribute(
      'aria-sort',
      'ascending',
    );
    await page.keyboard.press('Enter');
    await expect(listed).toHaveText(ids(byHours.slice(0, 50)));

    const download = page.waitForEvent('download');
    await button(detail, 'Export rows').click();
    const lines = readFileSync(await (await download).path(), 'utf8')
      .trim()
      .split('\n');
    expect(lines.map(line => line.split(',')[0]!.replaceAll('"', ''))).toEqual(['person', ...ids(byHours)]);
  });
});

test.describe('of other tasks', () => {
  test.use({ scene: 'tasks' });

  test('a regression has residual plots, and many classes have curves for each', async ({ panel, truth }) => {
    const { detail } = panel;
    const project = panel.sidebar.getByLabel('Project', { exact: true });
    await project.selectOption('amounts');
    await panel.compare();
    await panel.inspect('poor', 'All', 'MAE', 'Charts');
    await expect(panel.fact('MAE')).toHaveText(fixed(truth.figure('poor', 'All', 'MAE')));
    await expect(detail.getByRole('figure', { name: /^Residuals/ }).locator('svg.marks')).toBeVisible();
    await detail.getByRole('radio', { name: 'Threshold' }).check();
    await expect(detail).toContainText('two classes only');
    await expect(detail.getByRole('slider')).toBeHidden();

    await project.selectOption('tasks');
    await expect(detail).toBeHidden();
    await panel.inspect('poor', 'All', 'Accuracy', 'Charts');
    await expect(panel.fact('Accuracy')).toHaveText(fixed(truth.figure('poor', 'All', 'Accuracy')));
    for (const label of ['Wife', 'Unmarried']) {
      await detail.getByLabel('Curves for class').selectOption({ label });
      await expect(
        detail.getByRole('figure', { name: `ROC curve for ${label}` }).locator('svg.marks'),
      ).toBeVisible();
    }
  });
});
