/** Renaming, copying and removing, at random, in every bundled game and in a file that extends it. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nameKey } from '../../../src/base/names.ts';
import { bundledNames } from '../../../src/library/node/files.ts';
import { factionThings, rowsOf, statsOf, thingOf } from '../../../src/workbench/editors/roster/rows.ts';
import { difference } from '../../../src/workbench/edits/data.ts';
import { rulesOf } from '../../../src/workbench/edits/game.ts';
import { copied } from '../../../src/workbench/edits/names/add.ts';
import { removalOf } from '../../../src/workbench/edits/names/remove.ts';
import { renamed } from '../../../src/workbench/edits/names/rename.ts';
import { startingValuesOf } from '../../../src/workbench/threads/starting-values.ts';
import { bundledText, commentsOf, gameWith, newLines, textOf } from '../../support/building.ts';
import { study } from '../../support/game.ts';

const some = (things, count, seed) => new Set(fc.sample(fc.constantFrom(...things), { seed, numRuns: count }));

const thingsOf = (ruleset) => [
  ...['units', 'gear', 'weapons'].flatMap((view) => rowsOf(ruleset, view).map((row) => thingOf(row, view))),
  ...statsOf(ruleset),
  ...factionThings(ruleset),
  ...[...ruleset.terrain.values()].map(({ name }) => ({ kind: 'terrain', name })),
];

/** It sorts where the old name did, so that the same figures meet the same dice. */
const another = ({ name }) => `${name} 0`;

async function talliesOf({ ruleset, values }) {
  const { a, b, rounds, survivors } = await study('skirmish', ruleset, {
    a: values['skirmish.a'],
    b: values['skirmish.b'],
    trials: 4,
  });
  return JSON.stringify([a, b, rounds, survivors], (_, value) => (typeof value === 'string' ? undefined : value));
}

describe.each(bundledNames('rulesets'))('in %s', (name) => {
  const others = { 'old-soldiers.yaml': bundledText('old-soldiers') };
  const plain = gameWith(bundledText(name), others);
  const game = { ...plain, values: startingValuesOf(plain.ruleset) };
  const variant = gameWith('# A variant.\nformat: 1\nname: Variant\nextends: base.yaml\n', {
    ...others,
    'base.yaml': bundledText(name),
  });
  const things = thingsOf(game.ruleset);
  const isOwn = !/^extends/m.test(textOf(game));

  test('it plays the same with many things renamed', async () => {
    const kinds = ['unit', 'gear', 'stat', 'weapon stat', 'faction'];
    const typed = nameKey(game.values['skirmish.a'] + game.values['skirmish.b']);
    const chosen = kinds.flatMap((kind) => {
      const all = things.filter((thing) => thing.kind === kind);
      const fielded = all.filter((thing) => typed.includes(nameKey(thing.name)));
      return (fielded.length > 0 ? fielded : all).slice(0, 1);
    });
    const after = chosen.reduce((before, thing) => renamed(before, thing, another(thing)), game);
    expect(after.values['skirmish.a'] + after.values['skirmish.b']).toContain(another(chosen[0]));
    expect(await talliesOf(after)).toBe(await talliesOf(game));
  });

  test('a rename touches only lines that had the name, and a file that extends the game comes to the same', () => {
    for (const thing of some(things, 2, 1)) {
      const after = renamed(game, thing, 'Zz top');
      expect(commentsOf(textOf(after))).toEqual(commentsOf(textOf(game)));
      const extended = renamed(variant, thing, 'Zz top');
      expect(textOf(extended, 'base.yaml')).toBe(textOf(game));
      expect([...difference(rulesOf(after.ruleset), rulesOf(extended.ruleset)).keys()].sort()).toEqual([
        'extends',
        'name',
      ]);
      if (!isOwn || thing.kind === 'weapon' || after.remarks.length > 0) continue;
      const word = new RegExp(thing.name.replace(/[ _-]/g, '[ _-]'), 'i');
      expect(newLines(after, game).filter((line) => !word.test(line))).toEqual([]);
      const spelling = (text) => text.replaceAll('_', '-').replace(/\n\nwounds:\n {2}stat: .*/, '');
      expect(spelling(textOf(renamed(after, { ...thing, name: 'Zz top' }, thing.name)))).toBe(spelling(textOf(game)));
    }
  });

  test('a copy that is removed again leaves the text as it was', () => {
    for (const thing of some(
      things.filter(({ kind }) => kind !== 'weapon' && kind !== 'faction'),
      1,
      2,
    )) {
      const after = copied(game, thing, 'Zz top');
      const back = removalOf(after, { ...thing, name: 'Zz top' }).make();
      expect(difference(rulesOf(game.ruleset), rulesOf(back.ruleset))).toBeUndefined();
      if (isOwn) expect(textOf(back)).toBe(textOf(game));
    }
  });

  test('a removal keeps every comment, and changes only the sections that it speaks of', () => {
    for (const thing of some(
      things.filter(({ kind }) => kind !== 'unit' || game.ruleset.units.size > 1),
      2,
      3,
    )) {
      const { effects, make } = removalOf({ ...game, values: {} }, thing);
      const after = make();
      expect(commentsOf(textOf(after)).sort()).toEqual(commentsOf(textOf(game)).sort());
      const changes = difference(rulesOf(game.ruleset), rulesOf(after.ruleset));
      for (const rule of changes.get('rules')?.keys() ?? [])
        expect(effects.join()).toMatch(new RegExp(`\`${rule.replace(/\(.*/, '')}|more`));
      if (effects.length === 0) expect([...changes.keys()].filter((key) => key !== 'turn')).toHaveLength(1);
    }
  });
});
