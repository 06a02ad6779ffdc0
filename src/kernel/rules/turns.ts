/** The referee's own part in a battle: setting it up, starting and ending turns, and the verdict. */
import { Bits, Exertion, Logged, Trait, Verdict } from '../layout/codes';
import { log } from '../layout/host';
import { type List, sure } from '../layout/memory';
import { mission } from '../layout/mission';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { holderOf } from '../space/objectives';
import { clock, owners } from '../state/clock';
import { randomBelow, Stream, seedRandom } from '../state/dice';
import type { Figure, Group, Side } from '../state/figures';
import { isOneBody, speakerOf } from '../state/parties';
import { sideA, sideB } from '../state/sides';
import { meanOf } from '../tables/rows';
import { breakGroups } from './checks';
import { creditHolders } from './credit';
import { deploy, findContacts, houseFormations, pullNorth, settleIn } from './deploy';
import { findObjective, measureGaps } from './engagement';
import { closeRanks, tickTrackers } from './figures';
import { closeUpAll } from './formations';
import { hideFormations } from './hiding';
import { layTerrain } from './landscape';

const SCORE_PRECISION = 2e-7;

/** The side that played first in the first round. */
export let opener = sideA;

// @inline
export function isOver(): bool {
  return sideA.beaten || sideB.beaten;
}

/** A list that has all of those whose turn it is. */
// @inline
function figuresOf(side: Side, only: Group | null): List<Figure> {
  const first = side.roster[only ? only.first : 0];
  return has(Trait.Formations) && only && isOneBody(first) ? first.formation.members : side.figures;
}

// @inline
export function startTurn(side: Side, only: Group | null): void {
  clock.turn++;
  if (clock.logging) log(Logged.Turn, only ? side.roster[only.first].id : -1, side.index, 0, 0, 0, 0);
  if (!side.hasMoved && !has(Trait.Trackers)) return;
  let bits: u32 = 0;
  const figures = figuresOf(side, only);
  for (let slot = 0, end = figures.length; slot < end; slot++) {
    const figure = figures[slot];
    if (has(Trait.Parties) && only && figure.group !== only) continue;
    bits |= figure.bits;
    figure.bits &= ~(Bits.Moved | Bits.Charged);
    figure.exertion = Exertion.None;
    if (has(Trait.Trackers)) tickTrackers(figure);
  }
  // Having moved may be all that kept a figure from shooting, or from being shot at.
  if (bits & Bits.Moved) clock.stirred = 1;
  if (!only) side.hasMoved = false;
}

// @inline
function rest(figures: List<Figure>): void {
  for (let slot = 0, end = figures.length; slot < end; slot++) {
    const figure = figures[slot];
    figure.bits &= ~Bits.Charged;
    figure.exertion = Exertion.None;
  }
}

/** Unless a figure can be seen to act or to have charged in its enemy's turn, this can wait for its own next one. */
// @inline
export function endTurn(side: Side): void {
  if (!side.hasMoved || !game.restsAtOnce) return;
  if (!has(Trait.Formations)) rest(side.figures);
  for (let index = 0; has(Trait.Formations) && index < side.line.length; index++) {
    const lead = side.line[index].lead;
    if (lead.exertion | (lead.bits & Bits.Charged)) rest(side.line[index].members);
  }
}

// @inline
export function tidyUp(side: Side): void {
  if (side.living === side.figures.length) return;
  if (game.groupsBreak) breakGroups(side);
  if (has(Trait.Formations)) closeUpAll(side);
  closeRanks(side);
}

function spokesman(side: Side): Figure {
  const speaker = speakerOf(side, null);
  return speaker ? speaker : side.roster[0];
}

function addScore(side: Side, slot: i32): void {
  if (slot < 0) return;
  const self = spokesman(side);
  const target = spokesman(side.enemy);
  side.score += meanOf(sure(self.action(slot)), self, target, 0);
}

function settleRound(): void {
  let held = 0;
  for (let index = 0; has(Trait.Objectives) && index < board.objectives.length; index++) {
    owners[index] = holderOf(sideA, index);
    held |= (owners[index] + 1) << (2 * index);
  }
  addScore(sideA, board.scoreEachRound);
  addScore(sideB, board.scoreEachRound);
  if (clock.logging) log(Logged.Standing, -1, held, sideA.score, sideB.score, 0, 0);
}

// @inline
export function endRound(): void {
  if (board.scoreEachRound >= 0 || (has(Trait.Objectives) && (mission.seizes || clock.logging))) settleRound();
  if (has(Trait.Objectives) && clock.tallying) creditHolders();
}

// @inline
export function addFinalScores(): void {
  if ((mission.scoreOfA & mission.scoreOfB) < 0) return;
  addScore(sideA, mission.scoreOfA);
  addScore(sideB, mission.scoreOfB);
}

/** The side whose token is drawn, when so many are left of each. */
export function drawFromBag(ofA: i32, ofB: i32): Side {
  const side = randomBelow(ofA + ofB) < ofA ? sideA : sideB;
  if (clock.turn === 0) opener = side;
  return side;
}

export function rollForFirst(): Side {
  return randomBelow(2) === 0 ? sideA : sideB;
}

function takePlaces(): void {
  houseFormations(opener);
  houseFormations(opener.enemy);
  if (has(Trait.Hiding)) hideFormations(opener);
  if (has(Trait.Hiding)) hideFormations(opener.enemy);
  for (let index = 0; index < sideA.line.length; index++) measureGaps(sideA.line[index]);
  for (let index = 0; has(Trait.Objectives) && index < sideB.line.length; index++) findObjective(sideB.line[index]);
}

export function setUp(seed: u32, trial: u64): void {
  if (board.placements.length > 0) {
    seedRandom(seed, trial, Stream.Ground);
    layTerrain();
  }
  seedRandom(seed, trial, Stream.Deployment);
  opener = rollForFirst();
  if (mission.opener >= 0) opener = mission.opener === 0 ? sideA : sideB;
  const drawn = randomBelow(2) === 0 && !mission.hasRoles;
  // A garrison takes the end at which its terrain lies.
  const pull = mission.hasZones ? 0 : pullNorth(sideA) - pullNorth(sideB);
  const north = pull === 0 ? drawn : pull > 0;
  clock.round = 0;
  clock.turn = 0;
  for (let index = 0; has(Trait.Objectives) && index < board.objectives.length; index++) owners[index] = -1;
  deploy(sideA, north);
  deploy(sideB, !north);
  if (has(Trait.Formations)) takePlaces();
  settleIn(opener);
  settleIn(opener.enemy);
  if (!has(Trait.Formations) && mission.mayTouch) findContacts(sideA);
  tidyUp(sideA);
  tidyUp(sideB);
  seedRandom(seed, trial, Stream.Play);
}

export function verdictOf(): Verdict {
  if (isOver()) return !sideA.beaten ? Verdict.A : !sideB.beaten ? Verdict.B : Verdict.BothDead;
  // A rule's value has only 32 bits, so ten tenths are not quite one.
  const level = abs(sideA.score - sideB.score) <= SCORE_PRECISION * max(abs(sideA.score), abs(sideB.score));
  if (!board.scoreDecides || level) return Verdict.Undecided;
  return sideA.score > sideB.score ? Verdict.A : Verdict.B;
}
