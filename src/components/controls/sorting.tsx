import { caretDownIcon, caretUpIcon } from '@jupyterlab/ui-components';
import React, { type ReactNode } from 'react';

import type { Sort } from '../../api/generated';
import { Icon } from './buttons';

export function ariaSort(sort: Sort | null) {
  return sort ? (sort.descending ? 'descending' : 'ascending') : undefined;
}

/** A column's name, with the direction if the rows are sorted by it. */
export function SortHeading({ sort, children }: { sort: Sort | null; children: ReactNode }) {
  return (
    <span className="jt-SortHeading">
      {children}
      {sort && <Icon icon={sort.descending ? caretDownIcon : caretUpIcon} />}
    </span>
  );
}
