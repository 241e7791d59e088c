/** Counts and shares are written as Python writes the table's, so that one screen has one style. */

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const formatShare = (share: number): string =>
  share > 0 && share < 0.001 ? '<0.1%' : `${(share * 100).toFixed(1)}%`;
