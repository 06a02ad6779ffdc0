/** The order in which a player gives up the figures of a mixed group. It comes from the tables, never from names or costs. */
import { getOrMake, memoized } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { attempt } from '../../base/problems.ts';
import type { Ask, Rule, Value } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import { measureCrowd } from '../forces/crowd.ts';
import type { Body } from '../forces/force.ts';
import { type Profile, readFrom } from '../forces/profile.ts';
import type { AttackPhase, Ruleset } from '../model.ts';
import { textOfValue } from '../stat-values.ts';
import { type Attack, attackPhasesOf, attacksOf } from './attacks.ts';
import { rulesInPlay, turnOf } from './in-play.ts';
import { prospectFrom, summaryOf } from './prospect.ts';
import { askIn, type LiveQuestion, type Situation, trackerOf } from './situation.ts';

/** An attack is weighed against a group of this many, so that its spare hits count. */
const TARGETS = 10;
/** A template is taken to catch this many. */
const CAUGHT = 2;
const DIGITS = 9;

/** One figure, fresh and in the open, against a fresh group. */
function meeting(ruleset: Ruleset, self: Profile, target: Profile, { kind, weapon }: Attack): Situation {
  const distance = kind === 'shoot' ? (weapon.minRange + weapon.range) / 2 : 0;
  const live = (asked: LiveQuestion): number => {
    if (asked.kind === 'global') return Number(asked.name === 'round');
    const role = asked.kind === 'crowd' ? asked.crowd.role : asked.owner;
    const [profile, size] = role === 'self' ? [self, 1] : [target, TARGETS];
    if (asked.kind === 'crowd') {
      const { scope } = asked.crowd;
      return measureCrowd(asked.crowd, scope === 'friends' || scope === 'enemies' ? [] : Array(size).fill(profile));
    }
    if (asked.kind === 'line') return asked.place < size ? profile.wounds : 0;
    if (asked.kind !== 'state') return profile.trackers[trackerOf(ruleset, asked)];
    if (asked.name === 'foes') return Number(kind === 'melee');
    return ['count', 'group-size', 'side-size', 'files'].includes(asked.name) ? size : Number(asked.name === 'ranks');
  };
  const tolerance = distance / 2 ** 20 || 2 ** -20;
  return { self, target, weapon, tolerance, within: (limit) => distance <= limit, live };
}

function harmOfRule(ruleset: Ruleset, rule: Rule, situation: Situation, ask: Ask, args?: Value[]): number {
  const row = ruleset.battleTables.row(rule, ask, args);
  let { harm } = prospectFrom(rule, summaryOf(row), false, situation, ask);
  for (const { effects, p } of row.outcomes) {
    for (const effect of effects) {
      if (effect.kind !== 'each' || effect.area.picks === 'friend') continue;
      harm += p * effect.amount * CAUGHT * Math.min(1, harmOfRule(ruleset, effect.rule, situation, ask, effect.args));
    }
  }
  return harm;
}

function harmOfAttack(ruleset: Ruleset, self: Profile, target: Profile, attack: Attack): number {
  const situation = meeting(ruleset, self, target, attack);
  const ask = askIn(ruleset, situation);
  const { rule, when } = attack.use;
  // No battle may ever come to this meeting, so a fault in it is left for the battle that does.
  const harm = attempt([], () =>
    when && !ruleset.battleTables.value(when, ask) ? 0 : harmOfRule(ruleset, rule, situation, ask),
  );
  return harm ?? 0;
}

function harmInPhase(ruleset: Ruleset, self: Profile, target: Profile, phase: AttackPhase): number {
  const byWeapon = new Map<string, number>();
  for (const attack of (['shoot', 'melee'] as const).flatMap((kind) => attacksOf(ruleset, self, phase, kind))) {
    const key = `${attack.kind} ${phase.weapons === 'all' ? attack.weapon.hand : ''}`;
    byWeapon.set(key, Math.max(byWeapon.get(key) ?? 0, harmOfAttack(ruleset, self, target, attack)));
  }
  return [...byWeapon.values()].reduce((sum, harm) => sum + harm, 0);
}

const harmsBy = memoized((_: Profile) => new WeakMap<Profile, number>());

/** The figures that one of `self` removes by shooting and fighting once in each phase. */
function harmOf(ruleset: Ruleset, self: Profile, target: Profile): number {
  return getOrMake(harmsBy(self), target, () =>
    attackPhasesOf(turnOf(ruleset)).reduce((sum, phase) => sum + harmInPhase(ruleset, self, target, phase), 0),
  );
}

const knownFeatures = new WeakMap<Profile, [supports: number, features: string]>();

/** Whether it helps its fellows, by aid or an aura; and all else about it that can matter, with no name in it. */
function featuresOf(ruleset: Ruleset, profile: Profile): [supports: number, features: string] {
  return getOrMake(knownFeatures, profile, (): [number, string] => {
    const phases = attackPhasesOf(turnOf(ruleset));
    const questions = rulesInPlay(turnOf(ruleset)).flatMap((rule) => contentsOf(rule).questions);
    const counted = questions.map((asked) => asked.kind === 'crowd' && profile.tags.has(asked.crowd.tag ?? ''));
    const aids = phases.some((phase) =>
      attacksOf(ruleset, profile, phase, 'aid').some(({ weapon }) => weapon.hand > 0),
    );
    const values = (stats: Profile['stats']): string[] => [...stats.values()].map(textOfValue);
    const tagsOf = (holder: Pick<Profile, 'stats' | 'tags'>): unknown[] =>
      questions.flatMap((asked) => (asked.kind === 'tag' ? [readFrom(holder, asked)] : []));
    const weapons = phases
      .flatMap((phase) => (['shoot', 'melee', 'aid'] as const).map((kind) => attacksOf(ruleset, profile, phase, kind)))
      .map((attacks) =>
        attacks.map(({ weapon }) => JSON.stringify([values(weapon.stats), tagsOf(weapon), weapon.mayMove])).sort(),
      );
    const features = JSON.stringify([values(profile.stats), tagsOf(profile), counted, profile.trackers, weapons]);
    return [Number(aids || counted.includes(true)), features];
  });
}

/**
 * A rank from 0 for each of a side's profiles, the lowest to be given up first. The least dangerous to this enemy go
 * first; among equals, those who support nobody, and then the frailest. Profiles that nothing tells apart share a rank.
 * Wounds and the tag `leader` come before all this, and are for the caller to put first.
 */
export function ranksOf(ruleset: Ruleset, ours: Body[], theirs: Body[]): Map<Profile, number> {
  const profiles = [...new Set(ours.map(({ profile }) => profile))];
  if (profiles.length === 1) return new Map([[profiles[0], 0]]);
  const overEnemy = (measure: (enemy: Profile) => number): number =>
    Number(theirs.reduce((sum, { profile, count }) => sum + count * measure(profile), 0).toPrecision(DIGITS));
  const scores = profiles.map((profile) => {
    const [supports, features] = featuresOf(ruleset, profile);
    const danger = overEnemy((enemy) => harmOf(ruleset, profile, enemy));
    return { profile, danger, supports, frailty: overEnemy((enemy) => harmOf(ruleset, enemy, profile)), features };
  });
  type Score = (typeof scores)[number];
  const compare = (one: Score, other: Score): number =>
    one.danger - other.danger ||
    one.supports - other.supports ||
    other.frailty - one.frailty ||
    byText(one.features, other.features);
  return new Map(scores.map((score) => [score.profile, scores.filter((other) => compare(other, score) < 0).length]));
}
