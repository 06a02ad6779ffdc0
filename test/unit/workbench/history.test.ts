import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recorded, rewritten, travelled } from '../../../src/workbench/keeping/history.ts';
import { merged } from '../../../src/workbench/keeping/merge.ts';
import { renamed } from '../../../src/workbench/keeping/renaming.ts';

// The keys are in another order than storage gives them back in.
const filesOf = (text) => ({ documents: [{ text, name: 'a.yaml' }], main: 'a.yaml' });
const START = { files: filesOf(''), values: { a: '' }, view: 'cost', pins: {}, changedAt: 1 };

const edited = (state, change, typed = false, at = 0) => ({
  ...state,
  ...change,
  history: recorded(state, { ...state, ...change }, 'it', typed, at),
});
const moved = (state, way) => JSON.parse(JSON.stringify({ ...state, ...travelled(state, way) }));
const contentOf = ({ files, values }) => ({ files, values });

test('any edits can be undone one by one, and redone', () => {
  const edits = fc.array(
    fc.tuple(fc.boolean(), fc.string({ unit: fc.constantFrom('a', '"', '\\', '\n', '🎲', '🎯') })),
  );
  const property = fc.property(edits, (all) => {
    const states = [START];
    for (const [at, [ofFile, text]] of all.entries())
      states.push(edited(states.at(-1), ofFile ? { files: filesOf(text + at) } : { values: { a: text + at } }));
    let state = states.at(-1);
    for (const [way, wanted] of [
      ['undo', states.toReversed()],
      ['redo', states],
    ]) {
      for (const next of wanted.slice(1)) {
        state = moved(state, way);
        expect(contentOf(state)).toEqual(contentOf(next));
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test('keystrokes are one edit until there is a pause', () => {
  const typed = [
    ['a', 0],
    ['ab', 500],
    ['abc', 5000],
  ].reduce((state, [text, at]) => edited(state, { files: filesOf(text) }, true, at), START);
  const once = moved(typed, 'undo');
  expect([once.files, moved(once, 'undo').files]).toEqual([filesOf('ab'), filesOf('')]);
});

test('a history is kept small, but its latest step is kept whatever its size', () => {
  const state = ['a', 'b', 'c', 'd'].reduce(
    (before, letter) => edited(before, { files: filesOf(letter.repeat(3e5)) }),
    START,
  );
  expect([state.history.undo.length, moved(state, 'undo').files.documents[0].text[0]]).toEqual([1, 'c']);
});

test('undo does not undo a new name', () => {
  const state = edited(START, { files: filesOf('name: B') });
  const rename = (files) => renamed(files, 'b');
  const { files } = moved({ ...state, files: rename(state.files), history: rewritten(state, rename) }, 'undo');
  expect(files).toEqual({ main: 'b.yaml', documents: [{ name: 'b.yaml', text: '' }] });
});

test('of two tabs, the history is that of the one whose files are taken', () => {
  const [ofForm, ofFile] = [edited(START, { values: { a: '1' } }), edited(START, { files: filesOf('new') })];
  for (const both of [merged(START, ofForm, ofFile), merged(START, ofFile, ofForm)])
    expect(contentOf(moved(both, 'undo'))).toEqual({ files: START.files, values: { a: '1' } });
});
