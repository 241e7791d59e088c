import type { TranslationBundle } from '@jupyterlab/translation';
import { closeIcon } from '@jupyterlab/ui-components';
import React from 'react';

import type { Condition } from '../../api/generated';
import {
  comparesColumns,
  literal,
  OPERANDS,
  type Operator,
  withColumn,
  withOperand,
  withOperator,
} from '../../model/ruleTree';
import { Button } from '../controls/buttons';
import { Select, TextInput } from '../controls/fields';
import { SinglePicker } from '../controls/SinglePicker';
import { splitIcon } from '../icons';
import { useServices } from '../services';
import { columnChoices } from './columns';
import { useFormData } from './formContext';
import { type OperandProps, ValuePicker } from './ValuePicker';

function operatorLabels(trans: TranslationBundle): Record<Operator, string> {
  return {
    '==': trans.__('is'),
    '!=': trans.__('is not'),
    in: trans.__('is one of'),
    'not in': trans.__('is none of'),
    '<': trans.__('is below'),
    '<=': trans.__('is at most'),
    '>': trans.__('is above'),
    '>=': trans.__('is at least'),
    between: trans.__('is between'),
    contains: trans.__('contains'),
    'contains word': trans.__('contains word'),
    matches: trans.__('matches regex'),
    'is missing': trans.__('is missing'),
    'is not missing': trans.__('is not missing'),
  };
}

interface Props {
  condition: Condition;
  label: string;
  /** Null removes it. */
  onChange: (condition: Condition | null) => void;
}

export function ConditionRow({ condition, label, onChange }: Props) {
  const { trans } = useServices();
  const { columns } = useFormData();
  const find = (name: string) => columns.find(each => each.name === name);
  const column = find(condition.column);
  const labels = operatorLabels(trans);
  // Typed text may hold an operator that does not suit the column. The form still shows what it says.
  const operators = new Set([
    ...(column?.operators ?? (Object.keys(labels) as Operator[])),
    condition.operator,
  ]);
  const [first] = condition.operands;
  const againstColumn = first?.kind === 'column' && comparesColumns(condition.operator);

  return (
    <div className="jt-Condition" role="group" aria-label={label}>
      <ColumnPicker
        label={trans.__('Column')}
        value={condition.column}
        onChange={name => onChange(withColumn(condition, name, find(name)))}
      />
      <Select
        aria-label={trans.__('Operator')}
        disabled={!condition.column}
        options={[...operators].map(value => ({ value, label: labels[value] }))}
        value={condition.operator}
        onChange={operator => onChange(withOperator(condition, operator))}
      />
      <div className="jt-inline">
        {againstColumn ? (
          <ColumnPicker
            label={trans.__('Other column')}
            value={first.text}
            onChange={text => onChange(withOperand(condition, 0, { kind: 'column', text }))}
          />
        ) : (
          <Operands condition={condition} column={column} onChange={onChange} />
        )}
        {condition.column && comparesColumns(condition.operator) && (
          <Button
            icon={splitIcon}
            title={trans.__('Compare with another column')}
            aria-pressed={againstColumn}
            onClick={() =>
              onChange({ ...condition, operands: againstColumn ? [] : [{ kind: 'column', text: '' }] })
            }
          />
        )}
      </div>
      <Button icon={closeIcon} title={trans.__('Remove condition')} onClick={() => onChange(null)} />
    </div>
  );
}

function ColumnPicker({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (name: string) => void;
}) {
  const { trans } = useServices();
  const { columns } = useFormData();
  return (
    <SinglePicker
      aria-label={label}
      placeholder={trans.__('Choose a column')}
      summary={value}
      title={value}
      choices={columnChoices(columns, [value], trans)}
      // Cohorts can be defined before there is any data.
      fromText={columns.length ? undefined : text => text}
      onPick={onChange}
    />
  );
}

function Operands(props: OperandProps) {
  const { trans } = useServices();
  const { condition, column, onChange } = props;
  const input = (index: number, label: string, placeholder?: string | null) => (
    <TextInput
      aria-label={label}
      placeholder={placeholder ?? undefined}
      value={condition.operands[index]?.text ?? ''}
      onChange={text => onChange(withOperand(condition, index, literal(text, condition.operator, column)))}
    />
  );
  switch (OPERANDS[condition.operator]) {
    case 'none':
      return null;
    case 'value':
    case 'list':
      return <ValuePicker {...props} />;
    case 'pattern':
      return input(0, trans.__('Text'), trans.__('Text'));
    case 'bound':
      return input(0, trans.__('Value'), column?.low && trans.__('%1 to %2', column.low, column.high));
    case 'range':
      return (
        <>
          {input(0, trans.__('From'), column?.low)}
          <span className="jt-muted">{trans.__('and')}</span>
          {input(1, trans.__('To'), column?.high)}
        </>
      );
  }
}
