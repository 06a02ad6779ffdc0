/** Prices in each scenario of a mix, from the pairs of lists that played it. */
import { type Estimate, standardErrorOf, thresholdAmong } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import { alone } from '../missions/mix.ts';
import { over } from '../options.ts';
import { verdictOf } from './checks.ts';
import type { Condition, Evidence, PriceFitter } from './fitter.ts';

/** One for each scenario, in the mix's order. One that had under `fewest` pairs is given more. */
export async function fitMissions(
  fitter: PriceFitter,
  main: Condition,
  [fit, evidence]: [Fit, Evidence[]],
  fewest: number,
): Promise<[Fit, Evidence[]][]> {
  const fits: [Fit, Evidence[]][] = [];
  const typical = fitter.typicalOf(evidence);
  for (const { scenario } of main.play.mix) {
    const own = evidence.filter(({ parts }) => parts?.[0].posting.scenario === scenario);
    // The lists are still those that were made for the whole mix.
    const play = { ...main.play, ...over(alone(scenario)), scenario: main.play.scenario };
    const more = await fitter.gather(
      { ...main, play },
      fit,
      Math.max(0, fewest - own.length),
      `prices in ${scenario.name}`,
      main.play.postings,
    );
    const all = [...own, ...more];
    fits.push([await fitter.fit(all, fit, typical), all]);
  }
  return fits;
}

/**
 * The one scenario in which something is worth its cost, if it is too dear in every other and surely worth less there.
 * The best of several is partly the luckiest, so that allows for the `comparisons` that could have been made.
 */
export function onlyWorthItIn(
  worths: (Estimate | null)[],
  printed: number,
  figure: number,
  comparisons: number,
): number | undefined {
  const known = worths.flatMap((worth) => worth ?? []);
  const [best, ...rest] = known.toSorted((a, b) => b.value - a.value);
  if (known.length < Math.max(2, worths.length)) return undefined;
  const isBelow = (other: Estimate): boolean =>
    verdictOf(other, printed, figure) === 'dear' &&
    best.value - other.value > thresholdAmong(comparisons) * Math.hypot(standardErrorOf(best), standardErrorOf(other));
  const isWorthIt = best.value >= printed || verdictOf(best, printed, figure) === 'fair';
  return isWorthIt && rest.every(isBelow) ? worths.indexOf(best) : undefined;
}
