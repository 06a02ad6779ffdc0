/** The headings that a column can be matched to in one game. */
import { nameKey, namesOf } from '../../../base/names.ts';
import { attempt, sourceOf, wholeOf } from '../../../base/problems.ts';
import { childOf } from '../../read/tree.ts';
import { type Game, type Meaning, meaningOf } from '../columns.ts';
import { MINUS, NAME, type Section, SKIP } from '../headings.ts';
import { type Role, sensesOf } from './words.ts';

/** A stat that is still to be made: named for its role, or else for its heading. No rule file has such a target. */
export const newTarget = (ofWeapon: boolean, role?: Role): string =>
  `(new ${ofWeapon ? 'weapon ' : ''}stat${role ? `: ${role}` : ''})`;

export function newIn(target: string): { ofWeapon: boolean; role?: Role } | undefined {
  const [whole, weapon, role] = /\(new (weapon )?stat(?:: (\w+))?\)$/.exec(target) ?? [];
  return whole ? { ofWeapon: Boolean(weapon), role: role as Role | undefined } : undefined;
}

const NOWHERE = wholeOf(sourceOf('', ''));

/** Nothing if the game has no such heading, or it is one for names or notes. */
export const meaningIn = (target: string, section: Section, game: Game): Meaning | undefined =>
  target === '' || newIn(target) || target === NAME || target === SKIP
    ? undefined
    : attempt([], () => meaningOf(target.replace(MINUS, ''), false, section, game, NOWHERE, false));

/** The plainest heading that has this meaning. */
export function targetOf({ path }: Meaning, { stats }: Game): string {
  if (path.length === 1 && stats.has(nameKey(path[0]))) return path[0];
  if (path.length === 1) return path[0] === 'gear' ? 'may take' : path[0].replaceAll('_', ' ');
  const steps = path[0] === 'weapon' && path[1] === '1' ? path.toSpliced(1, 1) : path;
  const ofWeapon = path[0] !== 'weapon' && !path[1].startsWith('weapon.') && !stats.has(nameKey(path[1]));
  return (ofWeapon ? steps.toSpliced(1, 0, 'weapon') : steps).join(' ').replace('weapon.', 'weapon ');
}

/** Roles that a game may fold into one stat. A column that is taken for one of the others is doubtful. */
const KINDRED: Partial<Record<Role, Role[]>> = {
  save: ['armour', 'defence'],
  armour: ['save', 'defence', 'toughness'],
  defence: ['armour', 'toughness', 'save'],
  toughness: ['defence', 'armour'],
};

/** The game's stat for a role. It is sure if the stat's own name is a plain word for just that. */
export function statFor(role: Role, game: Game, ofWeapon = false): { name: string; isSure: boolean } | undefined {
  const stats = ofWeapon ? game.weaponStats : game.stats;
  const said = childOf(childOf(game.root, 'wounds'), 'stat');
  const wounds = !ofWeapon && said?.kind === 'scalar' ? stats.get(nameKey(String(said.value)))?.name : undefined;
  if (role === 'wounds' && wounds) return { name: wounds, isSure: true };
  const named = (wanted: Role, loosely: boolean): string | undefined =>
    namesOf(stats).find((name) =>
      sensesOf(name).some((sense, _, all) => {
        const isPlain = !sense.isLoose && (name.length > 2 || all.every((other) => other.role === sense.role));
        return sense.role === wanted && (loosely || isPlain);
      }),
    );
  const sure = stats.get(role)?.name ?? named(role, false);
  const name = sure ?? named(role, true) ?? KINDRED[role]?.map((other) => named(other, false)).find(Boolean);
  return name === undefined ? undefined : { name, isSure: name === sure };
}
