/** How fair, how hard to break and how good at costing new units the formulas of `price --formula` are. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { middleValue } from '../src/base/maps.ts';
import { onPool } from '../src/library/node/runner.ts';
import type { Ruleset } from '../src/ruleset/model.ts';
import { writeYaml } from '../src/ruleset/read/write-yaml.ts';
import { imbalanceOf } from '../src/stats/clusters.ts';
import { type Estimate, halfWidth, standardErrorOf } from '../src/stats/intervals.ts';
import { randomFrom } from '../src/stats/random.ts';
import { readField } from '../src/studies/field/field.ts';
import { pick } from '../src/studies/field/kits.ts';
import { playPairs } from '../src/studies/field/pairs.ts';
import { listsOf, shapesIn } from '../src/studies/field/rates.ts';
import type { MetaResult } from '../src/studies/meta/result.ts';
import { mayField } from '../src/studies/missions/orders.ts';
import { locatorOf, readMixedPlay } from '../src/studies/options.ts';
import { pricingIn } from '../src/studies/price/offer.ts';
import { foresightOf, type Rivals } from '../src/studies/price/proof.ts';
import type { PriceResult } from '../src/studies/price/result.ts';
import { bundled, gameFrom } from '../test/support/game.ts';
import { command } from './command.ts';
import { withInterval } from './field.ts';
import { floorsOf, type Played } from './formula-floor.ts';
import { check } from './results.ts';

/** The formulas are found with seed 1. */
const FRESH_SEED = 77;
const TRIALS = 6;
const NEW_UNITS = { count: 10, atOnce: 2, trials: 40_000 };

/** With the pairs of lists that measure each, and the seconds that its formula may take. */
const GAMES: Record<string, { pairs: number; seconds?: number }> = {
  javukchari: { pairs: 10_000, seconds: 60 },
  'yags-war': { pairs: 10_000 },
  'small-units': { pairs: 20_000 },
  'dark-sector': { pairs: 6_000, seconds: 300 },
  regiments: { pairs: 4_000 },
  platoon: { pairs: 4_000 },
};

const extending = (path: string): Ruleset => gameFrom(writeYaml({ format: 1, name: 'Measured', extends: path }));
const shown = (gap: Estimate): string => `${gap.value.toFixed(3)} ±${halfWidth(gap).toFixed(3)}`;

async function playedIn(ruleset: Ruleset, pairs: number): Promise<Played[]> {
  const locate = locatorOf({});
  const field = readField(ruleset, {}, locate);
  const given = readMixedPlay(ruleset, { seed: FRESH_SEED }, locate, 1, ruleset.scenarioMix);
  const play = mayField(given, shapesIn(given, field));
  const lists = listsOf(play, field);
  const drawn = Array.from({ length: pairs }, (_, dice) => ({ forces: lists.pair(), dice }));
  const results = await onPool(undefined, (runner) =>
    playPairs({ runner }, play, pairs, (at) => drawn[at], TRIALS, '', lists.sizer, true),
  );
  return results.map((result, at) => ({ ...result, forces: drawn[at].forces }));
}

const imbalanceIn = async (ruleset: Ruleset, pairs: number): Promise<Estimate> =>
  imbalanceOf(await playedIn(ruleset, pairs));

/** Each stat is anywhere from one below the least that any unit has to one above the most. Half have a weapon. */
function newUnits(ruleset: Ruleset): Record<string, unknown>[] {
  const random = randomFrom(FRESH_SEED);
  const units = [...ruleset.units.values()];
  const weapons = [...ruleset.gear.values()].filter((gear) => gear.weapons.length > 0);
  const ends = [...ruleset.stats].map(([key, { value }]) => {
    const values = units.map(({ stats }) => Number(stats.get(key) ?? value));
    return { key, least: Math.min(...values) - 1, most: Math.max(...values) + 1 };
  });
  return Array.from({ length: NEW_UNITS.count }, (_, at) => ({
    ...Object.fromEntries(ends.map(({ key, least, most }) => [key, least + Math.floor(random() * (most - least + 1))])),
    carries: at % 2 === 0 ? [] : [pick(weapons, random).name],
    gear: [],
  }));
}

