import { type Estimate, exactly } from '../../../stats/intervals.ts';
import type { EffectOdds } from '../../../studies/odds/effects.ts';
import type { OddsResult } from '../../../studies/odds/odds.ts';
import { type Method, type RollOdds, shareOf, type ValueOdds } from '../../../studies/odds/values.ts';
import { binsOf, type Chance, tailsOf } from '../../bins.ts';
import { barChart, columnChart } from '../../charts/bars.ts';
import type { Body, Draft, Exhibit, Maybe } from '../../presentation.ts';
import { type Cell, rateCell, shareCell, textOfCell } from '../../tables/cells.ts';
import { chanceColumn, left, right, withBars } from '../../tables/table.ts';
import { amountInWords, counted, plain, rate, shortOfCertain } from '../../text/numbers.ts';
import { onAverage, rulesUsed, sentences } from '../../text/phrases.ts';
import { explanationOf } from './steps.ts';

const MOST_ROWS = 100;
const MOST_BARS = 20;
const MEAN_DECIMALS = 3;
const NEGLIGIBLE = 1e-9;

type Outcome = { label: string; p: number };

/** Rounding can leave a certainty short of 1, or bring a near one up to it. After a cut-off, nothing is certain. */
const settled = <T extends { p: number }>(outcomes: T[], cutOff: number): T[] =>
  outcomes.map((outcome) => ({ ...outcome, p: outcomes.length === 1 && cutOff === 0 ? 1 : shortOfCertain(outcome.p) }));

const estimateOf = ({ samples }: Method, p: number): Estimate => (samples ? shareOf(p, samples) : exactly(p));
const chanceText = ({ samples }: Method, p: number): string => textOfCell(shareCell(p, samples));
const meanText = (mean: number, interval: Estimate | undefined): string =>
  interval ? amountInWords(interval) : plain(mean, MEAN_DECIMALS);

const chanceCell = (method: Method, p: number): Cell => rateCell(estimateOf(method, p), [estimateOf(method, 0.5)]);

function outcomesExhibit(method: Method, head: string, outcomes: Outcome[]): Exhibit {
  const drawn = outcomes
    .slice(0, MOST_BARS)
    .map(({ label, p }) => ({ label, ...estimateOf(method, p), text: chanceText(method, p) }));
  return {
    columns: [left(head), withBars(chanceColumn(!method.samples))],
    rows: outcomes.map(({ label, p }) => [label, chanceCell(method, p)]),
    charts: [barChart(drawn)],
    legend: outcomes.length > MOST_BARS ? `The ${MOST_BARS} likeliest. The table has them all.` : undefined,
    terminalRows: MOST_ROWS,
  };
}

function numberBody(odds: ValueOdds): Body {
  const { distribution, mean = 0, cutOff, samples, intervals } = odds;
  const chances = (distribution as Chance[]).toSorted((a, b) => a.value - b.value);
  const [least, most] = [chances[0], chances[chances.length - 1]].map(({ value }) => plain(value, 4));
  const bins = settled(binsOf(chances, MOST_ROWS), cutOff);
  const possible = bins.filter(({ p }) => p > 0);
  const range = cutOff > 0 || samples ? '' : `, and results run from ${least} to ${most}`;
  const rows = possible.map(({ label, p, atLeast }, index) => [
    label,
    chanceCell(odds, p),
    shareCell(index === 0 ? 1 : shortOfCertain(atLeast), samples),
  ]);
  const columns = [right('Result'), withBars(chanceColumn(!samples)), right('At least')];
  const tails = tailsOf(chances);
  const everyValue = chances.map(({ value, p }, place) => {
    const { low, high } = estimateOf(odds, p);
    return [value, p, Math.min(1, tails[place]), ...(samples ? [low, high] : [])];
  });
  const sheet = { heads: ['Result', 'Chance', 'At least', ...(samples ? ['Low', 'High'] : [])], rows: everyValue };
  const only = samples ? `The result was ${least} in every sample.` : `The result is always ${least}.`;
  return {
    findings: [
      chances.length === 1 && cutOff === 0 ? only : `The average is ${meanText(mean, intervals?.mean)}${range}.`,
    ],
    exhibits: [{ columns, rows, sheet, charts: [columnChart(bins, 'Result', 'Chance', (p) => chanceText(odds, p))] }],
  };
}

function truthBody(odds: ValueOdds): Body {
  const { distribution, cutOff } = odds;
  const chanceOf = (truth: boolean): number =>
    settled(distribution, cutOff).find(({ value }) => Boolean(value) === truth)?.p ?? cutOff;
  const outcomes = [true, false].map((truth) => ({ label: String(truth), p: chanceOf(truth) }));
  return {
    findings: [`The chance that it is true is ${rate(estimateOf(odds, chanceOf(true)))}.`],
    exhibits: [outcomesExhibit(odds, 'Result', outcomes)],
  };
}

