import type { SkirmishResult, Spread } from '../../studies/skirmish/skirmish.ts';
import { ENGINE_VERSION } from '../../studies/study.ts';
import { binsOf } from '../bins.ts';
import { columnChart } from '../charts/bars.ts';
import { COLOURS } from '../charts/theme.ts';
import type { Draft, Exhibit, Maybe } from '../presentation.ts';
import { mapExhibit } from '../replay/exhibit.ts';
import { storyOf } from '../replay/story.ts';
import { shareCell } from '../tables/cells.ts';
import { right, withBars } from '../tables/table.ts';
import { amount, asPreciseAs, rate, share, sideOf } from '../text/numbers.ts';
import { fieldInWords, howPlayed, onAverage, sentences } from '../text/phrases.ts';
import { CHECK_REACH, forcesExhibit, outcomeExhibit, SIDES, survivorsOf, verdictOf } from './battle.ts';
import { presentTrades } from './trades.ts';

const MOST_ROWS = 30;
const THIN_TAIL = 0.005;

function spreadExhibit(title: string, head: string, spread: Spread, trials: number, colour: string): Exhibit {
  const bins = binsOf(spread.distribution, MOST_ROWS, THIN_TAIL);
  const text = (p: number): string => share(p, trials);
  return {
    title,
    columns: [right(head), withBars(right('Battles'))],
    rows: bins.map(({ label, p }) => [label, shareCell(p, trials)]),
    sheet: { heads: [head, 'Battles'], rows: spread.distribution.map(({ value, p }) => [value, p]) },
    charts: [columnChart(bins, head, 'Share of battles', text, colour)],
  };
}

/** Only if nobody ever scores or falls is it a sign that the sides can't get at each other. */
function whyUndecided({ scores, atLimit = 'score', dead, fled }: SkirmishResult): string {
  const scored = scores && SIDES.some((side) => scores[side].low !== 0 || scores[side].high !== 0);
  if (scored && atLimit === 'score') return 'They end with the scores level.';
  const losses = dead.a + dead.b + fled.a + fled.b;
  if (!scored && losses === 0) return CHECK_REACH;
  return `They reach the last round with both sides still in the fight${scores && atLimit === 'score' ? ' and the scores level' : ''}.`;
}

function rolesOf({ roles, scenario, missions }: SkirmishResult): Maybe<string> {
  const starter = missions?.[0].roles?.find(({ first }) => first);
  return (
    roles &&
    `In ${scenario}, A plays ${roles.a} and B plays ${roles.b}${starter ? `, and ${starter.name} starts` : ''}.`
  );
}

/** Where one role always starts, its wins say nothing of the first turn. */
function firstTurn({ firstPlayer, draw, missions }: SkirmishResult): Maybe<string> {
  if (draw.value >= 1 || missions?.[0].roles?.some(({ first }) => first)) return false;
  const verdict = {
    above: 'Going first helps',
    below: 'Going first hurts',
    unclear: 'Whether going first matters is too close to call',
  }[sideOf(firstPlayer, 0.5)];
  const draws = draw.value > 0 ? ', counting a draw as half' : '';
  return `${verdict}: the side that starts wins ${rate(firstPlayer)} of the battles${draws}.`;
}

function flight({ fled, survivors }: SkirmishResult): Maybe<string> {
  const [a, b] = SIDES.map((side) => asPreciseAs(fled[side], survivors[side].mean));
  return fled.a + fled.b !== 0 && `On average about ${a} of A's figures flee, and ${b} of B's.`;
}

function typicalExhibits({ typical, field }: SkirmishResult): Exhibit[] {
  return SIDES.flatMap((side) => {
    const battle = typical?.[side];
    if (!battle) return [];
    const title = `A typical win for ${side.toUpperCase()}: trial ${battle.trial}`;
    return mapExhibit(storyOf(battle), field ? `${title}, against ${battle.forces.b}` : title, 'brief');
  });
}

function toReplay({ typical, engine }: SkirmishResult): string[] {
  if (!typical) return [];
  if (engine !== ENGINE_VERSION)
    return [`Steelyard ${engine} played these battles. In this version, a trial of the same number is another battle.`];
  const flags = SIDES.flatMap((side) =>
    typical[side] ? `--trial ${typical[side].trial} for ${side.toUpperCase()}` : [],
  );
  const losers = SIDES.filter((side) => !typical[side]).map((side) => side.toUpperCase());
  if (flags.length === 0) return ['Neither side won, so there is no typical win to replay.'];
  return [
    `To watch a typical win, use replay with ${flags.join(', or ')}.`,
    ...losers.map((side) => `${side} never won, so it has none.`),
  ];
}

/** In a balance report it `judges` nothing of the first turn, since the prices' many match-ups do that. */
export function presentSkirmish(result: SkirmishResult, judges = true): Draft {
  const { forces, winRate, draw, rounds, survivors, scores, trials } = result;
  const trades = presentTrades(result);
  return {
    title: `Skirmish: ${forces.a.force} (A) against ${forces.b.force} (B)`,
    findings: [
      ...verdictOf(result, winRate, 'battles', whyUndecided(result)),
      draw.value > 0 && draw.value < 1 && `Counting a draw as half, A's win rate is ${rate(winRate)}.`,
      rolesOf(result),
      judges && firstTurn(result),
      `A battle lasts ${onAverage(amount(rounds.mean), 'round')}`,
      scores && `The average score is ${amount(scores.a)} for A and ${amount(scores.b)} for B.`,
      survivorsOf(result, { a: survivors.a.mean, b: survivors.b.mean }),
      flight(result),
      ...trades.findings,
    ],
    exhibits: [
      forcesExhibit(result),
      outcomeExhibit(result),
      ...trades.exhibits,
      spreadExhibit('How long it lasts', 'Rounds', rounds, trials, COLOURS.neutral),
      spreadExhibit('Survivors of side A', 'Figures left', survivors.a, trials, COLOURS.a),
      spreadExhibit('Survivors of side B', 'Figures left', survivors.b, trials, COLOURS.b),
      ...typicalExhibits(result),
    ],
    method: sentences(
      result.field &&
        `${fieldInWords(result.field)} Side B is a fresh list from it each time, and its figures and points are typical ones.`,
      howPlayed(result, 'skirmish'),
      ...toReplay(result),
    ),
  };
}
