import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import type { Job, Overview } from '../api/generated';
import { JobRunner } from './job';
import { Project } from './project';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Runs a job against a server that gives these answers in turn, and repeats the last. */
async function run(answers: (Job['state'] | Error)[], meanwhile?: (runner: JobRunner) => void) {
  const routes: string[] = [];
  const client = (route: string) => {
    const state = answers[routes.push(route) - 1] ?? answers.at(-1);
    return state instanceof Error ? Promise.reject(state) : Promise.resolve({ id: 'j', state } as never);
  };
  const runner = new JobRunner(new Project(client, '', {} as Overview, vi.fn()));
  const ended = runner.run('jobs/start', { name: 'm', model_path: 'm.pkl', data_path: 't.csv', target: 'y' });
  meanwhile?.(runner);
  await vi.runAllTimersAsync();
  await ended;
  return { routes, job: runner.state.job };
}

test('a job is polled until it ends, through a hiccup', async () => {
  const { routes, job } = await run(['running', new Error('offline'), 'running', 'done']);
  expect(routes).toEqual(['jobs/start', 'jobs/status', 'jobs/status', 'jobs/status']);
  expect(job?.state).toBe('done');
});

test('a job can be canceled before the server has named it', async () => {
  const { routes, job } = await run(['running', 'canceled'], runner => runner.cancel());
  expect(routes).toEqual(['jobs/start', 'jobs/cancel']);
  expect(job?.state).toBe('canceled');
});

test('a server that stays away fails the job, with the cause', async () => {
  const { job } = await run(['running', new Error('offline')]);
  expect(job).toMatchObject({ state: 'failed', error: 'offline' });
});
