import type { Table } from '../../model/comparison';
import { type Cursor, labelColumns } from '../../model/grid';
import { TYPING_PAUSE } from '../../model/query';
import { useRead } from '../hooks';

/** A cell's sentence, which a large table leaves to a request of its own. Null while that is on its way. */
export function useExplanation({ view, lines, project, request }: Table, place: Cursor): string | null {
  const at = place.column - labelColumns(view).length;
  const row = lines[place.line]?.row;
  const [title, metric] = [row?.cells[at]?.title, view.columns[at]?.id];
  const address = row && metric && !title ? { ...request, row: row.key, metric } : null;
  const { value, error, pending } = useRead(project, 'table/explain', address, TYPING_PAUSE);
  return title || (address && !pending ? (error ?? value?.text ?? null) : null);
}
