import { PromiseDelegate } from '@lumino/coreutils';
import { expect, test, vi } from 'vitest';

import { Query } from './query';

test('a slow answer to an earlier question is dropped', async () => {
  const query = new Query<string>();
  const slow = new PromiseDelegate<string>();
  const ask = vi.fn(() => slow.promise);
  query.run(ask);
  await vi.waitFor(() => expect(ask).toHaveBeenCalled());
  query.run(() => Promise.resolve('new'));
  await query.settled();
  slow.resolve('old');
  await new Promise(resolve => setTimeout(resolve));
  expect(query.state).toEqual({ value: 'new', error: null, pending: false });
});

test('questions asked in one go make one request', async () => {
  const query = new Query<number>();
  const ask = vi.fn(() => Promise.resolve(1));
  query.run(ask);
  query.run(ask);
  expect(await query.settled()).toBe(1);
  expect(ask).toHaveBeenCalledTimes(1);
});

test('the last answer stays while the next is pending, and a failure replaces it', async () => {
  const query = new Query<number>();
  query.run(() => Promise.resolve(1));
  await query.settled();
  query.run(() => Promise.reject(new Error('No such column')));
  expect(query.state).toEqual({ value: 1, error: null, pending: true });
  await expect(query.settled()).rejects.toThrow('No such column');
  expect(query.state.value).toBeNull();
});
