import React, { useState } from 'react';

import type { Project } from '../../model/project';
import { RuleDraft } from '../../model/ruleDraft';
import { Failure } from '../controls/feedback';
import { Field, TextField } from '../controls/fields';
import { Modal } from '../controls/Modal';
import { useObservable } from '../hooks';
import { useServices } from '../services';
import { DatasetField, useColumns } from './columns';
import { FormContext } from './formContext';
import { GroupForm } from './GroupForm';
import { Matches } from './Matches';

/** Creating, editing and duplicating differ only in how they start. */
export interface CohortStart {
  title: string;
  name: string;
  rule: string;
  /** The cohort being edited. */
  replaces?: string;
}

interface Props {
  project: Project;
  start: CohortStart;
  /** Gets the name that was saved, if any. */
  onClose: (saved?: string) => void;
}

export function CohortEditor({ project, start, onClose }: Props) {
  const { trans } = useServices();
  const [name, setName] = useState(start.name);
  const [draft] = useState(
    () =>
      new RuleDraft(
        (rule, dataset, signal) => project.read('cohorts/preview', { rule, dataset }, signal),
        start.rule,
      ),
  );
  const { text, tree, source, dataset } = useObservable(draft);
  const preview = useObservable(draft.preview);
  const columns = useColumns(project, dataset);
  const formIsBehind = source === 'text' && preview.value?.tree === null;

  const save = async () => {
    const rule = await draft.finished();
    const saved = name.trim() || rule.trim();
    await project.write('cohorts/save', { name: saved, rule, replaces: start.replaces });
    onClose(saved);
  };

  return (
    <Modal
      title={start.title}
      size="large"
      accept={trans.__('Save')}
      canAccept={preview.pending || (text.trim() !== '' && !preview.value?.fault)}
      onAccept={save}
      onCancel={() => onClose()}
      status={<Matches draft={draft} />}
    >
      <div className="jt-Fields">
        <TextField
          label={trans.__('Name')}
          placeholder={trans.__('By default, the rule')}
          value={name}
          onChange={setName}
        />
        <DatasetField
          project={project}
          value={dataset ?? columns.value?.dataset}
          onChange={chosen => draft.setDataset(chosen)}
        />
      </div>
      <Failure {...columns} />
      <FormContext.Provider value={{ project, dataset, columns: columns.value?.columns ?? [] }}>
        <div data-behind={formIsBehind}>
          <GroupForm group={tree} place={[]} onChange={changed => draft.setTree(changed)} />
        </div>
      </FormContext.Provider>
      <Field label={trans.__('Rule')}>
        {control => (
          <textarea
            {...control}
            className="jt-Input"
            rows={2}
            spellCheck={false}
            placeholder={trans.__(
              'The same conditions as text, such as: %1',
              "age between 30 and 39 and city != 'Oslo'",
            )}
            aria-invalid={Boolean(text && preview.value?.fault)}
            value={text}
            onChange={event => draft.setText(event.target.value)}
            onKeyDown={event => {
              if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) {
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }
            }}
          />
        )}
      </Field>
    </Modal>
  );
}
