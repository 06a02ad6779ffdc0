/** New prices as files: a rule file that extends the old one, and a spreadsheet. */
import type { Ruleset } from '../../ruleset/model.ts';
import { repricedText } from '../../studies/price/repriced.ts';
import type { PriceResult } from '../../studies/price/result.ts';
import { hasVerdicts, isTangled } from '../studies/price/verdicts.ts';
import { estimateNumbers } from '../tables/sheet.ts';
import { csvOf } from './csv.ts';

/** `base` is how the new file finds the old. */
export function pricesAsRules(result: PriceResult, ruleset: Ruleset, base: string): string {
  const { prices, budget, step, field } = result;
  const remark = `Suggested costs, to a step of ${step}, for the field ${JSON.stringify(field.name)} and the scenario${(result.missions?.length ?? 0) > 1 ? 's' : ''} ${JSON.stringify(result.scenario)}.`;
  return `# ${remark}\n${repricedText(ruleset, { prices, budget, pinned: result.pins.length > 0 }, base)}`;
}

export function pricesAsCsv(result: PriceResult): string {
  const judged = hasVerdicts(result);
  const rows = result.prices.map((price) => {
    const { name, kind, printed, fair, suggested, verdict } = price;
    const known = !isTangled(result, price);
    const said = known && judged ? verdict : undefined;
    return [name, kind, printed ?? '', ...estimateNumbers(known ? fair : null), suggested, said ?? ''];
  });
  return csvOf([['name', 'kind', 'printed', 'fair', 'low', 'high', 'suggested', 'verdict'], ...rows]);
}
