/** A points formula as files: a rule file that extends the old one, and a spreadsheet of what it comes to. */
import { firstOfEach } from '../../base/maps.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import type { FormulaFindings } from '../../studies/formula/result.ts';
import { costingOf, fileOf } from '../../studies/formula/rules-text.ts';
import type { PriceResult } from '../../studies/price/result.ts';
import { estimateNumbers } from '../tables/sheet.ts';
import { csvOf } from './csv.ts';

/** `base` is how the new file finds the old. */
export function formulaAsRules(result: PriceResult, ruleset: Ruleset, base: string): string {
  const costing = costingOf(result);
  const remark = costing
    ? `A points formula, for the field ${JSON.stringify(result.field.name)} in ${JSON.stringify(result.scenario)}. A new unit needs no cost.`
    : 'The formula that was found was not shown to be better than the game as it is, so nothing is changed.';
  return `# ${remark}\n${writeYaml(fileOf(ruleset, costing, base))}`;
}

export function formulaAsCsv({ units, profiles }: FormulaFindings): string {
  const rows = firstOfEach([...units, ...profiles], ({ name }) => name).map(({ name, printed, cost, worth }) => [
    name,
    printed ?? '',
    cost,
    ...estimateNumbers(worth),
  ]);
  return csvOf([['name', 'printed', 'formula', 'worth', 'low', 'high'], ...rows]);
}
