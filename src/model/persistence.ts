import type { IStateDB } from '@jupyterlab/statedb';
import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';

import type { Observable } from './observable';

/** Restores the state from the workspace, and from then on saves each change to it. */
export async function remember<State extends object>(
  db: IStateDB,
  key: string,
  observable: Observable<State>,
): Promise<void> {
  const id = `jupyter-tracker-state:${key}`;
  // A workspace that cannot be read costs the remembered choices, and must not cost the panel.
  const saved = await db.fetch(id).catch(() => undefined);
  if (saved) {
    observable.update(saved as Partial<State>);
  }
  observable.changed.connect(() => void db.save(id, observable.state as ReadonlyPartialJSONObject));
}
