import { copyIcon, downloadIcon } from '@jupyterlab/ui-components';
import React from 'react';

import { CommandIds } from '../../model/commandIds';
import type { Comparison } from '../../model/comparison';
import type { Project } from '../../model/project';
import { baselineOptions, filterOptions } from '../../model/versions';
import { CommandButton } from '../controls/buttons';
import { Checkbox, Segmented, Select } from '../controls/fields';
import { useServices } from '../services';
import { Filter } from './Filter';

/** The id that stands for the models with no notebook. */
const NO_NOTEBOOK = 0;

interface Props {
  comparison: Comparison;
  project: Project;
}

function Switch({ label, command }: { label: string; command: string }) {
  const { commands } = useServices();
  return (
    <Checkbox
      label={label}
      value={commands.isToggled(command)}
      onChange={() => void commands.execute(command)}
    />
  );
}

/** How the table is drawn, and what it is measured against. */
export function ViewBar({ comparison, project }: Props) {
  const { trans, commands } = useServices();
  const { baseline, datasets } = project.overview;
  const binary = datasets.filter(dataset => dataset.task === 'binary');
  const versions = baselineOptions(project);
  return (
    <div className="jt-Bar" role="group" aria-label={trans.__('View')}>
      <Segmented
        label={trans.__('Values')}
        options={[
          { value: 'absolute', label: trans.__('Absolute') },
          { value: 'comparative', label: trans.__('Comparative') },
        ]}
        value={comparison.mode}
        onChange={() => void commands.execute(CommandIds.toggleMode)}
      />
      <Segmented
        label={trans.__('Group by')}
        options={[
          { value: 'model', label: trans.__('By model') },
          { value: 'cohort', label: trans.__('By cohort') },
        ]}
        value={comparison.choices.group_by}
        onChange={() => void commands.execute(CommandIds.toggleGrouping)}
      />
      <label className="jt-inline">
        <span className="jt-muted">{trans.__('Baseline')}</span>
        <Select
          aria-label={trans.__('Baseline')}
          options={baseline === null ? [{ value: '', label: trans.__('None') }, ...versions] : versions}
          value={baseline ?? ''}
          onChange={name => void commands.execute(CommandIds.setBaseline, { name })}
        />
      </label>
      {binary.map(({ name: dataset, classes, positive }) => {
        const text =
          datasets.length > 1 ? trans.__('Positive class in %1', dataset) : trans.__('Positive class');
        return (
          <label key={dataset} className="jt-inline">
            <span className="jt-muted">{text}</span>
            <Select
              aria-label={text}
              options={classes.map(value => ({ value }))}
              value={positive ?? ''}
              onChange={label => void commands.execute(CommandIds.setPositive, { dataset, label })}
            />
          </label>
        );
      })}
      <Switch label={trans.__('Shading')} command={CommandIds.toggleShading} />
      {comparison.mode === 'comparative' && comparison.choices.shading && (
        <Switch label={trans.__('Shade unclear')} command={CommandIds.toggleUnclear} />
      )}
    </div>
  );
}

/** Which rows and columns there are, and ways to take them along. */
export function FilterBar({ comparison, project }: Props) {
  const { trans } = useServices();
  const { notebooks, other_models, cohorts, metrics } = project.overview;
  const { choices } = comparison;
  return (
    <div className="jt-Bar" role="group" aria-label={trans.__('Filters')}>
      <Filter
        label={trans.__('Notebooks')}
        options={[
          ...notebooks
            .filter(({ models }) => models.length)
            .map(({ id, name }) => ({ value: id, label: name })),
          ...(other_models.length ? [{ value: NO_NOTEBOOK, label: trans.__('No notebook') }] : []),
        ]}
        value={choices.notebooks}
        onChange={notebooks => comparison.choose({ notebooks })}
      />
      <Filter
        label={trans.__('Models')}
        options={filterOptions(project)}
        value={choices.models}
        onChange={models => comparison.choose({ models })}
      />
      <Filter
        label={trans.__('Cohorts')}
        options={cohorts.map(({ name }) => ({ value: name, label: name }))}
        value={choices.cohorts}
        onChange={cohorts => comparison.choose({ cohorts })}
      />
      <Filter
        label={trans.__('Metrics')}
        options={metrics.map(metric => ({
          value: metric.id,
          label: metric.label,
          optional: !metric.default,
        }))}
        usualName={trans.__('Default')}
        value={choices.metrics}
        onChange={metrics => comparison.choose({ metrics })}
      />
      {project.models.some(model => model.family) && (
        <Switch label={trans.__('Fold families')} command={CommandIds.toggleFamilies} />
      )}
      {project.models.some(model => model.sweep) && (
        <Switch label={trans.__('Fold sweeps')} command={CommandIds.toggleSweeps} />
      )}
      {comparison.filtered && (
        <CommandButton command={CommandIds.clearFilters} look="link">
          {trans.__('Clear filters')}
        </CommandButton>
      )}
      <span className="jt-Bar-end">
        <CommandButton command={CommandIds.exportCsv} look="quiet" icon={downloadIcon}>
          {trans.__('Export CSV')}
        </CommandButton>
        <CommandButton command={CommandIds.copyMarkdown} look="quiet" icon={copyIcon}>
          {trans.__('Copy as Markdown')}
        </CommandButton>
      </span>
    </div>
  );
}
