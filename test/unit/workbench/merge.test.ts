import { expect, test } from 'vitest';
import { merged } from '../../../src/workbench/keeping/merge.ts';
import { newWork } from '../../../src/workbench/keeping/work.ts';
import { questionOf, viewNamed } from '../../../src/workbench/studies/questions.ts';

const filesOf = (text) => ({ main: 'a.yaml', documents: [{ name: 'a.yaml', text }] });
const base = { ...newWork('file', 'A', { files: filesOf('old'), values: { a: '1', b: '1' } }), pins: { duel: [] } };

test('what two tabs changed is brought together', () => {
  const ours = { ...base, values: { a: '2', b: '1' }, view: 'cost', changedAt: 5 };
  const theirs = { ...base, files: filesOf('new'), values: { a: '1', b: '3' }, pins: {}, changedAt: 9 };
  expect(merged(base, ours, theirs)).toEqual({ ...theirs, values: { a: '2', b: '3' }, view: 'cost', changedAt: 10 });
  expect(merged(base, base, theirs)).toEqual(theirs);
});

test('two different changes to the rules are not merged', () => {
  const [ours, theirs] = ['ours', 'theirs'].map((text) => ({ ...base, files: filesOf(text), changedAt: 1 }));
  expect(merged(base, ours, theirs)).toBeUndefined();
  expect(merged(base, theirs, theirs).files).toEqual(theirs.files);
});

test('a list has an item on each line that is not blank, however much space is in it', () => {
  const wide = `a${' '.repeat(1e6)}b`;
  const { options } = questionOf(viewNamed('matrix'), { 'matrix.profiles': ` man \r\n\n \n ${wide}\n` });
  expect(options.profiles).toEqual(['man', wide]);
});
