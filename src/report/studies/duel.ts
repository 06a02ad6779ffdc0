import { exactly, scoreRate } from '../../stats/intervals.ts';
import type { DuelResult } from '../../studies/duel.ts';
import { convergenceChart } from '../charts/convergence.ts';
import { amount, exactChance, plain, rateRange, rateValue, sideOf } from '../numbers.ts';
import { type Exhibit, type Presentation, right, tableOf } from '../presentation.ts';
import { howPlayed, INTERVAL, sentences } from '../wording.ts';
import { forcesExhibit, outcomeExhibit, survivorsOf, verdictOf } from './battle.ts';

function checkAgainstExact({ a, exact }: DuelResult): string[] {
  if (!exact) return [];
  const agrees =
    sideOf(a, exact.a) === 'unclear'
      ? "inside the simulation's interval"
      : "outside the simulation's interval, as it will be for one seed in twenty";
  return [`The exact chance that A wins is ${exactChance(exact.a)}, which is ${agrees}.`];
}

function convergenceExhibits({ convergence = [], exact }: DuelResult): Exhibit[] {
  if (convergence.length < 2) return [];
  const rows = convergence.map(({ trials, a }) => [plain(trials), rateValue(a), rateRange(a)]);
  return [
    {
      title: exact ? 'The simulation closes in on the exact odds' : 'The estimate settles as duels mount up',
      table: tableOf([right('Duels'), right('A wins'), right(INTERVAL)], rows),
      charts: [convergenceChart(convergence, exact?.a)],
      legend: sentences(
        "The blue line is A's share of wins so far, and the band is its 95% interval.",
        exact && 'The dashed line is the exact chance.',
      ),
      pageOnly: true,
    },
  ];
}

export function presentDuel(result: DuelResult): Presentation {
  const { forces, distance, ruleset, a, draw, undecided, trials, rounds, survivors } = result;
  const known = result.method === 'exact' ? { a: a.value, draw: draw.value } : result.exact;
  const score = known ? exactly(known.a + known.draw / 2) : scoreRate(a.value * trials, draw.value * trials, trials);
  const start =
    distance === undefined
      ? 'in contact'
      : `from a distance of ${plain(distance)}${distance === 1 ? '' : ` ${ruleset.measure}`}`;
  const lasts = undecided.value > 0 ? 'A duel ends, or can no longer end, after' : 'A duel lasts';
  const length = `${lasts} ${amount(rounds)} ${amount(rounds) === '1' ? 'round' : 'rounds'} on average.`;
  return {
    title: `Duel: ${forces.a.force} (A) against ${forces.b.force} (B), ${start}`,
    findings: [
      ...verdictOf(result, score, 'duels'),
      ...checkAgainstExact(result),
      ...(undecided.value < 1 ? [length] : []),
      ...survivorsOf(result, survivors),
    ],
    exhibits: [forcesExhibit(result), outcomeExhibit(result), ...convergenceExhibits(result)],
    method: howPlayed(result, 'duel'),
  };
}
