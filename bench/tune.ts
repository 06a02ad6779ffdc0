/**
 * Finds the weights of `auto` for units by self-play, and prints them for src/engine/weights.ts. Each sample changes every
 * weight at random, one way for one player and the other way for its rival, and the two swap armies on the same dice. The
 * weights then move towards the winners.
 */
import { Board, type MatchUp } from '../src/engine/board.ts';
import { UNIT_WEIGHTS, USUAL_WEIGHTS, type Weights } from '../src/engine/weights.ts';
import type { Tactic } from '../src/ruleset/built-in.ts';
import type { Force } from '../src/ruleset/forces/force.ts';
import { type Random, randomFrom } from '../src/stats/random.ts';
import { kernel } from '../test/support/game.ts';
import { Field, percent } from './field.ts';

const USUAL_GAMES = 'squads indian-mutiny dbr-kiwi dark-sector regiments platoon/patrol platoon/assault platoon/race';
const GAMES = (process.env.GAMES ?? USUAL_GAMES).split(' ');
const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 40);
/** For each game. A match-up that is lopsided whoever plays it teaches nothing. */
const MATCH_UPS = 24;
const SAMPLES = 60;
const TRIALS = 3;
/** As natural logarithms: how far a sample moves each weight, and the first step for each unit of the gradient. */
const SPREAD = 0.4;
const RATE = 1.5;
/** Users also set `auto` against fixed tactics, so it meets them in this share of the samples. */
const FIXED = { share: 0.2, tactics: ['rush', 'stand', 'kite'] as Tactic[] };
/** These are shares of something. */
const AT_MOST_ONE =
  /Share$|^(firstStrike|flankReply|flankTrust|leastHope|sideEffects|idleScore|spentTarget|support|contestSupport)$/;

const NAMES = Object.keys(UNIT_WEIGHTS) as (keyof typeof UNIT_WEIGHTS)[];

const weightsAt = (logs: number[]): Weights => ({
  ...USUAL_WEIGHTS,
  ...Object.fromEntries(
    NAMES.map((name, at) => [name, Math.min(AT_MOST_ONE.test(name) ? 1 : Infinity, Math.exp(logs[at]))]),
  ),
});

class Arena {
  private readonly board: Board;
  private readonly pairs: [Force, Force][] = [];
  private trial = 0;

  constructor(readonly name: string) {
    const field = new Field(name, SEED);
    this.board = new Board(kernel, field.ruleset, field.scenario);
    for (let drawn = 0; this.pairs.length < MATCH_UPS && drawn < 10 * MATCH_UPS; drawn++) {
      const [{ forces }] = field.draw(1);
      if (Math.abs(this.scoreOf({ forces, tactics: ['auto', 'auto'] }, 12) - 0.5) < 0.4) this.pairs.push(forces);
    }
  }

  private scoreOf(matchUp: MatchUp, trials: number): number {
    const { a, b } = this.board.play(matchUp, SEED, this.trial, trials);
    return 0.5 + (a - b) / (2 * trials);
  }

  /** How much more the first weights score than the second. */
  compare(one: Weights, other: Weights, random: Random, fixedShare: number): number {
    const pair = this.pairs[Math.floor(random() * this.pairs.length)];
    const forces = (random() < 0.5 ? pair : pair.toReversed()) as [Force, Force];
    const rival = random() < fixedShare ? FIXED.tactics[Math.floor(random() * FIXED.tactics.length)] : 'auto';
    this.trial += TRIALS;
    const scoreWith = (weights: [Weights, Weights]): number =>
      this.scoreOf({ forces, tactics: ['auto', rival], weights }, TRIALS);
    return scoreWith([one, other]) - scoreWith([other, one]);
  }
}

export function tune(): void {
  const random = randomFrom(SEED);
  const arenas = GAMES.map((name) => new Arena(name));
  let logs = NAMES.map((name) => Math.log(UNIT_WEIGHTS[name]));
  for (let step = 0; step < STEPS; step++) {
    const gradient = NAMES.map(() => 0);
    for (let sample = 0; sample < SAMPLES * arenas.length; sample++) {
      const signs = NAMES.map(() => (random() < 0.5 ? -1 : 1));
      const [up, down] = [1, -1].map((way) => weightsAt(logs.map((log, at) => log + way * signs[at] * SPREAD)));
      const lead = arenas[sample % arenas.length].compare(up, down, random, FIXED.share);
      for (const [at, sign] of signs.entries()) gradient[at] += (sign * lead) / (SAMPLES * arenas.length);
    }
    const moved = weightsAt(logs.map((log, at) => log + RATE * (1 - step / STEPS) * gradient[at]));
    logs = NAMES.map((name) => Math.log(moved[name]));
  }
  const found = weightsAt(logs);
  for (const name of NAMES) console.log(`  ${name}: ${Number(found[name].toPrecision(2))},`);
  for (const arena of arenas) {
    const leads = Array.from({ length: 5 * SAMPLES }, () => arena.compare(found, USUAL_WEIGHTS, random, 0));
    const score = 0.5 + leads.reduce((sum, lead) => sum + lead, 0) / (2 * leads.length);
    console.log(`${arena.name}: they score ${percent(score)}% against the present weights`);
  }
}
