/** Figures that roll together each roll their own dice. */
import { expect, test } from 'vitest';
import { sourceOf } from '../../../src/base/problems.ts';
import { evaluate } from '../../../src/dice/exact/evaluate.ts';
import { rollRule } from '../../../src/dice/roll.ts';
import { blankGame } from '../../../src/workbench/edits/blank.ts';
import { guessedMechanics } from '../../../src/workbench/edits/mechanics/guesses.ts';
import { withMechanics } from '../../../src/workbench/edits/mechanics/mechanics.ts';
import { bundledText, gameIn, gameWith, textOf } from '../../support/building.ts';
import { study } from '../../support/game.ts';
import { askOf, chancesOf, expectChances, roll, rolled } from './game.ts';

const { rulebook } = gameWith('format: 1\nname: A\nstats: { attacks: 1 }\nunits: { man: {} }\n').ruleset;
const ask = askOf({ 'self.count': 3, 'target.count': 2, 'self.attacks': rolled('D3') });

/** Plays every sequence of faces, for a rule whose dice are all D3. */
function dieByDie(rule, dice) {
  const chances = new Map();
  for (let sequence = 0; sequence < 3 ** dice; sequence++) {
    let thrown = 0;
    const { value } = rollRule(rule, ask, () => 1 + (Math.floor(sequence / 3 ** thrown++) % 3));
    expect(thrown).toBe(dice);
    chances.set(value, (chances.get(value) ?? 0) + 3 ** -dice);
  }
  return chances;
}

test.each([
  ['self.count * self.attacks', '3D3', 3],
  ['D3 * self.count', '3D3', 3],
  ['target.count * (D3 + 1)', '2D3 + 2', 2],
  ['self.count * self.attacks * 2', '2 * 3D3', 3],
  ['target.count * 2 * D3', '4D3', 4],
  ['self.count * 0.5 * D3', '1.5 * D3', 1],
  ['let men = self.count\nmen * D3', '3D3', 3],
  ['min(self.count, 2) * D3', '2D3', 2],
  ['(self.count / 2 round up + 1) * D3', '3D3', 3],
  ['let shared = D3\nself.count * shared', '3 * D3', 1],
])('%s is %s', (text, same, dice) => {
  const [rule, expected] = [rulebook.inline(sourceOf('rule', text)), chancesOf(roll(same))];
  expectChances(chancesOf(evaluate(rule, ask)), expected);
  expectChances(dieByDie(rule, dice), expected);
});

function fromTheForm() {
  const blank = gameIn(blankGame());
  const mechanics = guessedMechanics(blank.ruleset);
  mechanics.parts.fight.filling.attacks = 'D3';
  mechanics.settings.together = 'yes';
  return textOf(withMechanics(blank, mechanics));
}

const fromTheTemplate = () => bundledText('squads-and-heroes', 'templates').replace('attacks: 1 #', 'attacks: D3 #');

test.each([
  ['the form', 'fight', fromTheForm],
  ['a template', 'melee', fromTheTemplate],
])('in a game from %s, five figures with D3 attacks all fail as often as five do one by one', async (_, rule, text) => {
  const { ruleset } = gameWith('format: 1\nname: A\nextends: base.yaml\nunits: { man: { cost: 1 } }\n', {
    'base.yaml': text(),
  });
  const { outcomes } = await study('odds', ruleset, { rule, self: '5 man', target: 'man' });
  // An attack hits on 4+ and is saved on 5+, so two in three do nothing.
  const oneFails = (2 / 3 + (2 / 3) ** 2 + (2 / 3) ** 3) / 3;
  expect(Math.min(...outcomes.map(({ p }) => p))).toBeCloseTo(oneFails ** 5, 10);
});

test('an explanation says that there are several rolls', async () => {
  const options = { rule: 'melee', self: '5 trooper', target: 'trooper', explain: true };
  const { steps } = await study('odds', gameWith(fromTheTemplate()).ruleset, options);
  expect(JSON.stringify(steps)).toContain('5 rolls of D3');
});
