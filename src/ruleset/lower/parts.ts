/** Units, gear and their weapons. */

import { LIMITS, withCommas } from '../../base/limits.ts';
import { memoized } from '../../base/maps.ts';
import { nameKey, namesOf, nearestName } from '../../base/names.ts';
import { quote, refuse } from '../../base/problems.ts';
import type { Answer } from '../../dice/program.ts';
import { type Gear, NO_WEAPON, type Part, type Stat, type TerrainKind, type Unit, type WeaponKind } from '../model.ts';
import { adviceOnHome, adviceOnLabel } from '../read/examples.ts';
import type { Formulas } from '../read/formulas.ts';
import {
  type GearData,
  type RuleFile,
  type UnitData,
  unitShape,
  type WeaponData,
  weaponShape,
} from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { childOf, entriesOf, ROSTERS } from '../read/tree.ts';
import { readDuties } from './arrivals.ts';
import { readOwnCost, withFormula } from './costs.ts';
import { linkToWeapons, readChanges } from './gear-changes.ts';
import { readArc, readBase, readFiles } from './shapes.ts';
import { type Declarations, readStatValue, SHARED_KEYS } from './vocabulary.ts';

export interface Reading extends Declarations {
  file: RuleFile;
  formulas: Formulas;
  terrain: Map<string, TerrainKind>;
}

type Names = string | string[] | undefined;
const keysOf = (names: Names): string[] => (typeof names === 'string' ? [names] : (names ?? [])).map(nameKey);

export function readTags(names: Names, spot: Spot, known: Map<string, string>, noun = 'a unit, gear or tag'): string[] {
  return spot.items(names).flatMap(([name, at]) => (at.find(name, known, noun) === undefined ? [] : [nameKey(name)]));
}

/** Every key of `data` that is not one of `ownKeys` must be a declared stat. */
function readStats(
  data: Record<string, unknown> | undefined,
  spot: Spot,
  [section, stats]: [string, Map<string, Stat>],
  ownKeys: string[],
  reading: Reading,
): Map<string, Answer> {
  const values = new Map<string, Answer>();
  for (const [name, value, at] of spot.each(data)) {
    const stat = stats.get(nameKey(name));
    if (ownKeys.includes(name) && (!stat || at.tree.kind !== 'scalar')) continue;
    if (stat) values.set(nameKey(name), readStatValue(stat, at, reading.vocabulary.words));
    else {
      const near = nearestName(name, [...namesOf(stats), ...ownKeys]);
      const home = adviceOnHome(name) ?? adviceOnLabel(name, value);
      const adding = `${home ? `${home} To add a stat` : 'To add one'}, declare it under \`${section}\`.`;
      const advice = near ? `Did you mean ${quote(near)}?` : adding;
      at.complain(`${quote(name)} is not a stat. ${advice}`, at.keySpan);
      at.lose();
    }
  }
  return values;
}

function readWeapon(data: WeaponData, spot: Spot, owner: string, tags: Set<string>, reading: Reading): WeaponKind {
  const { formulas, weaponStats } = reading;
  const ranges = data.ranges ?? [];
  if (data.ranges && data.range !== undefined) spot.in('range').complain('Give `range` or `ranges`, not both.');
  if (ranges.some((range, band) => band > 0 && range <= ranges[band - 1])) {
    spot.in('ranges').complain('Each range band must end further off than the one before.');
  }
  if ([data.rule].flat().length === 0) spot.in('rule').complain('Name the rule with which this weapon attacks.');
  const longest = ranges.at(-1) ?? data.range;
  if (typeof longest === 'number' && longest > 0 && (data.min_range ?? 0) > longest) {
    spot
      .in('min_range')
      .complain(`This is beyond the weapon's range of ${longest}, so it could never be used. Lower it.`);
  }
  return {
    name: data.name ?? owner,
    rules: readTags(data.rule, spot.in('rule'), formulas.rulebook.names, 'a rule'),
    stats: readStats(data, spot, ['weapon_stats', weaponStats], Object.keys(weaponShape), reading),
    tags: new Set([...tags, ...keysOf(data.tags), ...keysOf(data.name)]),
    range: formulas.ofBearer(spot.in('range')),
    ranges,
    minRange: data.min_range ?? NO_WEAPON.minRange,
    mayMove: data.may_move ?? NO_WEAPON.mayMove,
    needsSight: data.needs_sight ?? NO_WEAPON.needsSight,
    arc: readArc(data.arc, spot.in('arc'), weaponStats),
  };
}

