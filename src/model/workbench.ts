/** What the dialogs need from the rest of JupyterLab. widgets/ provides it. */

import type { Variable } from '../api/generated';

/** Paths are relative to the server's root. */
export interface Files {
  /** Null if the user cancels. */
  choose(title: string, folder: string, extension?: string): Promise<string | null>;
  upload(file: File, folder: string, onProgress: (share: number) => void): Promise<string>;
}

/** The notebook that a registration starts from. */
export interface OpenNotebook {
  readonly path: string;
  /** The name of its kernel's spec. */
  readonly kernel: string | null;
  readonly busy: boolean;
  variables(): Promise<Variable[]>;
}
