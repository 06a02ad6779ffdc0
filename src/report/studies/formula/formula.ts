/** What `price` has to say of a points formula. */
import { halfWidth } from '../../../stats/intervals.ts';
import type { CostAndWorth, FormulaFindings } from '../../../studies/formula/result.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import { worthChart } from '../../charts/worth.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, type Cell, costCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amount, amountInWords, counted, plain, rate } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, listOf, sentences, someOf } from '../../text/phrases.ts';
import { effortInWords, gapInWords, oldCostsOf, splitOf } from '../price/balance.ts';
import { rulebookOf, subjectOf } from './rulebook.ts';

const MOST_NAMED = 5;
const TERMINAL_ROWS = 25;
/** A profile whose worth is not known to within this share of its cost would only clutter the chart. */
const ROUGHEST = 0.3;

function verdictFinding(result: PriceResult, { formulas: [formula], printed, rejected }: FormulaFindings): string {
  const before = oldCostsOf(result);
  const subject = `formula of ${counted(formula.numbers, 'number')}`;
  return sentences(
    !rejected
      ? `A ${subject} makes closer games.`
      : formula.imbalance.value > printed.value
        ? `Keep ${before}: the ${subject} that was found measures worse, and is not suggested.`
        : `Keep ${before}: the ${subject} that was found could not be shown to be better, and is not suggested. More --trials may show a gain.`,
    `Between two fresh lists, a typical match-up is about ${splitOf(printed)} at ${before} and ${splitOf(formula.imbalance)} by the formula:`,
    `an imbalance of ${gapInWords(printed)} against ${gapInWords(formula.imbalance)} percentage points from even.`,
  );
}

function rivalsFinding({ imbalance, rejected }: PriceResult, { formulas: [, other] }: FormulaFindings): string {
  return sentences(
    other &&
      `The ${other.length} formula has ${counted(other.numbers, 'number')}, and an imbalance of ${gapInWords(other.imbalance)}. For that one, give \`--length ${other.length}\`.`,
    `A flat price list, fitted to fewer battles, has an imbalance of ${gapInWords(rejected?.imbalance ?? imbalance.suggested)}.`,
  );
}

function handFinding({ units }: FormulaFindings): string {
  const wrong = units.filter(({ byHand }) => byHand);
  const named = wrong.map(({ name, cost, worth }) => `${name} (costs ${plain(cost)}, worth ${amountInWords(worth)})`);
  return wrong.length === 0
    ? 'No unit was shown to be more than 10% from its cost by the formula.'
    : `The formula is more than 10% out for ${someOf(named, MOST_NAMED)}. Give ${wrong.length === 1 ? 'it' : 'each'} a cost by hand.`;
}

const attackFinding = ({ meta }: FormulaFindings): Maybe<string> =>
  meta &&
  (meta.after.force === meta.before.force && meta.after.win.value === meta.before.win.value
    ? `The best list that a search found wins ${rate(meta.after.win)} against the field. No formula that allowed for such lists did better.`
    : `The best list that a search found wins ${rate(meta.after.win)} against the field. Under a formula for random lists alone, it won ${rate(meta.before.win)}.`);

function coverageNote({ covers, omits }: FormulaFindings): string {
  const ranges = covers.map((each) => `${subjectOf(each)} ${plain(each.least)} to ${plain(each.most)}`);
  return sentences(
    'Stats are those after gear.',
    ranges.length > 0 && `It was measured for ${listOf(ranges)}: price again for anything beyond.`,
    omits.length > 0 && `It leaves out ${listOf(omits.map(subjectOf))}, which made too little difference.`,
  );
}

const WORTH_COLUMNS = [right('In a group of'), right('Printed'), right('Formula'), right('Measured worth')];
const worthRow = ({ name, size, printed, cost, worth }: CostAndWorth): Cell[] => [
  name,
  size === undefined ? '' : plainCell(size),
  costCell(printed ?? undefined),
  plainCell(cost),
  amountCell(worth),
];

