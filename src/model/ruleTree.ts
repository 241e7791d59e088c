/** Edits to a cohort's tree. Each returns a new node. Reading and writing rules as text is the server's job. */

import type { ColumnEntry, Condition, Group, Operand } from '../api/generated';

export type Operator = Condition['operator'];
export type RuleNode = Condition | Group;

/** What an operator is followed by. */
export const OPERANDS: Record<Operator, 'none' | 'value' | 'bound' | 'range' | 'list' | 'pattern'> = {
  '==': 'value',
  '!=': 'value',
  in: 'list',
  'not in': 'list',
  '<': 'bound',
  '<=': 'bound',
  '>': 'bound',
  '>=': 'bound',
  between: 'range',
  contains: 'pattern',
  'contains word': 'pattern',
  matches: 'pattern',
  'is missing': 'none',
  'is not missing': 'none',
};

export function blankCondition(): Condition {
  return { kind: 'condition', column: '', operator: '==', operands: [] };
}

export function blankGroup(combine: Group['combine'] = 'and'): Group {
  return { kind: 'group', combine, negated: false, children: [blankCondition()] };
}

/** A new group gets the other joining word, since with the same one it would change nothing. */
export function withNewChild(group: Group, kind: RuleNode['kind']): Group {
  const child = kind === 'condition' ? blankCondition() : blankGroup(group.combine === 'and' ? 'or' : 'and');
  return { ...group, children: [...group.children, child] };
}

/** Replaces a child, or with null removes it. A group goes with its last child. */
export function withChild(group: Group, index: number, child: RuleNode | null): Group | null {
  const children = child ? group.children.with(index, child) : group.children.toSpliced(index, 1);
  return children.length ? { ...group, children } : null;
}

/** The old column's values mean nothing for the new one, so the condition starts over. */
export function withColumn(condition: Condition, name: string, column?: ColumnEntry): Condition {
  return name === condition.column
    ? condition
    : { ...condition, column: name, operator: column?.operators[0] ?? condition.operator, operands: [] };
}

export function comparesColumns(operator: Operator): boolean {
  return OPERANDS[operator] === 'value' || OPERANDS[operator] === 'bound';
}

/** Keeps as many operands as the new operator can use. */
export function withOperator(condition: Condition, operator: Operator): Condition {
  const room = { none: 0, value: 1, bound: 1, pattern: 1, range: 2, list: Infinity }[OPERANDS[operator]];
  const usable = condition.operands.filter(
    operand => operand.text !== '' && (operand.kind !== 'column' || comparesColumns(operator)),
  );
  return { ...condition, operator, operands: usable.slice(0, room) };
}

/** Sets one operand. An empty one is kept only to hold the place of a later one. */
export function withOperand(condition: Condition, index: number, operand: Operand): Condition {
  const length = Math.max(condition.operands.length, index + 1);
  const all = Array.from({ length }, (_, at) =>
    at === index ? operand : (condition.operands[at] ?? { ...operand, text: '' }),
  );
  return { ...condition, operands: all.slice(0, all.findLastIndex(each => each.text !== '') + 1) };
}

/** What the user typed, as a value of the column's kind. With no column to go by, the text decides. */
export function literal(text: string, operator: Operator, column?: ColumnEntry): Operand {
  const kind = column?.kind ?? (Number.isFinite(Number(text)) ? 'number' : 'text');
  const typed = (kind === 'number' || kind === 'boolean') && OPERANDS[operator] !== 'pattern';
  return typed ? { kind, text: text.trim() } : { kind: 'text', text };
}