function readPart(name: string, data: UnitData | GearData, spot: Spot, reading: Reading): Part {
  const tags = new Set([nameKey(name), ...keysOf(data.tags)]);
  if (name.trim() === '' || name.includes('"')) spot.complain('A name can\'t be empty or hold a `"`.', spot.keySpan);
  return {
    name,
    key: nameKey(name),
    ...readOwnCost(spot.in('cost'), reading),
    groupCost: reading.formulas.cost(spot.in('group_cost')),
    factions: keysOf(data.factions),
    tags,
    weapons: spot.itemsIn(data, 'weapon').map(([weapon, at]) => readWeapon(weapon, at, name, tags, reading)),
    tactic: data.tactic,
    forcedTactic: data.confined_to ? 'hold' : undefined,
    confinedTo:
      data.confined_to && spot.in('confined_to').find(data.confined_to, reading.terrain, 'a kind of terrain')?.key,
    base: readBase(data.base, spot.in('base'), reading.stats, reading.file.measure),
    files: readFiles(data.files, spot.in('files'), reading.stats, reading.formulas),
    ...readDuties(data, spot, reading),
  };
}

function readGear(name: string, data: GearData, spot: Spot, reading: Reading): Gear {
  const { vocabulary, file } = reading;
  const changes = readChanges(data, spot, reading);
  for (const key of SHARED_KEYS.filter((each) => each in data && reading.stats.has(each)))
    spot.in(key).complain(`${quote(key)} is a stat of this game. To change it, put it under \`set\` or \`add\`.`);
  const declared = file.slots && new Map(Object.keys(file.slots).map((slot) => [nameKey(slot), slot]));
  const part = readPart(name, data, spot, reading);
  const isFormation = keysOf(file.turn?.reform).includes(part.key);
  return {
    ...(isFormation ? { ...part, isFormation } : withFormula(part, file)),
    slots: declared ? readTags(data.slot, spot.in('slot'), declared, 'one of the `slots`') : keysOf(data.slot),
    ...changes,
    excludes: readTags(data.excludes, spot.in('excludes'), vocabulary.tags),
    only: readTags(data.only, spot.in('only'), vocabulary.tags),
  };
}

/** The names by which a unit can say what gear it may take. */
const choicesOf = memoized(
  (gear: Map<string, Gear>) =>
    new Map([...gear.values()].flatMap((each) => [...each.tags, ...each.slots]).map((key) => [key, key])),
);

/** A unit as its entry gives it, with the rest left undefined for `like` to fill. An empty list is a value. */
type Draft = Omit<Unit, Inherited | 'leastInGroup' | 'mostInGroup'> & Partial<Pick<Unit, Inherited>>;
type Inherited = 'factions' | 'weapons' | 'carries' | 'fights';

function readOwnUnit(name: string, data: UnitData, spot: Spot, gear: Map<string, Gear>, reading: Reading): Draft {
  const part = readPart(name, data, spot, reading);
  const size = data.group_size;
  const groupSize: Unit['groupSize'] = typeof size === 'number' ? [size, size] : size;
  if (groupSize && groupSize[0] > groupSize[1]) spot.in('group_size').complain('Write the least size first.');
  return {
    ...part,
    factions: data.factions === undefined ? undefined : part.factions,
    weapons: data.weapon && part.weapons,
    stats: readStats(data, spot, ['stats', reading.stats], Object.keys(unitShape), reading),
    groupSize,
    mayTake:
      data.gear === undefined
        ? undefined
        : readTags(data.gear, spot.in('gear'), choicesOf(gear), 'gear, a tag of gear or a slot'),
    carries:
      data.carries === undefined
        ? undefined
        : spot.itemsIn(data, 'carries').flatMap(([each, at]) => at.find(each, gear, 'gear')?.key ?? []),
    fights: data.fights,
  };
}

