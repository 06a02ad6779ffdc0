/** Tries the turn's rules on the game's own figures, for what would otherwise show only in play. */

import { firstOfEach, getOrMake } from '../../base/maps.ts';
import { attempt, type Problem, quote } from '../../base/problems.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Rule, Value } from '../../dice/program.ts';
import type { Role } from '../../dice/syntax.ts';
import { deedsIn } from '../../dice/walk.ts';
import { type Profile, weaponOf } from '../../ruleset/forces/profile.ts';
import type { Weapon } from '../../ruleset/model.ts';
import { type AttackKind, NO_WEAPON, type Ruleset, type Scenario, type Turn, type Use } from '../../ruleset/model.ts';
import { attackPhasesOf, attacksOf } from '../../ruleset/play/attacks.ts';
import { certainValue } from '../../ruleset/play/outcome-tables.ts';
import { Explorer, type Meeting, type Setting, type Situation } from './situations.ts';
import { likenessIn } from './test-figures.ts';

/** For faults, and then again for figures that can't hurt or be hurt. */
export const WORK_ALLOWED = 40_000;
const MOST_FAULTS = 50;
/** A rule that fails may have taken a second to do so. */
const FAULT_WORK = WORK_ALLOWED / 20;

type Offer = Pick<Use, 'rule' | 'when'>;

/** One kind of figure using one rule. */
export interface Action extends Offer {
  kind: AttackKind | 'other';
  self: Profile;
  weapon: Weapon;
  /** One figure of each kind that the rule can tell apart. */
  targets: Profile[];
  setting?: Setting;
  /** When it is rolled, if that is not at some time in the turn. */
  occasion?: string;
}

export const scoresOf = ({ roles, score, scoreEachRound }: Scenario, side: number): Rule[] =>
  [roles?.[side].score ?? score, scoreEachRound].flatMap((rule) => rule ?? []);

export const roundsFrom = (first: number, { rounds }: Scenario): number[] =>
  Array.from({ length: Math.max(0, rounds - first + 1) }, (_, later) => first + later);

export class DryRun {
  readonly explorer: Explorer;
  readonly actions = new Set<Action>();
  readonly actionsOf = new Map<Profile, Action[]>();
  private readonly contact: number;
  private readonly depth: number;

  constructor(
    ruleset: Ruleset,
    private readonly turn: Turn,
    readonly profiles: Profile[],
  ) {
    this.explorer = new Explorer(ruleset, WORK_ALLOWED);
    const [scenario] = ruleset.scenarios.values();
    [this.contact, this.depth] = [scenario.contact, scenario.gap];
    for (const profile of profiles) this.actionsOf.set(profile, []);
    const unarmed = [weaponOf(ruleset, NO_WEAPON)];
    for (const phase of turn.phases) {
      if (phase.kind === 'move') {
        for (const rule of [phase.move, phase.run, phase.charge, phase.chargeTest?.rule])
          if (rule) this.add({ rule }, 'other', () => unarmed);
      } else if (phase.kind === 'test') for (const test of phase.tests) this.add(test, 'other', () => unarmed);
    }
    for (const phase of attackPhasesOf(turn)) {
      for (const kind of ['shoot', 'melee', 'aid'] as const) {
        for (const use of phase[kind])
          this.add(use, kind, (profile) =>
            attacksOf(ruleset, profile, phase, kind).flatMap((each) => (each.use === use ? each.weapon : [])),
          );
      }
    }
    this.addMissions(ruleset, unarmed);
  }

  private addMissions({ scenarios }: Ruleset, unarmed: Weapon[]): void {
    for (const scenario of scenarios.values()) {
      for (const side of scenario.roles ? [0, 1] : [0]) {
        const occasion = `${scenario.roles ? quote(scenario.roles[side].name) : 'a side'} scores in ${quote(scenario.name)}`;
        for (const rule of scoresOf(scenario, side))
          this.add({ rule, setting: { scenario, side }, occasion }, 'other', () => unarmed);
      }
    }
    const ownRules = ({ arrives, scouts }: Profile): Rule[] => [arrives?.rule, scouts].flatMap((rule) => rule ?? []);
    for (const rule of new Set(this.profiles.flatMap(ownRules)))
      this.add({ rule }, 'other', (self) => (ownRules(self).includes(rule) ? unarmed : []));
  }

