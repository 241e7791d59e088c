import { addIcon, closeIcon } from '@jupyterlab/ui-components';
import React from 'react';

import type { Group } from '../../api/generated';
import { type RuleNode, withChild, withNewChild } from '../../model/ruleTree';
import { Button } from '../controls/buttons';
import { Checkbox, Segmented } from '../controls/fields';
import { useServices } from '../services';
import { ConditionRow } from './ConditionRow';

interface Props {
  group: Group;
  /** The group's place in the tree, counted from 1, which names its parts for screen readers. */
  place: number[];
  /** Null removes it. */
  onChange: (group: Group | null) => void;
}

export function GroupForm({ group, place, onChange }: Props) {
  const { trans } = useServices();
  const nested = place.length > 0;
  return (
    <div
      className="jt-Group"
      role="group"
      aria-label={nested ? trans.__('Group %1', place.join('.')) : trans.__('Conditions')}
    >
      <div className="jt-Group-head">
        <Segmented
          label={trans.__('Join with')}
          options={[
            { value: 'and', label: trans.__('AND') },
            { value: 'or', label: trans.__('OR') },
          ]}
          value={group.combine}
          onChange={combine => onChange({ ...group, combine })}
        />
        <Checkbox
          label={trans.__('NOT')}
          value={group.negated}
          onChange={negated => onChange({ ...group, negated })}
        />
        <span className="jt-muted jt-clipped">
          {
            {
              and: group.negated
                ? trans.__('Rows that fail at least one')
                : trans.__('Rows that meet all of these'),
              or: group.negated
                ? trans.__('Rows that meet none of these')
                : trans.__('Rows that meet any of these'),
            }[group.combine]
          }
        </span>
        {nested && (
          <Button icon={closeIcon} title={trans.__('Remove group')} onClick={() => onChange(null)} />
        )}
      </div>
      {group.children.map((child, index) => {
        const at = [...place, index + 1];
        const replace = (node: RuleNode | null) => onChange(withChild(group, index, node));
        return child.kind === 'group' ? (
          <GroupForm key={index} group={child} place={at} onChange={replace} />
        ) : (
          <ConditionRow
            key={index}
            condition={child}
            label={trans.__('Condition %1', at.join('.'))}
            onChange={replace}
          />
        );
      })}
      <div className="jt-inline">
        <Button look="quiet" icon={addIcon} onClick={() => onChange(withNewChild(group, 'condition'))}>
          {trans.__('Add condition')}
        </Button>
        <Button look="quiet" icon={addIcon} onClick={() => onChange(withNewChild(group, 'group'))}>
          {trans.__('Add group')}
        </Button>
      </div>
    </div>
  );
}
