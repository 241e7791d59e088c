import type { TableRow } from '../../api/generated';
import type { Table } from '../../model/comparison';
import { labelColumns } from '../../model/grid';

// All in em, so that the columns follow a change of the font's size.
const PADDING = 1.4;
const BADGE = 5.3;
const SORT_MARK = 1.25;
const WIDEST_LABEL = 23;
const SMALL_PRINT = 0.85;

/**
 * The width that each column needs, in em. The browser cannot work it out: it has only the rows in
 * view, so the columns would jump while scrolling.
 */
export function columnWidths({ view, lines }: Table, headings: string[]): number[] {
  const theme = getComputedStyle(document.body);
  const size = parseFloat(theme.getPropertyValue('--jp-ui-font-size1')) || 13;
  const family = theme.getPropertyValue('--jp-ui-font-family') || 'sans-serif';
  const canvas = document.createElement('canvas').getContext('2d')!;
  const widest = (texts: string[], bold = false) => {
    canvas.font = `${bold ? 600 : 400} ${size}px ${family}`;
    // Digits are equally wide, which leaves few distinct texts to measure.
    const distinct = new Set(texts.map(text => text.replace(/\d/g, '0')));
    return Math.max(0, ...[...distinct].map(text => canvas.measureText(text).width / size));
  };

  const rows = lines.flatMap(line => line.row ?? []);
  const label = (id: 'model' | 'cohort', hasBadge: (row: TableRow) => boolean) => {
    const among = (some: TableRow[]) =>
      widest(
        some.map(row => row[id]),
        id === view.group_by,
      );
    const badged = rows.filter(hasBadge);
    return Math.min(WIDEST_LABEL, Math.max(among(rows), badged.length ? among(badged) + BADGE : 0));
  };
  const labels = {
    model: label('model', row => row.baseline),
    cohort: label('cohort', row => row.reference || row.unpaired),
    rows: widest(rows.map(row => row.size)),
  };
  const metrics = view.columns.map(({ detail, legend }, index) =>
    Math.max(
      widest(rows.map(({ cells }) => `${cells[index]?.text} ${cells[index]?.change}`)),
      Math.min(WIDEST_LABEL / 2, widest([detail]) * SMALL_PRINT),
      legend ? widest([`${legend.low}  ${legend.high}`]) * SMALL_PRINT : 0,
    ),
  );
  return [...labelColumns(view).map(id => labels[id]), ...metrics].map(
    (width, index) => Math.max(width, widest([headings[index]!], true) + SORT_MARK) + PADDING,
  );
}
