import type { TranslationBundle } from '@jupyterlab/translation';
import type { CommandRegistry } from '@lumino/commands';
import type { ReadonlyJSONObject } from '@lumino/coreutils';
import { createContext, useContext } from 'react';

import type { Charts, Files } from '../model/workbench';

/** What every view may use. */
export interface Services {
  trans: TranslationBundle;
  commands: CommandRegistry;
  files: Files;
  charts: Charts;
}

export interface Action {
  command: string;
  args?: ReadonlyJSONObject;
}

export const ServicesContext = createContext<Services | null>(null);

export function useServices(): Services {
  return useContext(ServicesContext)!;
}
