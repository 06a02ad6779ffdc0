/** Which of a phase's rules a profile can use, and with what. */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Question, Rule } from '../../dice/program.ts';
import { questionsIn } from '../../dice/walk.ts';
import { bearerValue, type Profile, weaponOf } from '../forces/profile.ts';
import { changedWeapon, withRange } from '../forces/stat-changes.ts';
import {
  type AttackKind,
  type AttackPhase,
  NO_WEAPON,
  type Ruleset,
  type Turn,
  type Use,
  type Weapon,
} from '../model.ts';

export interface Attack {
  kind: AttackKind;
  use: Use;
  weapon: Weapon;
}

export const attackPhasesOf = (turn: Turn): AttackPhase[] => turn.phases.filter((phase) => phase.kind === 'attack');

/** Whether a rule is only for figures with a weapon that names it. Of one that no phase offers, the weapons tell. */
export function needsWeapon({ turn, units, gear }: Ruleset, key: string): boolean {
  const offers = (turn ? attackPhasesOf(turn) : [])
    .flatMap(({ shoot, melee, aid }) => [...shoot, ...melee, ...aid])
    .filter((use) => use.key === key);
  if (offers.length > 0) return offers.every((use) => use.needsWeapon);
  return [...units.values(), ...gear.values()].some(({ weapons }) => weapons.some(({ rules }) => rules.includes(key)));
}

/** What a figure uses for a rule when it has no weapon for it. */
const bareHands = (ruleset: Ruleset, { weaponChanges }: Profile, key: string, range = 0): Weapon =>
  changedWeapon(weaponOf(ruleset, NO_WEAPON, range), weaponChanges, [key]);

/** The weapons with which a profile can use a rule: its own that name it, or else bare hands if it is open to all. */
export function weaponsFor(
  ruleset: Ruleset,
  profile: Profile,
  use: Pick<Use, 'key' | 'range' | 'needsWeapon'>,
): Weapon[] {
  const reach = use.range ? bearerValue(ruleset, use.range, profile) : 0;
  const own = profile.weapons.filter(({ rules }) => rules.includes(use.key));
  if (own.length > 0)
    return own.map((weapon) =>
      weapon.range > 0 || reach === 0 ? weapon : withRange(weapon, [reach], profile.weaponChanges),
    );
  return (use.needsWeapon ?? needsWeapon(ruleset, use.key)) ? [] : [bareHands(ruleset, profile, use.key, reach)];
}

function findAttacks(ruleset: Ruleset, profile: Profile, uses: Use[], kind: AttackKind): Attack[] {
  const attacks = uses.flatMap((use) =>
    weaponsFor(ruleset, profile, use)
      .filter(({ range }) => kind !== 'shoot' || range > 0)
      .map((weapon) => ({ kind, use, weapon })),
  );
  const [first] = uses;
  const makesDo = first?.lastResort && first.needsWeapon && attacks.every(({ weapon }) => weapon.hand === 0);
  return makesDo ? [{ kind, use: first, weapon: bareHands(ruleset, profile, first.key) }, ...attacks] : attacks;
}

const attacksByUses = memoized((_: Profile) => new Map<Use[], Attack[]>());

export const attacksOf = (ruleset: Ruleset, profile: Profile, phase: AttackPhase, kind: AttackKind): Attack[] =>
  getOrMake(attacksByUses(profile), phase[kind], (uses) => findAttacks(ruleset, profile, uses, kind));

/** Without a melee, nobody is ever engaged. */
export const hasMelee = (turn: Turn): boolean => attackPhasesOf(turn).some(({ melee }) => melee.length > 0);

/** If not, some melee is rolled by groups, and every figure of a body has the same number of foes: the mean, rounded. */
export const sharesFoes = (turn: Turn): boolean =>
  attackPhasesOf(turn).every(({ by, melee }) => by === 'figure' || melee.length === 0);

export function countsSelf(asked: Question): boolean {
  if (asked.kind === 'state') return asked.owner === 'self' && asked.name === 'count';
  if (asked.kind !== 'crowd' || asked.crowd.role !== 'self' || asked.crowd.stat !== undefined) return false;
  const { scope, tag } = asked.crowd;
  return scope === 'party' || ((scope === 'group' || scope === 'side') && tag === undefined);
}

/** Whether a rule can tell how many figures roll it together. */
export const countsItsFigures = (rule: Rule): boolean => questionsIn([rule]).some(countsSelf);
