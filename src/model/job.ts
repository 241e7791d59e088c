import type { Job } from '../api/generated';
import { Observable } from './observable';
import type { Body, Project } from './project';
import { messageOf } from './query';

const POLL_INTERVAL = 250;
/** A job outlives a hiccup in the connection, so only this many failed polls in a row give it up. */
const POLL_ATTEMPTS = 8;

const STARTING: Job = { id: '', state: 'running', step: '', progress: 0, error: null, card: null };

/** One long piece of work at a time, which the server does in the background. */
export class JobRunner extends Observable<{ job: Job | null; canceling: boolean }> {
  constructor(private readonly project: Project) {
    super({ job: null, canceling: false });
  }

  /** Resolves when the job has ended. Whatever goes wrong ends up in the job's `error`. */
  async run<R extends 'jobs/start' | 'table/bootstrap'>(route: R, request: Body<R>): Promise<void> {
    this.update({ job: STARTING, canceling: false });
    try {
      let job: Job = await this.project.read(route, request);
      while (job.state === 'running') {
        this.update({ job });
        job = await this.poll(job.id);
      }
      this.update({ job });
    } catch (error) {
      this.update({ job: { ...STARTING, state: 'failed', error: messageOf(error) } });
    }
  }

  /** The next poll carries the wish, so it also works before the server has named the job. */
  cancel(): void {
    this.update({ canceling: true });
  }

  private async poll(id: string): Promise<Job> {
    for (let attempt = 1; ; attempt++) {
      await new Promise(resolve => setTimeout(resolve, POLL_INTERVAL));
      try {
        return await this.project.client(this.state.canceling ? 'jobs/cancel' : 'jobs/status', { id });
      } catch (error) {
        if (attempt === POLL_ATTEMPTS) {
          throw error;
        }
      }
    }
  }
}
