import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledNames } from '../../../src/library/node/files.ts';
import { blankGame } from '../../../src/workbench/edits/blank.ts';
import { difference } from '../../../src/workbench/edits/data.ts';
import { rulesOf } from '../../../src/workbench/edits/game.ts';
import { guessedMechanics, unreadStats, withRecipe } from '../../../src/workbench/edits/mechanics/guesses.ts';
import {
  isUnbuilt,
  mechanicsOf,
  overwrittenBy,
  withMechanics,
} from '../../../src/workbench/edits/mechanics/mechanics.ts';
import { chancesOf } from '../../../src/workbench/edits/mechanics/odds.ts';
import { filledIn, fillingOf } from '../../../src/workbench/edits/mechanics/pattern.ts';
import { RECIPES, SLOTS } from '../../../src/workbench/edits/mechanics/recipes.ts';
import { constantFor } from '../../../src/workbench/edits/mechanics/values.ts';
import { addingTerrain, winningBy } from '../../../src/workbench/edits/missions.ts';
import { renamed } from '../../../src/workbench/edits/names/rename.ts';
import { bundledText, commentsOf, gameIn, gameWith, newLines, textOf } from '../../support/building.ts';
import { study } from '../../support/game.ts';
import { readPage } from '../../support/manual.ts';

const built = (game) => withMechanics(game, guessedMechanics(game.ruleset));

/** Each choice is a slot, a recipe, and the blanks that differ from how it starts. */
function chosen(game, choices, settings = {}) {
  const mechanics = choices.reduce((before, [slot, recipe, filling]) => {
    const after = withRecipe(game.ruleset, before, slot, recipe);
    if (recipe) Object.assign(after.parts[slot].filling, filling);
    return after;
  }, mechanicsOf(game.ruleset));
  return { ...mechanics, settings: { ...mechanics.settings, ...settings } };
}

