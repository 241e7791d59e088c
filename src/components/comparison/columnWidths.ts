import type { TableRow } from '../../api/generated';
import type { Table } from '../../model/comparison';
import { columnIds, labelColumns } from '../../model/grid';

// All in em, so that the columns follow a change of the font's size.
const PADDING = 1.1;
const BADGE = 5.3;
const BADGE_PADDING = 1.5;
const MARK = 0.9;
const SORT_MARK = 1.25;
const WIDEST_LABEL = 26;
const SMALL_PRINT = 0.85;
const CHANGE_PRINT = 0.925;

/**
 * The width that each column needs, in em. The browser cannot work it out: it has only the rows in
 * view, so the columns would jump while scrolling.
 */
export function columnWidths({ view, lines, request }: Table, headings: string[]): number[] {
  const theme = getComputedStyle(document.body);
  const size = parseFloat(theme.getPropertyValue('--jp-ui-font-size1')) || 13;
  const family = theme.getPropertyValue('--jp-ui-font-family') || 'sans-serif';
  const canvas = document.createElement('canvas').getContext('2d')!;
  const measured = new Map<string, number>();
  const measure = (text: string, bold = false) => {
    // Digits are equally wide, which leaves few distinct texts to measure.
    const shape = text.replace(/\d/g, '0');
    const key = `${bold} ${shape}`;
    if (!measured.has(key)) {
      canvas.font = `${bold ? 600 : 400} ${size}px ${family}`;
      measured.set(key, canvas.measureText(shape).width / size);
    }
    return measured.get(key)!;
  };

  const rows = lines.flatMap(line => line.row ?? []);
  const widest = (widthOf: (row: TableRow) => number) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row)), 0);
  const label = (id: 'model' | 'cohort', extras: (row: TableRow) => number) =>
    Math.min(
      WIDEST_LABEL,
      widest(row => measure(row[id], id === view.group_by) + extras(row)),
    );
  const labels = {
    model: label('model', ({ baseline, badges }) =>
      badges.reduce((sum, badge) => sum + measure(badge) * SMALL_PRINT + BADGE_PADDING, baseline ? BADGE : 0),
    ),
    cohort: label('cohort', row => (row.reference || row.unpaired ? BADGE : 0)),
    rows: widest(row => measure(row.size)),
  };
  const metrics = view.columns.map(({ detail, legend }, index) =>
    Math.max(
      widest(({ cells }) => {
        const { text, change, mark } = cells[index]!;
        return measure(text) + (change ? measure(` ${change}`) * CHANGE_PRINT : 0) + (mark ? MARK : 0);
      }),
      Math.min(WIDEST_LABEL / 2, measure(detail) * SMALL_PRINT),
      legend ? measure(`${legend.low}  ${legend.high}`) * SMALL_PRINT : 0,
    ),
  );
  const sorted = columnIds(view).indexOf(request.options?.sort?.by ?? '');
  return [...labelColumns(view).map(id => labels[id]), ...metrics].map(
    (width, index) =>
      Math.max(width, measure(headings[index]!, true) + (index === sorted ? SORT_MARK : 0)) + PADDING,
  );
}
