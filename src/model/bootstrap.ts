import type { Job } from '../api/generated';
import { JobRunner } from './job';
import { Observable } from './observable';
import type { Body, Project } from './project';

interface State {
  subject: string | null;
  runner: JobRunner | null;
  /** The job's state. Unlike the runner's, it does not change at every poll. */
  stage: Job['state'] | null;
}

const IDLE: State = { subject: null, runner: null, stage: null };

/**
 * Bootstrap intervals take long, so a table may include them only if a job has computed them for
 * the same `subject`: the same data, rows and columns.
 */
export class Bootstrap extends Observable<State> {
  constructor() {
    super(IDLE);
  }

  covers(subject: string): boolean {
    return subject === this.state.subject && this.state.stage === 'done';
  }

  async run(project: Project, subject: string, request: Body<'table/bootstrap'>): Promise<void> {
    if (this.state.stage !== 'running') {
      const runner = new JobRunner(project);
      this.update({ subject, runner, stage: 'running' });
      await runner.run('table/bootstrap', request);
      if (runner === this.state.runner) {
        this.update({ stage: runner.state.job!.state });
      }
    }
  }

  /** Stops and forgets the work on any other subject, which nobody would see. */
  keepOnly(subject: string | null): void {
    if (this.state.runner && subject !== this.state.subject) {
      this.state.runner.cancel();
      this.update(IDLE);
    }
  }
}
