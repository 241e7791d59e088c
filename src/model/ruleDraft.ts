import type { Group, RulePreview } from '../api/generated';
import { Observable } from './observable';
import { Query, TYPING_PAUSE } from './query';
import { blankGroup } from './ruleTree';

export interface DraftState {
  text: string;
  tree: Group;
  /** The side that the user edited last. A reply only ever changes the other one. */
  source: 'text' | 'tree';
  dataset: string | null;
}

type Previewer = (rule: string | Group, dataset: string | null, signal: AbortSignal) => Promise<RulePreview>;

/** A rule being edited, as text and as a tree, kept in step by the server. */
export class RuleDraft extends Observable<DraftState> {
  readonly preview = new Query<RulePreview>();

  constructor(
    private readonly previewer: Previewer,
    text: string,
  ) {
    super({ text, tree: blankGroup(), source: 'text', dataset: null });
    this.ask(0);
  }

  setText(text: string): void {
    this.update({ text, source: 'text' });
    this.ask(TYPING_PAUSE);
  }

  setTree(tree: Group | null): void {
    this.update({ tree: tree ?? blankGroup(), source: 'tree' });
    this.ask(TYPING_PAUSE);
  }

  setDataset(dataset: string): void {
    this.update({ dataset });
    this.ask(0);
  }

  /** The text to save, once it has caught up with the form. Rejects with the rule's fault. */
  async finished(): Promise<string> {
    if (this.preview.state.error !== null) {
      this.ask(0);
    }
    const fault = (await this.preview.settled())?.fault;
    if (fault) {
      throw new Error(fault.message);
    }
    return this.state.text;
  }

  private ask(delay: number): void {
    const { text, tree, source, dataset } = this.state;
    if (source === 'text' && !text.trim()) {
      this.update({ tree: blankGroup() });
      this.preview.clear();
      return;
    }
    this.preview.run(async signal => {
      const reply = await this.previewer(source === 'text' ? text : tree, dataset, signal);
      signal.throwIfAborted();
      this.update(source === 'text' ? { tree: reply.tree ?? tree } : { text: reply.text });
      return reply;
    }, delay);
  }
}

/** The text before, at and after a fault. The server counts code points, and JavaScript does not. */
export function splitAtFault(text: string, { start, end }: { start: number; end: number }) {
  const points = [...text];
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map(part => part.join(''));
}
