/** What the views need from the rest of JupyterLab. widgets/ provides it. */

import type { Variable } from '../api/generated';
import type { Observable } from './observable';

/** Paths are relative to the server's root. */
export interface Files {
  /** Null if the user cancels. */
  choose(title: string, folder: string, extension?: string): Promise<string | null>;
  upload(file: File, folder: string, onProgress: (share: number) => void): Promise<string>;
}

/** JupyterLab's renderer for Vega-Lite. */
export interface Charts {
  /** Replaced at every change of theme, even from one light theme to another. */
  readonly theme: Observable<{ theme: 'light' | 'dark' }>;
  /** Replaces what `host` shows once the chart is ready. `signal` releases the chart, drawn or not. */
  draw(host: HTMLElement, spec: object, signal: AbortSignal): Promise<void>;
}

/** The notebook that a registration starts from. */
export interface OpenNotebook {
  readonly path: string;
  /** The name of its kernel's spec. */
  readonly kernel: string | null;
  readonly busy: boolean;
  variables(): Promise<Variable[]>;
}
