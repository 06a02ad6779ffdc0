/** What a log shows, in sentences. It says so when there are too few games to show anything. */
import { firstOfEach } from '../../../base/maps.ts';
import { halfWidth, scaledBy } from '../../../stats/intervals.ts';
import type { Adjustment, Analysis, PlaytestsResult } from '../../../studies/playtests/result.ts';
import type { Maybe } from '../../presentation.ts';
import { amountInWords, capitalized, counted, percent, plain, rate } from '../../text/numbers.ts';
import { listOf, sentences, someOf } from '../../text/phrases.ts';

/** A fault smaller than this share of a figure's worth is no designer's worry. */
const WORTH_FINDING = 1 / 3;
/** A fault is found four times in five when it is about this many half-widths. */
const FOUND_AT = 2.2;
/** So is a gain on a coin, which is not one of many comparisons. */
const SHOWN_AT = 1.43;
/** The simulation expects to beat a coin by less than this only in games that it sees as close. */
const SLIGHT_GAIN = 0.02;
/** Before any game, real log odds are taken to follow the simulation's a little, so it takes more than that to show it. */
const SURELY_FOLLOWED = 0.2;
const MOST_NAMED = 4;
const EXAMPLE_CHANCE = 0.8;

/** `hoped` is what the simulation would gain on a coin if its chances were right, and `reach` is the measured gain's half-width. */
function whyUnshown(games: number, hoped: number, reach: number): string {
  if (hoped < SLIGHT_GAIN)
    return 'It expected close games, which nobody could call much better than a coin. Lopsided ones would test it more.';
  const needed = Number((games * ((SHOWN_AT * reach) / hoped) ** 2).toPrecision(1));
  return needed > games
    ? `Even if its chances are right, it may take ${counted(needed, 'game')} like ${games === 1 ? 'this' : 'these'} to show it.`
    : 'If its chances were right, so many games would probably have shown it.';
}

export function verdictOn({ games, brier, following }: Pick<Analysis, 'games' | 'brier' | 'following'>): string {
  const { simulated, coin, gain, expected } = brier;
  const scores = `its Brier score is ${simulated.toFixed(3)} against a coin's ${coin.toFixed(3)}, and lower is better`;
  const these = games === 1 ? 'this game' : `these ${counted(games, 'game')}`;
  if (gain.low > 0) return `The simulation predicted ${these} better than a coin would: ${scores}.`;
  if (following.low > SURELY_FOLLOWED && following.high < 1)
    return `In ${these}, the simulation picked winners better than a coin would, but was too sure of them: ${scores}.`;
  if (gain.high < 0)
    return `The simulation predicted ${these} worse than a coin would: ${scores}. Check that the rules, the scenario and the tactics are those that you play.`;
  return sentences(
    `${capitalized(these)} ${games === 1 ? 'does' : 'do'} not show whether the simulation predicts better than a coin: ${scores}.`,
    whyUnshown(games, coin - expected, halfWidth(gain)),
  );
}

function followingFinding({ following, brier }: Analysis): Maybe<string> {
  const blunted = (by: number): string => percent(1 / (1 + (1 / EXAMPLE_CHANCE - 1) ** by), 0);
  const example = `a side that it gives ${percent(EXAMPLE_CHANCE, 0)} wins about ${blunted(following.value)} (${blunted(following.low).slice(0, -1)}–${blunted(following.high)})`;
  if (following.high < 1) return `Real games are nearer to a coin than the simulation says: ${example}.`;
  if (following.low > 1) return `Real games are more one-sided than the simulation says: ${example}.`;
  return brier.gain.low > 0 && `Its chances are about right: ${example}.`;
}

function realFinding({ name, change, figure, together, or }: Adjustment, { basis }: PlaytestsResult): string {
  const way = change.value > 0 ? 'better' : 'worse';
  const size = change.value > 0 ? change : { value: -change.value, low: -change.high, high: -change.low };
  const amount =
    basis === 'points'
      ? `${amountInWords(size)} points a figure, on figures that cost about ${plain(figure, 1)}`
      : `${amountInWords(scaledBy(size, 100))} hundredths of a figure`;
  return sentences(
    `${name} does ${way} at the table than in the simulation, by ${amount}.`,
    together &&
      `It rises and falls with ${someOf(together, MOST_NAMED)} in these games, so the cause may be any of them.`,
    or && `The cause could instead be ${someOf(or, MOST_NAMED).replace(/ and (?!.* and )/, ' or ')}.`,
  );
}