/** Their worth is their flat price, a few at a time among the roster, which owes nothing to the formula but its scale. */
function checkNewUnits(path: string, folder: string): void {
  const lines = newUnits(extending(path));
  const errors: number[] = [];
  for (let first = 0; first < lines.length; first += NEW_UNITS.atOnce) {
    const units = Object.fromEntries(
      lines.slice(first, first + NEW_UNITS.atOnce).map((line, at) => [`new-${first + at}`, line]),
    );
    const file = join(folder, `new-${first}.yaml`);
    writeFileSync(file, writeYaml({ format: 1, name: 'New units', extends: path, units }));
    const flags = ['--checks', 'none', '--seed', String(FRESH_SEED), '--trials', String(NEW_UNITS.trials)];
    for (const { name, printed, fair } of (command('price', file, ...flags).result as PriceResult).prices) {
      if (!Object.hasOwn(units, name)) continue;
      errors.push(Math.abs(Number(printed) / fair.value - 1));
      check(`    costs ${printed}, worth ${fair.value.toFixed(2)}`, JSON.stringify(units[name]));
    }
  }
  const [median, worst] = [middleValue(errors), Math.max(...errors)];
  check(
    `  ${errors.length} new units, cost from worth`,
    `median ${(100 * median).toFixed(1)}%, worst ${(100 * worst).toFixed(1)}%`,
    [errors.length === NEW_UNITS.count && median <= 0.1 && worst <= 0.2, 'ten, within 10% and 20%'],
  );
}

function checkBestList(name: string, path: string, most?: number): void {
  const { best } = command('meta', path, '--seed', String(FRESH_SEED)).result as MetaResult;
  const { value } = best.winAtBudget;
  check(
    `  best list, ${name}`,
    `${withInterval(best.winAtBudget)}: ${best.force}`,
    most ? [value <= most, `at most ${100 * most}%`] : undefined,
  );
}

async function measure(name: string, folder: string): Promise<void> {
  const { pairs, seconds: allowed } = GAMES[name];
  const [path, flatPath] = ['formula', 'flat'].map((kind) => join(folder, `${name}-${kind}.yaml`));
  const { result, seconds, processor } = command('price', name, '--formula', '--out', path);
  const numbers = (result as PriceResult).formula?.formulas.map((each) => each.numbers).join(' or ');
  check(
    name,
    `${numbers} numbers, in ${seconds.toFixed(0)} s (${processor.toFixed(0)} s of processor time)`,
    allowed ? [seconds < allowed, `under ${allowed} s`] : undefined,
  );
  command('price', name, '--checks', 'none', '--out', flatPath);
  const printed = await imbalanceIn(bundled(name), pairs / 4);
  const games = [flatPath, path].map(extending);
  const rivals: Rivals<Played> = [await playedIn(games[0], pairs), await playedIn(games[1], pairs)];
  const [flat, formula] = rivals.map(imbalanceOf);
  check('  imbalance, printed and flat', `${shown(printed)} and ${shown(flat)}`);
  check(
    '  imbalance, by the formula',
    shown(formula),
    name === 'javukchari'
      ? [formula.value <= 0.14, 'at most 0.14']
      : [formula.value <= 0.6 * printed.value, 'at most 0.6 of printed'],
  );
  check('  beside the flat list', (formula.value / flat.value).toFixed(2), [formula.value <= flat.value, 'at most 1']);
  // The two differ by less than the noise in either, which this test of the lists that they disagree about is free of.
  const foresight = foresightOf(rivals, [pricingIn(games[0]), pricingIn(games[1])]);
  check(
    '  where the two disagree',
    `${(foresight.value / standardErrorOf(foresight)).toFixed(1)} standard errors for the formula`,
  );
  const floors = floorsOf(rivals[1], pricingIn(games[1]));
  check('  left by free prices, and with counters', `${floors.prices.toFixed(3)} and ${floors.counters.toFixed(3)}`);
  if (name !== 'javukchari') return;
  checkBestList('by the formula', path, 0.68);
  checkNewUnits(path, folder);
  const hardened = join(folder, 'hardened.yaml');
  command('price', name, '--formula', '--against', 'meta', '--out', hardened);
  checkBestList('with --against meta', hardened, 0.68);
  check('  imbalance, with --against meta', shown(await imbalanceIn(extending(hardened), pairs)));
}

/** `GAMES` may name some of the games, with spaces between them. */
export async function formula(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'steelyard-'));
  try {
    for (const name of process.env.GAMES?.split(' ') ?? Object.keys(GAMES)) await measure(name, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
