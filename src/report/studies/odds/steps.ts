/** The steps of a rule, as a table that can be checked by hand. */
import { type Bound, isCertain, type Reading, type Spread, type Step } from '../../../dice/explain/steps.ts';
import { exactly } from '../../../stats/intervals.ts';
import { barChart } from '../../charts/bars.ts';
import type { Body, Exhibit, Maybe } from '../../presentation.ts';
import { type Cell, rateCell, wordsCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { exactChance, percent, plain } from '../../text/numbers.ts';
import { sentences } from '../../text/phrases.ts';
import { DECIMALS, isClose, type Line, linesOf, meansOf, productsOf, reachedWords } from './chains.ts';

const MOST_BARS = 20;

type Numbers = Extract<Spread, { gives: 'number' | 'pool' }>;

const boundWords = (bound: Bound): string => (typeof bound === 'string' ? bound : plain(bound, 4));

function rangeWords({ least, most }: Numbers): string {
  if (least === undefined) return most === undefined ? 'any number' : `${boundWords(most)} or less`;
  if (most === undefined) return `${boundWords(least)} or more`;
  return least === most ? boundWords(least) : `${boundWords(least)} to ${boundWords(most)}`;
}

/** `brief` leaves out a mean. */
function spreadWords(spread: Spread, brief = false): string {
  if (spread.gives === 'dice') return spread.text;
  if (spread.gives === 'truth') return isCertain(spread) ? (spread.p ? 'yes' : 'no') : exactChance(spread.p);
  if (spread.gives === 'word')
    return spread.distribution.map(({ value, p }) => (p < 1 ? `${value} ${percent(p)}` : value)).join(' or ');
  const range = rangeWords(spread) + (spread.gives === 'number' ? '' : spread.most === 1 ? ' die' : ' dice');
  if (brief || isCertain(spread) || spread.mean === undefined) return range;
  const open = spread.least === undefined && spread.most === undefined;
  return `${plain(spread.mean, DECIMALS)} on average${open ? '' : ` (${range})`}`;
}

const readingWords = ({ text, value }: Reading): string =>
  `${text}${value.gives === 'truth' ? ':' : ' ='} ${spreadWords(value, true)}`;

function resultCell({ kind, result }: Step): Cell {
  if (!result) return '';
  const words = kind === 'area' ? `catches ${spreadWords(result)}` : spreadWords(result);
  const number = result.gives === 'truth' ? result.p : result.gives === 'number' ? result.mean : undefined;
  return number === undefined ? words : wordsCell(number, words);
}

/** A name is not said twice. */
function titleOf({ name, text }: Step): string {
  const said = name === undefined || ` ${text.replace(/[(:]/g, ' ')} `.includes(` ${name} `);
  return said ? text : `${name}: ${text}`;
}

function rowsOf({ number, depth, step }: Line): Cell[][] {
  const { text, filled, reads, figure, result } = step;
  const [first] = reads;
  const isAll =
    reads.length === 1 &&
    !filled &&
    text.endsWith(first.text) &&
    JSON.stringify(first.value) === JSON.stringify(result);
  const details = [
    reads.length > 0 && !isAll && `with ${reads.map(readingWords).join(', ')}`,
    filled && `so ${filled}`,
    figure && `then, for one ${figure} that is caught:`,
  ];
  const lead = `${'·'.repeat(depth)} ${number}`.trim();
  const row = [lead, titleOf(step), wordsCell(step.reached, reachedWords(step)), resultCell(step)];
  return [row, ...details.flatMap((detail) => (detail ? [['', `↳ ${detail}`, '', '']] : []))];
}

function testsExhibit(lines: Line[]): Maybe<Exhibit> {
  const echoes = new Set<Step>();
  const bars = lines.flatMap(({ number, step }) => {
    const { name, text, result, parts } = step;
    if (result?.gives !== 'truth' || isCertain(result)) return [];
    // A step that only passes on a helper's result would draw the same bar twice.
    const echo = parts.findLast(
      ({ result: own, reached }) =>
        own?.gives === 'truth' && isClose(own.p, result.p) && isClose(reached, step.reached),
    );
    if (echo) echoes.add(echo);
    if (echoes.has(step)) return [];
    return [{ label: `${number}. ${name ?? echo?.name ?? text}`, value: result.p, text: exactChance(result.p) }];
  });
  if (bars.length < 2 || bars.length > MOST_BARS) return false;
  const columns = [left('Step'), right('Chance')];
  const rows = bars.map(({ label, value }) => [label, rateCell(exactly(value))]);
  const title = 'The chance of each test, once it is reached';
  return { title, columns, rows, charts: [barChart(bars)], pageOnly: true };
}

export function explanationOf(steps: Step[], explained?: string): Body {
  const lines = linesOf(steps);
  const some = (test: (step: Step) => boolean): boolean => lines.some(({ step }) => test(step));
  const note = sentences(
    '"Once there" counts only the times that a step is reached.',
    lines.some(({ depth }) => depth > 0) && 'Dots set a step under the one above, and letters mark its workings.',
    some(({ steps }) => steps.length > 0 && steps[0].reached === 0) &&
      'What lies under a branch that is never taken is left out.',
    some(({ repeated }) => repeated) && 'A step that can come up more than once is given in times, on average.',
    some(({ kind, repeated }) => kind === 'effect' && repeated) &&
      'An effect is counted even if it finds no figure left.',
    some(({ kind, reached }) => kind === 'again' && reached > 0) && 'Every fresh start is counted.',
    some(({ kind, reached }) => kind === 'area' && reached > 0) &&
      'An area is laid over the figures as they stand before the roll, and its steps start afresh from "always".',
  );
  const columns = [left('Step'), left('Rule'), right('Reached'), right('Once there')];
  return {
    findings: [explained && `The steps are those of ${explained}.`, ...meansOf(steps), ...productsOf(steps, lines)],
    exhibits: [testsExhibit(lines), { title: 'Step by step', columns, rows: lines.flatMap(rowsOf), note }],
  };
}