describe("the form gives the cookbook's figure", () => {
  const start = gameWith(`format: 1
name: Cookbook
stats: { move: 6, skill: 4+, save: 5+, wounds: 1, level: 0 }
units: { soldier: { cost: 10 }, ogre: { cost: 30, save: 3+, wounds: 3 } }
gear: { rifle: { weapon: { rule: shoot, ranges: [6, 12, 24] } } }
rules: { shoot: wound target }
`);
  const game = built(start);
  const sections = new Map(
    readPage('docs/cookbook.md')
      .split(/^### /m)
      .map((text) => [text.split('\n', 1)[0], text]),
  );
  const LEVELS = { level: 'self.level', bonus: 'self.level', guard: 'target.level' };
  const OGRE = { target: 'ogre' };
  const TRIALS = [
    ['Rerolls', [['fight_hits', 'need', { reroll: 'yes' }]]],
    ['Natural 1s and 6s', [['fight_hits', 'need', { naturals: 'yes', need: '9' }]]],
    [
      'Natural 1s and 6s',
      [
        ['fight_hits', 'need', { need: '1' }],
        ['fight_wounds', 'need', { need: '6' }],
      ],
    ],
    [
      'Rolling under',
      [
        ['fight', 'steps', { attacks: '3' }],
        ['fight_hits', 'under', { level: '13' }],
        ['fight_saved', ''],
      ],
      OGRE,
    ],
    ['Dice plus a stat', [['fight_hits', 'total', { dice: '2D6', bonus: '1', number: '8' }]]],
    [
      'Dice plus a stat',
      [
        ['fight_hits', 'need', { need: '3' }],
        ['fight_saved', 'total', { dice: '2D6', armour: '1', number: '9' }],
      ],
    ],
    ['Criticals', [['shoot', 'criticals', { attacks: '3' }]], OGRE],
    ['Skill against skill', [['fight_hits', 'compare', LEVELS]], { fighter: 'soldier + level=4' }],
    ["Beating the enemy's roll", [['fight_hits', 'beat', LEVELS]], { fighter: 'soldier + level=2' }],
    [
      "Beating the enemy's roll",
      [
        ['fight_hits', 'need', { need: '1' }],
        ['fight_wounds', 'beat', { strength: '5', toughness: '3' }],
      ],
    ],
    ['Opposed rolls', [['fight', 'opposed', { ...LEVELS, save: '', again: 'yes' }]], { fighter: 'soldier + level=1' }],
    ['Opposed pools', [['fight', 'pools', { attacks: '3', defence: '2' }]], OGRE],
    ['Successes against successes', [['fight', 'successes', { attacks: '3', defence: '2' }]], OGRE],
    ['Strength against toughness', [['fight_wounds', 'difference', { strength: '3', toughness: '4' }]]],
    ['Double or half', [['fight_wounds', 'double', { strength: '5', toughness: '3' }]]],
    ['Armour piercing', [['shoot_saved', 'need', { piercing: '2', save: '3' }]]],
    ['Invulnerable saves', [['shoot_saved', 'need', { piercing: '2', invulnerable: '4' }]]],
    ['Feel no pain', [['fight_damage', 'pain', { amount: 'D3', shrug: '5' }]], OGRE],
    [
      'Overkill',
      [
        ['fight_damage', 'plain', { amount: '3' }],
        ['fight_saved', 'need', { save: '5' }],
      ],
      OGRE,
    ],
    ['Range bands', [['shoot_hits', 'need', { bands: 'yes' }]], { distance: 15 }],
    ['Rapid fire', [['shoot', 'steps', { rapid: 'yes' }]], { distance: 12 }],
    ['Charging bonuses', [['fight', 'steps', { attacks: '2', charge: '1' }]]],
    ['Morale', [['morale', 'losses']]],
    ['A test at half strength', [['morale', 'under']]],
    ['A test at half strength', [['morale', 'need', { need: '2' }]]],
  ];

  test.each(TRIALS)('for %s', async (heading, choices, pairing = {}) => {
    const { ruleset } = withMechanics(game, chosen(game, choices));
    const chances = await chancesOf(ruleset, {
      fighter: 'soldier',
      shooter: 'soldier + rifle',
      target: 'soldier',
      ...pairing,
    });
    const [figure] = /(?<=\*\*)[\d.%]+(?=\*\*)/.exec(sections.get(heading));
    expect(chances[choices[0][0].split('_')[0]]).toContain(` ${figure} `);
  });

  test('for every recipe that it offers', () => {
    const named = (slot, recipe, heading) => `${slot.replace(/^(fight|shoot)/, 'attack')} ${recipe} ${heading}`;
    const tried = TRIALS.flatMap(([heading, choices]) => choices.map(([slot, recipe]) => named(slot, recipe, heading)));
    const offered = SLOTS.flatMap((slot) => RECIPES[slot].map(({ name, cookbook }) => named(slot, name, cookbook)));
    expect(offered.filter((each) => !tried.includes(each))).toEqual([]);
  });

  test('and rolls a strength that is a roll only once', async () => {
    const { ruleset } = withMechanics(
      game,
      chosen(game, [['fight_wounds', 'double', { strength: 'D3', toughness: '2' }]]),
    );
    // Strengths of 1, 2 and 3 need 6+, 4+ and 3+, so 8 of 18 wound.
    expect((await chancesOf(ruleset, { fighter: 'soldier', target: 'soldier' })).fight_wounds).toContain('44.4%');
  });

  test('and the chance of each step', async () => {
    const { ruleset } = withMechanics(
      game,
      chosen(game, [
        ['fight_wounds', 'need', { need: '3' }],
        ['fight_damage', 'plain', { amount: 'D3' }],
      ]),
    );
    expect(await chancesOf(ruleset, { fighter: 'soldier', target: 'soldier' })).toMatchObject({
      fight_hits: '50.0% hit',
      fight_wounds: '66.7% wound',
      fight_saved: '33.3% are saved',
      fight_damage: '2 on average',
    });
  });
});

test('where a 6 always hits, a figure with no skill still never does', async () => {
  const game = built(
    gameWith('format: 1\nname: A\nstats: { skill: 4+ }\nunits: { man: {}, mule: { skill: never } }\n'),
  );
  const { ruleset } = withMechanics(game, chosen(game, [['fight_hits', 'need', { naturals: 'yes' }]]));
  const hitsOf = async (fighter) => (await chancesOf(ruleset, { fighter, target: 'man' })).fight;
  expect([await hitsOf('man'), await hitsOf('mule')]).toEqual([
    expect.stringContaining('dies 50.00%'),
    expect.stringMatching(/dies 0(\.00)?%/),
  ]);
});

test('any rule that the form writes is read back as the same rule', () => {
  const values = fc.constantFrom('3', '2D6', '(D3 + 1)', 'self.aim', 'target."Move (cm)"', 'weapon.größe');
  for (const { pattern, blanks } of Object.values(RECIPES).flat()) {
    const keys = [...pattern.matchAll(/\{~?(\w+)/g)].map(([, key]) => key);
    const isNeeded = (key) => pattern.replace(/\[[^\]]*\]/g, '').includes(`{${key}}`);
    const drawn = (key) =>
      blanks[key]?.kind === 'tick' || key === 'together'
        ? fc.constant('yes')
        : blanks[key]?.kind === 'number'
          ? fc.constant('6')
          : values;
    const fillings = fc.record(
      Object.fromEntries(
        keys.map((key) => [key, isNeeded(key) ? drawn(key) : fc.option(drawn(key), { nil: '', freq: 2 })]),
      ),
    );
    for (const filling of fc.sample(fillings, { seed: 4, numRuns: 5 }))
      expect(fillingOf(pattern, filledIn(pattern, filling))).toEqual(filling);
  }
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'recipes drawn by seed %i are read back as chosen, and can be played',
  async (seed) => {
    const start = built(gameIn(blankGame()));
    const drawn = SLOTS.map((slot) => fc.constantFrom(...RECIPES[slot].map(({ name }) => [slot, name])));
    const [choices] = fc.sample(fc.tuple(...drawn), { seed, numRuns: 1, unbiased: true });
    const { ruleset } = withMechanics(start, chosen(start, choices, { together: seed % 2 ? 'yes' : '' }));
    for (const [slot, part] of Object.entries(mechanicsOf(ruleset).parts))
      expect(choices).toContainEqual([slot, part.recipe]);
    const { a, b } = await study('skirmish', ruleset, { a: '6 soldier', b: '1 soldier', trials: 20 });
    expect(a.value).toBeGreaterThan(b.value);
  },
);

test.each(bundledNames('rulesets'))('in %s, the forms change only their own part, and keep every comment', (name) => {
  const game = gameWith(bundledText(name), { 'old-soldiers.yaml': bundledText('old-soldiers') });
  const [first] = game.ruleset.scenarios.values();
  const [scenario, mechanics] = [first.name, chosen(game, [['morale', 'under']], { breaks: '25%' })];
  const replaced = overwrittenBy(game.ruleset, mechanics).map((rule) => rule.name);
  const edits = [
    [(now) => withMechanics(now, chosen(now, [], { breaks: '25%' })), ['turn']],
    [(now) => winningBy(scenario, 'rounds')(now), ['scenarios']],
    [(now) => addingTerrain(scenario, 'ruin')(now), ['scenarios', 'terrain']],
    // Figures that deploy mixed can't test as groups.
    ...(first.deploy.mix ? [] : [[(now) => withMechanics(now, mechanics, replaced), ['turn', 'rules', 'stats']]]),
  ];
  for (const [edit, sections] of edits) {
    const after = edit(game);
    expect(commentsOf(textOf(after)).sort()).toEqual(commentsOf(textOf(game)).sort());
    expect(sections).toEqual(
      expect.arrayContaining([...difference(rulesOf(game.ruleset), rulesOf(after.ruleset)).keys()]),
    );
  }
});

test('a blank game gets a turn, and the stats that its mechanics need', () => {
  const blank = gameIn(blankGame());
  const game = built(blank);
  expect([isUnbuilt(blank.ruleset), isUnbuilt(game.ruleset)]).toEqual([true, false]);
  expect([...game.ruleset.stats.keys()].sort()).toEqual(['move', 'save', 'skill', 'wounds']);
  // A stat goes again with the mechanic that it came for.
  expect(withMechanics(game, chosen(game, [['fight_saved', '']])).ruleset.stats.has('save')).toBe(false);
  const shooting = withMechanics(game, chosen(game, [['shoot', 'steps']], { together: 'yes', order: 'groups' }));
  expect(shooting.ruleset.turn.phases.map(({ kind, by }) => `${kind} ${by}`)).toEqual([
    'move group',
    'attack group',
    'attack group',
  ]);
  expect(textOf(shooting)).toContain('repeat self.count * 1:');
});

test.each([
  ['M: 4, WS: 3, BS: 3, S: 3, T: 3, W: 1, A: 1, Ld: 7, Luck: 1', 'self.WS > target.WS', 'target.T - self.S', 'w'],
  ['Bewegung: 4, KG: 3+, S: 3, W: 3, LP: 2, Luck: 1', 'D6 >= self.KG', 'target.W - self.S', 'lp'],
])('the stats %s are put to their usual uses', (stats, hits, wounds, life) => {
  const game = built(gameWith(`format: 1\nname: Test\nstats: { ${stats} }\nunits: { a: {} }\n`));
  for (const text of [hits, wounds]) expect(textOf(game)).toContain(text);
  expect([game.ruleset.wounds.stat, unreadStats(game.ruleset)]).toEqual([life, ['Luck']]);
});

describe('a rule that was written by hand', () => {
  const game = gameWith(bundledText('opposed', 'templates'));
  const mechanics = chosen(game, [['fight', 'steps']]);

  test('is replaced only when that is asked for', () => {
    expect(overwrittenBy(game.ruleset, mechanics).map(({ name }) => name)).toEqual(['melee']);
    expect(() => withMechanics(game, mechanics)).toThrow('which you wrote by hand');
    const after = withMechanics(game, mechanics, ['melee']);
    expect(commentsOf(textOf(after))).toEqual(commentsOf(textOf(game)));
    expect(mechanicsOf(after.ruleset).parts).toMatchObject({
      fight: { recipe: 'steps' },
      shoot: { written: expect.stringContaining('# to hit') },
    });
  });

  test('is left alone by a change to the turn', () => {
    const after = withMechanics(game, chosen(game, [], { order: 'phases', breaks: '50%' }));
    expect(newLines(game, after)).toEqual(['  order: phases', '  break_points: { side: 50% }']);
  });

  test('includes one of the form that has been changed, but not one that has only followed a rename', () => {
    const own = renamed(built(gameIn(blankGame())), { kind: 'stat', name: 'skill' }, 'Kampf (neu)');
    expect(mechanicsOf(own.ruleset).parts.fight_hits.filling.need).toBe('self."Kampf (neu)"');
    const changed = gameWith(textOf(own).replace('D6 >= target.save', 'D6 >= target.save + round'));
    expect(() => withMechanics(changed, chosen(changed, [['fight_saved', 'total']]))).toThrow('`fight_saved`');
  });
});

test('a number is taken as a rulebook prints it, and nothing else is', () => {
  expect(['4+', '-1', 'd3+1', '2d6', 'never'].map((text) => constantFor(text, { label: 'x' }))).toEqual([
    '4',
    '(-1)',
    '(D3+1)',
    '2D6',
    'never',
  ]);
  for (const text of ['', 'six', '4: kill target']) expect(() => constantFor(text, { label: 'x' })).toThrow();
});

describe('a rule would not be what its form says, and is refused,', () => {
  test('if its dice are a plain number', () => {
    const { dice } = RECIPES.fight_hits.find(({ name }) => name === 'under').blanks;
    expect(constantFor('d20', dice)).toBe('D20');
    expect(() => constantFor('20', dice)).toThrow('Give a roll');
  });

  test('if a stat hides something built in that it reads', () => {
    const game = built(gameWith('format: 1\nname: Test\nstats: { Count: 5 }\nunits: { a: {} }\n'));
    expect(() => withMechanics(game, chosen(game, [], { together: 'yes' }))).toThrow('the built-in `count`');
  });

  test('if fighting and shooting share it', () => {
    const game = gameWith(`format: 1
name: Test
units: { a: {} }
rules: { attack: wound target }
turn: { phases: [{ move: 6 }, { shoot: { rule: attack, range: 12 } }, { melee: attack }] }
`);
    expect(() => withMechanics(game, chosen(game, [['fight', 'pools']]), ['attack'])).toThrow('would change both');
  });
});
