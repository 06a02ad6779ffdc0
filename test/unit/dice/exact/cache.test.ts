import { expect, it } from 'vitest';
import { EvaluationCache } from '../../../../src/dice/exact/cache.ts';
import { evaluate } from '../../../../src/dice/exact/evaluate.ts';
import { askOf, compile, mean, problemsOf } from '../game.ts';

const NESTED = {
  main: `
if self.moved: strike(1)
repeat hits(self.aim): strike(2)
add 1 to self.ammo
if loaded + edge(2) > 4: note lucky`,
  'strike(size)': 'if D6 + edge(size) > target.armour: wound target by size',
  'hits(dice)': 'count (dice)D6 at (3 + edge(1))+',
  'edge(size)': 'if distance <= 6 then size else min(size, (D3 explode) - 1)',
  loaded: 'self.ammo + target.wounds_left',
};

const SITUATIONS = Array.from({ length: 96 }, (_, index) => ({
  'self.moved': index & 1,
  'self.ammo': index & 2,
  'target.armour': 3 + (index & 4),
  distance: index & 8,
  target: index & 16 ? [3, 3, 3] : [1, 2],
  'self.aim': 1 + (index >> 5),
}));

it('a result, and the questions asked for it, are the same to the last bit whatever was worked out before', () => {
  const rule = compile(NESTED);
  const run = (facts, cache) => {
    const asked = new Set();
    const ask = (question) => asked.add(question.key) && askOf(facts)(question);
    return { ...evaluate(rule, ask, [], cache), asked: [...asked] };
  };
  const fresh = SITUATIONS.map((facts) => run(facts, new EvaluationCache()));
  expect(fresh.some(({ cutOff }) => cutOff > 0)).toBe(true);
  const [forwards, backwards] = [new EvaluationCache(), new EvaluationCache()];
  expect(SITUATIONS.map((facts) => run(facts, forwards))).toEqual(fresh);
  expect(SITUATIONS.toReversed().map((facts) => run(facts, backwards))).toEqual(fresh.toReversed());
});

it('a helper that reads what the rule has changed sees the change', () => {
  const rule = compile({
    main: 'let before = left\nadd 2 to self.ammo\npush target back left - before',
    left: 'self.ammo',
  });
  const [{ effects }] = evaluate(rule, askOf({ 'self.ammo': 1 })).outcomes;
  expect(effects.find(({ kind }) => kind === 'push').amount).toBe(2);
});

it('work that was done before still counts towards the step limit, and is refused at the same place', () => {
  // Adding up 100 hundred-sided dice is 7 million steps, so four such throws fit and five do not.
  const rule = compile({
    main: 'let sum = 0\nlet turn = self.armour\nrepeat self.aim:\n  add big(turn) to sum\n  add 1 to turn\nsum',
    'big(fewer)': 'if sum_of(100 - fewer) > 0 then 1 else 0',
    'sum_of(dice)': '(dice)D100',
  });
  const cache = new EvaluationCache();
  const run = (first, throws, known) => evaluate(rule, askOf({ 'self.armour': first, 'self.aim': throws }), [], known);
  expect(mean(run(0, 4, cache))).toBeCloseTo(4, 9);
  expect(mean(run(1, 4, cache))).toBeCloseTo(4, 9);
  const refusal = problemsOf(() => run(0, 5, new EvaluationCache()));
  expect(refusal[0].message).toContain('takes too long');
  expect(problemsOf(() => run(0, 5, cache))).toEqual(refusal);
});

it('what is kept stays level however many situations arise', () => {
  const rule = compile({ main: 'spread(self.aim)', 'spread(least)': 'least + D1000' });
  const cache = new EvaluationCache();
  const sizes = Array.from({ length: 1500 }, (_, aim) => {
    expect(mean(evaluate(rule, askOf({ 'self.aim': aim }), [], cache))).toBeCloseTo(aim + 500.5, 8);
    return cache.size;
  });
  expect(Math.max(...sizes.slice(750))).toBeLessThan(1.1 * Math.max(...sizes.slice(0, 750)));
});
