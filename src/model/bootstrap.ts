import { JobRunner } from './job';
import { Observable } from './observable';
import type { Body, Project } from './project';

/**
 * Bootstrap intervals take long, so a table may include them only if a job has computed them for
 * the same `subject`: the same data, rows and columns.
 */
export class Bootstrap extends Observable<{ subject: string | null; runner: JobRunner | null }> {
  constructor() {
    super({ subject: null, runner: null });
  }

  covers(subject: string): boolean {
    return subject === this.state.subject && this.state.runner?.state.job?.state === 'done';
  }

  async run(project: Project, subject: string, request: Body<'table/bootstrap'>): Promise<void> {
    if (this.state.runner?.state.job?.state !== 'running') {
      const runner = new JobRunner(project);
      const ended = runner.run('table/bootstrap', request);
      this.update({ subject, runner });
      await ended;
      this.changed.emit();
    }
  }

  /** Stops and forgets the work on any other subject, which nobody would see. */
  keepOnly(subject: string | null): void {
    if (this.state.runner && subject !== this.state.subject) {
      this.state.runner.cancel();
      this.update({ subject: null, runner: null });
    }
  }
}
