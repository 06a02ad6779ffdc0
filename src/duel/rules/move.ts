/** A move along the line. A group keeps together, at the pace of its slowest. */

import { quote, refuse } from '../../base/problems.ts';
import { upTo } from '../../dice/distance.ts';
import { STATUS_FOR_EVER } from '../../dice/effects.ts';
import type { Outcome } from '../../dice/exact/evaluate.ts';
import { tidy } from '../../dice/operators.ts';
import type { Rule } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import type { Tactic } from '../../ruleset/built-in.ts';
import { hasFront } from '../../ruleset/forces/formations.ts';
import type { MovePhase } from '../../ruleset/model.ts';
import { attackPhasesOf, attacksOf, hasMelee } from '../../ruleset/play/attacks.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import { resultOfCheck } from '../../ruleset/play/prospect.ts';
import { readsTarget } from '../../ruleset/play/situation.ts';
import { CHARGE_ODDS, KITING_MOVES, spacingOf } from '../../ruleset/play/spacing.ts';
import { EXERTION, type Fighter } from '../state/fighter.ts';
import { alone } from '../state/line.ts';
import {
  andThen,
  branch,
  change,
  isBarred,
  type Mix,
  otherSide,
  type Setting,
  type SideIndex,
  type Standing,
  sure,
  type Weighted,
  withLine,
} from '../state/standing.ts';
import { choicesOf, isEngaged, presumedParty } from './choices.ts';
import { apply, provoke } from './effects.ts';
import { outcomesOf, type Roll, rowOf, valueIn } from './roll.ts';
import { plainRoll, provokeWatchers, speakerOf, wholeGroup } from './tests-and-reactions.ts';

/** The range of those who can't shoot. */
const NONE = -Infinity;

/** A duel has no table, so it has its own reading of a tactic, or none. */
const KNOWN_TACTICS: Tactic[] = ['auto', 'rush', 'stand', 'kite', 'hold', 'mass'];

class Mover {
  private readonly contact: number;

  constructor(
    private readonly setting: Setting,
    private readonly standing: Standing,
    private readonly phase: MovePhase,
    private readonly side: SideIndex,
  ) {
    this.contact = this.upTo(setting.scenario.contact);
  }

  play(): Mix {
    const { setting, standing, phase, side } = this;
    if (isEngaged(setting, standing)) return sure(standing);
    const line = this.kindsOn(side);
    // A body's tactic was settled at the start. Loose figures follow whoever now speaks for them.
    const speaker = standing.sides[side].fighters[speakerOf(standing.sides[side])];
    const isBody = turnOf(setting.ruleset).coherency !== undefined;
    const tactic = (isBody ? undefined : speaker.profile.tactic) ?? setting.tactics[side];
    if (!KNOWN_TACTICS.includes(tactic)) refuse(`The tactic ${quote(tactic)} is only for skirmishes. Choose another.`);
    const rooted = line.some((each) => each.profile.forcedTactic === 'hold' || isBarred(setting.ruleset, each, 'move'));
    if (rooted || tactic === 'hold') return sure(standing);
    const shooting = tactic !== 'rush' && this.hasShot();
    if (shooting && !(tactic === 'kite' && this.isThreatened())) return sure(standing);
    const move = (): Mix => (shooting ? this.backAway() : this.advance(tactic));
    if (!phase.limit) return move();
    const movers = {
      figure: standing.sides[side].living.length,
      profile: new Set(line.map(({ profile }) => profile)).size,
      group: 1,
    }[phase.limit.counts];
    const roll = this.rollOf(phase.limit.rule, speakerOf(standing.sides[side]));
    return this.forOutcomes(roll, ({ value }) => {
      if ((value as number) < 1) return sure(standing);
      if ((value as number) < movers && !setting.whole[side]) setting.keptTogether?.('limit');
      return move();
    });
  }

  private upTo(limit: number): number {
    return upTo(limit, this.setting.tolerance);
  }

  private kindsOn(side: SideIndex): Fighter[] {
    return this.standing.sides[side].runs.map(({ fighter }) => fighter);
  }

  private rollOf(rule: Rule, place: number, side = this.side): Roll {
    return plainRoll(this.setting, this.standing, rule, { side, places: alone(place) });
  }

  private forOutcomes(roll: Roll, step: (outcome: Outcome) => Mix): Mix {
    const outcomes = outcomesOf(this.setting, this.standing, roll).map((each): Weighted<Outcome> => [each, each.p]);
    return branch(this.setting, outcomes, step);
  }