  private add(
    { rule, when, setting, occasion }: Offer & Pick<Action, 'setting' | 'occasion'>,
    kind: Action['kind'],
    armed: (self: Profile) => Weapon[],
  ): void {
    const rules = when ? [rule, when] : [rule];
    const [ofSelf, ofTarget, ofWeapon] = (['self', 'target', 'weapon'] as const).map((role) => likenessIn(rules, role));
    const targets = firstOfEach(this.profiles, (target) => `${ofTarget(target)}\n${target.trackers}`);
    const known = new Map<string, Action>();
    for (const self of this.profiles) {
      for (const weapon of armed(self)) {
        const key = [ofSelf(self), self.trackers, ofWeapon(weapon), weapon.minRange, weapon.ranges].join('\n');
        const action = getOrMake(known, key, () => ({ rule, when, kind, self, weapon, targets, setting, occasion }));
        this.actions.add(action);
        this.actionsOf.get(self)?.push(action);
      }
    }
  }

  private meetingOf({ kind, self, weapon, setting }: Action, target: Profile): Meeting {
    const far = kind === 'melee' ? this.contact : kind === 'other' ? this.depth : weapon.range;
    return {
      self,
      target,
      weapon,
      reach: [kind === 'melee' ? 0 : weapon.minRange, far],
      engaged: kind === 'melee',
      friendly: kind === 'aid',
      setting,
    };
  }

  private isAllowed({ when }: Action, { ask }: Situation): boolean {
    return !when || certainValue(when, this.explorer.row(when, ask)) === 1;
  }

  /** Each action meets one target before any meets a second, so that a sample leaves no figure out. */
  findFaults(errors: Problem[]): 'all' | 'sample' {
    const { explorer } = this;
    const faults = new Set<string>();
    let pending = [...this.actions].map((action, index) => ({ action, index }));
    for (let pass = 0; pending.length > 0; pass++) {
      for (const { action, index } of pending) {
        if (explorer.workLeft < 0 || faults.size >= MOST_FAULTS) return 'sample';
        const target = action.targets[(index + pass) % action.targets.length];
        const found: Problem[] = [];
        attempt(found, () =>
          explorer.explore(this.meetingOf(action, target), (situation) => {
            if (this.isAllowed(action, situation)) explorer.row(action.rule, situation.ask);
            return false;
          }),
        );
        for (const fault of found) {
          const who = action.targets.length > 1 ? ` against ${quote(target.name)}` : '';
          const message = `${fault.message} This happens when ${action.occasion ?? `${quote(action.self.name)} rolls${who}`}.`;
          if (!faults.has(fault.message)) errors.push({ ...fault, message });
          faults.add(fault.message);
          if (/limit is/.test(fault.message)) explorer.workLeft -= FAULT_WORK;
        }
      }
      pending = pending.filter(({ action }) => pass + 1 < action.targets.length);
    }
    return 'all';
  }

  /** Anything done to a figure, or that sets off a reaction, is given the benefit of the doubt. */
  private strikes(effect: Effect, victim: Role, situation: Situation): boolean {
    if (effect.kind === 'note') return this.turn.reactions.some(({ after }) => after === 'event');
    if (effect.kind === 'each')
      return victim === 'target' && this.canStrike(effect.rule, victim, situation, effect.args);
    return effect.who.role === victim && (victim === 'target' || ['kill', 'wound', 'rout'].includes(effect.kind));
  }

  private canStrike(rule: Rule, victim: Role, situation: Situation, args?: Value[]): boolean {
    const { outcomes, sampled } = this.explorer.row(rule, situation.ask, args);
    // A few rolls can't show that something never happens.
    if (sampled) return true;
    return outcomes.some(({ effects }) => effects.some((effect) => this.strikes(effect, victim, situation)));
  }

  /** False only if it is certain that this never harms `victim`. */
  mayHarm(action: Action, target: Profile, victim: Role): boolean {
    if (action.kind === 'aid') return false;
    const aims = deedsIn([action.rule]);
    if (!aims.some((deed) => !('who' in deed) || deed.who.role === victim)) return false;
    if (action.kind === 'other' && victim === 'self') return false;
    if (this.explorer.workLeft < 0) return true;
    const result = attempt([], () =>
      this.explorer.explore(this.meetingOf(action, target), (situation) => {
        const barred = !this.isAllowed(action, situation) && !situation.open;
        // A condition that may come true later leaves no doubt about a roll that could never succeed.
        situation.open = false;
        return !barred && this.canStrike(action.rule, victim, situation);
      }),
    );
    return result !== 'none';
  }
}
