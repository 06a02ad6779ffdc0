/** What can be added, copied, renamed and removed, and the names that each may have. */
import { nameKey } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import { STATES } from '../../../ruleset/built-in.ts';
import { LEADER_TAG } from '../../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { unitShape, weaponShape } from '../../../ruleset/read/schema.ts';
import type { Section } from '../../../ruleset/sheets/headings.ts';
import { likelihoodOfWounds } from '../../../ruleset/wound-names.ts';
import { type Data, listOf, put, type Steps, valueAt } from '../data.ts';
import { mentionsOf, type Sense } from './mentions.ts';

export type Kind = 'unit' | 'gear' | 'weapon' | 'stat' | 'weapon stat' | 'faction' | 'scenario' | 'role' | 'terrain';

export interface Thing {
  kind: Kind;
  name: string;
  /** Whose a weapon is, and its place among theirs. */
  owner?: { section: Section; name: string; index: number };
}

/** The section that has an entry for each. */
export const HOMES: Partial<Record<Kind, string>> = {
  unit: 'units',
  gear: 'gear',
  stat: 'stats',
  'weapon stat': 'weapon_stats',
  scenario: 'scenarios',
  terrain: 'terrain',
};

/** The ways of asking for whatever has a tag. */
export const ASKING: Sense[] = ['tag', 'choice', 'fitting'];

const LONGEST_NAME = 80;

export const isAskedFor = (ruleset: Ruleset, name: string): boolean =>
  nameKey(name) === LEADER_TAG ||
  mentionsOf(ruleset).some(({ sense, key }) => key === nameKey(name) && ASKING.includes(sense));

/** Each as it is first spelt, by its key. */
export function factionsOf(ruleset: Ruleset): Map<string, string> {
  const named = new Map<string, string>();
  for (const { sense, key, text } of mentionsOf(ruleset))
    if (sense === 'faction' && !named.has(key)) named.set(key, text);
  return named;
}

function whoHas(ruleset: Ruleset, kind: Kind, key: string): string | undefined {
  const { tags, statuses, roles, members } = ruleset.rulebook.vocabulary;
  const among = (names: object): boolean => Object.keys(names).map(nameKey).includes(key);
  if (kind === 'stat')
    return members.self.has(key) || among(STATES) || among(unitShape)
      ? 'a stat, or something else that figures have'
      : undefined;
  if (kind === 'weapon stat')
    return members.weapon.has(key) || among(weaponShape) ? 'something that weapons have' : undefined;
  if (kind === 'faction') return factionsOf(ruleset).has(key) ? 'a faction' : undefined;
  if (kind === 'scenario') return ruleset.scenarios.has(key) ? 'a mission' : undefined;
  if (kind === 'terrain') return ruleset.terrain.has(key) ? 'a kind of terrain' : undefined;
  if (ruleset.units.has(key)) return 'a unit';
  if (ruleset.gear.has(key)) return 'gear';
  if (tags.has(key) || key === LEADER_TAG) return 'a tag, a template or a weapon';
  if (statuses.has(key) || roles.has(key)) return 'a status or a role';
  return isAskedFor(ruleset, key) ? 'a slot or a rule' : undefined;
}

/** Gives it tidied. `was` is the name that the thing has now, which may be spelt anew. */
export function freeName(ruleset: Ruleset, kind: Kind, typed: string, was = ''): string {
  const name = typed.normalize().trim().replace(/\s+/g, ' ');
  if (!/[\p{L}\d]/u.test(name)) refuse('Give it a name, with a letter or a digit in it.');
  if (name.length > LONGEST_NAME) refuse(`A name may have ${LONGEST_NAME} letters at most.`);
  const [mark] = /["“”,;=#{}|]/.exec(name) ?? [];
  if (mark) refuse(`A name can't hold ${quote(mark)}, which means something in a force or a sheet.`);
  const holder = nameKey(name) !== nameKey(was) && whoHas(ruleset, kind, nameKey(name));
  return holder ? refuse(`${quote(name)} is already the name of ${holder}. Choose another.`) : name;
}

/** The first of `orc`, `orc 2`, `orc 3`… that nothing has. */
export function spareName(ruleset: Ruleset, kind: Kind, name: string): string {
  for (let number = 1; ; number++) {
    const tried = number === 1 ? name : `${name.replace(/ \d+$/, '')} ${number}`;
    if (!whoHas(ruleset, kind, nameKey(tried))) return tried;
  }
}

/** The entry that gives a unit this key: its own, or that of something that it is like. */
export function giverOf(rules: Data, entry: Steps, key: string): Steps | undefined {
  if (valueAt(rules, [...entry, key]) !== undefined) return entry;
  const bases = listOf(valueAt(rules, [...entry, 'like'])).map(String);
  return bases
    .map((base) => giverOf(rules, [valueAt(rules, ['templates', base]) ? 'templates' : 'units', base], key))
    .findLast(Boolean);
}

export function stepsOfWeapon(rules: Data, { owner }: Thing): Steps {
  const entry = owner && giverOf(rules, [owner.section, owner.name], 'weapon');
  return entry ? [...entry, 'weapon', owner.index] : refuse('The rules no longer have this weapon.');
}

/** Which stat holds wounds may go by its name. This says it outright, before such a name comes or goes. */
export function fixWounds(rules: Data, { wounds, stats }: Ruleset, names: string[]): void {
  if (!names.some(likelihoodOfWounds) || valueAt(rules, ['wounds', 'stat']) !== undefined) return;
  if (wounds) put(rules, ['wounds', 'stat'], stats.get(wounds.stat)?.name);
  else put(rules, ['wounds'], 1);
}