  /** The longest range at which anyone of a side can ever shoot. */
  private reachOf(side: SideIndex): number {
    const { ruleset } = this.setting;
    const shots = attackPhasesOf(turnOf(ruleset)).flatMap((phase) =>
      this.kindsOn(side).flatMap(({ profile }) => attacksOf(ruleset, profile, phase, 'shoot')),
    );
    return Math.max(NONE, ...shots.map(({ weapon }) => weapon.range));
  }

  private isThreatened(): boolean {
    const { setting, standing, phase, side } = this;
    const theirs = this.reachOf(otherSide(side));
    if (!hasMelee(turnOf(setting.ruleset))) return standing.gap <= this.upTo(theirs) && theirs < this.reachOf(side);
    const pace = this.meanOf(this.slowest(phase.charge ?? phase.move, otherSide(side)), (length) => length);
    return standing.gap <= KITING_MOVES * pace + this.contact;
  }

  /** As far as it can while still able to shoot. It stays put unless it gains real ground, and can turn about and back. */
  private backAway(): Mix {
    const { setting, standing, phase, side } = this;
    const faces = setting.forces[side].flat().some(({ profile }) => hasFront(profile));
    if (faces && (phase.pivot ?? 360) < 360) return sure(standing);
    const whole = (length: number): number => (setting.scenario.grid ? Math.floor(length) : length);
    const room = (exertion: number): number => tidy(this.rangeAfter(exertion) - standing.gap);
    return this.forLengths(this.slowest(phase.move), (step) => {
      const half = whole(step / 2);
      const length = Math.max(Math.min(step, room(EXERTION.full)), Math.min(half, room(EXERTION.half)));
      if (whole(length) <= Math.max(step / 4, setting.tolerance)) return sure(standing);
      const moved = this.go({ ...standing, gap: Infinity }, length, 0, half);
      return sure({ ...moved, gap: tidy(standing.gap + whole(length)) });
    });
  }

  /** Whether anyone has a shot from here, or will have once it has reloaded. */
  private hasShot(): boolean {
    const { setting, standing, side } = this;
    return attackPhasesOf(turnOf(setting.ruleset)).some((phase) =>
      standing.sides[side].runs.some(
        ({ fighter, places: [place] }) =>
          !isBarred(setting.ruleset, fighter, 'shoot', STATUS_FOR_EVER) &&
          choicesOf(setting, standing, phase, ['shoot'], presumedParty(standing, phase, side, place), {
            statusesOver: true,
          }).length > 0,
      ),
    );
  }

  /** How far anyone could shoot this turn after moving this much. */
  private rangeAfter(exertion: number, statusesOver = false): number {
    const { setting, standing, side } = this;
    const ranges = standing.sides[side].runs.flatMap(({ fighter, places: [place] }) =>
      attackPhasesOf(turnOf(setting.ruleset))
        .flatMap((phase) => attacksOf(setting.ruleset, fighter.profile, phase, 'shoot'))
        .filter(({ use: { rule, when }, weapon }) => {
          const barred = isBarred(setting.ruleset, fighter, 'shoot', statusesOver ? STATUS_FOR_EVER : 1);
          if (barred || exertion > EXERTION[weapon.mayMove]) return false;
          const roll = { ...this.rollOf(rule, place), weapon, statusesOver };
          return !when || readsTarget(contentsOf(when)) || valueIn(setting, standing, roll, when) === 1;
        })
        .map(({ weapon }) => weapon.range),
    );
    return Math.max(NONE, ...ranges);
  }

  private lengthOf(value: number): number {
    return Math.max(0, this.setting.scenario.grid ? Math.floor(value) : value);
  }

  private meanOf(roll: Roll, measure: (value: number) => number): number {
    const { outcomes } = rowOf(this.setting, this.standing, roll);
    return outcomes.reduce((sum, { value, p }) => sum + p * measure(value as number), 0);
  }

  /** The roll of a side's slowest figure. */
  private slowest(rule: Rule, side = this.side): Roll {
    const mean = (roll: Roll): number => this.meanOf(roll, (value) => this.lengthOf(value));
    return this.standing.sides[side].runs
      .map(({ places }) => this.rollOf(rule, places[0], side))
      .reduce((slowest, roll) => (mean(roll) < mean(slowest) ? roll : slowest));
  }

  private forLengths(roll: Roll, step: (length: number) => Mix): Mix {
    return this.forOutcomes(roll, ({ value }) => step(this.lengthOf(value as number)));
  }

