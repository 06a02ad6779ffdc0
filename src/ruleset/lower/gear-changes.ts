/** Gear's `set` and `add`, parted into what it does to its bearer and what it does to weapons. */
import { getOrMake } from '../../base/maps.ts';
import { nameKey, namesOf, nearestName } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Gear, Ruleset, Stat, StatChanges } from '../model.ts';
import type { GearData } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { changedStat } from '../stat-names.ts';
import { type Declarations, readStatValue } from './vocabulary.ts';

const noChanges = (): StatChanges => ({ set: new Map(), add: new Map() });

function complainOfUnknown(name: string, at: Spot, { stats, weaponStats }: Declarations): void {
  const near = nearestName(name, [...namesOf(stats), ...namesOf(weaponStats), 'range']);
  const advice = near ? `Did you mean ${quote(near)}?` : 'To add one, declare it under `stats` or `weapon_stats`.';
  at.complain(`${quote(name)} is not a stat. ${advice}`, at.keySpan);
  at.lose();
}

export function readChanges(
  data: GearData,
  spot: Spot,
  declared: Declarations,
): Pick<Gear, 'set' | 'add' | 'ofWeapons'> {
  const [ofBearer, ofWeapons] = [noChanges(), noChanges()];
  const appliesTo = [data.applies_to ?? []].flat().map(nameKey);
  for (const way of ['add', 'set'] as const) {
    for (const [name, , at] of spot.in(way).each(data[way])) {
      const found = changedStat<Pick<Stat, 'name' | 'type'>>(name, declared, appliesTo.length > 0);
      if (!found) {
        complainOfUnknown(name, at, declared);
        continue;
      }
      const { stat, ofWeapon } = found;
      const [key, value] = [nameKey(stat.name), readStatValue(stat, at, declared.vocabulary.words)];
      const changes = (ofWeapon ? ofWeapons : ofBearer)[way];
      if (changes.has(key)) at.complain(`${quote(stat.name)} is given twice. Remove one.`, at.keySpan);
      if (way === 'add' && stat.type !== 'number') at.complain('Only numbers add up. Put this under `set`.');
      if (ofWeapon && key === 'range' && !(Number.isFinite(value) && (way === 'add' || Number(value) >= 0)))
        at.complain('A range is a plain length, such as `6`.');
      changes.set(key, value);
    }
  }
  if (ofWeapons.set.size + ofWeapons.add.size > 0) return { ...ofBearer, ofWeapons: { ...ofWeapons, appliesTo } };
  if (appliesTo.length > 0 && spot.problems.length === 0) {
    const advice = "Put a weapon's stat under `add` or `set`. To say who may take it, write `only`.";
    spot.in('applies_to').complain(`This chooses weapons, but the gear changes none. ${advice}`);
  }
  return ofBearer;
}

/** Checks what each piece applies to. One that can do nothing without such a weapon is `only` for those who have one. */
export function linkToWeapons(
  gear: Ruleset['gear'],
  units: Ruleset['units'],
  spot: Spot,
  rules: Map<string, string>,
): void {
  const choosy = [...gear.values()].filter(({ ofWeapons }) => ofWeapons?.appliesTo.length);
  if (choosy.length === 0) return;
  const owners = new Map<string, string[]>();
  for (const part of [...units.values(), ...gear.values()]) {
    for (const tag of part.weapons.flatMap(({ tags }) => [...tags])) getOrMake(owners, tag, () => []).push(part.key);
  }
  const known = new Map([...[...owners.keys()].map((key): [string, string] => [key, key]), ...rules]);
  for (const piece of choosy) {
    const keys = piece.ofWeapons?.appliesTo ?? [];
    for (const [key, at] of spot.in(piece.name).in('applies_to').items(keys))
      at.find(key, known, 'a weapon, a tag of one or a rule');
    const doesMore = piece.set.size + piece.add.size + piece.weapons.length > 0 || keys.some((key) => rules.has(key));
    if (!doesMore && piece.only.length === 0) piece.only = [...new Set(keys.flatMap((key) => owners.get(key) ?? []))];
  }
}
