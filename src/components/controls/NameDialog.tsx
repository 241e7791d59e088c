import React, { useState } from 'react';

import { useServices } from '../services';
import { TextField } from './fields';
import { Modal } from './Modal';

export interface NamePrompt {
  title: string;
  accept: string;
  /** The present name, when renaming. */
  current?: string;
  suggested?: string;
  apply: (name: string) => Promise<unknown>;
}

export function NameDialog({
  current,
  suggested,
  apply,
  onClose,
  ...labels
}: NamePrompt & { onClose: () => void }) {
  const { trans } = useServices();
  const [text, setText] = useState(current ?? suggested ?? '');
  const name = text.trim();
  return (
    <Modal
      {...labels}
      size="small"
      canAccept={name !== ''}
      onAccept={() => (name === current ? onClose() : apply(name).then(() => onClose()))}
      onCancel={onClose}
    >
      <TextField
        label={trans.__('Name')}
        value={text}
        onChange={setText}
        onFocus={event => event.target.select()}
      />
    </Modal>
  );
}
