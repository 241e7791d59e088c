import React from 'react';

import { Button } from '../controls/buttons';
import { OptionList, toggled } from '../controls/OptionList';
import { Picker } from '../controls/Picker';
import { useServices } from '../services';

interface Props<Value> {
  label: string;
  /** `optional` ones are not shown unless they are picked. */
  options: { value: Value; label: string; optional?: boolean }[];
  /** Names what is shown until the user chooses, where that is only a few of the options. */
  usualName?: string;
  /** Null is no filter, which also lets in whatever is added later. */
  value: Value[] | null;
  onChange: (value: Value[] | null) => void;
}

export function Filter<Value>({ label, options, usualName, value, onChange }: Props<Value>) {
  const { trans } = useServices();
  const usual = options.filter(option => !option.optional).map(option => option.value);
  const selected = options.map(option => option.value).filter(each => (value ?? usual).includes(each));
  const select = (next: Value[]) =>
    onChange(next.length === usual.length && usual.every(each => next.includes(each)) ? null : next);
  return (
    <Picker
      data-filtered={value !== null}
      summary={
        <>
          <span className="jt-muted">{label}</span>{' '}
          {value ? trans.__('%1 of %2', selected.length, options.length) : (usualName ?? trans.__('All'))}
        </>
      }
    >
      {() => (
        <OptionList
          multiple
          choices={options.map(option => ({ ...option, selected: selected.includes(option.value) }))}
          onPick={picked => select(toggled(selected, picked))}
          footer={
            <>
              {usualName && (
                <Button look="link" onClick={() => onChange(null)}>
                  {usualName}
                </Button>
              )}
              <Button look="link" onClick={() => select(usualName ? options.map(each => each.value) : usual)}>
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
