/** How far the fitted gains of a report's changes are from what each change takes off the imbalance in play. */
import { standardErrorOf } from '../src/stats/intervals.ts';
import { newCostsOf } from '../src/studies/balance/changes.ts';
import { fitGains, MODEL_DOUBT } from '../src/studies/balance/gains.ts';
import type { NewCost } from '../src/studies/balance/result.ts';
import { imbalanceWith, MODEL_PAIRS } from '../src/studies/balance/summary.ts';
import { readField } from '../src/studies/field/field.ts';
import { listsOf } from '../src/studies/field/rates.ts';
import { locatorOf, readMixedPlay } from '../src/studies/options.ts';
import type { PriceResult } from '../src/studies/price/result.ts';
import { bundled, engine, study } from '../test/support/game.ts';
import { check } from './results.ts';

const CASES: [game: string, options: { field?: string }][] = [
  ['javukchari', {}],
  ['javukchari', { field: 'small' }],
  ['warband', {}],
];
const PAIRS = 5_000;

/** Each is a square: of the fitted gain, of its miss, and of the miss that the luck of these battles would give. */
interface Miss {
  fitted: number;
  miss: number;
  luck: number;
}

async function missesIn(game: string, options: { field?: string }): Promise<Miss[]> {
  const [ruleset, locate] = [bundled(game), locatorOf(options)];
  const [play, field] = [readMixedPlay(ruleset, {}, locate), readField(ruleset, options, locate)];
  const price: PriceResult = await study('price', ruleset, { ...options, checks: 'none' });
  const lists = listsOf(play, field);
  const pairs = Array.from({ length: MODEL_PAIRS }, () => lists.pair());
  const [made, misses] = [[] as NewCost[], [] as Miss[]];
  // Each measurement has a seed of its own, so that their luck is independent.
  const measure = () => imbalanceWith(engine, { ...play, seed: 2 + made.length }, field, made, PAIRS);
  let before = await measure();
  for (const { change } of fitGains(ruleset, price, pairs, newCostsOf(price))) {
    made.push(...change.costs);
    const after = await measure();
    if (!before || !after || !change.gain) throw new Error(`No lists of ${game} could be drawn.`);
    const [fitted, played] = [change.gain.value, before.value - after.value];
    const error = Math.hypot(standardErrorOf(before), standardErrorOf(after));
    const [one, other, margin] = [fitted, played, 2 * error].map((each) => (100 * each).toFixed(2));
    const name = [game, options.field, change.costs.map((cost) => cost.name)].filter(Boolean).join(', ');
    check(name, `fitted ${one}, played ${other} ±${margin}`);
    misses.push({ fitted: fitted ** 2, miss: (played - fitted) ** 2, luck: error ** 2 });
    before = after;
  }
  return misses;
}

export async function gains(): Promise<void> {
  const misses: Miss[] = [];
  for (const [game, options] of CASES) misses.push(...(await missesIn(game, options)));
  const total = (key: keyof Miss): number => misses.reduce((sum, each) => sum + each[key], 0);
  const doubt = Math.sqrt(Math.max(0, total('miss') - total('luck')) / total('fitted'));
  check("a fitted gain's standard error", `${(100 * doubt).toFixed(0)}% of it, over ${misses.length} changes`, [
    doubt <= MODEL_DOUBT,
    `at most the ${100 * MODEL_DOUBT}% that is allowed for`,
  ]);
}
