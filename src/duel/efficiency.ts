/** What one turn's attacks remove from a target that does nothing, at each distance that the rules tell apart. */

import { LIMITS } from '../base/limits.ts';
import type { Question } from '../dice/program.ts';
import { type Contents, contentsOf, withAreaRules } from '../dice/walk.ts';
import { type Force, fewestOf } from '../ruleset/forces/force.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { AttackPhase, Ruleset, Scenario } from '../ruleset/model.ts';
import { attackPhasesOf, attacksOf, hasMelee } from '../ruleset/play/attacks.ts';
import { turnOf } from '../ruleset/play/in-play.ts';
import { spacingOf, toleranceOf } from '../ruleset/play/spacing.ts';
import { halfWidth } from '../stats/intervals.ts';
import { attackResultsOf, meanOver } from './attack-results.ts';
import { playAttacks } from './rules/attack.ts';
import { ONE_FOE } from './rules/foes.ts';
import { openingOf } from './state/opening.ts';
import { andThen, type Setting, sure } from './state/standing.ts';

/** The target is a rank too long to be wiped out, unless a rule counts it. This is the first length to be tried. */
const RANK = 10;
const RANK_PER_ATTACKER = 4;
const NEVER = 1e-9;
const MOST_TRIALS = 5_000;
const MOST_STRETCHES = 100;

export interface Stretch {
  /** From just over `from`, up to `to`. A melee is from 0 to 0. */
  from: number;
  to: number;
  /** Mean figures removed for each that attacks. A wound counts as its share of a figure. */
  removed: number;
  /** Only if it was sampled: half the width of the 95% interval of `removed`. */
  margin?: number;
}

const countsTargets = (asked: Question): boolean =>
  asked.kind === 'crowd'
    ? asked.crowd.role === 'target' && asked.crowd.scope !== 'friends' && !asked.crowd.tag
    : asked.kind === 'state' && asked.owner === 'target' && ['count', 'ranks', 'files'].includes(asked.name);

/** Of the rules that this profile can use. Those that it can't must make no difference. */
const contentsFor = (ruleset: Ruleset, self: Profile, phases: AttackPhase[]): Contents[] =>
  phases
    .flatMap((phase) =>
      (['shoot', 'melee'] as const)
        .flatMap((kind) => attacksOf(ruleset, self, phase, kind))
        .flatMap(({ use: { rule, when } }) => [...withAreaRules(rule), when, self.files && phase.ranks]),
    )
    .filter((rule) => rule !== undefined)
    .map(contentsOf);

type Measure = (gap: number, more: Partial<Setting>) => Pick<Stretch, 'removed' | 'margin'>;

function measureOf(ruleset: Ruleset, scenario: Scenario, self: Profile, target: Profile): Measure {
  const phases = attackPhasesOf(turnOf(ruleset)).map((phase): AttackPhase => ({ ...phase, against: 'one', aid: [] }));
  const contents = contentsFor(ruleset, self, phases);
  const ours = Math.max(fewestOf(self), fewestOf(target));
  const counted = contents.some(({ questions }) => questions.some(countsTargets));
  // What takes a whole group at once would wipe out a rank of any length.
  const sweeps = contents.some(({ deeds }) => deeds.some(({ kind }) => kind === 'rout' || kind === 'each'));
  const against = (theirs: number, gap: number, more: Partial<Setting>): ReturnType<Measure> => {
    const forceOf = (profile: Profile, count: number): Force => [[{ profile, count }]];
    const opening = openingOf(ruleset, scenario, [forceOf(self, ours), forceOf(target, theirs)], gap);
    const ends = attackResultsOf(
      { ...opening, setting: { ...opening.setting, ...more } },
      (setting) =>
        phases.reduce(
          (mix, phase) => andThen(setting, mix, (now) => playAttacks(setting, now, phase)),
          sure(opening.standing),
        ),
      MOST_TRIALS,
    );
    const wipedOut = meanOver(ends, ({ sides }) => Number(sides[1].living.length === 0)).value;
    if (wipedOut > NEVER && !counted && !sweeps && theirs < LIMITS.sideFigures)
      return against(Math.min(LIMITS.sideFigures, 3 * theirs), gap, more);
    const removed = meanOver(
      ends,
      ({ sides }) => (theirs - sides[1].fighters.reduce((left, { wounds }) => left + wounds, 0) / target.wounds) / ours,
    );
    return { removed: Math.max(0, Number(removed.value.toFixed(12))), margin: ends.trials && halfWidth(removed) };
  };
  return (gap, more) => against(counted ? ours : Math.max(RANK, RANK_PER_ATTACKER * ours), gap, more);
}

/** A rule tests a distance a little over or under what was written, and in 32 bits. This gives what was written. */
function writtenLimit(limit: number, tolerance: number): number {
  for (let digits = 1; digits <= 7; digits++) {
    for (const length of [limit - tolerance, limit + tolerance]) {
      const rounded = Number(length.toPrecision(digits));
      if (Math.abs(rounded - length) <= Math.abs(limit) * 2 ** -23) return rounded;
    }
  }
  return limit;
}

/** Both stand still in the open, and nobody reacts. */
export function efficiencyOf(ruleset: Ruleset, scenario: Scenario, self: Profile, target: Profile): Stretch[] {
  const turn = turnOf(ruleset);
  const measure = measureOf(ruleset, scenario, self, target);
  const shots = attackPhasesOf(turn).flatMap((phase) => attacksOf(ruleset, self, phase, 'shoot'));
  const nearest = hasMelee(turn) ? scenario.contact : 0;
  const furthest = Math.max(nearest, ...shots.map(({ weapon }) => weapon.range));
  const tolerance = toleranceOf(scenario);
  const cuts = new Set([nearest, furthest]);
  // On a grid, "under 3" is "up to 2".
  const measured = (limit: number): void => {
    const cut = scenario.grid ? Math.floor(limit) : writtenLimit(limit, tolerance);
    if (cut > nearest && cut < furthest && cuts.size < MOST_STRETCHES) cuts.add(cut);
  };
  for (const { weapon } of shots)
    for (const limit of [weapon.range + tolerance, weapon.minRange - tolerance]) measured(limit);
  let stretches: Stretch[] = [];
  // Working out one stretch may show a limit that cuts it in two.
  while (stretches.length < cuts.size - 1) {
    const edges = [...cuts].sort((a, b) => a - b);
    stretches = edges.slice(1).map((to, index) => {
      const from = edges[index];
      return { from, to, ...measure(scenario.grid ? to : (from + to) / 2, { measured }) };
    });
  }
  const merged = stretches.filter(({ removed }, index) => removed !== stretches[index + 1]?.removed);
  const ranged = merged.map((stretch, index) => ({ ...stretch, from: merged[index - 1]?.to ?? nearest }));
  if (!hasMelee(turn)) return ranged;
  return [{ from: 0, to: 0, ...measure(spacingOf(scenario).closeIn, { given: ONE_FOE }) }, ...ranged];
}
