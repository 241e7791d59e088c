/** What the dialogs fill in until the user says otherwise. */

import type { Variable } from '../api/generated';

export interface Target {
  name: string;
  isVariable: boolean;
}

/** The variable that looks like held-out data, since scoring on training rows flatters a model. */
export function suggestHeldOut(variables: Variable[]): Variable | undefined {
  const named = (pattern: RegExp) => variables.find(variable => pattern.test(variable.name));
  return named(/test/i) ?? named(/(^|_)(e?val|valid|validation|holdout)(_|$)/i) ?? variables[0];
}

/** The table's columns, then the variables that have a value for each of its rows. */
export function targetsFor(table: Variable, variables: Variable[]): Target[] {
  const fitting = variables.filter(each => each.role === 'values' && each.rows === table.rows);
  return [
    ...table.columns.map(name => ({ name, isVariable: false })),
    ...fitting.map(({ name }) => ({ name, isVariable: true })),
  ];
}

/** A target that the project already uses, else a conventional name. A wrong guess is worse than none. */
export function suggestTarget(targets: Target[], known: string[]): Target | undefined {
  return (
    targets.find(target => !target.isVariable && known.includes(target.name)) ??
    targets.find(target => target.isVariable && /^y(_?(test|true|val|valid))?$/i.test(target.name))
  );
}

/** `name`, or the first of `name 2`, `name 3`… that is free. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let count = 2; taken.includes(free); count++) {
    free = `${name} ${count}`;
  }
  return free;
}
