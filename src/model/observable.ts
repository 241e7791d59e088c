import { Signal } from '@lumino/signaling';

/** State that is replaced and never changed in place, so that a view can tell a change by identity. */
export class Observable<State extends object> {
  readonly changed = new Signal<unknown, void>(this);

  constructor(private current: State) {}

  get state(): State {
    return this.current;
  }

  update(patch: Partial<State>): void {
    this.current = { ...this.current, ...patch };
    this.changed.emit();
  }
}
