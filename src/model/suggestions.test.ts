import { expect, test } from 'vitest';

import type { Variable } from '../api/generated';
import { freeName, suggestHeldOut, suggestTarget, targetsFor } from './suggestions';

function variable(
  name: string,
  role: Variable['role'] = 'table',
  rows = 10,
  columns: string[] = [],
): Variable {
  return { name, role, rows, columns, description: '' };
}

test('held-out data is preferred to training data', () => {
  const suggested = (...names: string[]) => suggestHeldOut(names.map(name => variable(name)))?.name;
  expect(suggested('X_train', 'X_val', 'X_test')).toBe('X_test');
  expect(suggested('values', 'X_val')).toBe('X_val');
  expect(suggested('frame')).toBe('frame');
});

test('a target is a column, or a variable as long as the table', () => {
  const table = variable('X_test', 'table', 10, ['age', 'income']);
  const targets = targetsFor(table, [table, variable('y_train', 'values', 40), variable('y_test', 'values')]);
  expect(targets.map(target => target.name)).toEqual(['age', 'income', 'y_test']);
  expect(suggestTarget(targets, ['income'])).toEqual({ name: 'income', isVariable: false });
  expect(suggestTarget(targets, [])).toEqual({ name: 'y_test', isVariable: true });
});

test('predictions are never suggested as the target', () => {
  expect(suggestTarget([{ name: 'y_pred', isVariable: true }], [])).toBeUndefined();
});

test('a duplicate gets the first free name', () => {
  expect(freeName('Married', ['Married', 'Married 2'])).toBe('Married 3');
});
