import type { Sort } from '../api/generated';

/** What a click on a heading leads to: the column's natural order, then its reverse, then no sorting. */
export function nextSort(sort: Sort | null, by: string, naturallyDescending: boolean): Sort | null {
  if (sort?.by !== by) {
    return { by, descending: naturallyDescending };
  }
  return sort.descending === naturallyDescending ? { by, descending: !naturallyDescending } : null;
}