/** Stats and tags accumulate. Anything else that the later unit gives replaces the earlier one's. */
function inherit(base: Draft, own: Draft): Draft {
  return {
    ...base,
    ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)),
    ...((own.cost ?? own.formula) && { cost: own.cost, formula: own.formula }),
    stats: new Map([...base.stats, ...own.stats]),
    tags: new Set([...base.tags, ...own.tags]),
  };
}

function readUnits(root: Spot, gear: Map<string, Gear>, reading: Reading): Map<string, Unit> {
  const { file } = reading;
  const entries = new Map<string, { name: string; data: UnitData; spot: Spot }>();
  for (const [name, data, spot] of [...root.eachIn(file, 'templates'), ...root.eachIn(file, 'units')]) {
    if (entries.has(nameKey(name)) || gear.has(nameKey(name))) {
      spot.complain(`${quote(name)} is already the name of a template or of gear. Rename one of them.`, spot.keySpan);
    }
    entries.set(nameKey(name), { name, data, spot });
  }
  const done = new Map<string, Draft>();
  const resolve = (key: string, chain: string[]): Draft => {
    const known = done.get(key);
    if (known) return known;
    const { name, data, spot } = entries.get(key) as { name: string; data: UnitData; spot: Spot };
    const bases = spot.itemsIn(data, 'like').flatMap(([base, at]) => {
      if (!at.find(base, entries, 'a unit or template')) return [];
      if (chain.length >= LIMITS.nesting) {
        return at.complain(`The limit is ${LIMITS.nesting} units, each like the next. Shorten the chain.`) ?? [];
      }
      if (![...chain, key].includes(nameKey(base))) return [resolve(nameKey(base), [...chain, key])];
      return at.complain(`Being like ${quote(base)} leads round in a circle. Remove one \`like\`.`) ?? [];
    });
    const unit = [...bases, readOwnUnit(name, data, spot, gear, reading)].reduce(inherit);
    done.set(key, unit);
    return unit;
  };
  for (const key of entries.keys()) resolve(key, []);
  const units = root.eachIn(file, 'units').map(([name]) => resolve(nameKey(name), []));
  if (units.length === 0) root.in('units').complain('A game needs at least one unit.');
  return new Map(
    units.map((unit) => {
      const { factions = [], weapons = [], carries = [], fights = true } = unit;
      const [leastInGroup, mostInGroup] = unit.groupSize ?? [1, Infinity];
      return [unit.key, withFormula({ ...unit, factions, weapons, carries, fights, leastInGroup, mostInGroup }, file)];
    }),
  );
}

export function checkRosterSize(root: Spot): void {
  const count = ROSTERS.flatMap((section) => entriesOf(childOf(root.tree, section))).length;
  if (count <= LIMITS.unitsAndGear) return;
  const limit = `the limit is ${withCommas(LIMITS.unitsAndGear)}`;
  refuse(
    `There are ${withCommas(count)} units and pieces of gear: ${limit}. Split the file.`,
    root.in('units').keySpan,
  );
}

export function readParts(root: Spot, reading: Reading): { units: Map<string, Unit>; gear: Map<string, Gear> } {
  const entries = root.eachIn(reading.file, 'gear');
  const gear = new Map(entries.map(([name, data, spot]) => [nameKey(name), readGear(name, data, spot, reading)]));
  const units = readUnits(root, gear, reading);
  linkToWeapons(gear, units, root.in('gear'), reading.formulas.rulebook.names);
  return { gear, units };
}
