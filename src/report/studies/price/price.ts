import { groupBy } from '../../../base/maps.ts';
import { namesOf } from '../../../base/names.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amountInWords, counted, percent, plain } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, listOf, sentences, someOf } from '../../text/phrases.ts';
import { formulaForNewUnits, presentFormula } from '../formula/formula.ts';
import { attackExhibits, attackFinding } from './attack.ts';
import { effortInWords, gapInWords, oldCostsOf, splitOf } from './balance.ts';
import { byTheUnit } from './by-the-unit.ts';
import { firstTurnExhibit, firstTurnFinding } from './first-turn.ts';
import { presentFit } from './fit.ts';
import { missionExhibits, missionFindings } from './missions.ts';
import { carriedExhibit, checksExhibit, pricesExhibit } from './tables.ts';
import { hasVerdicts, priceFindings } from './verdicts.ts';

const MOST_NAMED = 8;
const MANY_DRAWS = 0.2;
/** An imbalance that stays above this share of what it was would hardly be felt at the table. */
const SLIGHT_GAIN = 0.9;

function rejectionFinding({ rejected, imbalance: { printed } }: PriceResult): Maybe<string> {
  if (!rejected) return false;
  const gaps = `an imbalance of ${gapInWords(rejected.imbalance)} percentage points, against ${gapInWords(printed)} at the printed costs`;
  const why = {
    meta: 'were easier for the list search to break',
    imbalance: `made less even games on fresh lists: ${gaps}`,
    unproven: `could not be shown to make closer games on fresh lists: ${gaps}. More --trials may show a gain`,
  };
  return `The printed costs are kept, since the new ones that were found ${why[rejected.because]}.`;
}

function expressionsFinding({ prices, rejected }: PriceResult): Maybe<string> {
  const kept = rejected ? [] : namesOf(prices.filter(({ kept }) => kept));
  return (
    kept.length > 0 &&
    `${kept.length > 1 ? 'These costs are expressions, and stay as they are' : 'This cost is an expression, and stays as it is'}: ${someOf(kept, MOST_NAMED)}. To tune the numbers in an expression, use --fit; to replace it with a plain number, --flat.`
  );
}

function imbalanceFinding(result: PriceResult): string {
  const { printed, suggested, better } = result.imbalance;
  if (result.field.basis === 'points' && JSON.stringify(printed) === JSON.stringify(suggested))
    return `No change is suggested. Between two fresh lists, a typical match-up is about ${splitOf(printed)}: an imbalance of ${gapInWords(printed)} percentage points from even.`;
  const [was, now] = [printed, suggested].map(gapInWords);
  const before = oldCostsOf(result);
  const verdict = better
    ? `The suggested costs make ${suggested.value > SLIGHT_GAIN * printed.value ? 'only slightly ' : ''}closer games.`
    : suggested.low > printed.high
      ? `The suggested costs are worse than ${before}.`
      : `The suggested costs are no better than ${before}, as far as these battles show.`;
  return `${verdict} Between two fresh lists, a typical match-up is about ${splitOf(printed)} at ${before} and ${splitOf(suggested)} at the suggested costs: an imbalance of ${was} against ${now} percentage points from even.`;
}

const drawsFinding = ({ draws }: PriceResult): Maybe<string> =>
  draws >= MANY_DRAWS &&
  `About ${percent(draws, 0)} of battles between equal lists are draws. A draw counts as half a win, so these prices partly reward not losing, and the games look closer than they may be.`;

function togetherFinding({ together }: PriceResult): Maybe<string> {
  if (together.length === 0) return false;
  const [{ names, fair }] = together;
  return sentences(
    `${listOf(names)} can't be told apart in this field, so none of them has a fair price of its own.`,
    fair && `One of each is worth ${amountInWords(fair)} in all.`,
    together.length > 1 && `The same goes for ${counted(together.length - 1, 'other set')}.`,
  );
}

const leftoverExhibits = ({ stats = [], synergies, counters, together, unpriced, fit }: PriceResult): Exhibit[] => [
  {
    title: 'What a step in each stat is worth',
    columns: [left('Step'), right('Points')],
    rows: stats.map(({ name, fair }) => [`+1 ${name}`, amountCell(fair)]),
    note: "They are for one step on a typical figure. Steps multiply, so don't add these up to cost a new unit.",
  },
  {
    title: "Synergies that a price list can't express",
    columns: [left('On one figure'), right('Extra points'), left('Together they are')],
    rows: (fit ? [] : synergies).map(({ names, extra }) => [
      names.join(' + '),
      amountCell(extra),
      extra.value > 0 ? 'worth more' : 'worth less',
    ]),
    note: 'What a figure with both is worth beyond the sum of their fair prices, in this field.',
  },
  {
    title: 'Match-ups that no price can fix',
    columns: [left('Lists built on'), left('Against lists built on'), right('Win')],
    rows: counters.map(({ a, b, win }) => [a, b, rateCell(win)]),
    note: 'The fair prices call these even, in this field. A cost that evened one would upset the other match-ups, so only a rule can.',
  },
  {
    title: "Things that can't be told apart",
    columns: [left('Names'), right('One of each is worth')],
    rows: together.map(({ names, fair }) => [listOf(names), fair ? amountCell(fair) : 'not known']),
    note: 'The lists of this field never vary one without the others, so how their suggested costs are split means nothing.',
  },
  {
    title: 'Not priced',
    columns: [left('Names'), left('Why')],
    rows: groupBy(unpriced, ({ reason }) => reason).map((alike) => [namesOf(alike).join(', '), alike[0].reason]),
  },
];

/** A balance report gives the first turn and the missions sections of their own. */
export function presentPrice(result: PriceResult, whole = true): Draft {
  const { pins, pairs, field, formula } = result;
  if (formula?.asked)
    return presentFormula(result, formula, leftoverExhibits({ ...result, synergies: [], counters: [], together: [] }));
  const inUnits = byTheUnit(result);
  const own = result.fit
    ? presentFit(inUnits, result.fit, imbalanceFinding(result))
    : {
        findings: [...priceFindings(inUnits), expressionsFinding(result), imbalanceFinding(result)],
        exhibits: [pricesExhibit(inUnits)],
      };
  return {
    title: result.fit
      ? 'The numbers in the costs, fitted'
      : hasVerdicts(result)
        ? `What ${result.sampled ? 'a sample of the roster' : 'everything'} should cost`
        : 'A price list',
    findings: [
      rejectionFinding(result),
      attackFinding(result),
      ...own.findings,
      ...missionFindings(inUnits),
      togetherFinding(result),
      firstTurnFinding(result),
      drawsFinding(result),
    ],
    exhibits: [
      ...own.exhibits,
      carriedExhibit(result),
      ...attackExhibits(result),
      ...(whole ? missionExhibits(inUnits) : []),
      !result.fit && checksExhibit(inUnits),
      ...(formula ? formulaForNewUnits(formula) : []),
      ...leftoverExhibits(result),
      whole && { ...firstTurnExhibit(result), title: 'The first-turn advantage' },
    ],
    method: sentences(
      fieldInWords(field),
      `The prices are fitted to ${counted(pairs, 'pair')} of lists.`,
      effortInWords(result),
      pins.length > 0 &&
        `The scale is pinned by ${listOf(pins.map(({ name, cost }) => `${name} at ${plain(cost, 3)}`))}.`,
      howPlayed(result, 'skirmish'),
    ),
  };
}
