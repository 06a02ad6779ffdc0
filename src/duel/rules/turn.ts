/** A round of a duel, as a list of small steps. The chain follows every branch of each, and the sampler one. */
import { clampCounter, STATUS_FOR_EVER } from '../../dice/effects.ts';
import type { AttackPhase, Phase, Reaction, Turn } from '../../ruleset/model.ts';
import { breakPointsOf, turnOf } from '../../ruleset/play/in-play.ts';
import { lossesToBreak } from '../../ruleset/play/spacing.ts';
import { deploy } from '../state/opening.ts';
import {
  branch,
  change,
  closeRanks,
  type Mix,
  merged,
  type Setting,
  SIDES,
  type SideIndex,
  type Standing,
  type Successors,
  sure,
  type Weighted,
} from '../state/standing.ts';
import { endStep, enlist, isEven, nextStriker, playStrike } from './attack.ts';
import { openerOf } from './mission.ts';
import { playMove } from './move.ts';
import { endAttacks } from './once.ts';
import { moversOf, playReactions, playTests } from './tests-and-reactions.ts';

export type Verdict = 'a' | 'b' | 'bothDead' | 'undecided';

export interface Ending {
  verdict: Verdict;
  survivors: [number, number];
}

export interface Step {
  play: (setting: Setting, standing: Standing) => Successors;
  /** How many steps on the next one is, if not 1. After an `Independent`, both states are the one before it. */
  skip?: (after: Standing, before: Standing) => number;
  opens?: 'round' | 'turn';
  /** Break points are checked before it. */
  mayEnd?: boolean;
}

export const survivorsOf = ({ sides }: Standing): [number, number] => [sides[0].living.length, sides[1].living.length];

export function endingOf({ ruleset, scenario, sizes }: Setting, { sides }: Standing): Ending | undefined {
  const shares = SIDES.map((side) => breakPointsOf(ruleset, scenario, side));
  const reaches = (share: number | undefined, side: SideIndex): boolean =>
    sizes[side][0] - sides[side].living.length >= lossesToBreak(share, sizes[side][0]);
  const a = reaches(shares[0].breakGroup, 0) || reaches(shares[0].breakSide, 0);
  const b = reaches(shares[1].breakGroup, 1) || reaches(shares[1].breakSide, 1);
  if (!a && !b) return undefined;
  const [left, right] = SIDES.map((side) => (reaches(shares[side].breakGroup, side) ? 0 : sides[side].living.length));
  return { verdict: a && b ? 'bothDead' : a ? 'b' : 'a', survivors: [left, right] };
}

/** `seat` is 0 for whoever plays first in the round. */
const sideAt = ({ first }: Standing, seat: number): SideIndex => ((first as number) ^ seat) as SideIndex;

const startTurn = ({ ruleset }: Setting, standing: Standing, side: SideIndex): Standing =>
  change(standing, side, 'all', 'start', ({ trackers }) => ({
    moved: false,
    trackers: trackers.map((value, index) => {
      const { kind, eachTurn } = ruleset.trackers[index];
      return kind === 'status' && value === STATUS_FOR_EVER ? value : clampCounter(value + eachTurn);
    }),
  }));

const endTurn = (standing: Standing, side: SideIndex): Standing =>
  change(standing, side, 'all', 'end', () => ({ charged: false, exertion: 0 }));

/** Reactions, and a group's pushes, wait until a side's blows at one place in the order are over. */
function attackSteps(phase: AttackPhase, seat: number): Step[] {
  const strikerIn = (standing: Standing): ReturnType<typeof nextStriker> =>
    nextStriker(standing, sideAt(standing, seat));
  return [
    { play: (setting, standing) => sure(enlist(setting, standing, phase, sideAt(standing, seat))), mayEnd: true },
    {
      play(setting, standing) {
        const striker = strikerIn(standing);
        return striker ? playStrike(setting, standing, phase, striker) : sure(standing);
      },
      skip(after, before) {
        const next = phase.simultaneous ? undefined : strikerIn(after);
        const last = next && strikerIn(before);
        return next && next.side === last?.side && next.order === last.order ? 0 : 1;
      },
    },
    {
      play(setting, standing) {
        const mix = playReactions(setting, endStep(setting, standing), sideAt(standing, seat));
        return merged(mix.map(([after, p]) => [strikerIn(after) ? after : endAttacks(after), p]));
      },
      skip: (after) => (strikerIn(after) ? -1 : 1),
    },
  ];
}

