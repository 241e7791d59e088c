import type { Client, Route } from '../api/client';
import type { ModelEntry, Overview, Replies, Requests, Scope } from '../api/generated';

export type Body<R extends Route> = Omit<Requests[R], keyof Scope>;

/**
 * One project as it was last seen. It keeps the folder that it was found from, so a dialog or an
 * Undo that holds it writes to this project even after the panel has moved on to another.
 */
export class Project {
  constructor(
    readonly client: Client,
    readonly folder: string,
    readonly overview: Overview,
    private readonly onWrite: () => void,
  ) {}

  get name(): string {
    return this.overview.project;
  }

  get models(): ModelEntry[] {
    return [...this.overview.notebooks.flatMap(notebook => notebook.models), ...this.overview.other_models];
  }

  /** The same for two requests whose answers must be the same, so that the second can be left out. */
  fingerprint(request: unknown): string {
    const { store, revision } = this.overview;
    return JSON.stringify([store, this.name, revision, request]);
  }

  read<R extends Route>(route: R, body: Body<R>, signal?: AbortSignal): Promise<Replies[R]> {
    return this.client(route, { ...body, folder: this.folder, project: this.name } as Requests[R], signal);
  }

  async write<R extends Route>(route: R, body: Body<R>): Promise<Replies[R]> {
    const reply = await this.read(route, body);
    this.onWrite();
    return reply;
  }
}
