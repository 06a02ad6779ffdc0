import { halfWidth } from '../../stats/intervals.ts';
import type { MatrixResult } from '../../studies/matrix.ts';
import { heatMap, type Square } from '../charts/heat-map.ts';
import { counted, plain, rate, rateInBrief, rateRange, rateValue, share, sideOf } from '../numbers.ts';
import { type Exhibit, left, type Presentation, right, tableOf } from '../presentation.ts';
import { armySizes, howPlayed, INTERVAL, listOf, sentences } from '../wording.ts';

const MANY_DRAWS = 0.25;
const MOST_NAMED = 4;

type Ranked = MatrixResult['profiles'];

function named(profiles: Ranked): string {
  const names = profiles.slice(0, MOST_NAMED).map(({ profile, win }) => `${profile} at ${rate(win)}`);
  return listOf(profiles.length > MOST_NAMED ? [...names, `${profiles.length - MOST_NAMED} more`] : names);
}

function findingsOf({ cells, budget, tactics }: MatrixResult, ranked: Ranked): string[] {
  if (cells.every(({ draws }) => draws >= 1))
    return ['Every battle was a draw. Check that these profiles can reach and hurt each other.'];
  const on = (side: ReturnType<typeof sideOf>): Ranked => ranked.filter(({ win }) => sideOf(win, 0.5) === side);
  const [strong, weak, unclear] = [on('above'), on('below').toReversed(), on('unclear')];
  const priced = budget.basis === 'points';
  const drawn = cells.reduce((most, cell) => (cell.draws > most.draws ? cell : most));
  return [
    strong.length > 0 &&
      `Winning more than half${priced ? ', so cheap beside the others' : ' at equal numbers'}: ${named(strong)}.`,
    weak.length > 0 &&
      `Winning less than half${priced ? ', so dear beside the others' : ' at equal numbers'}: ${named(weak)}.`,
    unclear.length > 0 && `Too close to even to call: ${named(unclear)}.`,
    tactics.a !== tactics.b &&
      `These rates are for playing ${tactics.a} against ${tactics.b}, so they measure the tactics as well as the profiles.`,
    drawn.draws >= MANY_DRAWS &&
      `Draws pull some rates towards 50%: ${drawn.a} and ${drawn.b} draw ${share(drawn.draws, drawn.trials)} of their battles.`,
  ].filter((finding) => finding !== false);
}

function rankingExhibit(ranked: Ranked): Exhibit {
  return {
    title: 'Average against all the others',
    table: tableOf(
      [right('#'), left('Profile'), right('Cost'), right('Wins'), right(INTERVAL)],
      ranked.map(({ profile, cost, win }, index) => [
        String(index + 1),
        profile,
        cost === undefined ? '' : plain(cost),
        rateValue(win),
        rateRange(win),
      ]),
      ranked.map(({ win }) => win.value),
    ),
  };
}

function gridExhibit({ cells }: MatrixResult, ranked: Ranked): Exhibit {
  const names = ranked.map(({ profile }) => profile);
  const places = new Map(names.map((name, place) => [name, place]));
  const squares = cells.map(
    ({ a, b, win, draws, trials }): Square => ({
      row: places.get(a) as number,
      column: places.get(b) as number,
      value: win.value,
      text: rateInBrief(win),
      tip: `${a} against ${b}: wins ${rate(win)} of ${counted(trials, 'battle')}${draws > 0 ? `; ${share(draws, trials)} drawn` : ''}`,
    }),
  );
  const rows = names.map((name, row) => [String(row + 1), name, ...names.map(() => '·')]);
  for (const { row, column, text } of squares) rows[row][column + 2] = text;
  const reach = Math.ceil(100 * cells.reduce((widest, { win }) => Math.max(widest, halfWidth(win)), 0));
  return {
    title: 'Each pairing',
    table: tableOf([right('#'), left('Profile'), ...names.map((_, column) => right(String(column + 1)))], rows),
    note: `The percentage of battles that the row wins against the column, good to about ±${reach}. A draw counts as half.`,
    charts: [heatMap(names, squares)],
    legend: 'Blue: the row wins. Orange: it loses. Pale: about even.',
  };
}

export function presentMatrix(result: MatrixResult): Presentation {
  const ranked = result.profiles.toSorted((a, b) => b.win.value - a.win.value);
  return {
    title: `Who beats whom at equal ${result.budget.basis}`,
    findings: findingsOf(result, ranked),
    exhibits: [gridExhibit(result, ranked), rankingExhibit(ranked)],
    method: sentences(armySizes(result.budget), howPlayed(result, 'skirmish', ['the row', 'the column'])),
  };
}
