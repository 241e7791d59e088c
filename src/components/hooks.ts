/** The bridge from model/ to React. */

import { useCallback, useLayoutEffect, useState, useSyncExternalStore } from 'react';

import type { Observable } from '../model/observable';
import { Query, type QueryState } from '../model/query';

export function useObservable<State extends object>(observable: Observable<State>): State {
  const subscribe = useCallback(
    (notify: () => void) => {
      observable.changed.connect(notify);
      return () => void observable.changed.disconnect(notify);
    },
    [observable],
  );
  return useSyncExternalStore(subscribe, () => observable.state);
}

/** Asks again whenever `ask` changes, so it must come from `useCallback`. */
export function useQuery<Value>(
  ask: (signal: AbortSignal) => Promise<Value | null>,
  delay = 0,
): QueryState<Value> & { retry: () => void } {
  const [query] = useState(() => new Query<Value | null>());
  useLayoutEffect(() => query.run(ask, delay), [query, ask, delay]);
  useLayoutEffect(() => () => query.clear(), [query]);
  return { ...useObservable(query), retry: () => query.run(ask) };
}