function wordBody(odds: ValueOdds): Body {
  const outcomes = settled(odds.distribution, odds.cutOff)
    .map(({ value, p }) => ({ label: String(value), p }))
    .sort((a, b) => b.p - a.p);
  const likeliest = outcomes.filter(({ p }) => p > outcomes[0].p * (1 - 1e-9));
  const chance = rate(estimateOf(odds, outcomes[0].p));
  const finding =
    likeliest.length === 1
      ? `The likeliest result is ${outcomes[0].label}, at ${chance}.`
      : `${likeliest.length} results tie as the likeliest, at ${chance} each.`;
  return { findings: [finding], exhibits: [outcomesExhibit(odds, 'Result', outcomes)] };
}

function effectsBody(odds: EffectOdds & Pick<OddsResult, 'untargeted'>): Body {
  const { outcomes, losses, wounds, events, cutOff, samples, intervals } = odds;
  const listed = settled(outcomes, cutOff).map(({ effects, p }) => ({ label: effects.join(', ') || 'no effect', p }));
  const loss = (who: string, side: 'self' | 'target'): string =>
    `${who} loses ${onAverage(meanText(losses[side], intervals?.losses[side]), 'figure')}`;
  // Where each wound is a figure, the losses say it all.
  const hurt = (who: string, side: 'self' | 'target'): Maybe<string> => {
    if (Math.abs(wounds[side] - losses[side]) < NEGLIGIBLE) return false;
    const lost = intervals?.wounds[side];
    const size = lost && lost.value < 0 ? { value: -lost.value, low: -lost.high, high: -lost.low } : lost;
    const mean = meanText(Math.abs(wounds[side]), size);
    return `${who} ${wounds[side] < 0 ? 'regains' : 'loses'} ${onAverage(mean, 'wound')}`;
  };
  const noLoss = samples ? 'The target lost no figure in any sample.' : 'The target loses no figures.';
  return {
    findings: [
      hurt('The target', 'target'),
      !odds.untargeted && (losses.target > 0 ? loss('The target', 'target') : noLoss),
      hurt('The side that rolls', 'self'),
      (losses.self > 0 || odds.untargeted) && loss('The side that rolls', 'self'),
      ...Object.entries(events).map(([event, p]) => `The chance of ${event} is ${rate(estimateOf(odds, p))}.`),
    ],
    exhibits: [outcomesExhibit(odds, 'Outcome', listed)],
  };
}

const answerOf = (odds: ValueOdds | EffectOdds): Body =>
  odds.gives === 'effects'
    ? effectsBody(odds)
    : { number: numberBody, truth: truthBody, word: wordBody }[odds.gives](odds);

function bodyOf(odds: OddsResult | RollOdds): Body {
  const answer = answerOf(odds);
  const sampled = odds.samples ? ['This is too large to work out exactly, so it was sampled.'] : [];
  const explained = 'explained' in odds ? odds.explained : undefined;
  const { findings = [], exhibits = [] } = odds.steps?.length ? explanationOf(odds.steps, explained) : {};
  return { findings: [...answer.findings, ...sampled, ...findings], exhibits: [...answer.exhibits, ...exhibits] };
}

function exactness({ cutOff, samples, seed }: OddsResult | RollOdds): string {
  if (samples) return `Sampled: ${counted(samples, 'time')}, seed ${seed}. Ranges are 95% intervals.`;
  if (cutOff <= 0) return 'Exact.';
  const bound = cutOff < NEGLIGIBLE ? 'under 1 in a billion' : `at most 1 in ${plain(Math.floor(1 / cutOff))}`;
  return `Exact, except that exploding dice are cut off. The chance of going past the cut-off is ${bound}.`;
}

/** Who takes part is worth saying unless the force is one figure with one weapon. */
function whoAttacks({ self, weapon, attackers = [] }: OddsResult): string | undefined {
  if (attackers.every(({ profile }) => profile === self) && attackers.length <= 1)
    return weapon && `Weapon: ${weapon}.`;
  const each = attackers.map((one) => `${one.figures} ${one.profile}${one.weapon ? ` (${one.weapon})` : ''}`);
  return `Attacking: ${each.join(', ')}.`;
}

export function presentOdds(result: OddsResult | RollOdds): Draft {
  if ('expression' in result)
    return { title: `Odds of ${result.expression}`, ...bodyOf(result), method: exactness(result) };
  const { rule, self, target, given, ruleset } = result;
  return {
    title: `Odds of ${rule}: ${self}${result.untargeted ? '' : ` against ${target}`}`,
    ...bodyOf(result),
    method: sentences(
      exactness(result),
      whoAttacks(result),
      given.length > 0 && `Given ${given.join(', ')}.`,
      rulesUsed(ruleset),
    ),
  };
}
