import React, { useCallback, useState } from 'react';

import type { ColumnEntry, Condition, Operand } from '../../api/generated';
import { TYPING_PAUSE } from '../../model/query';
import { literal, OPERANDS } from '../../model/ruleTree';
import { formatCount } from '../controls/numbers';
import { OptionList } from '../controls/OptionList';
import { Picker } from '../controls/Picker';
import { useQuery } from '../hooks';
import { useServices } from '../services';
import { useFormData } from './formContext';

export interface OperandProps {
  condition: Condition;
  /** Undefined where the dataset has no such column. */
  column: ColumnEntry | undefined;
  onChange: (condition: Condition) => void;
}

/** The column's values with their counts, searched by the server since there may be millions. */
export function ValuePicker(props: OperandProps) {
  const { trans } = useServices();
  const { operator, operands, column } = props.condition;
  const multiple = OPERANDS[operator] === 'list';
  const summary = operands.map(operand => operand.text).join(', ');
  return (
    <Picker
      aria-label={multiple ? trans.__('Values') : trans.__('Value')}
      placeholder={multiple ? trans.__('Choose values') : trans.__('Choose a value')}
      disabled={!column}
      summary={summary}
      title={summary}
    >
      {close => <Values {...props} multiple={multiple} close={close} />}
    </Picker>
  );
}

function Values({
  condition,
  column,
  onChange,
  multiple,
  close,
}: OperandProps & { multiple: boolean; close: () => void }) {
  const { trans } = useServices();
  const { project, dataset } = useFormData();
  const [search, setSearch] = useState('');
  const { value, error, pending } = useQuery(
    useCallback(
      async signal =>
        column ? project.read('columns/values', { dataset, column: column.name, search }, signal) : null,
      [project, dataset, column, search],
    ),
    search ? TYPING_PAUSE : 0,
  );

  const { operands } = condition;
  const isChosen = (operand: Operand) => operands.some(each => each.text === operand.text);
  const listed = value?.values ?? [];
  // A chosen value that is rare, or that occurs nowhere, must be listed too, or it could not be taken off.
  const unlisted = operands.filter(
    ({ text }) => !pending && text.includes(search) && !listed.some(each => each.operand.text === text),
  );

  return (
    <OptionList
      multiple={multiple}
      remote={{ pending, onSearch: setSearch }}
      choices={[...unlisted.map(operand => ({ operand, rows: null })), ...listed].map(
        ({ operand, rows }) => ({
          value: operand,
          label: operand.text,
          detail: rows === null ? undefined : formatCount(rows),
          selected: isChosen(operand),
        }),
      )}
      fromText={text => literal(text, condition.operator, column)}
      footer={
        error ?? (value?.more ? trans.__('%1 more. Type to search them.', formatCount(value.more)) : null)
      }
      onPick={operand => {
        if (multiple) {
          const others = operands.filter(each => each.text !== operand.text);
          onChange({ ...condition, operands: isChosen(operand) ? others : [...others, operand] });
        } else {
          onChange({ ...condition, operands: [operand] });
          close();
        }
      }}
    />
  );
}
