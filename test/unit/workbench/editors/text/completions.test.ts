import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completionsAfter } from '../../../../../src/workbench/editors/text/completions.ts';
import { splicesBetween } from '../../../../../src/workbench/editors/text/text-edits.ts';
import { spliced } from '../../../../../src/workbench/edits/splices.ts';
import { game } from '../../../../support/faults.ts';

const ruleset = game(`
stats: { armour-class: 1, size: small }
weapon_stats: { power: 0 }
options: { overwatch: false }
statuses: { stunned: {} }
tables: { to_hit: [4, 5] }
templates: { hero: {} }
units: { ghoul: { tags: long-dead } }
gear: { shield: { slot: hand }, sling: { weapon: { rule: shoot } } }
rules: { shoot: note jam }`);

test.each([
  ['format: 1\n', 'units turn', 'cost power'],
  ['units:\n  a:\n    cost: 1\n    ', 'like armour-class', 'cost slot power units'],
  ['units:\n  a: { tags: [x, y], ', 'cost size', 'tags power'],
  ['units:\n  a:\n    {\n      cost: 1, # {\n      ', 'like', 'cost'],
  ['units:\n  a: &x { weapon: [{ rule: shoot }, { ', 'rule power ranges', 'cost size'],
  ['units:\n  a:\n    weapon:\n    - rule: shoot\n    - ', 'rule power', 'cost'],
  ['units:\n  a:\n    weapon:\n      - rule: shoot\n    ', 'cost', 'power weapon'],
  ['units:\n  a: { like: [', 'hero ghoul', 'shield'],
  ['units:\n  a: { size: ', 'small', 'cost'],
  ['units:\n  a: { tactic: ', 'rush kite', 'cost'],
  ['units:\n  a: { cost: 2 + self.', 'armour_class', 'power'],
  ['gear:\n  g: { add: { ', 'armour-class power range', 'size cost'],
  ['gear:\n  g: { ', 'applies_to', 'power'],
  ['gear:\n  g: { applies_to: ', 'sling shoot', 'shield'],
  ['gear:\n  g:\n    slot: ', 'hand', 'shield'],
  ['turn:\n  phases:\n    - ', 'move shoot by', 'phases'],
  ['turn:\n  phases:\n    - shoot: ', 'shoot', 'by'],
  ['turn:\n  phases:\n    - shoot: shoot\n      by: ', 'figure group', 'shoot'],
  ['rules:\n  a: |\n    if D6 > 3:\n\n      wound target by weapon.', 'power range', 'size'],
  ['rules:\n  a: |\n    if target.', 'armour_class cover', 'power'],
  ['rules:\n  a: |\n    if target is ', 'long-dead shield stunned', 'small'],
  ['rules:\n  a: |\n    if target.size is ', 'small', 'shield'],
  ['rules:\n  a: |\n    give target ', 'stunned', 'shield'],
  ['rules:\n  a: |\n    if noted ', 'jam', 'shield'],
  [
    'rules:\n  b: |\n    let old = 1\n  a(need, bonus): |\n    let roll = D6\n    ',
    'roll need bonus to_hit overwatch shoot kill band',
    'old',
  ],
  ['rules:\n  a: |\n    stop\n  ', '', 'kill'],
  ['rules:\n  a: |\n    stop # self.', '', 'cover'],
])('after %j come %s, and not %s', (before, wanted, unwanted) => {
  const labels = completionsAfter(before, ruleset)?.options.map(({ label }) => label) ?? [];
  expect(labels).toEqual(expect.arrayContaining(wanted.match(/\S+/g) ?? []));
  expect(labels.filter((label) => unwanted.split(' ').includes(label))).toEqual([]);
});

const texts = fc.array(fc.constantFrom(...'a: -{}[],#|"\n'), { maxLength: 30 }).map((letters) => letters.join(''));

test('any unfinished text can be completed, and any text turned into another', () => {
  const property = fc.property(texts, texts, (before, after) => {
    expect(completionsAfter(before)?.typed ?? 0).toBeLessThanOrEqual(before.length);
    expect(spliced(before, splicesBetween(before, after))).toBe(after);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
