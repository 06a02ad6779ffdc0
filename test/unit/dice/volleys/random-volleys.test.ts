import { expect, it } from 'vitest';
import { attempt } from '../../../../src/base/problems.ts';
import { EvaluationCache } from '../../../../src/dice/exact/cache.ts';
import { evaluate } from '../../../../src/dice/exact/evaluate.ts';
import { hitByHit } from '../../../../src/dice/hit-by-hit.ts';
import { isVolley } from '../../../../src/dice/volleys/sections.ts';
import { Volleys } from '../../../../src/dice/volleys/volleys.ts';
import { OutcomeTables } from '../../../../src/ruleset/play/outcome-tables.ts';
import { amount, askOf, compile, mean, problemsOf, rolled } from '../game.ts';
import { seeded } from '../random-rules.ts';

const NUMBERS = ['1', '2', 'D2', 'self.aim', 'self.damage', 'target.armour', 'target.wounds_left', 'self.ammo'];
const EFFECTS = [
  'kill target',
  'wound target by N',
  'wound target by N, add 1 to target.pinned, note lucky',
  'wound self',
  'heal target',
  'add N to self.ammo',
  'subtract 1 from self.ammo',
  'give target stunned for 1 round',
  'clear target of stunned',
];
const TRUTHS = ['D3 > N', 'D3 > N', 'N > 1', 'target is stunned', 'target.pinned > 0', 'distance <= D3'];

function randomVolley(below) {
  const pick = (choices) => choices[below(choices.length)];
  let made = 0;
  const block = (depth, outer, effects) => {
    const names = [...outer];
    const filled = (text) => text.replaceAll('N', () => pick([...NUMBERS, ...names, ...names]));
    const inner = () => block(depth - 1, names, effects).map((line) => `  ${line}`);
    const lines = Array.from({ length: below(3) }, () => {
      const kind = below(depth > 0 ? 5 : 2);
      if (kind === 1) return [filled(pick(effects))];
      if (kind === 2) return [filled('repeat min(2, N):'), ...inner()];
      if (kind > 2) return [filled(`if ${pick(TRUTHS)}:`), ...inner(), pick(['else:', 'else if D2 = 1:']), ...inner()];
      const line = filled(`let v${made} = ${pick(['N', 'count 2D3 at (N)+'])}`);
      names.push(`v${made++}`);
      return [line];
    });
    return [...lines.flat(), filled(pick(effects))];
  };
  const turn = block(1, ['hits'], [...EFFECTS, 'hit(N)', 'hit(N)', 'hit(N)']).map((line) => `  ${line}`);
  const opening = pick([
    'let hits = count 3D6 at 4+',
    'let hits = 2',
    'let dice = pool 3D3\nlet hits = count dice at 2+',
  ]);
  return compile({
    main: [opening, 'repeat hits:', ...turn, ...(below(2) ? block(1, ['hits'], EFFECTS) : [])].join('\n'),
    'hit(x)': block(1, ['x'], EFFECTS).join('\n'),
  });
}

it('random volleys, at like and mixed lines, have the outcomes that the evaluator gives them', () => {
  const damages = [1, 2, rolled('D2')];
  let compared = 0;
  for (let seed = 0; seed < 30; seed++) {
    const below = seeded(seed);
    const written = randomVolley(below);
    const [volleys, cache] = [new Volleys(new EvaluationCache()), new EvaluationCache(300_000)];
    for (let situation = 0; situation < 6; situation++) {
      const rule = situation % 2 ? written : hitByHit(written, { spills: below(2) === 0, carries: false });
      const armours = Array.from({ length: 1 + below(3) }, () => below(3));
      const facts = askOf({
        'self.aim': below(3),
        'self.ammo': below(2),
        'self.damage': damages[below(3)],
        'target.stunned': below(2),
        distance: below(4),
        target: armours.map(() => 1 + below(2)),
      });
      const ask = (asked) => (asked.name === 'armour' ? (armours[asked.place] ?? armours[0]) : facts(asked));
      expect(isVolley(rule)).toBe(true);
      const whole = attempt([], () => evaluate(rule, ask, [], cache));
      if (!whole) continue;
      const { outcomes } = volleys.row(rule, ask, []);
      const listed = (list) => JSON.stringify(list.map(({ effects }) => effects));
      expect(listed(outcomes), `seed ${seed}`).toBe(listed(whole.outcomes));
      expect(Math.max(...outcomes.map(({ p }, place) => Math.abs(p / whole.outcomes[place].p - 1)))).toBeLessThan(
        1e-12,
      );
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(140);
});

it.each([
  ['a count that its turns keep', 'let hits = 0\nrepeat 3:\n  add 1 to hits\n  if D2 = 1: wound target by hits', 3],
  [
    'a variable that is set beside an effect',
    'let more = 0\nif D2 = 1:\n  set more to 2\n  wound target\nrepeat more: wound target',
    1.5,
  ],
  ['an early end', 'repeat 2:\n  if D2 = 1: stop\n  wound target', 0.75],
  ['a note that it reads', 'repeat 2:\n  if D2 = 1 and not noted lucky: wound target, note lucky', 0.75],
])('a rule with %s is no volley, and is still right', (_, text, wounds) => {
  const rule = compile(text);
  expect(isVolley(rule)).toBe(false);
  expect(mean(new OutcomeTables().row(rule, askOf({ target: [99] })), amount('wound'))).toBeCloseTo(wounds, 12);
});

it('exploding dice count towards the cut-off in each turn', () => {
  const rule = compile('repeat D3:\n  if D2 = 1: wound target by count D6 explode at 4+');
  const ask = askOf({ target: [999] });
  const row = new Volleys(new EvaluationCache()).row(rule, ask, []);
  expect(mean(row, amount('wound'))).toBeCloseTo(0.6, 9);
  expect(row.cutOff / evaluate(rule, ask).cutOff).toBeCloseTo(1, 9);
});

it('a fault in a volley is refused in the words of the whole rule, and only where it is reached', () => {
  const [rule, tables] = [compile('repeat self.aim: wound target by self.armour'), new OutcomeTables()];
  const ask = (aim) => askOf({ 'self.aim': aim, 'self.armour': -1 });
  expect(problemsOf(() => tables.row(rule, ask(1)))).toEqual(problemsOf(() => evaluate(rule, ask(1))));
  expect(tables.row(rule, ask(0)).outcomes).toEqual([{ value: 0, effects: [], p: 1 }]);
});

it('whether a volley is too large depends on nothing that came before', () => {
  const rule = compile('repeat self.aim:\n  if D6 >= 4: wound target by D3\n  else: add 1 to self.ammo');
  const fits = (volleys, aim) => volleys.row(rule, askOf({ 'self.aim': aim, target: [99] }), []) !== undefined;
  const fresh = () => new Volleys(new EvaluationCache(100_000));
  const [used, aims] = [fresh(), Array.from({ length: 12 }, (_, place) => place + 1)];
  const alone = aims.map((aim) => fits(fresh(), aim));
  expect([alone[0], alone.at(-1)]).toEqual([true, false]);
  expect(aims.toReversed().map((aim) => fits(used, aim))).toEqual(alone.toReversed());
});
