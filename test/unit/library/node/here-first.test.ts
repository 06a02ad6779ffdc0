import { expect, it } from 'vitest';
import { HereFirst } from '../../../../src/library/node/here-first.ts';
import { bundled, engine, study } from '../../../support/game.ts';

const ruleset = bundled('javukchari');
/** A battle has 10 figures. */
const options = { a: '5 man', b: '5 orc', trials: 100 };

/** Gives the result, and how many battles the pool had to play for it. */
async function played(short, ...studies) {
  let sent = 0;
  const perform = (job) => {
    sent += job.runs?.reduce((sum, { trials }) => sum + trials, 0) ?? 0;
    return engine.runner.perform(job);
  };
  const runner = new HereFirst({ width: 2, perform }, short);
  const results = [];
  for (const each of studies) results.push(await study('skirmish', ruleset, each, { runner, comparing: true }));
  return { results, sent };
}

it('a short study needs no thread, and gives what the threads would', async () => {
  const here = await played({ stage: 1_000, whole: 1_000, seconds: Infinity }, options);
  const there = await played({ stage: 999, whole: 2_000, seconds: Infinity }, options);
  expect([here.sent, there.sent]).toEqual([0, 100]);
  expect(here.results).toEqual(there.results);
});

it('many short stages make a long study', async () => {
  const { sent } = await played({ stage: 1_000, whole: 2_500, seconds: Infinity }, options, options, options);
  expect(sent).toBe(100);
});

it('a study that proves slow goes to the threads, even with jobs already waiting', async () => {
  const { sent } = await played({ stage: Infinity, whole: Infinity, seconds: 0 }, { ...options, trials: 1_000 });
  expect(sent).toBe(750);
});
