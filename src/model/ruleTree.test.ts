import { describe, expect, test } from 'vitest';

import type { ColumnEntry, Condition, Operand } from '../api/generated';
import {
  blankGroup,
  literal,
  type Operator,
  withChild,
  withColumn,
  withNewChild,
  withOperand,
  withOperator,
} from './ruleTree';

const number = (text: string): Operand => ({ kind: 'number', text });
const age = (operator: Operator, ...operands: Operand[]): Condition => ({
  kind: 'condition',
  column: 'age',
  operator,
  operands,
});
const column = (kind: ColumnEntry['kind']) => ({ kind, operators: ['in', '=='] }) as ColumnEntry;

describe('groups', () => {
  test('a new group is joined by the other word', () => {
    expect(withNewChild(blankGroup('and'), 'group').children[1]).toEqual(blankGroup('or'));
    expect(withNewChild(blankGroup('or'), 'group').children[1]).toEqual(blankGroup('and'));
  });

  test('replacing or removing a child leaves its siblings, and the original, alone', () => {
    const children = [age('<'), age('>')];
    const group = { ...blankGroup(), children };
    expect(withChild(group, 1, age('=='))?.children).toEqual([age('<'), age('==')]);
    expect(withChild(group, 0, null)?.children).toEqual([age('>')]);
    expect(children).toEqual([age('<'), age('>')]);
  });

  test('a group goes with its last child', () => {
    expect(withChild(blankGroup(), 0, null)).toBeNull();
  });
});

describe('conditions', () => {
  test('another column starts over with its usual operator, and the same one changes nothing', () => {
    const condition = age('>', number('30'));
    expect(withColumn(condition, 'city', column('text'))).toEqual({ ...age('in'), column: 'city' });
    expect(withColumn(condition, 'age', column('number'))).toBe(condition);
  });

  test.each<[Operator, number]>([
    ['not in', 3],
    ['between', 2],
    ['>', 1],
    ['is missing', 0],
  ])('%s keeps %i of three operands', (operator, kept) => {
    const operands = ['1', '2', '3'].map(number);
    expect(withOperator(age('in', ...operands), operator).operands).toEqual(operands.slice(0, kept));
  });

  test('only comparisons keep another column as their operand', () => {
    const condition = age('>', { kind: 'column', text: 'tenure' });
    expect(withOperator(condition, '!=').operands).toEqual(condition.operands);
    expect(withOperator(condition, 'in').operands).toEqual([]);
  });

  test('the end of a range can be typed first, and erased again', () => {
    const half = withOperand(age('between'), 1, number('39'));
    expect(half.operands).toEqual([number(''), number('39')]);
    expect(withOperand(half, 0, number('30')).operands).toEqual([number('30'), number('39')]);
    expect(withOperand(half, 1, number('')).operands).toEqual([]);
  });

  test('typed values take the kind of the column and keep their digits', () => {
    expect(literal('9007199254740993', '==', column('number'))).toEqual(number('9007199254740993'));
    expect(literal('007', '==', column('text'))).toEqual({ kind: 'text', text: '007' });
    expect(literal('2024-01-31', '>', column('date')).kind).toBe('text');
    expect(literal('12', 'contains', column('number')).kind).toBe('text');
    expect([literal('12', '>').kind, literal('Oslo', '==').kind]).toEqual(['number', 'text']);
  });
});
