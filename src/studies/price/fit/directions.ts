/**
 * Keeps fitted numbers from turning a stat round, so that more attacks come to cost less. The battles are of the roster
 * alone, where stats go together, so they are never good evidence that the designer has a stat the wrong way.
 */
import { Matrix } from 'ml-matrix';
import { attempt } from '../../../base/problems.ts';
import type { Answer } from '../../../dice/program.ts';
import { costOfGroup } from '../../../ruleset/forces/cost.ts';
import type { Group } from '../../../ruleset/forces/force.ts';
import { pointsOfWeapon } from '../../../ruleset/forces/formula-cost.ts';
import { type Profile, profileOf } from '../../../ruleset/forces/profile.ts';
import type { Ruleset, Stat } from '../../../ruleset/model.ts';
import { RANGE } from '../../../ruleset/stat-names.ts';
import { sizesOf } from '../../field/units.ts';
import type { Census } from '../items.ts';
import { twinIn } from '../offer.ts';
import type { Tuned, Tuner } from './tuner.ts';

/** Beside every plain unit. */
const MOST_KITS = 60;
const NUDGE = 1e-3;
const ROUNDING_ERROR = 1e-9;
/** Costs are not straight lines in their numbers, so slopes are taken several times, and each time for many moves. */
const MOST = { slopes: 4, moves: 200 };
/** A step that keeps more than this share of its printed cost is in no danger. */
const SAFE = 0.75;

/** One point more or less in a stat of one figure, or of one of its weapons. */
interface Step {
  stat: string;
  /** What a version of the game charges for it. */
  costIn: (game: Ruleset) => number;
}

function movesOf(declared: Map<string, Stat>, own: Map<string, Answer>): { key: string; name: string; to: number }[] {
  return [...declared].flatMap(([key, { name, type }]) => {
    const value = own.get(key);
    // A weapon with no range is another kind of thing, and not one that is a point shorter.
    const least = key === 'range' ? 1 : Math.min(0, Number(value));
    if (type !== 'number' || typeof value !== 'number' || !Number.isFinite(value) || value < least) return [];
    return [value + 1, value - 1].flatMap((to) => (to >= least ? { key, name, to } : []));
  });
}

function stepsOf(ruleset: Ruleset, profile: Profile): Step[] {
  const groupOf = (figure: Profile): Group => [{ profile: figure, count: sizesOf(ruleset, profile)[0] }];
  const ofFigure = movesOf(ruleset.stats, profile.stats).map(({ key, name, to }): Step => {
    const costIn = (game: Ruleset): number => {
      const own = twinIn(game, profile);
      const moved = profileOf(game, own.unit, own.gear, new Map([[key, to]]), own.tactic);
      return costOfGroup(game, groupOf(moved)) - costOfGroup(game, groupOf(own));
    };
    return { stat: name, costIn };
  });
  const declared = new Map([...ruleset.weaponStats, ['range', RANGE]]);
  const ofWeapons = profile.weapons.flatMap(({ stats }, at) =>
    movesOf(declared, stats).map(({ key, name, to }): Step => {
      const costIn = (game: Ruleset): number => {
        const own = twinIn(game, profile);
        const weapon = own.weapons[at];
        const moved = { ...weapon, stats: new Map(weapon.stats).set(key, to) };
        return pointsOfWeapon(game, own, groupOf(own), moved) - pointsOfWeapon(game, own, groupOf(own), weapon);
      };
      return { stat: `weapon ${name}`, costIn };
    }),
  );
  return [...ofFigure, ...ofWeapons];
}

type PricedStep = Step & { printed: number };

/** Of what it cost as printed. One that can't be costed is no concern here. */
const shareIn = (game: Ruleset, { costIn, printed }: PricedStep): number =>
  attempt([], () => costIn(game) / printed) ?? 1;

export class Directions {
  private readonly steps: PricedStep[];

  constructor(
    private readonly tuner: Tuner,
    { lists }: Census,
  ) {
    const game = this.gameAt(tuner.printed);
    const profiles = [...new Set(lists.flat(2).map(({ profile }) => twinIn(game, profile)))];
    const [plain, armed] = [true, false].map((bare) => profiles.filter(({ gear }) => !gear.length === bare));
    this.steps = [...plain, ...armed.slice(0, MOST_KITS)]
      .flatMap((profile) => stepsOf(game, profile))
      .map((step) => ({ ...step, printed: attempt([], () => step.costIn(game)) ?? 0 }))
      .filter(({ printed }) => Math.abs(printed) > ROUNDING_ERROR);
  }

  private gameAt(values: number[]): Ruleset {
    return this.tuner.numbers.gameAt(values, true);
  }

  /** The stats of which these values charge for some step that the printed ones pay for, or the reverse. */
  turnedBy(values: number[]): string[] {
    const game = this.gameAt(values);
    return [...new Set(this.steps.flatMap((step) => (shareIn(game, step) < -ROUNDING_ERROR ? step.stat : [])))];
  }

  /** Values near the fitted ones, by the battles' own measure, at which every step keeps a share of its printed cost. */
  heldBack({ values: fitted, covariance }: Tuned, least: number): number[] {
    const [{ sizes }, spread] = [this.tuner, new Matrix(covariance)];
    let values = fitted;
    for (let round = 0; round < MOST.slopes; round++) {
      const game = this.gameAt(values);
      const tight = this.steps
        .map((step) => ({ step, share: shareIn(game, step) }))
        .filter(({ share }) => share < SAFE);
      if (tight.every(({ share }) => share >= least - ROUNDING_ERROR)) break;
      const nudged = values.map((value, at) => this.gameAt(values.with(at, value + NUDGE * sizes[at])));
      const slopes = new Matrix(
        tight.map(({ step, share }) => nudged.map((near, at) => (shareIn(near, step) - share) / (NUDGE * sizes[at]))),
      );
      const [shares, change] = [Matrix.columnVector(tight.map(({ share }) => share)), Matrix.zeros(values.length, 1)];
      for (let moves = 0; moves < MOST.moves; moves++) {
        const reached = Matrix.add(shares, slopes.mmul(change));
        const slope = slopes.getRowVector(reached.minIndex()[0]);
        const way = spread.mmul(slope.transpose());
        if (reached.min() >= least || !(slope.dot(way) > 0)) break;
        change.add(way.mul((least - reached.min()) / slope.dot(way)));
      }
      values = values.map((value, at) => value + change.get(at, 0));
    }
    return values;
  }
}
