/** What subtracting luck saves, and whether its answers can be trusted. */
import { mean, median, sampleStandardDeviation } from 'simple-statistics';
import { Board, type MatchUp } from '../src/engine/board.ts';
import type { Tally } from '../src/engine/tally.ts';
import { scenarioOf } from '../src/ruleset/play/in-play.ts';
import { halfWidth } from '../src/stats/intervals.ts';
import { winRateOf } from '../src/studies/verdicts.ts';
import { bundled, force, kernel } from '../test/support/game.ts';
import { Field, percent } from './field.ts';
import { check } from './results.ts';

const USUAL_GAMES =
  'javukchari yags-war small-units old-soldiers warband squads indian-mutiny platoon dark-sector dbr-kiwi regiments';
const GAMES = (process.env.GAMES ?? USUAL_GAMES).split(' ').filter(Boolean);
const LEAST_GAIN = 2.5;
const FIELD = { matchUps: 11, trials: 1_500 };
const SEEDS = 200;
const SAMPLES = [40, 250, 1_000];
const TRUTH_TRIALS = 200_000;
/** Even, and then more and more lopsided. */
const ORCS = [10, 8, 6];
/** Of 200 true 95% intervals, fewer than this share hold the answer about one time in a thousand. */
const LEAST_COVERAGE = 0.9;

const plainOf = (tally: Tally): Tally => ({ ...tally, luck: undefined });

function checkGain(name: string): void {
  const field = new Field(name, 1);
  const board = new Board(kernel, field.ruleset, field.scenario);
  const gains = field.draw(FIELD.matchUps).map(({ forces }) => {
    const tally = board.play({ forces, tactics: ['auto', 'auto'], withLuck: true }, 1, 0, FIELD.trials);
    return (halfWidth(winRateOf(plainOf(tally))) / halfWidth(winRateOf(tally))) ** 2;
  });
  const range = `${Math.min(...gains).toFixed(1)} to ${Math.max(...gains).toFixed(1)}`;
  check(`${name}, times fewer battles`, `${median(gains).toFixed(1)} at the median, of ${range}`, [
    median(gains) >= LEAST_GAIN,
    `at least ${LEAST_GAIN}`,
  ]);
}

function checkCoverage(): void {
  const ruleset = bundled('javukchari');
  const board = new Board(kernel, ruleset, scenarioOf(ruleset));
  for (const orcs of ORCS) {
    const forces: MatchUp['forces'] = [force(ruleset, '14 man'), force(ruleset, `${orcs} orc + shield`)];
    const matchUp: MatchUp = { forces, tactics: ['auto', 'auto'] };
    const truth = winRateOf(board.play(matchUp, 0, 0, TRUTH_TRIALS));
    for (const trials of SAMPLES) {
      const rates = Array.from({ length: SEEDS }, (_, seed) =>
        winRateOf(board.play({ ...matchUp, withLuck: true }, seed + 1, trials * 2 ** 20, trials)),
      );
      const covered = rates.filter(({ low, high }) => low <= truth.value && truth.value <= high).length / SEEDS;
      const values = rates.map(({ value }) => value);
      const bias = mean(values) - truth.value;
      const noise = Math.hypot((2 * sampleStandardDeviation(values)) / Math.sqrt(SEEDS), halfWidth(truth));
      const said = `${percent(covered)}% hold it; off by ${(100 * bias).toFixed(2)} ±${(100 * noise).toFixed(2)}`;
      check(`${trials} battles at ${percent(truth.value)}%`, said, [
        covered >= LEAST_COVERAGE && Math.abs(bias) <= 1.5 * noise,
        'about 95%, and off by no more than noise',
      ]);
    }
  }
}

export function luck(): void {
  for (const name of GAMES) checkGain(name);
  checkCoverage();
}
