/** What a duel and a skirmish both show: two sides, and who wins. */

import { type Estimate, exactly } from '../../stats/intervals.ts';
import type { BySide, ForceSummary } from '../../studies/sides.ts';
import type { Rates } from '../../studies/verdicts.ts';
import { barChart } from '../charts/bars.ts';
import { COLOURS } from '../charts/theme.ts';
import type { Exhibit, Maybe } from '../presentation.ts';
import { costCell, plainCell, rateCell } from '../tables/cells.ts';
import { chanceColumn, left, right, withBars } from '../tables/table.ts';
import { amount, rate, shortOfCertain, sideOf } from '../text/numbers.ts';

export const SIDES = ['a', 'b'] as const;
const MANY_UNDECIDED = 0.1;
const ROUNDING_ERROR = 1e-11;

interface Battle extends Rates {
  method: 'exact' | 'simulated';
  trials: number;
  forces: BySide<ForceSummary>;
}

/** An exact chance is a certainty only if no other ending is possible. */
function settled(battle: Battle): Rates {
  if (battle.method !== 'exact') return battle;
  const { a, b, draw, bothDead, undecided } = battle;
  const possible = [a, b, draw].filter(({ value }) => value > 0).length;
  const settle = (chance: Estimate): Estimate => (possible > 1 ? exactly(shortOfCertain(chance.value)) : chance);
  return { a: settle(a), b: settle(b), draw: settle(draw), bothDead: settle(bothDead), undecided: settle(undecided) };
}

export const CHECK_REACH = 'Check that the sides can reach and hurt each other.';

/** `score` is side A's win rate, with a draw scoring half. `why` is said if many battles are undecided. */
export function verdictOf(battle: Battle, score: Estimate, battles: string, why = CHECK_REACH): string[] {
  const { a, b, draw, undecided } = settled(battle);
  const stalled =
    undecided.value >= MANY_UNDECIDED ? [`No result is reached in ${rate(undecided)} of the ${battles}. ${why}`] : [];
  if (a.value === 0 && b.value === 0) return [`Neither side wins: all of the ${battles} are draws.`, ...stalled];
  const drawn = draw.value > 0 ? `; ${rate(draw)} are draws` : '';
  const shares = `A wins ${rate(a)} of the ${battles} and B wins ${rate(b)}${drawn}.`;
  const even = score.low === score.high && Math.abs(score.value - 0.5) < ROUNDING_ERROR;
  const verdict = {
    above: 'Side A has the advantage.',
    below: 'Side B has the advantage.',
    unclear: 'It is too close to call at this number of trials.',
  }[sideOf(score, 0.5)];
  return [`${even ? 'The sides are exactly even.' : verdict} ${shares}`, ...stalled];
}

export function forcesExhibit({ forces }: Battle): Exhibit {
  const rows = SIDES.map((side) => {
    const { force, figures, points } = forces[side];
    return [side.toUpperCase(), force, plainCell(figures), costCell(points)];
  });
  return { columns: [left('Side'), left('Force'), right('Figures'), right('Points')], rows };
}

/** Between single figures it would only repeat who wins. */
export const survivorsOf = ({ forces }: Battle, { a, b }: BySide<Estimate>): Maybe<string> =>
  (forces.a.figures !== 1 || forces.b.figures !== 1) &&
  `Figures left at the end, on average: ${amount(a)} for A and ${amount(b)} for B.`;

export function outcomeExhibit(battle: Battle): Exhibit {
  const { a, b, bothDead, undecided } = settled(battle);
  const draws = [
    { label: 'Draw: both dead', chance: bothDead, colour: COLOURS.neutral },
    { label: 'Draw: undecided', chance: undecided, colour: COLOURS.neutral },
  ];
  const endings = [
    { label: 'A wins', chance: a, colour: COLOURS.a },
    { label: 'B wins', chance: b, colour: COLOURS.b },
    ...draws.filter(({ chance }) => chance.value > 0),
  ];
  return {
    title: 'Who wins',
    columns: [left('Outcome'), withBars(chanceColumn(battle.method === 'exact'))],
    rows: endings.map(({ label, chance }) => [label, rateCell(chance)]),
    charts: [barChart(endings.map(({ label, chance, colour }) => ({ label, colour, ...chance, text: rate(chance) })))],
  };
}
