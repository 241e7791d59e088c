import { PathExt } from '@jupyterlab/coreutils';
import React, { useCallback, useState } from 'react';

import type { Variable } from '../../api/generated';
import type { Project } from '../../model/project';
import { suggestHeldOut, suggestTarget, type Target, targetsFor } from '../../model/suggestions';
import type { OpenNotebook } from '../../model/workbench';
import { Failure, Message, Progress } from '../controls/feedback';
import { Field } from '../controls/fields';
import { SinglePicker } from '../controls/SinglePicker';
import { useQuery } from '../hooks';
import { useServices } from '../services';
import { NameField, PositiveField, type Source } from './fields';

/** Registers a kernel's variables. It ends with the code of a cell, so the notebook stays reproducible. */
export function useKernelSource(
  project: Project,
  notebook: OpenNotebook | null,
  onCell: (code: string) => void,
): Source {
  const { trans } = useServices();
  const listing = useQuery(useCallback(async () => (notebook ? notebook.variables() : null), [notebook]));
  // Read once, since our own request makes the kernel busy too.
  const [wasBusy] = useState(notebook?.busy);
  const [chosen, setChosen] = useState<{
    model?: Variable;
    table?: Variable;
    target?: Target;
    name?: string;
  }>({});
  const [positive, setPositive] = useState('');
  const choose = (patch: typeof chosen) => setChosen({ ...chosen, ...patch });

  const variables = listing.value ?? [];
  const models = variables.filter(variable => variable.role === 'model');
  const tables = variables.filter(variable => variable.role === 'table');
  const model = chosen.model ?? models.at(-1);
  const table = chosen.table ?? suggestHeldOut(tables);
  const targets = table ? targetsFor(table, variables) : [];
  const target =
    targets.find(each => each.name === chosen.target?.name && each.isVariable === chosen.target.isVariable) ??
    suggestTarget(
      targets,
      project.overview.datasets.map(dataset => dataset.target),
    );
  const name = chosen.name ?? model?.name ?? '';
  const request = model &&
    table &&
    target && {
      name: name.trim(),
      model: model.name,
      table: table.name,
      target: target.name,
      target_is_variable: target.isVariable,
      positive: positive.trim() || null,
    };

  const fields = () => {
    if (!notebook) {
      return (
        <Message tone="info">
          {trans.__('No notebook is open. Open one and run it, or register from files.')}
        </Message>
      );
    }
    if (listing.pending) {
      const waiting = trans.__('The kernel is busy. Its variables appear when the running cells finish.');
      return <Progress label={wasBusy ? waiting : trans.__('Reading the kernel’s variables…')} />;
    }
    if (listing.error !== null) {
      return <Failure {...listing} />;
    }
    const file = PathExt.basename(notebook.path);
    if (!model || !table) {
      return (
        <Message tone="info">
          {model
            ? trans.__('The kernel of %1 has no table. Run the cells that load your test data first.', file)
            : trans.__('The kernel of %1 has no fitted model. Run the cells that fit one first.', file)}
        </Message>
      );
    }
    return (
      <>
        <VariableField
          label={trans.__('Model')}
          variables={models}
          value={model}
          onPick={model => choose({ model })}
        />
        <VariableField
          label={trans.__('Test table')}
          variables={tables}
          value={table}
          onPick={table => choose({ table })}
        />
        <div className="jt-Fields">
          <Field label={trans.__('Target')}>
            {control => (
              <SinglePicker
                {...control}
                placeholder={trans.__('Choose a column or variable')}
                choices={targets.map(each => ({
                  value: each,
                  label: each.name,
                  detail: each.isVariable ? trans.__('variable') : trans.__('column'),
                  selected: each === target,
                }))}
                onPick={target => choose({ target })}
              />
            )}
          </Field>
          <PositiveField value={positive} onChange={setPositive} />
        </div>
        <NameField project={project} value={name} onChange={name => choose({ name })} />
        <p className="jt-muted">
          {trans.__('This adds a cell to %1 and runs it, so the notebook can repeat the step.', file)}
        </p>
      </>
    );
  };

  return {
    fields: fields(),
    accept: trans.__('Insert and run'),
    canAccept: Boolean(request?.name),
    onAccept: async () => request && onCell((await project.read('register/cell', request)).text),
  };
}

interface VariableFieldProps {
  label: string;
  variables: Variable[];
  value: Variable;
  onPick: (variable: Variable) => void;
}

function VariableField({ label, variables, value, onPick }: VariableFieldProps) {
  return (
    <Field label={label} hint={value.description}>
      {control => (
        <SinglePicker
          {...control}
          choices={variables.map(each => ({
            value: each,
            label: each.name,
            detail: each.description,
            selected: each === value,
          }))}
          onPick={onPick}
        />
      )}
    </Field>
  );
}
