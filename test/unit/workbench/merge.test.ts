import { expect, test } from 'vitest';
import { Lineage } from '../../../src/workbench/keeping/lineage.ts';
import { crossed, merged } from '../../../src/workbench/keeping/merge.ts';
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

test('writes that cross are told from those that follow one another', () => {
  const [one, other] = [new Lineage(), new Lineage()];
  const written = (tab, work, before) => {
    const marked = tab.marked(work, before);
    tab.takeIn(marked);
    return marked;
  };
  const start = written(one, base);
  other.takeIn(start);
  const [ours, theirs] = [one, other].map((tab) => written(tab, { ...base, changedAt: 1 }, start));
  expect([one.forkOf(ours, theirs), other.forkOf(theirs, ours)]).toEqual([start, start]);
  other.takeIn(ours);
  expect(one.forkOf(ours, written(other, theirs, ours))).toBeUndefined();
});

test.each([4, 5, 6])('two tabs whose writes cross, at the times 5 and %d, agree and lose nothing', (changedAt) => {
  const ours = { ...base, files: filesOf('ours'), changedAt: 5 };
  const bothWays = (theirs) => [crossed(base, ours, theirs), crossed(base, theirs, ours)];
  const [here, there] = bothWays({ ...base, files: filesOf('theirs'), changedAt });
  expect([here.both.files, here.spare]).toEqual([there.both.files, there.spare]);
  expect([here.both, here.spare].map(({ files }) => files.documents[0].text).sort()).toEqual(['ours', 'theirs']);
  expect(here.isNew).toBe(!there.isNew);
  const values = { a: '1', b: '2' };
  for (const { both, spare } of bothWays({ ...base, values, changedAt }))
    expect([both.files, both.values, spare]).toEqual([ours.files, values, undefined]);
});

test('a list has an item on each line that is not blank, however much space is in it', () => {
  const wide = `a${' '.repeat(1e6)}b`;
  const { options } = questionOf(viewNamed('matrix'), { 'matrix.profiles': ` man \r\n\n \n ${wide}\n` });
  expect(options.profiles).toEqual(['man', wide]);
});
