import { describe, expect, test } from 'vitest';
import { checkRuleset } from '../../../../src/studies/check/check.ts';
import { faultsOf, game } from '../../../support/faults.ts';
import { study } from '../../../support/game.ts';

function gameOf({ man = '', move = '', melee = '', hit = 'D6 >= 4', scenario = '', more = '' }) {
  return game(`units:
  man: { cost: 1, ${man} }
  elf: { cost: 2, weapon: { rule: hit } }
rules: { hit: "repeat self.count:\\n  if ${hit}: kill target" }
turn: { phases: [{ move: 6, ${move} }, { melee: hit, by: group, ${melee} }] }
scenarios: { open: { table: [36, 36], ${scenario} } }
${more}`);
}

describe('a key of units that would do nothing', () => {
  test.each([
    [{ move: 'pivot: 90' }, '`pivot` does nothing', { man: 'base: [1, 2]' }],
    [{ melee: 'arc: 90', man: 'base: 2' }, '`arc` does nothing', { man: 'files: 5' }],
    [{ melee: 'ranks: 2', man: 'base: [1, 2]' }, '`ranks` does nothing', { man: 'files: 5' }],
    [{ melee: 'split: true' }, '`split` does nothing', { move: 'by: group' }],
    [{ hit: 'aspect is rear' }, 'always `front`', { man: 'files: 5' }],
    [{ hit: 'D6 <= self.ranks' }, 'always 1', { man: 'files: 5' }],
    [
      { man: 'weapon: { rule: hit, arc: 90 }' },
      '`man` has no front',
      { man: 'files: 5, weapon: { rule: hit, arc: 90 }' },
    ],
    [{ move: 'pivot: 45', man: 'files: 5', scenario: 'grid: true' }, 'turn by right angles', { move: 'pivot: 90' }],
  ])('%j gets a warning with a place, until it is mended', (keys, words, remedy) => {
    const warning = { message: expect.stringContaining(words), place: expect.anything() };
    expect(gameOf(keys).warnings).toEqual([expect.objectContaining(warning)]);
    expect(gameOf({ ...keys, ...remedy }).warnings).toEqual([]);
  });
});

describe('a base', () => {
  test.each([
    ['25mm', 'inches', [1]],
    ['25 x 50mm', 'inches', [1, 2]],
    ['[50mm, 100 mm]', 'inches', [2, 4]],
    ['3×5', 'inches', [3, 5]],
    ['2"', 'cm', [5]],
    ['40mm', 'cm', [4]],
  ])('of %s in a game of %s is %j', (base, measure, sides) => {
    const { width, depth, round } = gameOf({ man: `base: ${base}`, more: `measure: ${measure}` }).units.get('man').base;
    expect(round ? [width] : [width, depth]).toEqual(sides);
  });

  test.each([
    [{ man: 'base: 25mm', more: 'measure: paces' }, 'measured in paces'],
    [{ man: 'base: large' }, 'Give the width'],
    [{ man: 'base: [1, 0]' }, 'above 0'],
    [{ man: 'files: 0' }, 'leave `files` out'],
  ])('or a block of %j is refused', (keys, words) =>
    expect(faultsOf(() => gameOf(keys))).toEqual([expect.stringContaining(words)]),
  );

  test.each([
    [{ man: 'base: 25' }, /rules.yaml:4:3.*write `25mm`/s],
    [{ man: 'files: 2, group_size: [4, 30]' }, /rules.yaml:4:3.*A group of 30 `man` doesn't fit/s],
    [{ more: 'gear: { tower: { cost: 1, base: [4, 12] } }' }, /rules.yaml:9:9.*`man \+ tower` doesn't fit/s],
  ])('or a block of %j is too large for the zone', (keys, warning) =>
    expect(checkRuleset(gameOf(keys)).warnings.filter((each) => each.includes("doesn't fit"))).toEqual([
      expect.stringMatching(warning),
    ]),
  );

  test.each([
    [{ man: 'base: 1.5', scenario: 'grid: true' }, 'whole squares'],
    [{ man: 'files: self.group_size - 5' }, 'Make them 1 or more'],
  ])("or a block of %j that can't be worked out is an error in `check`", (keys, words) =>
    expect(checkRuleset(gameOf(keys)).errors[0]).toMatchObject({ message: expect.stringContaining(words), place: {} }),
  );
});

test('`check` says what size of group studies will field', () => {
  const { taken } = checkRuleset(gameOf({ move: 'by: group', more: 'lists: { budget: 100 }' }));
  expect(taken).toContain('With no `group_size`, studies field `man` and `elf` in groups of 5 to 10.');
});

test('stats named `base`, `files`, `arc` and `ranks` are only stats', async () => {
  const ruleset = game(`stats: { base: 3, files: 1, arc: 2, ranks: 1 }
weapon_stats: { arc: 0 }
units: { a: { base: 4, files: 0, arc: 500, ranks: 2, weapon: { rule: hit, range: 12, arc: 1 } }, b: { files: 25 } }
rules: { hit: "if D12 <= self.base + self.files + self.ranks + weapon.arc + target.arc: kill target" }
turn: { phases: [move: 6, shoot: hit] }`);
  const { base, files, weapons } = ruleset.units.get('a');
  expect([base, files, weapons[0].arc, ruleset.warnings]).toEqual([undefined, undefined, undefined, []]);
  const { losses } = await study('odds', ruleset, { rule: 'hit', self: 'a', target: 'b' });
  expect(losses.target).toBeCloseTo((4 + 0 + 2 + 1 + 2) / 12, 12);
});
