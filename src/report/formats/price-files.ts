/** New prices as files: a rule file that extends the old one, and a spreadsheet. */
import type { Ruleset } from '../../ruleset/model.ts';
import { repricedText } from '../../studies/price/repriced.ts';
import type { PriceResult } from '../../studies/price/result.ts';
import { hasVerdicts, isTangled } from '../studies/price/verdicts.ts';
import { estimateNumbers } from '../tables/sheet.ts';
import { csvOf } from './csv.ts';
import { formulaAsCsv, formulaAsRules } from './formula-files.ts';

function remarkOn({ prices, fit, step, field, missions = [], scenario }: PriceResult): string {
  if (prices.every(({ kept }) => kept) && !fit?.set.length) return 'No cost is changed.';
  const what = fit ? 'Fitted numbers' : `Suggested costs, to a step of ${step},`;
  return `${what} for the field ${JSON.stringify(field.name)} and the scenario${missions.length > 1 ? 's' : ''} ${JSON.stringify(scenario)}.`;
}

/** `base` is how the new file finds the old. */
export function pricesAsRules(result: PriceResult, ruleset: Ruleset, base: string): string {
  if (result.formula?.asked) return formulaAsRules(result, ruleset, base);
  const { prices, budget, pins, fit, rejected } = result;
  const list = { prices, set: fit?.set, budget, pinned: pins.length > 0 && !rejected };
  return `# ${remarkOn(result)}\n${repricedText(ruleset, list, base)}`;
}

export function pricesAsCsv(result: PriceResult): string {
  if (result.formula?.asked) return formulaAsCsv(result.formula);
  const judged = hasVerdicts(result);
  const rows = result.prices.map((price) => {
    const { name, kind, printed, fair, verdict, kept, varies } = price;
    // To copy the mean of an expression into a sheet would replace it.
    const suggested = kept && (varies || !(result.rejected ?? result.fit)) ? '' : price.suggested;
    const known = !isTangled(result, price);
    const said = known && judged ? verdict : undefined;
    return [name, kind, printed ?? '', ...estimateNumbers(known ? fair : null), suggested, said ?? ''];
  });
  const numbers = (result.fit?.numbers ?? []).map(({ name, printed, fair, suggested }) => [
    name,
    'number',
    printed,
    ...estimateNumbers(fair),
    suggested,
    '',
  ]);
  return csvOf([['name', 'kind', 'printed', 'fair', 'low', 'high', 'suggested', 'verdict'], ...numbers, ...rows]);
}
