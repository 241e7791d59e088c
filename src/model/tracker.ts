import type { Client } from '../api/client';
import { Observable } from './observable';
import { Project } from './project';
import { Query } from './query';

/** Which project the panel shows. While no view is visible, it requests nothing. */
export class Tracker {
  /** The user's choice. With none, the server picks the project that changed last. */
  readonly choice = new Observable<{ project: string | null }>({ project: null });
  readonly project = new Query<Project>();

  private folder = '';
  private readonly viewers = new Set<object>();

  /** `ready` holds back the first request until the folder and the remembered choice are known. */
  constructor(
    private readonly client: Client,
    private readonly ready: Promise<unknown>,
  ) {
    this.choice.changed.connect(() => this.refresh());
  }

  setFolder(folder: string): void {
    if (folder !== this.folder) {
      this.folder = folder;
      this.refresh();
    }
  }

  setVisible(viewer: object, visible: boolean): void {
    if (!visible) {
      this.viewers.delete(viewer);
    } else if (!this.viewers.has(viewer)) {
      this.viewers.add(viewer);
      // Changes were passed over while nothing was visible.
      if (this.viewers.size === 1) {
        this.load();
      }
    }
  }

  refresh(): void {
    if (this.viewers.size) {
      this.load();
    }
  }

  /** The project as it is now, for commands, which also run while no view is visible. */
  async current(): Promise<Project> {
    if (!this.viewers.size || this.project.state.error !== null) {
      this.load();
    }
    return (await this.project.settled())!;
  }

  private load(): void {
    this.project.run(async signal => {
      await this.ready;
      signal.throwIfAborted();
      const { folder } = this;
      const overview = await this.client('overview', { folder, ...this.choice.state }, signal);
      return new Project(this.client, folder, overview, () => this.refresh());
    });
  }
}
