/** How fast the list search is, and how much of the best list's edge repricing takes away. */
import { playOf } from '../src/report/studies/meta/facts.ts';
import type { Estimate } from '../src/stats/intervals.ts';
import type { MetaResult } from '../src/studies/meta/result.ts';
import type { PriceAttack, Standing } from '../src/studies/price/result.ts';
import { command } from './command.ts';
import { check, count } from './results.ts';

const edgeOf = ({ value, low, high }: Estimate): string => {
  const [edge, least, most] = [value, low, high].map((rate) => (100 * rate - 50).toFixed(1));
  return `${edge} points (${least} to ${most})`;
};

const inPlay = ({ usage }: Standing): string =>
  `${usage.filter((each) => playOf(each) === 'yes').length} of ${usage.length}`;

export function meta(): void {
  const searched = command('meta', 'javukchari', '--budget', '100');
  const { best, challenger, trials, search } = searched.result as MetaResult;
  check('meta javukchari --budget 100', `${searched.seconds.toFixed(0)} s`, [searched.seconds < 43, 'under 43 s']);
  check('  played', `${count(trials)} skirmishes, ${count(search.tried)} lists, ${search.rounds} rounds`);
  check("  the best list's edge", `${edgeOf(best.winAtBudget)}: ${best.force}`);
  if (challenger) check('  exploitability', edgeOf(challenger.versus));

  const repriced = command('price', 'javukchari', '--against', 'meta', '--checks', 'none');
  const { before, after, better } = repriced.result.meta as PriceAttack;
  check('price javukchari --against meta', `${repriced.seconds.toFixed(0)} s`);
  check("  the best list's edge", `${edgeOf(before.best.winAtBudget)} → ${edgeOf(after.best.winAtBudget)}`, [
    better,
    'smaller',
  ]);
  check('  units and gear that see play', `${inPlay(before)} → ${inPlay(after)}`);
}
