import React from 'react';

import type { ModelEntry } from '../../api/generated';
import { CommandIds } from '../../model/commandIds';
import { pinned } from '../../model/versions';
import { Badge } from '../controls/feedback';
import { modelIcon, sweepIcon } from '../icons';
import { useServices } from '../services';
import { Row } from './Row';

interface Props {
  model: ModelEntry;
  /** Its notebook's. */
  path: string | null;
  /** Whether to name the metric beside its figure. */
  labeled: boolean;
  /** Where it is really worse than the baseline, if anywhere. */
  regression: string | undefined;
}

/** A model, or a sweep, for which its best trial stands. */
export function ModelRow({ model, path, labeled, regression }: Props) {
  const { trans } = useServices();
  const { name, version, baseline_version, cell_id, headline, family, sweep } = model;
  const shown = sweep?.name ?? name;
  const title = [
    sweep
      ? trans.__('%1, version %2, is the best trial', name, version)
      : trans.__('%1, version %2', name, version),
    family && trans.__('Family: %1', family),
    trans.__('%1 %2 on %3', headline.label, headline.text, headline.dataset),
    regression,
  ];
  const setBaseline = { command: CommandIds.setBaseline, args: { name: sweep ? pinned(model) : name } };
  return (
    <li aria-label={shown}>
      <Row
        icon={sweep ? sweepIcon : modelIcon}
        name={shown}
        flag={regression}
        title={title.filter(Boolean).join('\n')}
        action={
          path === null ? undefined : { command: CommandIds.openNotebook, args: { path, cell: cell_id } }
        }
        menu={
          sweep
            ? [setBaseline, null, { command: CommandIds.removeSweep, args: { name: sweep.name } }]
            : [
                setBaseline,
                { command: CommandIds.renameModel, args: { name } },
                null,
                { command: CommandIds.removeModel, args: { name } },
              ]
        }
      >
        {sweep ? (
          <small className="jt-muted">{trans.__('best of %1', sweep.trials.length)}</small>
        ) : (
          version > 1 && <small className="jt-muted">@{version}</small>
        )}
        {baseline_version !== null && (
          <Badge>
            {baseline_version === version ? trans.__('baseline') : trans.__('baseline @%1', baseline_version)}
          </Badge>
        )}
        {labeled && <small className="jt-Row-metric jt-muted jt-clipped">{headline.label}</small>}
        <span className="jt-Row-figure">{headline.text}</span>
      </Row>
    </li>
  );
}