/** The shots that a side's move draws from its enemy. They are part of the move phase, so nobody breaks before them. */
function overwatchSteps({ attack, tag }: Reaction, seat: number): Step[] {
  if (!attack) return [];
  const [enlisting, ...rest] = attackSteps(attack, seat ^ 1);
  const play: Step['play'] = (setting, standing) =>
    moversOf(setting, standing, sideAt(standing, seat)).some(({ profile }) => !tag || profile.tags.has(tag))
      ? enlisting.play(setting, standing)
      : sure(standing);
  return [{ play }, ...rest];
}

function phaseSteps({ reactions }: Turn, phase: Phase, seat: number): Step[] {
  if (phase.kind === 'attack') return attackSteps(phase, seat);
  const play: Step['play'] = (setting, standing) => {
    const side = sideAt(standing, seat);
    const mix =
      phase.kind === 'move'
        ? playMove(setting, standing, phase, side)
        : playTests(setting, standing, phase.tests, phase.by === 'figure', side);
    return merged(mix.map(([after, p]) => [closeRanks(after), p]));
  };
  const react: Step = { play: (setting, standing) => playReactions(setting, standing, sideAt(standing, seat)) };
  const shots = phase.kind === 'move' ? reactions.flatMap((reaction) => overwatchSteps(reaction, seat)) : [];
  if (shots.length === 0) return [{ play, mayEnd: true }, react];
  // A side that stays where it is takes the first way, which skips the shots.
  return [
    { play, mayEnd: true, skip: (after, before) => (after.gap === before.gap ? 1 : 2) },
    { ...react, skip: () => 2 + shots.length },
    react,
    ...shots,
  ];
}

function turnSteps(turn: Turn, seats: number[], opens?: 'turn'): Step[] {
  const forSeats =
    (each: (setting: Setting, standing: Standing, side: SideIndex) => Standing): Step['play'] =>
    (setting, standing) =>
      sure(closeRanks(seats.reduce((now, seat) => each(setting, now, sideAt(now, seat)), standing)));
  const once = (phase: Phase): boolean => phase.kind === 'attack' && phase.acts !== 'each-side';
  return [
    { play: forSeats(startTurn), opens },
    ...turn.phases.flatMap((phase) =>
      (once(phase) ? seats.slice(0, 1) : seats).flatMap((seat) => phaseSteps(turn, phase, seat)),
    ),
    { play: forSeats((_, standing, side) => endTurn(standing, side)), mayEnd: true },
  ];
}

function rollForFirst(setting: Setting, standing: Standing): Mix {
  if (standing.first !== undefined) return sure(standing);
  const { order, phases, reactions } = turnOf(setting.ruleset);
  // Where it can make no difference, one side will do, and the chain is half the size.
  if (order === 'phases' && reactions.length === 0 && phases.every((phase) => phase.kind === 'attack' && isEven(phase)))
    return sure({ ...standing, first: 0 });
  const evens = SIDES.map((side): Weighted<SideIndex> => [side, 1 / 2]);
  return branch(setting, evens, (first) => sure({ ...standing, first }));
}

export const turnsPerRound = ({ ruleset }: Setting): 1 | 2 => (turnOf(ruleset).order === 'phases' ? 1 : 2);

/** It skips the step after it, which opens every later round or turn. */
const START: Step = {
  play: (setting, standing) =>
    branch(setting, deploy(setting, standing), (start) =>
      rollForFirst(setting, { ...start, first: openerOf(setting.scenario) }),
    ),
  opens: 'round',
  skip: () => 2,
};

/** No rule can tell the rounds after `lastRound` apart. */
export function stepsOf(setting: Setting, lastRound: number): Step[] {
  const turn = turnOf(setting.ruleset);
  const endRound = (standing: Standing): Standing => ({
    ...standing,
    round: Math.min(lastRound, standing.round + 1),
    first: turn.initiativeEachRound ? undefined : standing.first,
  });
  const steps: Step[] = [
    START,
    { play: rollForFirst, opens: 'round' },
    ...(turnsPerRound(setting) === 1
      ? turnSteps(turn, [0, 1])
      : [...turnSteps(turn, [0]), ...turnSteps(turn, [1], 'turn')]),
    { play: (_, standing) => sure(endRound(standing)), skip: () => 2 - steps.length },
  ];
  return steps;
}

/**
 * For sides that only take turns, with nothing to mark where a round ends. `first` is then whoever's turn it is, and
 * who began is forgotten, which halves the states.
 */
export function alternatingSteps({ ruleset }: Setting): Step[] {
  const steps: Step[] = [
    START,
    { play: (_, standing) => sure(standing), opens: 'turn' },
    ...turnSteps(turnOf(ruleset), [0]),
    { play: (_, standing) => sure({ ...standing, first: sideAt(standing, 1) }), skip: () => 2 - steps.length },
  ];
  return steps;
}