/** How large a fault could still be hiding, and what it would take to find one. */
function nothingFinding({ adjustments, games }: PlaytestsResult): Maybe<string> {
  const units = adjustments.filter(({ kind }) => kind === 'unit');
  const reaches = (units.length > 0 ? units : adjustments)
    .map(({ change, figure }) => halfWidth(change) / figure)
    .sort((a, b) => a - b);
  if (reaches.length === 0) return 'These games say nothing of any one unit or piece of gear.';
  const reach = reaches[reaches.length >> 1];
  const needed = Number((games * ((FOUND_AT * reach) / WORTH_FINDING) ** 2).toPrecision(1));
  if (FOUND_AT * reach <= WORTH_FINDING)
    return `No unit or gear does clearly better or worse at the table than in the simulation. A typical unit that was off by ${percent(Math.ceil(20 * FOUND_AT * reach) / 20, 0)} of its worth would probably have shown.`;
  return `No unit or gear can be shown to do better or worse at the table, but so few games would miss even a large fault. To find a unit that is a third off takes ${counted(Math.max(needed, games + 1), 'game')} like these, or more.`;
}

/** Whether a count of rare things is far from what was expected of it. */
const isFar = (count: number, expected: number): boolean =>
  Math.abs(2 * (Math.sqrt(count + 3 / 8) - Math.sqrt(expected + 3 / 8))) > 2.5;

const about = (count: number): string =>
  count === 0 ? 'none' : count < 0.5 ? 'fewer than one' : `about ${plain(Math.round(count))}`;

function surprisesFinding({ surprises: { below, rows, expected } }: Analysis): string {
  const chance = `a chance under ${percent(below, 0)}`;
  if (rows.length === 0) return `No result was a surprise: none had ${chance}.`;
  const verdict =
    rows.length > expected && isFar(rows.length, expected) ? 'That is more than luck would give' : 'Luck could do that';
  return `${counted(rows.length, 'result')} had ${chance}. ${verdict}: the simulation expects ${about(expected)}.`;
}

function edgeFindings({ edges, players }: Analysis): Maybe<string>[] {
  const skilled = players.filter(({ real }) => real).slice(0, MOST_NAMED);
  return [
    ...edges.map(({ name, scenario, win, real }) => {
      const subject = scenario === undefined ? 'Going first' : `Playing ${name} in ${scenario}`;
      return (
        real &&
        `${subject} is worth ${win.value > 0.5 ? 'more' : 'less'} at the table: it wins ${rate(win)} of games that the simulation calls even.`
      );
    }),
    skilled.length > 0 &&
      `Skill matters, and is allowed for: with even forces against an average player, ${listOf(skilled.map(({ name, win }) => `${name} wins ${rate(win)}`))}.`,
  ];
}

export function playtestFindings(result: PlaytestsResult): Maybe<string>[] {
  const { draws, next } = result;
  const real = firstOfEach(
    result.adjustments.filter((each) => each.real),
    ({ name, together = [] }) => String([name, ...together].sort()),
  );
  return [
    verdictOn(result),
    followingFinding(result),
    ...(real.length > 0 ? real.map((each) => realFinding(each, result)) : [nothingFinding(result)]),
    ...edgeFindings(result),
    isFar(draws.observed, draws.expected) &&
      `${counted(draws.observed, 'game was', 'games were')} drawn, where the simulation expects ${about(draws.expected)}.`,
    surprisesFinding(result),
    next.length > 0 &&
      `The next ${next.length === 1 ? 'game that is' : `${next.length} games that are`} proposed below would teach the most about ${someOf([...new Set(next.map(({ teaches }) => teaches[0]))], MOST_NAMED)}.`,
  ];
}
