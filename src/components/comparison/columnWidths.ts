import type { TableRow } from '../../api/generated';
import type { Table } from '../../model/comparison';
import { labelColumns } from '../../model/grid';

const PADDING = 22;
const BADGE = 68;
const SORT_MARK = 16;
const LEGEND_BAR = 28;
const WIDEST_LABEL = 300;

/**
 * The width that each column needs, in pixels. The browser cannot work it out: it has only the rows in
 * view, so the columns would jump while scrolling.
 */
export function columnWidths({ view, lines }: Table, headings: string[]): number[] {
  const theme = getComputedStyle(document.body);
  const canvas = document.createElement('canvas').getContext('2d')!;
  const measure = (text: string, weight = 400, size = 1) => {
    const font = [weight, `--jp-ui-font-size${size}`, '--jp-ui-font-family'];
    canvas.font = font.map(part => theme.getPropertyValue(String(part)) || part).join(' ');
    return canvas.measureText(text).width;
  };
  const rows = lines.flatMap(line => line.row ?? []);
  // Digits are equally wide, which leaves few distinct texts to measure.
  const widest = (text: (row: TableRow) => string, weight?: number, among = rows) =>
    Math.max(
      0,
      ...[...new Set(among.map(row => text(row).replace(/\d/g, '0')))].map(each => measure(each, weight)),
    );
  const badged = (text: (row: TableRow) => string, among: TableRow[]) =>
    Math.min(WIDEST_LABEL, Math.max(widest(text, 600), among.length ? widest(text, 600, among) + BADGE : 0));

  const labels = {
    model: badged(
      row => row.model,
      rows.filter(row => row.baseline),
    ),
    cohort: badged(
      row => row.cohort,
      rows.filter(row => row.reference || row.unpaired),
    ),
    rows: widest(row => row.size),
  };
  const metrics = view.columns.map(({ detail, legend }, index) =>
    Math.max(
      widest(row => `${row.cells[index]?.text} ${row.cells[index]?.change}`),
      Math.min(WIDEST_LABEL / 2, measure(detail, 400, 0)),
      legend ? measure(legend.low + legend.high, 400, 0) + LEGEND_BAR : 0,
    ),
  );
  return [...labelColumns(view).map(id => labels[id]), ...metrics].map((width, index) =>
    Math.ceil(Math.max(width, measure(headings[index] ?? '', 600) + SORT_MARK) + PADDING),
  );
}
