/** The fields that both ways of registering have. */

import React, { type ReactNode } from 'react';

import type { Project } from '../../model/project';
import { TextField } from '../controls/fields';
import type { ModalProps } from '../controls/Modal';
import { useServices } from '../services';

/** One way of registering: its fields, and what the dialog's buttons do for it. */
export type Source = Pick<ModalProps, 'accept' | 'canAccept' | 'onAccept' | 'status'> & { fields: ReactNode };

interface Props {
  value: string;
  onChange: (value: string) => void;
}

export function NameField({ project, ...input }: Props & { project: Project }) {
  const { trans } = useServices();
  const taken = project.models.some(model => model.name === input.value.trim());
  return (
    <TextField
      label={trans.__('Name')}
      hint={taken ? trans.__('In use. If the model differs, it becomes a new version.') : undefined}
      {...input}
    />
  );
}

export function PositiveField(input: Props) {
  const { trans } = useServices();
  return <TextField label={trans.__('Positive class')} placeholder={trans.__('Automatic')} {...input} />;
}
