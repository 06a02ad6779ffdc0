/** What the roster table shows: a row for each unit, piece of gear or weapon. */
import { nameKey, namesOf } from '../../../base/names.ts';
import type { Gear, Ruleset, Unit } from '../../../ruleset/model.ts';
import { type Field, type Path, pathsOf, sectionOf, textAt, weaponPaths } from '../../edits/fields.ts';
import { factionsOf, type Thing } from '../../edits/names/things.ts';

export type View = 'units' | 'gear' | 'weapons';

export interface Row {
  id: string;
  title: string;
  /** Whose weapon it is. */
  owner?: string;
  part: Unit | Gear;
  weapon: number;
}

export interface Column {
  title: string;
  /** Whether gear adds to the stat, or sets it. */
  way?: string;
  path: Path;
  /** Some row has a value here. */
  used: boolean;
}

export function rowsOf({ units, gear }: Ruleset, view: View): Row[] {
  if (view !== 'weapons') {
    const parts: Iterable<Unit | Gear> = (view === 'units' ? units : gear).values();
    return [...parts].map((part) => ({ id: part.key, title: part.name, part, weapon: 0 }));
  }
  return [...units.values(), ...gear.values()].flatMap((part) =>
    part.weapons.map(({ name }, weapon) => ({
      id: `${weapon} ${part.key}`,
      title: name,
      owner: name === part.name ? undefined : part.name,
      part,
      weapon,
    })),
  );
}

/** Gear that is nothing but one weapon, with no other name, stands for that weapon. */
export function thingOf({ part, weapon, title, owner }: Row, view: View): Thing {
  const section = sectionOf(part);
  const isBare = 'slots' in part && part.weapons.length === 1 && !owner && part.add.size + part.set.size === 0;
  if (view === 'weapons' && !isBare)
    return { kind: 'weapon', name: title, owner: { section, name: part.name, index: weapon } };
  return { kind: section === 'units' ? 'unit' : 'gear', name: part.name };
}

export const statsOf = ({ stats, weaponStats }: Ruleset): Thing[] => [
  ...namesOf(stats).map((name): Thing => ({ kind: 'stat', name })),
  ...namesOf(weaponStats).map((name): Thing => ({ kind: 'weapon stat', name })),
];

export const factionThings = (ruleset: Ruleset): Thing[] =>
  [...factionsOf(ruleset).values()].map((name) => ({ kind: 'faction', name }));

export const fieldAt = ({ part, weapon }: Row, { path }: Column): Field => ({
  section: sectionOf(part),
  name: part.name,
  path: typeof path[1] === 'number' ? path.with(1, weapon) : path,
});

export function columnsOf(ruleset: Ruleset, view: View, rows: Row[]): Column[] {
  return (view === 'weapons' ? weaponPaths(ruleset, 0) : pathsOf(ruleset, view)).map((path) => ({
    title: String(path.at(-1)).replaceAll('_', ' '),
    way: path.length === 2 ? String(path[0]) : undefined,
    path,
    used: view === 'weapons' || path[0] === 'cost' || rows.some(({ part }) => textAt(ruleset, part, path) !== ''),
  }));
}

/** By a name, a tag or a faction. */
export function matches({ tags, factions, name }: Unit | Gear, search: string, title = name): boolean {
  const key = nameKey(search);
  return [nameKey(title), ...tags, ...factions].some((each) => each.includes(key));
}
