import React, { type ComponentProps } from 'react';

import { type Choice, OptionList } from './OptionList';
import { Picker } from './Picker';

interface Props<Value> extends Omit<ComponentProps<typeof Picker>, 'children' | 'summary'> {
  choices: Choice<Value>[];
  /** By default the selected choice's label. */
  summary?: string;
  fromText?: (text: string) => Value;
  onPick: (value: Value) => void;
}

/** Picks one of a list that is known in full. */
export function SinglePicker<Value>({ choices, summary, fromText, onPick, ...picker }: Props<Value>) {
  return (
    <Picker summary={summary ?? choices.find(choice => choice.selected)?.label} {...picker}>
      {close => (
        <OptionList
          choices={choices}
          fromText={fromText}
          onPick={value => {
            onPick(value);
            close();
          }}
        />
      )}
    </Picker>
  );
}
