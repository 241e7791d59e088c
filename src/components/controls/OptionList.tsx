import { checkIcon } from '@jupyterlab/ui-components';
import React, { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';

import { useServices } from '../services';
import { Icon } from './buttons';
import { TextInput } from './fields';

export interface Choice<Value> {
  value: Value;
  label: string;
  detail?: string;
  selected: boolean;
}

interface OptionListProps<Value> {
  choices: Choice<Value>[];
  multiple?: boolean;
  onPick: (value: Value) => void;
  /** Offers what was typed as a choice of its own. */
  fromText?: (text: string) => Value;
  /** For a list that the server searches. `choices` are then shown as they are. */
  remote?: { pending: boolean; onSearch: (search: string) => void };
  footer?: ReactNode;
}

export function toggled<Value>(values: Value[], value: Value): Value[] {
  return values.includes(value) ? values.filter(each => each !== value) : [...values, value];
}

/** A search field and its matches. The focus stays in the field while the arrow keys go through them. */
export function OptionList<Value>({
  choices,
  multiple,
  onPick,
  fromText,
  remote,
  footer,
}: OptionListProps<Value>) {
  const { trans } = useServices();
  const id = useId();
  const [search, setSearch] = useState('');
  const [position, setPosition] = useState<number | null>(null);
  const entered = useRef(false);

  const typed = search.trim();
  const shown = choices.filter(choice => remote || choice.label.toLowerCase().includes(typed.toLowerCase()));
  const exact = shown.findIndex(choice => choice.label === typed);
  if (fromText && typed && exact < 0) {
    shown.push({ value: fromText(typed), label: trans.__('Use “%1”', typed), selected: false });
  }
  const start = typed || multiple ? exact : shown.findIndex(choice => choice.selected);
  const active = Math.min(position ?? Math.max(start, 0), shown.length - 1);

  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);

  // Enter waits for the server's matches, or it would pick one of the previous search.
  const pickIfEntered = () => {
    if (entered.current && !remote?.pending) {
      entered.current = false;
      if (shown[active]) {
        onPick(shown[active].value);
      }
    }
  };
  useEffect(pickIfEntered);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) {
      entered.current = true;
      pickIfEntered();
    } else if (shown.length && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      setPosition((active + (event.key === 'ArrowDown' ? 1 : -1) + shown.length) % shown.length);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <>
      <TextInput
        role="combobox"
        aria-label={trans.__('Search')}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown.length ? `${id}-${active}` : undefined}
        placeholder={trans.__('Search')}
        value={search}
        onKeyDown={onKeyDown}
        onChange={text => {
          setSearch(text);
          setPosition(null);
          remote?.onSearch(text.trim());
        }}
      />
      <ul id={id} role="listbox" tabIndex={-1} aria-multiselectable={multiple} aria-busy={remote?.pending}>
        {shown.map((choice, index) => (
          <li
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={choice.selected}
            data-active={index === active}
            title={choice.label}
            onMouseMove={() => setPosition(index)}
            onMouseDown={event => event.preventDefault()}
            onClick={() => onPick(choice.value)}
          >
            <Icon icon={checkIcon} />
            <span className="jt-clipped">{choice.label}</span>
            {choice.detail && <small>{choice.detail}</small>}
          </li>
        ))}
      </ul>
      {!shown.length && <footer>{remote?.pending ? trans.__('Loading…') : trans.__('No matches')}</footer>}
      {footer && <footer>{footer}</footer>}
    </>
  );
}
