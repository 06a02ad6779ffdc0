/** The state of a duel: two groups on a line, and the gap between them. */
import type { Tactic } from '../../ruleset/built-in.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Activity, Ruleset, Scenario } from '../../ruleset/model.ts';
import type { OutcomeTables } from '../../ruleset/play/outcome-tables.ts';
import type { Random } from '../../stats/random.ts';
import type { EffectTotals } from './effect-totals.ts';
import type { Fighter, FighterState } from './fighter.ts';
import type { Line, Places, Underway } from './line.ts';

export type SideIndex = 0 | 1;
export const SIDES = [0, 1] as const;
export const otherSide = (side: SideIndex): SideIndex => (side === 0 ? 1 : 0);

export interface Standing {
  sides: readonly [Line, Line];
  gap: number;
  /** How much further apart the simultaneous blows now being struck will leave them. */
  pushed: number;
  round: number;
  /** Who plays first in this round, unless that is still to be rolled for. */
  first: SideIndex | undefined;
  /** What has been done so far, if anyone is asking. */
  totals: EffectTotals | undefined;
}

/** Some of one side, by their places in its line, in the order in which they fall. */
export interface Party {
  side: SideIndex;
  places: Places;
  /** The place of the figure whose stats are read, if it is not the first. */
  speaker?: number;
}

/** One attack that is asked about by name. It is made even if it is not worth making. */
export interface Asked {
  kind: 'shoot' | 'melee';
  /** The name key of its rule. */
  key: string;
}

/** A rule that would part one group's loose figures from each other, which a line can't do. */
export type Parting = 'push' | 'limit';

/** What stays the same through a duel. */
export interface Setting {
  ruleset: Ruleset;
  scenario: Scenario;
  /** The scenario's: see `toleranceOf`. */
  tolerance: number;
  tables: OutcomeTables;
  /** Each side as it started, with its groups in the order of the line. */
  forces: [Force, Force];
  /** The figures with which each group of each side started. */
  sizes: [number[], number[]];
  tactics: [Tactic, Tactic];
  /** Whether a battle of these forces would have formations, and whether each side's groups would each be just one. */
  formed: boolean;
  whole: [boolean, boolean];
  /** With dice, only one branch is followed at each roll. */
  dice?: Random;
  asked?: Asked;
  /** Each weapon is used at the far end of this range band, and not across the gap. */
  band?: number;
  /** Answers that take the place of the line's own, by question key. */
  given?: Map<string, number>;
  /** For each side, the wounds of its frailest, if rows are to be shared between lines of any length. See `roll.ts`. */
  frailest?: [number, number];
  /** Told of each distance that a rule tests. */
  measured?: (limit: number) => void;
  /** Told each time that a group is kept together against the rules. */
  keptTogether?: (against: Parting) => void;
  /** Told of each roll of an attack. */
  struck?: () => void;
  /** Told of the work that is done, in steps of about a microsecond. It may throw. */
  spend: (steps: number) => void;
}

export type Weighted<T> = [value: T, p: number];
/** A distribution of states. */
export type Mix = Weighted<Standing>[];

/** A distribution in which the two lines are independent, and all else is as in `standing`. */
export interface Independent {
  standing: Standing;
  lines: [Weighted<Line>[], Weighted<Line>[]];
}

/** What a step of a duel can lead to. */
export type Successors = Mix | Independent;

export const sure = (standing: Standing): Mix => [[standing, 1]];

export const withLines = ({ gap, pushed, round, first, totals }: Standing, a: Line, b: Line): Standing => ({
  sides: [a, b],
  gap,
  pushed,
  round,
  first,
  totals,
});

export function withLine(standing: Standing, side: SideIndex, line: Line): Standing {
  const { sides } = standing;
  if (line === sides[side]) return standing;
  return side === 0 ? withLines(standing, line, sides[1]) : withLines(standing, sides[0], line);
}

