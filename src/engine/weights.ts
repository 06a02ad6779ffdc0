/** Every number by which a player judges, in one table. Each side of a match-up may have its own. */
import { CHARGE_ODDS, KITING_MOVES } from '../ruleset/play/spacing.ts';
import type { Records } from './boundary.generated.ts';

export type Weights = Records['Weights'];

/** Those of `auto` for formations. `npm run tune` finds them by self-play. */
export const UNIT_WEIGHTS = {
  /** What an effect that removes nobody counts for, beside what `prospect.ts` gives it. */
  sideEffects: 0.35,
  /**
   * A unit is worth this much of its share of its side's harm, and the rest by its share of the time that they would
   * last.
   */
  offenceShare: 0.31,
  /** This much of that gives way to its share of its side's figures, or this much if the side has a break point. */
  headShare: 0.5,
  breakShare: 0.92,
  /**
   * Where objectives score, any unit is also worth this share of one, or `holderWorth` times that while it is on one.
   */
  presence: 0.38,
  holderWorth: 2.2,
  /** An enemy's figures are worth this much more when nearly all are gone, which concentrates fire. */
  finishing: 0.3,
  /** A target that is about to arrive is worth this much more. */
  nearness: 0.22,
  /** How many later rounds count in a decision, and how much less they count for each turn spent in getting there. */
  horizon: 0.21,
  delay: 0.69,
  /**
   * Those turns: for a charge, for each move still between them, to find a line of sight, and to face the right way.
   */
  chargeTurns: 0.46,
  closeness: 0.57,
  hiddenTurns: 0.38,
  turningTurns: 0.59,
  /** A losing fight is still worth this share of the harm that it would do. */
  leastHope: 0.13,
  /** The share of a target's fire that is expected in reply. */
  replyShare: 0.15,
  /** The share of later shots that is expected at a target now in a melee. */
  busyShare: 0.41,
  /**
   * What harm that it can expect counts for, beside harm that it deals: in all, from a charge, and from the later
   * rounds of that melee.
   */
  dread: 0.4,
  chargeDread: 0.29,
  lastingDread: 0.65,
  /** The share of its plans that it expects a charge to spoil. */
  pinnedShare: 0.44,
  /** The share of its dread that is left for an enemy that has had its turn, if either of them may act first in the next round. */
  actedShare: 0.32,
  /** It fears the loss of no more than this many times its worth. */
  mostDread: 0.94,
  /** How much an enemy's other targets draw its attention. */
  crowding: 0.92,
  /** The share of its fire that an enemy with no line of sight is expected to find by moving. */
  hiddenShare: 0.36,
  /** What its losses count for in a melee of its own choosing, and what that whole melee counts for. */
  meleeDread: 0.48,
  boldness: 1,
  /** What those losses count for when it picks an enemy to make for. */
  seekingDread: 0.8,
  /** The share of those slain by a charge who don't strike back. */
  firstStrike: 0.9,
  /** What is left of the reply of a block that must first turn. */
  flankReply: 0.53,
  /** The chance that a free enemy's flank will still be open when it gets there. */
  flankTrust: 0.71,
  /** What an enemy's fire counts for while a melee stops it. */
  silence: 0.43,
  /** After this many rounds with no loss on either side, it begins to give up its caution. */
  patience: 2.6,
  /** With rounds to spare, it is up to this much more wary of guns that can't move and fire, and less hurried by them. */
  leisure: 4.7,
  /** It has none to spare with this many left, and all it could want with three times as many. */
  hurriedRounds: 12,
  /** A side that is outshot has less caution, and less patience with delay, by up to e to these powers. The side that outshoots it has more. */
  pressure: 0.8,
  hurry: 0.85,
  /** How much the two sides' blows dilute that difference in fire. */
  steadiness: 0.22,
  /** The share of the fire on it that it expects again in each turn that it spends in reaching its enemy. */
  toll: 0.23,
  /** What all the objectives are worth beside a whole army, and as a share of that if the score doesn't decide. */
  objectiveWorth: 1.2,
  idleScore: 0.19,
  /** How much less one is worth for each turn of the way there, and for each round before it is scored. */
  objectiveDelay: 0.26,
  objectiveHurry: 0.29,
  /** The turns that are added for not being on it yet. */
  arrivalTurns: 0.5,
  /** What one is worth to a second unit, and if the enemy is on it. */
  support: 0.33,
  contestSupport: 0.58,
  /**
   * When it picks a group to act: what a threat to the group counts for, a target that has already acted, and keeping
   * a unit for an objective in the last round.
   */
  haste: 0.54,
  spentTarget: 0.64,
  lastWord: 0.32,
  /** What the points that a unit's loss gives away count for, beside its part in the fighting. */
  bountyWorth: 1.4,
  /** A seized objective needs a guard if an enemy could reach it in this many turns. */
  guardTurns: 2.5,
  /** When it is set down: the share of its worth that cover is good for, and what the threats to it there count for. */
  shelter: 0.09,
  placingDread: 0.4,
  /** A ride must save this many turns. */
  rideTurns: 0.44,
  /** The share of its worth that it gives up to keep its front to the nearest enemy. */
  sideOn: 0.039,
  /**
   * A side holds off if its fire from where it stands could destroy this share of the enemy in the rounds that are left, and
   * its lead in that exchange, from −1 to 1, is this much more than it would be in a close fight.
   */
  leastHarm: 0.58,
  leastLead: 0.058,
  /** With all the rounds that it could want, it is content with this much less. */
  idleLead: 0.36,
  /** It does so only with more than this many rounds left, or if it leads by this share of the whole score. */
  holdingRounds: 6.5,
  safeLead: 0.1,
  /** It also holds off if this much more of it than of the enemy is in heavy cover, and it is not outshot. */
  leastWalls: 0.12,
};

