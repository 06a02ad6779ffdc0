import { expect, it } from 'vitest';
import { InputError } from '../../../../src/base/problems.ts';
import { EvaluationCache } from '../../../../src/dice/exact/cache.ts';
import { evaluate } from '../../../../src/dice/exact/evaluate.ts';
import { Memo } from '../../../../src/dice/exact/memo.ts';
import { Parts, withParts } from '../../../../src/dice/exact/parts.ts';
import { OutcomeTables } from '../../../../src/ruleset/play/outcome-tables.ts';
import { askOf, compile, mean, problemsOf, rolled } from '../game.ts';
import { randomRules, seeded } from '../random-rules.ts';

function rowsInParts(rule) {
  const cache = new EvaluationCache();
  const copy = new Parts(cache).copyOf(rule);
  const rows = new Memo((ask) => evaluate(copy, ask, [], cache));
  return (ask) => rows.get(withParts(ask));
}

/** With the questions that were asked for it, in order. */
function traced(facts, work) {
  const asked = new Set();
  try {
    return { ...work((question) => asked.add(question.key) && askOf(facts)(question)), asked: [...asked] };
  } catch (error) {
    if (error instanceof InputError) return { refused: error.problems, cutOff: 0 };
    throw error;
  }
}

it('random rules give the same bits, from the same questions in the same order, as when they are evaluated whole', () => {
  const damages = [1, 2, rolled('D2')];
  let compared = 0;
  for (let seed = 0; seed < 120; seed++) {
    const below = seeded(seed);
    const rule = compile(randomRules(seed, seed % 6 === 0));
    const [rowOf, cache] = [rowsInParts(rule), new EvaluationCache()];
    for (let situation = 0; situation < (seed % 6 === 0 ? 2 : 10); situation++) {
      const facts = {
        'self.aim': below(3),
        'self.ammo': below(3),
        'self.damage': damages[below(3)],
        'target.stunned': below(2),
        distance: below(4),
        target: [1 + below(2)],
      };
      const { cutOff, ...whole } = traced(facts, (ask) => evaluate(rule, ask, [], cache));
      const { cutOff: found, ...inParts } = traced(facts, rowOf);
      expect(inParts, `seed ${seed}`).toEqual(whole);
      expect(Math.abs(found - cutOff)).toBeLessThanOrEqual(1e-9 * cutOff);
      compared += Number('outcomes' in whole);
    }
  }
  expect(compared).toBeGreaterThan(900);
});

it('situations whose parts come to the same share a row', () => {
  const rule = compile(
    'let need = 4 - self.aim + target.aim\nif D6 + self.armour - target.armour >= need: kill target',
  );
  const tables = new OutcomeTables();
  const factsOf = (index) => ({
    'self.aim': index % 5,
    'target.aim': Math.floor(index / 5) % 5,
    'self.armour': Math.floor(index / 25) % 5,
    'target.armour': Math.floor(index / 125) % 5,
  });
  const rows = Array.from({ length: 1250 }, (_, index) => tables.row(rule, askOf(factsOf(index))));
  // There are 625 situations, but only 9 needs, and 7 chances of reaching one.
  expect(new Set(rows.slice(625)).size).toBeLessThanOrEqual(9 * 7);
  for (const [index, row] of rows.entries()) expect(row).toEqual(evaluate(rule, askOf(factsOf(index))));
});

it('a part that is not reached is neither asked about nor refused, and one that is reached is', () => {
  const rule = compile('let roll = D2\nif roll + self.aim > 100: push target back 6 / self.armour round up');
  const tables = new OutcomeTables();
  const row = (aim) => traced({ 'self.aim': aim }, (ask) => tables.row(rule, ask));
  for (let aim = 0; aim < 99; aim++) expect(row(aim).asked).toHaveLength(1);
  expect(row(99).refused).toEqual(problemsOf(() => evaluate(rule, askOf({ 'self.aim': 99 }))));
});

it('the step limit falls where it does for the whole rule', () => {
  // Adding up 100 hundred-sided dice is 7 million steps, so four such throws fit and five do not.
  const throws = [0, 1, 2, 3, 4].map(
    (fewer) => `if self.aim > ${fewer}: add (if (self.armour - ${fewer})D100 > 0 then 1 else 0) to sum`,
  );
  const rule = compile(['let sum = self.damage', ...throws, 'sum'].join('\n'));
  const tables = new OutcomeTables();
  for (let damage = 0; damage < 100; damage++) tables.row(rule, askOf({ 'self.damage': damage }));
  const askFor = (aim) => askOf({ 'self.aim': aim, 'self.armour': 100 });
  const refusal = problemsOf(() => evaluate(rule, askFor(5)));
  expect(refusal[0].message).toContain('takes too long');
  expect(problemsOf(() => rowsInParts(rule)(askFor(5)))).toHaveLength(1);
  expect(mean(tables.row(rule, askFor(4)))).toBeCloseTo(4, 9);
  expect([4, 5].map((aim) => tables.row(rule, askFor(aim)).sampled)).toEqual([undefined, 400]);
});