export function withUnderway(standing: Standing, side: SideIndex, changes: Partial<Underway>): Standing {
  const line = standing.sides[side];
  return withLine(standing, side, line.during({ ...line.underway, ...changes }));
}

/** Drops the fallen, and puts the rest in the order in which they will fall. */
export function closeRanks(standing: Standing): Standing {
  const { sides } = standing;
  const a = sides[0].closed;
  const b = sides[1].closed;
  return a === sides[0] && b === sides[1] ? standing : withLines(standing, a, b);
}

/** Changes some of a side, or all of it. Two changes with one `key` must be the same change. */
export function change(
  standing: Standing,
  side: SideIndex,
  places: Places | 'all',
  key: string,
  changes: (fighter: Fighter) => Partial<FighterState>,
): Standing {
  const line = standing.sides[side];
  const changed = line.recall(places, key, () => line.changed(places === 'all' ? line.present : places, changes));
  return withLine(standing, side, changed);
}

/** No duel makes this many lines, and few make more than the second. A map finds a small whole number much sooner. */
const LINE_IDS = 2 ** 26;
const FEW_IDS = 2 ** 15;

export function keyOfLines({ sides }: Standing): number {
  const a = sides[0].id;
  const b = sides[1].id;
  return a < FEW_IDS && b < FEW_IDS ? a * FEW_IDS + b : -(a * LINE_IDS + b);
}

/** Adds up the chances of equal states, which must be in one round. It uses up `mix`. */
export function merged(mix: Mix): Mix {
  if (mix.length <= 1) return mix;
  const { gap, pushed, totals } = mix[0][0];
  const known = new Map<number | string, Weighted<Standing>>();
  for (const entry of mix) {
    const standing = entry[0];
    const lines = keyOfLines(standing);
    const usual = standing.gap === gap && standing.pushed === pushed && standing.totals?.key === totals?.key;
    const key = usual ? lines : `${lines} ${standing.gap} ${standing.pushed} ${standing.totals?.key}`;
    const same = known.get(key);
    if (same) same[1] += entry[1];
    else known.set(key, entry);
  }
  return [...known.values()];
}

/** Each state's successors, with equal ones merged. A module that exported `then` would be taken for a promise. */
export function andThen(setting: Setting, mix: Mix, step: (standing: Standing) => Mix): Mix {
  return merged(branch(setting, mix, step));
}

/** Takes `step` from each state until it gives nothing. */
export function untilDone(setting: Setting, start: Standing, step: (standing: Standing) => Mix | undefined): Mix {
  const done: Mix = [];
  let endings = 0;
  for (let mix = sure(start); mix.length > 0; ) {
    const [onward, before]: [Mix, number] = [[], done.length];
    for (const entry of mix) {
      const next = step(entry[0]);
      if (!next) done.push(entry);
      else for (const after of next) onward.push([closeRanks(after[0]), entry[1] * after[1]]);
    }
    if (done.length > before) endings++;
    setting.spend(mix.length / 2);
    mix = merged(onward);
  }
  return endings > 1 ? merged(done) : done;
}

/** Follows every choice, or with dice just one. */
export function branch<T>({ dice, spend }: Setting, choices: Weighted<T>[], step: (choice: T) => Mix): Mix {
  if (dice) return step(drawn(dice, choices, ([, p]) => p)[0]);
  const mix: Mix = [];
  for (const [choice, p] of choices) for (const [next, chance] of step(choice)) mix.push([next, p * chance]);
  spend(mix.length / 4);
  return mix;
}

/** A certainty takes no die. */
export function drawn<T>(dice: Random, choices: T[], chanceOf: (choice: T) => number): T {
  let die = choices.length > 1 ? dice() : 0;
  for (const choice of choices) {
    die -= chanceOf(choice);
    if (die < 0) return choice;
  }
  return choices[choices.length - 1];
}

export const isBarred = ({ trackers }: Ruleset, fighter: Fighter, activity: Activity, least = 1): boolean =>
  trackers.some(({ bars }, index) => fighter.trackers[index] >= least && bars.includes(activity));
