/** The bridge from model/ to React. */

import { useCallback, useLayoutEffect, useState, useSyncExternalStore } from 'react';

import type { Route } from '../api/client';
import type { Replies } from '../api/generated';
import type { Observable } from '../model/observable';
import type { Body, Project } from '../model/project';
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

/** Reads a route, and again only when the body or the project's data change. With no body it asks nothing. */
export function useRead<R extends Route>(project: Project, route: R, body: Body<R> | null, delay = 0) {
  const fingerprint = project.fingerprint([route, body]);
  return useQuery<Replies[R]>(
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The fingerprint stands for all that is used.
    useCallback(async signal => body && project.read(route, body, signal), [fingerprint]),
    delay,
  );
}
