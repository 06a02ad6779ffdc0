/** The lists that `price` would draw for a bundled game, and playing them. */

import type { Engine } from '../src/engine/batches.ts';
import type { Tactic } from '../src/ruleset/built-in.ts';
import type { Ruleset, Scenario } from '../src/ruleset/model.ts';
import { scenarioOf } from '../src/ruleset/play/in-play.ts';
import type { Estimate } from '../src/stats/intervals.ts';
import { randomFrom } from '../src/stats/random.ts';
import { readField } from '../src/studies/field/field.ts';
import { Lists, printedPricing } from '../src/studies/field/lists.ts';
import { type Pair, playPairs } from '../src/studies/field/pairs.ts';
import { alone } from '../src/studies/missions/mix.ts';
import { over } from '../src/studies/options.ts';
import { bundled } from '../test/support/game.ts';

export const percent = (share: number): string => (100 * share).toFixed(1);
export const withInterval = ({ value, low, high }: Estimate): string =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`;

export class Field {
  readonly ruleset: Ruleset;
  readonly scenario: Scenario;
  private readonly lists: Lists;
  private dice = 0;

  /** `name` is a game, or `game/scenario`. `changes` are as for `--set`. */
  constructor(
    readonly name: string,
    private readonly seed: number,
    changes: string[] = [],
  ) {
    const [game, scenario] = name.split('/');
    const ruleset = bundled(game, ...changes);
    this.ruleset = ruleset;
    this.scenario = scenarioOf(ruleset, scenario);
    const field = readField(ruleset, {}, () => ({ name, text: '' }));
    const drawing = { ruleset, scenario: this.scenario, field, pricing: printedPricing(ruleset) };
    this.lists = new Lists({ ...drawing, random: randomFrom(seed) });
  }

  /** A number for dice that nothing has been played on. */
  freshDice(): number {
    return this.dice++;
  }

  draw(length: number): Pair[] {
    return Array.from({ length }, () => ({ forces: this.lists.pair(), dice: this.freshDice() }));
  }

  /** The first side's score in each pair, and the share of all the battles that were drawn. */
  async play(
    engine: Engine,
    pairs: Pair[],
    trials: number,
    tactics: [Tactic, Tactic] = ['auto', 'auto'],
  ): Promise<{ scores: number[]; drawn: number }> {
    const { ruleset, scenario, seed, name } = this;
    const play = { ruleset, ...over(alone(scenario)), tactics, seed };
    const results = await playPairs(engine, play, pairs.length, (pair) => pairs[pair], trials, name);
    const drawn = results.reduce((sum, { draws }) => sum + draws, 0) / (trials * pairs.length);
    return { scores: results.map(({ score }) => score / trials), drawn };
  }
}
