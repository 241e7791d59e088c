import { expect, type Person, test } from '../fixtures';
import { button } from '../panel';

test('the form writes the text: nested groups, ranges, missing values and matching', async ({
  panel,
  truth,
}) => {
  const { dialog } = panel;
  const group = (name: string) => dialog.getByRole('group', { name, exact: true });
  const start = async (place: string, column: string, operator: string) => {
    const condition = group(`Condition ${place}`);
    await panel.pick(button(condition, 'Column'), column);
    await condition.getByLabel('Operator').selectOption({ label: operator });
    return condition;
  };

  await button(panel.sidebar, 'New Cohort…').click();
  const range = await start('1', 'age', 'is between');
  await range.getByRole('textbox', { name: 'To' }).fill('49');
  await expect(button(dialog, 'Save')).toBeDisabled();
  await range.getByRole('textbox', { name: 'From' }).fill('30');
  await button(dialog, 'Add group').click();
  await group('Group 2').getByLabel('NOT', { exact: true }).check();
  await start('2.1', 'city', 'is missing');
  await button(group('Group 2'), 'Add condition').click();
  await (await start('2.2', 'city', 'contains word')).getByRole('textbox').fill('delhi');

  await expect(dialog.getByLabel('Rule')).toHaveValue(
    "age between 30 and 49 and not (city is missing or city contains word 'delhi')",
  );
  const inside = ({ age, city }: Person) => age >= 30 && age <= 49 && city !== null && city !== 'New Delhi';
  await expect(dialog).toContainText(`${truth.count(inside)} of 400 rows`);
  const rich = dialog.getByRole('table', { name: 'Label mix' }).getByRole('row', { name: 'rich' });
  await expect(rich.getByRole('cell').nth(1)).toHaveText(
    String(truth.count(each => inside(each) && each.income === 'rich')),
  );

  await button(dialog, 'Remove group').click();
  await panel.accept('Save');
  await expect(panel.item('age between 30 and 49')).toContainText(
    String(truth.count(({ age }) => age >= 30 && age <= 49)),
  );
});

test('the text builds the form, and faults are pointed out', async ({ page, panel, truth }) => {
  const { dialog } = panel;
  const rule = dialog.getByLabel('Rule');
  await panel.compare();
  await panel.act('Married', 'Duplicate Cohort…');
  await expect(dialog.getByLabel('Name')).toHaveValue('Married 2');
  await expect(button(dialog, 'Values')).toHaveText('Wife, Husband');

  await rule.fill('agee > 3');
  await expect(dialog.getByRole('alert').locator('mark')).toHaveText('agee');
  await expect(button(dialog, 'Save')).toBeDisabled();

  const typed = "hours>age   or city=='Oslo'";
  await rule.clear();
  await rule.pressSequentially(typed, { delay: 40 });
  await expect(dialog.getByRole('radio', { name: 'OR' })).toBeChecked();
  await expect(button(dialog, 'Other column')).toHaveText('age');
  await expect(button(dialog, 'Value')).toHaveText('Oslo');
  await expect(rule).toHaveValue(typed);

  await button(dialog, 'Value').press('Enter');
  const lima = truth.count(({ city }) => city === 'Lima');
  await expect(dialog.getByRole('option', { name: `Lima ${lima}` })).toBeVisible();
  await page.keyboard.type('lim');
  await page.keyboard.press('Enter');
  await expect(rule).toHaveValue("hours > age or city == 'Lima'");

  await dialog.getByLabel('Name').fill('Young');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('Young');
  await panel.enterName('Busy', 'Save');
  const busy = truth.count(({ hours, age, city }) => hours > age || city === 'Lima');
  for (const model of ['baseline', 'balanced']) {
    await expect(await panel.cell(model, 'Busy', 'Rows')).toHaveText(String(busy));
  }

  await panel.act('Busy', 'Remove Cohort');
  await expect(panel.item('Busy')).toBeHidden();
  await panel.undo();
  await expect(panel.item('Busy')).toBeVisible();
});

test('a cohort is made from the palette with the keyboard alone', async ({ page, panel, truth }) => {
  const { keyboard } = page;
  await keyboard.press('ControlOrMeta+Shift+c');
  await page.locator('.jp-ModalCommandPalette input').fill('New Cohort');
  await expect(page.getByRole('menuitem', { name: 'New Cohort…' })).toBeVisible();
  await keyboard.press('Enter');
  await expect(panel.dialog.getByLabel('Name')).toBeFocused();
  await keyboard.type('Old');
  // The focus wraps around inside the dialog, past Cancel.
  await keyboard.press('Shift+Tab');
  await expect(button(panel.dialog, 'Cancel')).toBeFocused();
  await keyboard.press('Shift+Tab');
  await keyboard.type('age >= 60');
  await keyboard.press('Enter');
  await expect(panel.item('Old')).toContainText(String(truth.count(({ age }) => age >= 60)));

  await button(panel.sidebar, 'Actions for Old').press('Enter');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(panel.dialog.getByLabel('Rule')).toHaveValue('age >= 60');
  await expect(panel.dialog.getByLabel('Name')).toBeFocused();
  await keyboard.press('Escape');
  await expect(button(panel.sidebar, 'Actions for Old')).toBeFocused();
});

test('a column is split by value or into bins', async ({ panel, truth }) => {
  const { dialog, sidebar } = panel;
  await button(sidebar, 'Split by Column…').click();
  await panel.pick(button(dialog, 'Columns'), 'hours');
  await dialog.getByLabel('Bins').fill('3');
  await expect(button(dialog, 'Create 3 cohorts')).toBeEnabled();
  await panel.pick(button(dialog, 'Columns'), 'hours', 'city');
  await panel.accept('Create 4 cohorts');
  for (const city of ['Oslo', 'Lima', 'New Delhi', null]) {
    const item = sidebar.getByRole('listitem', { name: city ?? 'missing' });
    await expect(item).toContainText(String(truth.count(person => person.city === city)));
  }
});
