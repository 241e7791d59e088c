import { createContext, useContext } from 'react';

import type { ColumnEntry } from '../../api/generated';
import type { Project } from '../../model/project';

/** What a condition needs to offer columns and values, however deep it is nested. */
export interface FormData {
  project: Project;
  dataset: string | null;
  columns: ColumnEntry[];
}

export const FormContext = createContext<FormData | null>(null);

export function useFormData(): FormData {
  return useContext(FormContext)!;
}
