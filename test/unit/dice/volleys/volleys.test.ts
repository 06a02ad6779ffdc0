import { expect, it } from 'vitest';
import { OutcomeTables } from '../../../../src/ruleset/play/outcome-tables.ts';
import { amount, askOf, compile, expectChances } from '../game.ts';
import { seeded } from '../random-rules.ts';

const VOLLEY = compile({
  main: 'volley(self.aim)',
  'volley(shots)': 'repeat shots:\n  if D6 >= 3:\n    repeat min(2, self.armour): hit(weapon.power)',
  'hit(damage)': 'if D6 < target.armour: wound target by damage',
});

/** The chance of each number slain, with the wounds then taken by the next, worked out shot by shot. */
function byArithmetic(shots, hits, unsaved, damage, line) {
  const mix = (one, other, share) => {
    const mixed = new Map();
    for (const [key, p] of one) mixed.set(key, share * p);
    for (const [key, p] of other) mixed.set(key, (mixed.get(key) ?? 0) + (1 - share) * p);
    return mixed;
  };
  const wounded = (chances) => {
    const after = new Map();
    for (const [key, p] of chances) {
      const [slain, taken] = key.split(' ').map(Number);
      const next =
        taken + damage < line[slain] ? `${slain} ${taken + damage}` : `${Math.min(line.length, slain + 1)} 0`;
      after.set(next, (after.get(next) ?? 0) + p);
    }
    return after;
  };
  let chances = new Map([['0 0', 1]]);
  for (let shot = 0; shot < shots; shot++) {
    let struck = chances;
    for (let hit = 0; hit < hits; hit++) struck = mix(wounded(struck), struck, unsaved);
    chances = mix(struck, chances, 4 / 6);
  }
  return chances;
}

it('volleys of every size at lines of every length are right, and the same to the last bit, in whatever order they come', () => {
  const [below, tables] = [seeded(1), new OutcomeTables()];
  for (let situation = 0; situation < 250; situation++) {
    const [shots, hits, armour, damage] = [1 + below(6), 1 + below(3), 3 + below(2), 1 + below(2)];
    const line = Array.from({ length: 1 + below(5) }, () => 1 + below(3));
    const facts = { 'self.aim': shots, 'self.armour': hits, 'target.armour': armour, 'weapon.power': damage };
    const ask = askOf({ ...facts, target: line });
    const row = tables.row(VOLLEY, ask);
    expect(row.outcomes).toEqual(new OutcomeTables().row(VOLLEY, ask).outcomes);
    expectChances(
      new Map(row.outcomes.map((each) => [`${amount('kill')(each)} ${amount('wound')(each)}`, each.p])),
      byArithmetic(shots, Math.min(2, hits), (armour - 1) / 6, damage, line),
    );
  }
});

it('situations that come to the same inside a helper share a row', () => {
  const tables = new OutcomeTables();
  const rows = Array.from({ length: 100 }, (_, more) =>
    tables.row(VOLLEY, askOf({ 'self.aim': 3, 'self.armour': 2 + more, 'target.armour': 4, 'weapon.power': 1 })),
  );
  expect(new Set(rows.slice(50)).size).toBe(1);
});

it('equal outcomes of different rows have one list of effects', () => {
  const tables = new OutcomeTables();
  const lists = [2, 3, 4].flatMap((shots) => {
    const facts = { 'self.aim': shots, 'self.armour': 1, 'target.armour': 1 + shots, 'weapon.power': 1 };
    return tables.row(VOLLEY, askOf({ ...facts, target: [1, 1] })).outcomes.map(({ effects }) => effects);
  });
  expect([lists.length, new Set(lists).size]).toEqual([9, 3]);
});
