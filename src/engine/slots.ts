/** Every place in the turn where a rule is used is a slot, which each profile fills with actions of its own. */

import { shortOf, upTo } from '../dice/distance.ts';
import type { Rule } from '../dice/program.ts';
import { Activity, Exertion } from '../kernel/layout/codes.ts';
import { type Profile, weaponOf } from '../ruleset/forces/profile.ts';
import type { AttackKind, AttackPhase, Check, Ruleset, Scenario, Use } from '../ruleset/model.ts';
import { NO_WEAPON } from '../ruleset/model.ts';
import { attacksOf } from '../ruleset/play/attacks.ts';
import { onceIn } from '../ruleset/play/once.ts';
import { asOneAttack } from '../ruleset/play/one-attack.ts';
import { toleranceOf } from '../ruleset/play/spacing.ts';
import type { ActionSpec, Actions } from './actions.ts';
import type { Records } from './boundary.generated.ts';
import { codeOf, type Pointer, type Slot } from './kernel.ts';

export const NO_SLOT = -1;
const BLOCK_ARC = 90;

/** As the kernel has it: of half the arc, which is given in degrees. */
export const cosineOfArc = (arc: number): number => (arc >= 360 ? -1 : Math.cos((arc * Math.PI) / 360));

type Options = Pick<ActionSpec, 'inParty' | 'certain' | 'check'>;

export class Slots {
  private readonly fillers: ((profile: Profile) => Pointer)[] = [];

  constructor(
    private readonly actions: Actions,
    private readonly ruleset: Ruleset,
    private readonly scenario: Scenario,
  ) {}

  /** The first action in each slot. */
  fill(profile: Profile): Pointer[] {
    return this.fillers.map((filler) => filler(profile));
  }

  rule(purpose: string, rule: Rule | undefined, options: Options = {}): Slot {
    const weapon = weaponOf(this.ruleset, NO_WEAPON);
    return rule ? this.add((profile) => this.actions.add({ rule, profile, weapon, purpose, ...options })) : NO_SLOT;
  }

  /** For a rule that each profile has of its own, if at all. */
  ofProfile(purpose: string, ruleOf: (profile: Profile) => Rule | undefined): Slot {
    const weapon = weaponOf(this.ruleset, NO_WEAPON);
    return this.add((profile) => {
      const rule = ruleOf(profile);
      return rule ? this.actions.add({ rule, profile, weapon, purpose }) : 0;
    });
  }

  check(purpose: string, check: Check | undefined, inParty = false): Slot {
    return this.rule(purpose, check?.rule, { check, inParty });
  }

  /** Those that `followsMove` strike the mover's group. */
  tests(purpose: string, uses: Use[], together: boolean, followsMove = false): Slot {
    const [inParty, strikes] = [together || followsMove, followsMove ? ('group' as const) : undefined];
    const weapon = weaponOf(this.ruleset, NO_WEAPON);
    return this.add((profile) =>
      uses.reduceRight(
        (next, { rule, when }) =>
          this.linked({ rule, profile, weapon, purpose, inParty, strikes }, when, {
            next,
            followsMove,
            ...(followsMove && { looks: true }),
          }),
        0,
      ),
    );
  }

  attacks(phase: AttackPhase, kind: AttackKind): Slot {
    if (phase[kind].length === 0) return NO_SLOT;
    const tolerance = toleranceOf(this.scenario);
    return this.add((profile) =>
      attacksOf(this.ruleset, profile, phase, kind).reduceRight((next, { use, weapon }, _, attacks) => {
        const strikes = use.spills ? 'figure-first' : phase.at;
        const inParty = phase.by !== 'figure' || strikes !== 'figure';
        const spec = {
          rule: asOneAttack(this.ruleset, profile, { use, weapon }, phase),
          written: use.rule,
          profile,
          weapon,
          purpose: kind,
          helps: kind === 'aid',
          inParty,
          strikes,
        } as const;
        const melee = kind === 'melee';
        return this.linked(spec, use.when, {
          next,
          order: this.beside(spec, phase.order),
          activity: codeOf(Activity, kind),
          hand: 1 << weapon.hand,
          range: upTo(melee ? Math.max(this.scenario.contact, phase.reach ?? 0) : weapon.range, tolerance),
          minRange: shortOf(melee ? 0 : weapon.minRange, tolerance),
          cuts: [0, 1, 2, 3].map((band) => (melee ? Infinity : upTo(weapon.ranges[band] ?? Infinity, tolerance))),
          mostExertion: codeOf(Exertion, weapon.mayMove),
          needsSight: weapon.needsSight && !melee,
          needsReach: melee && phase.reach !== undefined,
          givesOnce: phase.by === 'group' && onceIn(use.rule).size > 0,
          ranks: this.beside(spec, phase.ranks),
          blockArc: cosineOfArc(weapon.arc ?? phase.arc ?? BLOCK_ARC),
          arc: cosineOfArc(weapon.arc ?? phase.arc ?? 360),
          ownerChooses: phase.casualties === 'owner',
          hasRivals: attacks.length > 1,
        });
      }, 0),
    );
  }

  private add(filler: (profile: Profile) => Pointer): Slot {
    return this.fillers.push(filler) - 1;
  }

  /** A rule with no dice that is asked in the same situation as another. */
  private beside(spec: ActionSpec, rule: Rule | undefined): Pointer {
    return rule ? this.actions.add({ ...spec, rule, written: undefined, helps: false, certain: true }) : 0;
  }

  private linked(spec: ActionSpec, when: Rule | undefined, fields: Partial<Records['Action']>): Pointer {
    return this.actions.add(spec, { gate: this.beside(spec, when), ...fields });
  }
}
