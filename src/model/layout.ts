export type DetailPart = 'charts' | 'forest' | 'threshold' | 'rows';

/** How the comparison tab shares out its room. It is the same for every project. */
export interface Layout {
  summaryOpen: boolean;
  detailPart: DetailPart;
  /** The detail's part of the tab's height. */
  detailShare: number;
}

export const DEFAULT_LAYOUT: Layout = { summaryOpen: true, detailPart: 'charts', detailShare: 0.48 };