export const USUAL_WEIGHTS: Weights = {
  ...UNIT_WEIGHTS,
  chargeOdds: CHARGE_ODDS,
  kitingMoves: KITING_MOVES,
  /** At an obstacle that takes a roll, the risk of death counts as this many wasted moves. */
  movesPerLife: 10,
  /** A shooter stops lingering when the moves that are left would cover no more than this many times the way to its objective. */
  objectiveMargin: 2,
  /** A kiter stays put unless it gains this share of a move. */
  leastRetreat: 0.25,
  /** Under `mass`, a figure waits if it is this many moves ahead of the rearmost. */
  strayMoves: 0.5,
  /** A harmless enemy must still be removed to win. */
  leastMenace: 0.001,
  /** What a target other than the nearest counts for, since the nearest is the first to arrive. */
  furtherTarget: 0.9,
  /** The turns over which a weapon that reloads or runs out is judged. */
  trialTurns: 6,
  /** A side gives up holding off when its fire couldn't do this share of the killing in the rounds that are left. */
  leastProgress: 0.33,
  /** A side that would win by waiting does so while its fire is this share of the enemy's. */
  leastAnswer: 0.3,
  /** Fire is compared at this share of the shooters' range. */
  justInRange: 0.95,
  /** How many rounds of the enemy's fire cover is expected to stop. */
  roundsInCover: 3,
  /** How many places along a piece of cover are looked at, and how many half bases apart they are. */
  placesTried: 7,
  elbowRoom: 2.1,
  /** Cover is of no use within this many of the foe's charge moves. */
  safeLunges: 1.5,
  /**
   * A figure gives up its shot when that is worth less than these shares of what it would gain in a round of melee: to
   * charge a free foe, to make for one when its side is closing, and to join a melee that its side has begun.
   */
  worthCharging: 0.35,
  worthClosing: 0.6,
  worthJoining: 0.4,
  /** A figure goes nearer if its shot after that move is worth this many times the one that it has. */
  worthNearing: 1.2,
  /** It keeps its distance from one whose blows are worth more than this many times its own. */
  outclassed: 4,
  /** A figure whose fire is worth more than this share of its blows waits for a target rather than walk to a melee. */
  worthWaiting: 0.7,
};
