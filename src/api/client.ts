import { URLExt } from '@jupyterlab/coreutils';
import { ServerConnection } from '@jupyterlab/services';
import type { TranslationBundle } from '@jupyterlab/translation';

import type { Replies, Requests } from './generated';

export type Route = keyof Requests;

/** Calls one route. Rejects with an error whose message is meant for the user. */
export type Client = <R extends Route>(
  route: R,
  body: Requests[R],
  signal?: AbortSignal,
) => Promise<Replies[R]>;

/** The server emits this event when a store that was recently asked about changes. */
export const STORE_EVENT = 'urn:jupyter-tracker:store';

export function createClient(settings: ServerConnection.ISettings, trans: TranslationBundle): Client {
  return async <R extends Route>(route: R, body: Requests[R], signal?: AbortSignal) => {
    const url = URLExt.join(settings.baseUrl, 'jupyter-tracker', 'api', route);
    const init = { method: 'POST', body: JSON.stringify(body), signal };
    const response = await ServerConnection.makeRequest(url, init, settings).catch((cause: unknown) => {
      throw new Error(trans.__('The Jupyter server cannot be reached. Is it still running?'), { cause });
    });
    const reply: unknown = await response.json().catch(() => null);
    if (response.ok && reply) {
      return reply as Replies[R];
    }
    const message = (reply as { message?: string } | null)?.message;
    if (message) {
      throw new Error(message);
    }
    // Our routes always explain themselves, so a bare refusal of this kind means that they are absent.
    throw new Error(
      [404, 405].includes(response.status)
        ? trans.__('The Jupyter Tracker server extension is not running. Restart JupyterLab to load it.')
        : trans.__('The server answered %1 %2.', response.status, response.statusText),
    );
  };
}
