/** What is fitted, what is printed and what is written must be one formula, whatever its shape. No battle is played. */
import { expect, test } from 'vitest';
import { costOfGroup } from '../../../../src/ruleset/forces/cost.ts';
import { textOfGroup } from '../../../../src/ruleset/forces/force.ts';
import { blankPiece, formsOf } from '../../../../src/stats/formula/additions.ts';
import { Role, valueOfSlope, worthsOf } from '../../../../src/stats/formula/model.ts';
import { worthOf } from '../../../../src/stats/item-counts.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { checkRuleset } from '../../../../src/studies/check/check.ts';
import { readField } from '../../../../src/studies/field/field.ts';
import { pick } from '../../../../src/studies/field/kits.ts';
import { Finder } from '../../../../src/studies/formula/finder.ts';
import { invent } from '../../../../src/studies/formula/made-up.ts';
import { printedFormula, workingsOf } from '../../../../src/studies/formula/printed.ts';
import { costedGame } from '../../../../src/studies/formula/rules-text.ts';
import { listsIn } from '../../../../src/studies/formula/sampler.ts';
import { locatorOf, readMixedPlay } from '../../../../src/studies/options.ts';
import { censusOf } from '../../../../src/studies/price/items.ts';
import { bundled, engine, force, gameFrom } from '../../../support/game.ts';

const AWKWARD = `format: 1
name: Awkward
stats: { hit points: 1, save: never, luck: 0.5, brave: false, size: small }
weapon_stats: { damage: 1, edge: blunt }
tables: { save_cost: [1, 2] }
units:
  2nd line: { cost: 5, save: 5+, tags: 88 club }
  Ogré: { cost: 12, hit points: 3, luck: 1.25, brave: true, size: very large, weapon: { rule: fight, damage: D3 } }
  mob: { cost: 3, group_cost: 2 }
  priest: { like: mob, fights: false }
gear:
  axe: { cost: 2, weapon: { rule: fight, damage: 2, edge: sharp } }
  charm: { cost: 1, add: { luck: 0.25 } }
lists: { budget: 60 }
rules:
  fight: |
    let edge = (if self.brave or self has "88 club" or weapon.edge is sharp then 1 else 0) + save_cost[1]
    if D6 + self.luck + edge > 5 and (target.size is small or D6 > 2) and D6 < target.save: wound target by weapon.damage
turn: { phases: [move: 6, melee: fight] }
`;

function finderOf(ruleset) {
  const locate = locatorOf({});
  const [field, play] = [readField(ruleset, {}, locate), readMixedPlay(ruleset, {}, locate)];
  const prices = censusOf(ruleset, play.scenario, field).items.all.map(({ name }) => name);
  return new Finder(engine, { main: { field, play }, prices, pins: [], pinnedScale: 1, trials: 1 }, []);
}

/** It reads every feature, in a random way. */
function randomFormula({ kinds }, random) {
  const { features } = kinds;
  const roles = new Set(kinds.evidenceOf().parts.map(({ role }) => role));
  const points = () => [Math.log(Math.ceil(20 * random()) / 20)];
  const pieces = [Role.extras, Role.melee, Role.ranged, Role.fee]
    .filter((role) => roles.has(role))
    .map((role) => ({ ...blankPiece('fixed', -1, role, features), values: points() }));
  for (const [at, feature] of features.entries()) {
    const piece = blankPiece(pick(formsOf(feature), random), at, pick(feature.scopes, random), features);
    const slope = Number(((random() - 0.3) / (feature.levels.at(-1) - feature.levels[0])).toFixed(3));
    const times = () => Math.log(pick([0.8, 1, 1, 1.125, 1.5], random));
    pieces.push({ ...piece, values: piece.form === 'line' ? [valueOfSlope(feature, slope)] : piece.values.map(times) });
    if (feature.adds && random() < 0.4)
      pieces.push({
        form: feature.numeric ? pick(['up', 'down'], random) : 'up',
        scale: at,
        roles: Role.extras,
        values: points(),
      });
  }
  return { pieces, steepness: 5, body: 50 };
}

const GAMES = ['javukchari', 'small-units', 'yags-war', 'dark-sector', 'regiments', 'platoon', 'squads'];

test.each([...GAMES, 'awkward'])('in %s, the rule file charges what the fitted formula says', (name) => {
  const ruleset = name === 'awkward' ? gameFrom(AWKWARD) : bundled(name);
  const [finder, random] = [finderOf(ruleset), randomFrom(3)];
  const { kinds, brief } = finder;
  for (let tries = 0; tries < 2; tries++) {
    const rounded = randomFormula(finder, random);
    const formula = printedFormula(ruleset, kinds.features, rounded, 0.001);
    const costing = { formula, prices: brief.prices, pins: [] };
    const made = invent(ruleset, kinds.features, finder.profiles, random);
    const game = costedGame(ruleset, costing, made.gear);
    const [vary, lists] = [made.varyIn(game), listsIn(brief.main, tries)];
    const groups = Array.from({ length: 40 }, () => lists.pair())
      .flat(2)
      .map((group) =>
        force(game, textOfGroup(group))[0].map((body) => ({ ...body, profile: vary(body.profile, random) })),
      );
    const counts = groups.map((group) => kinds.kindsIn(kinds.entriesIn([[[group], 1]])));
    const worths = worthsOf(rounded, kinds.evidenceOf()).kinds;
    for (const [at, group] of groups.entries())
      expect(costOfGroup(game, group) / (rounded.body * worthOf(counts[at], worths)), textOfGroup(group)).toBeCloseTo(
        1,
        3,
      );
    expect(kinds.madeUp.size).toBeGreaterThan(5);
    const [{ profile }] = groups[0];
    const kind = kinds.kindOf(profile);
    const worth = rounded.body * worthsOf(rounded, kinds.evidenceOf()).kinds[kind];
    expect(workingsOf(ruleset, kinds, rounded, profile).at(-1).comesTo / worth).toBeCloseTo(1, 5);
  }
});

test('a formula leaves alone what the field never had, and the tables that rules read', () => {
  const ruleset = gameFrom(AWKWARD);
  const finder = finderOf(ruleset);
  const formula = printedFormula(ruleset, finder.kinds.features, randomFormula(finder, randomFrom(1)), 1);
  const game = costedGame(ruleset, { formula, prices: finder.brief.prices, pins: [] });
  expect(costOfGroup(game, force(game, '2 priest')[0])).toBe(8);
  expect(game.rulebook.vocabulary.tables.get('save-cost').cells).toEqual([[1], [2]]);
  expect(checkRuleset(game).errors).toEqual([]);
});

test('made-up stat lines go one step beyond the roster, but a count stays above none', () => {
  const { features } = finderOf(bundled('dark-sector')).kinds;
  const ends = (owner, key) => {
    const { values } = features.find((each) => each.owner === owner && each.key === key);
    return [values[0], values.at(-1)];
  };
  expect([ends('self', 'tough'), ends('self', 'impact'), ends('self', 'quality')]).toEqual([
    [1, 13],
    [0, 7],
    [2, 7],
  ]);
  expect([ends('weapon', 'attacks'), ends('weapon', 'deadly'), ends('weapon', 'ap')]).toEqual([
    [1, 9],
    [1, 7],
    [-1, 5],
  ]);
});
