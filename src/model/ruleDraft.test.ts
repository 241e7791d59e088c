import { PromiseDelegate } from '@lumino/coreutils';
import { expect, test, vi } from 'vitest';

import type { RulePreview } from '../api/generated';
import { RuleDraft, splitAtFault } from './ruleDraft';
import { blankGroup } from './ruleTree';

const PARSED = { ...blankGroup('or'), negated: true };

function preview(patch: Partial<RulePreview>): RulePreview {
  return { text: 'written', tree: PARSED, rows: 1, total: 2, mix: [], fault: null, warnings: [], ...patch };
}

const answering = (patch: Partial<RulePreview> = {}) => vi.fn(() => Promise.resolve(preview(patch)));

test('typing changes the form and leaves the text as it was typed', async () => {
  const draft = new RuleDraft(answering(), '');
  draft.setText('age>3 ');
  expect(await draft.finished()).toBe('age>3 ');
  expect(draft.state.tree).toEqual(PARSED);
});

test('editing the form changes the text and leaves the form as it was built', async () => {
  const draft = new RuleDraft(answering(), '');
  draft.setTree(blankGroup('or'));
  expect(await draft.finished()).toBe('written');
  expect(draft.state.tree).toEqual(blankGroup('or'));
});

test('a late reply to the form does not overwrite what was typed since', async () => {
  const late = new PromiseDelegate<RulePreview>();
  const previewer = answering().mockReturnValueOnce(late.promise);
  const draft = new RuleDraft(previewer, '');
  draft.setTree(blankGroup());
  await vi.waitFor(() => expect(previewer).toHaveBeenCalled());
  draft.setText('typed');
  late.resolve(preview({}));
  expect(await draft.finished()).toBe('typed');
});

test('text that does not parse keeps the last form, and cannot be saved', async () => {
  const previewer = answering({ tree: null, fault: { message: 'Expected a value', start: 5, end: 5 } });
  const draft = new RuleDraft(previewer.mockResolvedValueOnce(preview({})), 'age > 3');
  await draft.finished();
  draft.setText('age >');
  await expect(draft.finished()).rejects.toThrow('Expected a value');
  expect(draft.state.tree).toEqual(PARSED);
});

test('erasing the text empties the form', async () => {
  const draft = new RuleDraft(answering(), 'age > 3');
  await draft.finished();
  draft.setText(' ');
  expect(draft.state.tree).toEqual(blankGroup());
  expect(draft.preview.state.value).toBeNull();
});

test('a fault is placed by code points', () => {
  expect(splitAtFault("a == '😀' or bad", { start: 12, end: 15 })).toEqual(["a == '😀' or ", 'bad', '']);
});
