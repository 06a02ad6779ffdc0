/** How fast, how precise and how useful the prices of Javukchari are. */
import { installedPath } from '../src/engine/installation.ts';
import { type Estimate, halfWidth } from '../src/stats/intervals.ts';
import type { PriceResult } from '../src/studies/price/result.ts';
import { command } from './command.ts';
import { check } from './results.ts';

const SEEDS = 20;
const PLAIN = ['--checks', 'none'];

const price = (...args: string[]): PriceResult => command('price', 'javukchari', ...args).result;
const fairOf = ({ prices }: PriceResult, name: string): Estimate =>
  prices.find((each) => each.name === name)?.fair as Estimate;

function checkBalance({ scenario, imbalance: { printed, suggested }, prices }: PriceResult): void {
  const ratio = suggested.value / printed.value;
  check(
    `  imbalance, ${scenario}`,
    `${printed.value.toFixed(3)} → ${suggested.value.toFixed(3)} (${ratio.toFixed(2)})`,
    [ratio <= 0.8, 'at most 0.8'],
  );
  const lowest = prices.reduce((least, each) => (each.fair.value < least.fair.value ? each : least));
  check('  lowest price', `${lowest.name}, ${lowest.fair.value.toFixed(2)}`, [
    lowest.fair.value >= 0,
    'nothing below zero',
  ]);
}

export function planted(): void {
  const { result } = command('price', installedPath('bench', 'planted.yaml'), ...PLAIN);
  const [plume, twin, man] = ['plume', 'twin', 'man'].map((name) => fairOf(result, name).value);
  check('gear with no effect', plume.toFixed(3), [Math.abs(plume) <= 0.2, 'within 0.2 of zero']);
  check('two identical units', `${twin.toFixed(3)} and ${man.toFixed(3)}`, [Math.abs(twin - man) <= 0.2, 'within 0.2']);
}

export function prices(): void {
  const { result, seconds } = command('price', 'javukchari', '--step', '0.25');
  const widest = Math.max(...(result as PriceResult).prices.map(({ fair }) => halfWidth(fair)));
  check('price javukchari', `${seconds.toFixed(1)} s`, [seconds < 15.5, 'under 15.5 s']);
  check('  widest interval', `±${widest.toFixed(3)}`, [widest <= 0.15, 'at most ±0.15']);
  checkBalance(result);
  checkBalance(price('--step', '0.25', '--scenario', 'benchmark', ...PLAIN));
  const [cheap, dear] = [1, 15]
    .map((cost) => price('--set', `gear.crossbow.cost=${cost}`, ...PLAIN))
    .map((each) => fairOf(each, 'crossbow').value / fairOf(each, 'man').value);
  check('crossbow misprinted at 1 and 15', `worth ${cheap.toFixed(3)} and ${dear.toFixed(3)} men`, [
    Math.abs(cheap / dear - 1) < 0.1,
    'within 10%',
  ]);
}

/** A number in a designer's own costs, printed at half and at double, must come back to one value. */
export function fit(): void {
  for (const [file, path, printed] of [
    ['calculator.yaml', 'options.k', 1],
    ['formula-by-hand.yaml', 'options.might', 0.7],
  ] as const) {
    const [usual, ...misprinted] = [1, 0.5, 2].map((times, place) => {
      const flags = [
        '--set',
        `${path}=${printed * times}`,
        '--fit',
        path,
        '--seed',
        String(place + 1),
        '--trials',
        '60000',
        ...PLAIN,
      ];
      const { fit }: PriceResult = command('price', installedPath('bench', file), ...flags).result;
      return fit?.numbers[0].fair?.value ?? Number.NaN;
    });
    check(
      `${path}, half and double`,
      `${misprinted.map((value) => value.toFixed(3)).join(' and ')}; as printed, ${usual.toFixed(3)}`,
      [misprinted.every((value) => Math.abs(value / usual - 1) <= 0.1), 'within 10%'],
    );
  }
}

/** The share of short runs' intervals that hold the answer of a run forty times as long. */
export function coverage(): void {
  const run = (seed: number, trials: number): PriceResult =>
    price('--scenario', 'benchmark', '--seed', String(seed), '--trials', String(trials), ...PLAIN);
  const long = run(0, 1_200_000);
  const held = Array.from({ length: SEEDS }, (_, seed) => run(seed + 1, 30_000)).flatMap(({ prices }) =>
    prices.map(({ name, fair }) => fair.low <= fairOf(long, name).value && fairOf(long, name).value <= fair.high),
  );
  const share = held.filter(Boolean).length / held.length;
  check(`coverage over ${SEEDS} seeds`, `${(100 * share).toFixed(1)}% of ${held.length} intervals`, [
    share >= 0.91 && share <= 0.985,
    'about 95%',
  ]);
}
