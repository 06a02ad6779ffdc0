/** Which of a phase's rules a profile can use, and with what. */
import type { Question, Rule } from '../dice/program.ts';
import { contentsOf, withAreaRules } from '../dice/walk.ts';
import type { AttackKind, AttackPhase, Ruleset, Turn, Use } from './model.ts';
import { bearerValue, type Profile, type Weapon, weaponOf } from './profile.ts';

export interface Attack {
  kind: AttackKind;
  use: Use;
  weapon: Weapon;
}

const armedRules = new WeakMap<Ruleset, Set<string>>();

/** Whether any weapon in the game names this rule. */
export function needsWeapon(ruleset: Ruleset, key: string): boolean {
  let keys = armedRules.get(ruleset);
  if (!keys) {
    const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
    keys = new Set(parts.flatMap(({ weapons }) => weapons.flatMap(({ rules }) => rules)));
    armedRules.set(ruleset, keys);
  }
  return keys.has(key);
}

/** The weapons with which a profile can use a rule. A rule that no weapon names is open to all. */
export function weaponsFor(ruleset: Ruleset, profile: Profile, { key, range }: Pick<Use, 'key' | 'range'>): Weapon[] {
  const reach = range ? bearerValue(ruleset, range, profile) : 0;
  if (!needsWeapon(ruleset, key)) return [weaponOf(ruleset, undefined, reach)];
  return profile.weapons
    .filter(({ rules }) => rules.includes(key))
    .map((weapon) => (weapon.range > 0 || reach === 0 ? weapon : withRange(weapon, reach)));
}

const withRange = (weapon: Weapon, range: number): Weapon => ({
  ...weapon,
  range,
  ranges: [range],
  stats: new Map(weapon.stats).set('range', range),
});

/** A figure with no weapon for a melee still fights, bare-handed, by the first rule that the phase offers. */
function findAttacks(ruleset: Ruleset, profile: Profile, uses: Use[], kind: AttackKind): Attack[] {
  const attacks = uses.flatMap((use) =>
    weaponsFor(ruleset, profile, use)
      .filter(({ range }) => kind !== 'shoot' || range > 0)
      .map((weapon) => ({ kind, use, weapon })),
  );
  if (attacks.length > 0 || kind !== 'melee' || uses.length === 0) return attacks;
  return [{ kind, use: uses[0], weapon: weaponOf(ruleset, undefined) }];
}

const found = new WeakMap<Profile, Map<Use[], Attack[]>>();

export function attacksOf(ruleset: Ruleset, profile: Profile, phase: AttackPhase, kind: AttackKind): Attack[] {
  const byUses = found.get(profile) ?? new Map<Use[], Attack[]>();
  const attacks = byUses.get(phase[kind]) ?? findAttacks(ruleset, profile, phase[kind], kind);
  found.set(profile, byUses.set(phase[kind], attacks));
  return attacks;
}

export const attackPhasesOf = (turn: Turn): AttackPhase[] => turn.phases.filter((phase) => phase.kind === 'attack');

/** Without a melee, nobody is ever engaged. */
export const hasMelee = (turn: Turn): boolean => attackPhasesOf(turn).some(({ melee }) => melee.length > 0);

function countsSelf(asked: Question): boolean {
  if (asked.kind === 'state') return asked.owner === 'self' && asked.name === 'count';
  if (asked.kind !== 'crowd' || asked.crowd.role !== 'self' || asked.crowd.stat !== undefined) return false;
  const { scope, tag } = asked.crowd;
  return scope === 'party' || ((scope === 'group' || scope === 'side') && tag === undefined);
}

/** Whether a rule can tell how many figures roll it together. */
export const countsItsFigures = (rule: Rule): boolean =>
  withAreaRules(rule).some((each) => contentsOf(each).questions.some(countsSelf));