function worthExhibits({ units, profiles }: FormulaFindings): Exhibit[] {
  const byHand = units.filter((unit) => unit.byHand);
  const measured = profiles.filter(({ cost, worth }) => halfWidth(worth) <= ROUGHEST * cost);
  const shown = [...byHand, ...measured.filter(({ name }) => !byHand.some((unit) => unit.name === name))];
  const placings = shown.map(({ name, cost, worth }, at) => ({
    ...worth,
    cost,
    tip: `${name}: costs ${plain(cost)} and is worth ${amount(worth)}`,
    label: at < byHand.length ? name : undefined,
  }));
  return [
    {
      title: 'Units, from the worst fit to the best',
      columns: [left('Unit'), ...WORTH_COLUMNS, left('Verdict')],
      rows: units.map((unit) => [...worthRow(unit), unit.byHand ? 'cost it by hand' : '']),
      note: 'For one figure with no bought gear, and with its share of anything that its group pays. Its worth is judged from how it did with all its gear. A number under `cost` overrules the formula.',
      terminalRows: TERMINAL_ROWS,
    },
    {
      title: 'Cost against worth',
      columns: [left('Figure'), ...WORTH_COLUMNS],
      rows: shown.map(worthRow),
      charts: placings.length > 0 ? [worthChart(placings)] : undefined,
      legend:
        'Each dot is a unit with some gear, and has its 95% interval. One above the line is a bargain. Any that are named need a cost by hand.',
      pageOnly: true,
    },
  ];
}

const attackExhibit = ({ meta }: FormulaFindings): Maybe<Exhibit> =>
  meta && {
    title: 'The best list that a search found',
    columns: [left('Formula'), left('List'), right('Wins against the field')],
    rows: [
      ['for random lists', meta.before.force, rateCell(meta.before.win)],
      ['suggested', meta.after.force, rateCell(meta.after.win)],
    ],
  };

/** For `--stats`, beside the flat prices. */
export const formulaForNewUnits = (found: FormulaFindings): Exhibit[] =>
  rulebookOf(
    found.formulas[0],
    'How to cost a new unit',
    sentences(
      coverageNote(found),
      found.rejected
        ? 'It could not be shown to make closer games than the rules do now, so take it as a rough guide.'
        : 'To write it into the rules, use `--formula --out FILE.yaml`.',
    ),
  );

/** `others` are those exhibits of the flat prices that still hold. */
export function presentFormula(result: PriceResult, found: FormulaFindings, others: Maybe<Exhibit>[]): Draft {
  const [formula, other] = found.formulas;
  const { field, pins } = result;
  const second =
    other && rulebookOf(other, `The ${other.length} formula`, undefined, ` of the ${other.length} formula`);
  return {
    title: 'A points formula',
    findings: [
      verdictFinding(result, found),
      attackFinding(found),
      handFinding(found),
      rivalsFinding(result, found),
      (field.basis !== 'points' || pins.length > 0) && `The usual budget is then ${plain(found.budget)} points.`,
    ],
    exhibits: [
      ...rulebookOf(formula, other ? `The ${formula.length} formula` : 'The formula', coverageNote(found)),
      ...worthExhibits(found),
      attackExhibit(found),
      ...(second ?? []).map((exhibit) => ({ ...exhibit, pageOnly: true })),
      ...others,
    ],
    method: sentences(
      fieldInWords(field),
      `The formula is fitted to ${counted(found.pairs, 'pair')} of lists, with ${counted(found.madeUp, 'made-up stat line')} among them.`,
      effortInWords(result),
      `It was chosen from ${counted(found.shapes, 'shape')} on pairs that were held out.`,
      pins.length > 0 &&
        `The scale is pinned by ${listOf(pins.map(({ name, cost }) => `${name} at ${plain(cost, 3)}`))}.`,
      howPlayed(result, 'skirmish'),
    ),
  };
}
