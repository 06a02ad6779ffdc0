/** One step of a duel's chain: a side's turn, or a whole round if the sides alternate by phase. */
import { clampCounter, STATUS_FOR_EVER } from '../dice/effects.ts';
import { turnOf } from '../ruleset/in-play.ts';
import type { Phase } from '../ruleset/model.ts';
import { lossesToBreak } from '../ruleset/spacing.ts';
import { playAttacks } from './attack.ts';
import { playMove } from './move.ts';
import {
  andThen,
  change,
  closeRanks,
  type Mix,
  otherSide,
  type Setting,
  SIDES,
  type SideIndex,
  type Standing,
  sure,
  type Weighted,
} from './standing.ts';
import { playReactions, playTests } from './tests.ts';

export interface Moment {
  standing: Standing;
  /** Who plays first in this round, unless that is still to be rolled for. */
  first?: SideIndex;
  /** Whether the round's first turn has been played. */
  midRound: boolean;
}

export type Verdict = 'a' | 'b' | 'bothDead' | 'undecided';

export interface Ending {
  verdict: Verdict;
  survivors: [number, number];
}

export const survivorsOf = ({ sides }: Standing): [number, number] => [sides[0].length, sides[1].length];

/** Ranks must be closed. */
export function endingOf({ ruleset, sizes }: Setting, standing: Standing): Ending | undefined {
  const { breakGroup, breakSide } = turnOf(ruleset);
  const reaches = (share: number | undefined, side: SideIndex): boolean =>
    sizes[side] - standing.sides[side].length >= lossesToBreak(share, sizes[side]);
  const [a, b] = SIDES.map((side) => reaches(breakGroup, side) || reaches(breakSide, side));
  if (!a && !b) return undefined;
  const [left, right] = SIDES.map((side) => (reaches(breakGroup, side) ? 0 : standing.sides[side].length));
  return { verdict: a && b ? 'bothDead' : a ? 'b' : 'a', survivors: [left, right] };
}

function startTurn({ ruleset }: Setting, standing: Standing, side: SideIndex): Standing {
  return change(standing, side, 'all', ({ trackers }) => ({
    moved: false,
    trackers: trackers.map((value, index) => {
      const { kind, eachTurn } = ruleset.trackers[index];
      return kind === 'status' && value === STATUS_FOR_EVER ? value : clampCounter(value + eachTurn);
    }),
  }));
}

const endTurn = (standing: Standing, side: SideIndex): Standing =>
  change(standing, side, 'all', () => ({ charged: false, exertion: 0 }));

function playPhase(setting: Setting, mix: Mix, phase: Phase, side: SideIndex): Mix {
  const played = andThen(setting, mix, (standing) => {
    if (endingOf(setting, standing)) return sure(standing);
    if (phase.kind === 'move') return playMove(setting, standing, phase, side);
    if (phase.kind === 'attack') return playAttacks(setting, standing, phase, side);
    return playTests(setting, standing, phase.tests, phase.by === 'figure', side);
  });
  return andThen(setting, played, (standing) =>
    playReactions(setting, standing).map(([now, p]) => [closeRanks(now), p]),
  );
}

function playSides(setting: Setting, standing: Standing, sides: SideIndex[]): Mix {
  let mix = sure(sides.reduce((now, side) => startTurn(setting, now, side), standing));
  for (const phase of turnOf(setting.ruleset).phases) {
    const once = phase.kind === 'attack' && phase.acts !== 'each-side';
    for (const side of once ? sides.slice(0, 1) : sides) mix = playPhase(setting, mix, phase, side);
  }
  return mix.map(([now, p]) => [closeRanks(sides.reduce(endTurn, now)), p]);
}

export const stepsPerRound = ({ ruleset }: Setting): 1 | 2 => (turnOf(ruleset).order === 'phases' ? 1 : 2);

/** No rule can tell the rounds after `lastRound` apart. */
export function nextMoments(setting: Setting, moment: Moment, lastRound: number): Weighted<Moment>[] {
  const { standing, midRound } = moment;
  const { initiativeEachRound } = turnOf(setting.ruleset);
  const rolled = setting.dice ? [setting.dice() < 0.5 ? SIDES[0] : SIDES[1]] : SIDES;
  const openers = moment.first === undefined ? rolled : [moment.first];
  return openers.flatMap((first) => {
    const whole = stepsPerRound(setting) === 1;
    const mix = playSides(setting, standing, whole ? [first, otherSide(first)] : [midRound ? otherSide(first) : first]);
    return mix.map(([now, p]): Weighted<Moment> => {
      if (!whole && !midRound) return [{ standing: now, first, midRound: true }, p / openers.length];
      const round = Math.min(lastRound, now.round + 1);
      return [
        { standing: { ...now, round }, first: initiativeEachRound ? undefined : first, midRound: false },
        p / openers.length,
      ];
    });
  });
}