  /** `exertion` is that of a move of more than `half`. */
  private go(from: Standing, budget: number, short: number, half: number, exertion: number = EXERTION.full): Standing {
    const length = Math.min(budget, from.gap - short);
    if (length <= 0) return from;
    const effort = exertion === EXERTION.full && length <= half + this.setting.tolerance ? EXERTION.half : exertion;
    const moved = change(from, this.side, 'all', `moved ${effort}`, (fighter) => ({
      moved: true,
      exertion: Math.max(fighter.exertion, effort),
    }));
    return { ...moved, gap: tidy(from.gap - length) };
  }

  private charge(from: Standing, length: number): Standing {
    const { setting, side } = this;
    const arrived = this.go(from, Infinity, spacingOf(setting.scenario).closeIn, length / 2);
    const foes = arrived.sides[otherSide(side)];
    const provoked = from.sides[side].runs.reduce(
      (line, { fighter }) => provoke(setting, line, foes.living, { after: 'charge' }, fighter),
      foes,
    );
    return change(withLine(arrived, otherSide(side), provoked), side, 'all', 'charged', () => ({ charged: true }));
  }

  private withNerve(step: (standing: Standing) => Mix): Mix {
    const { setting, standing, phase, side } = this;
    const check = phase.chargeTest;
    if (!check) return step(standing);
    const roll =
      phase.by === 'figure'
        ? this.rollOf(check.rule, speakerOf(standing.sides[side]))
        : plainRoll(setting, standing, check.rule, wholeGroup(standing, side));
    return this.forOutcomes(roll, (outcome) => {
      const tested = apply(setting, standing, roll, outcome.effects);
      return andThen(setting, tested, resultOfCheck(check, outcome) > 0 ? step : sure);
    });
  }

  private rolledCharge(roll: Roll): Mix {
    const { setting, phase } = this;
    const { standOff } = spacingOf(setting.scenario);
    return this.withNerve((now) =>
      this.forLengths(roll, (length) => {
        if (length >= now.gap - this.contact) return sure(this.charge(now, length));
        return sure(phase.shortCharge === 'advances' ? this.go(now, length, standOff, 0) : now);
      }),
    );
  }

  private advance(tactic: Tactic): Mix {
    const shoots = tactic !== 'rush';
    const { setting, standing, phase, side } = this;
    const { gap } = standing;
    const { standOff } = spacingOf(setting.scenario);
    const fights =
      hasMelee(turnOf(setting.ruleset)) && this.kindsOn(side).some((each) => !isBarred(setting.ruleset, each, 'melee'));
    const usable = shoots && phase.charge ? this.rangeAfter(EXERTION.none, true) : -1;
    if (fights && phase.charge && (usable < 0 || gap <= this.upTo(usable))) {
      const roll = this.slowest(phase.charge);
      const odds = this.meanOf(roll, (value) => Number(this.lengthOf(value) >= gap - this.contact));
      if (odds >= CHARGE_ODDS) return this.rolledCharge(roll);
    }
    const closes = fights && !phase.charge;
    // A kiter stops as soon as it is in range.
    const reach = this.reachOf(side);
    const held = tactic === 'kite' && gap > this.upTo(reach) ? Math.max(0, reach) : 0;
    const short = Math.max(held, closes ? this.contact : standOff);
    return this.forLengths(this.slowest(phase.move), (step) => {
      const left = gap - step;
      const half = setting.scenario.grid ? Math.floor(step / 2) : step / 2;
      if (closes && left <= this.contact) return this.withNerve((now) => sure(this.charge(now, step)));
      const walk = (): Mix => sure(this.go(standing, step, short, half));
      if (shoots && Math.max(0, left) <= this.upTo(this.rangeAfter(EXERTION.full))) return walk();
      if (shoots && Math.max(0, gap - half) <= this.upTo(this.rangeAfter(EXERTION.half))) {
        return sure(this.go(standing, half, Math.max(held, standOff), half));
      }
      if (!phase.run) return walk();
      const stop = Math.max(short, Math.min(standOff, left));
      return this.forLengths(this.slowest(phase.run), (more) =>
        sure(this.go(standing, step + more, stop, half, EXERTION.spent)),
      );
    });
  }
}

export function playMove(setting: Setting, standing: Standing, phase: MovePhase, side: SideIndex): Mix {
  const mix = new Mover(setting, standing, phase, side).play();
  if (!turnOf(setting.ruleset).reactions.some(({ after }) => after === 'move')) return mix;
  return mix.map(([after, p]) => [after.gap === standing.gap ? after : provokeWatchers(setting, after, side), p]);
}
