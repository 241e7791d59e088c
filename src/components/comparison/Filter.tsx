import React from 'react';

import { Button } from '../controls/buttons';
import { OptionList, toggled } from '../controls/OptionList';
import { Picker } from '../controls/Picker';
import { useServices } from '../services';

interface Props<Value> {
  label: string;
  /** `optional` ones are not shown unless they are picked. */
  options: { value: Value; label: string; optional?: boolean }[];
  /** Null is no filter, which also lets in whatever is added later. */
  value: Value[] | null;
  onChange: (value: Value[] | null) => void;
}

export function Filter<Value>({ label, options, value, onChange }: Props<Value>) {
  const { trans } = useServices();
  const usual = options.filter(option => !option.optional).map(option => option.value);
  const selected = options.map(option => option.value).filter(each => (value ?? usual).includes(each));
  const toggle = (picked: Value) => {
    const next = toggled(selected, picked);
    onChange(next.length === usual.length && usual.every(each => next.includes(each)) ? null : next);
  };
  return (
    <Picker
      data-filtered={value !== null}
      summary={
        <>
          <span className="jt-muted">{label}</span>{' '}
          {value ? trans.__('%1 of %2', selected.length, options.length) : trans.__('All')}
        </>
      }
    >
      {() => (
        <OptionList
          multiple
          choices={options.map(option => ({ ...option, selected: selected.includes(option.value) }))}
          onPick={toggle}
          footer={
            <>
              <Button look="link" onClick={() => onChange(null)}>
                {trans.__('Show all')}
              </Button>
              <Button look="link" onClick={() => onChange([])}>
                {trans.__('Select none')}
              </Button>
            </>
          }
        />
      )}
    </Picker>
  );
}
