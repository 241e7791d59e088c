import React, { useState } from 'react';

import type { Project } from '../../model/project';
import { Modal } from '../controls/Modal';
import { PathField } from '../controls/PathField';
import { useServices } from '../services';

export function ImportDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const { trans } = useServices();
  const [path, setPath] = useState('');
  return (
    <Modal
      title={trans.__('Import a notebook')}
      accept={trans.__('Import')}
      canAccept={path.trim() !== ''}
      onAccept={() => project.write('notebooks/add', { path: path.trim() }).then(() => onClose())}
      onCancel={onClose}
    >
      <PathField
        label={trans.__('Notebook')}
        hint={trans.__('It is listed in “%1”. The file stays where it is, and is not run.', project.name)}
        folder={project.folder}
        example="analysis.ipynb"
        extension=".ipynb"
        value={path}
        onChange={setPath}
      />
    </Modal>
  );
}
