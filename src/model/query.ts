import { Observable } from './observable';

/** How long typing must pause before the server is asked, in milliseconds. */
export const TYPING_PAUSE = 150;

export interface QueryState<Value> {
  /** The last answer. It stays while the next is pending, so that views do not flicker. */
  value: Value | null;
  error: string | null;
  pending: boolean;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A question that is asked again and again, of which only the latest answer counts. */
export class Query<Value> extends Observable<QueryState<Value>> {
  private controller = new AbortController();
  private latest = Promise.resolve();

  constructor() {
    super({ value: null, error: null, pending: false });
  }

  run(ask: (signal: AbortSignal) => Promise<Value>, delay = 0): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.latest = this.answer(ask, delay, this.controller.signal);
    this.update({ pending: true });
  }

  /** Drops the answer, and the question if it is still open. */
  clear(): void {
    this.controller.abort();
    this.update({ value: null, error: null, pending: false });
  }

  /** Waits for the latest question's answer, even if it is asked in the meantime. */
  async settled(): Promise<Value | null> {
    while (this.state.pending) {
      await this.latest;
    }
    if (this.state.error !== null) {
      throw new Error(this.state.error);
    }
    return this.state.value;
  }

  private async answer(ask: (signal: AbortSignal) => Promise<Value>, delay: number, signal: AbortSignal) {
    // Even with no delay this yields, so that questions asked in one go make one request.
    await (delay ? new Promise(resolve => setTimeout(resolve, delay)) : Promise.resolve());
    let outcome: Omit<QueryState<Value>, 'pending'>;
    try {
      signal.throwIfAborted();
      outcome = { value: await ask(signal), error: null };
    } catch (error) {
      outcome = { value: null, error: messageOf(error) };
    }
    if (!signal.aborted) {
      this.update({ ...outcome, pending: false });
    }
  }
}
