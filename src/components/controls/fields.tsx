import { caretDownEmptyThinIcon } from '@jupyterlab/ui-components';
import React, { type ComponentProps, type ReactNode, useId } from 'react';

import { Icon } from './buttons';

interface FieldProps {
  label: string;
  hint?: string;
  /** Gets the attributes that tie a control to the label and the hint. */
  children: (control: { id: string; 'aria-describedby'?: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="jt-Field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <small id={`${id}-hint`} className="jt-muted">
          {hint}
        </small>
      )}
    </div>
  );
}

type Controlled<Tag extends 'input' | 'select', Value> = Omit<ComponentProps<Tag>, 'value' | 'onChange'> & {
  value: Value;
  onChange: (value: Value) => void;
};

export function TextInput({ onChange, ...rest }: Controlled<'input', string>) {
  return (
    <input
      className="jt-Input"
      autoComplete="off"
      spellCheck={false}
      onChange={event => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function TextField({
  label,
  hint,
  ...rest
}: Omit<FieldProps, 'children'> & Controlled<'input', string>) {
  return (
    <Field label={label} hint={hint}>
      {control => <TextInput {...control} {...rest} />}
    </Field>
  );
}

export interface Option<Value extends string = string> {
  value: Value;
  /** By default the value. */
  label?: string;
  title?: string;
}

export function Select<Value extends string>({
  options,
  onChange,
  ...rest
}: Controlled<'select', Value> & { options: Option<Value>[] }) {
  return (
    <span className="jt-Select">
      <select className="jt-Input" onChange={event => onChange(event.target.value as Value)} {...rest}>
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label ?? value}
          </option>
        ))}
      </select>
      <Icon icon={caretDownEmptyThinIcon} />
    </span>
  );
}

export function Checkbox({ label, value, onChange }: { label: string } & Controlled<'input', boolean>) {
  return (
    <label className="jt-Checkbox">
      <input type="checkbox" checked={value} onChange={event => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

interface SegmentedProps<Value extends string> {
  label: string;
  options: Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons drawn as one strip. */
export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  const name = useId();
  return (
    <span className="jt-Segmented" role="radiogroup" aria-label={label}>
      {options.map(option => (
        <label key={option.value} title={option.title}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>{option.label}</span>
        </label>
      ))}
    </span>
  );
}
