import { halfWidth } from '../../stats/intervals.ts';
import type { MatrixResult } from '../../studies/matrix.ts';
import type { Square } from '../charts/grids.ts';
import type { Draft, Exhibit, Maybe } from '../presentation.ts';
import { costCell, rateCell } from '../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../tables/sheet.ts';
import { left, right, withBars, withInterval } from '../tables/table.ts';
import { counted, rate, rateInBrief, share, sideOf } from '../text/numbers.ts';
import { armySizes, howPlayed, listOf, sentences, someOf } from '../text/phrases.ts';
import { armiesExhibit, noteOnJudges } from './armies.ts';
import { winGrid } from './win-grid.ts';

const MOST_NAMED = 6;
const MANY_DRAWS = 0.25;
/** A wider grid would wrap in a terminal. */
const MOST_TERMINAL_COLUMNS = 16;

type Ranked = MatrixResult['profiles'];

function extremeOf({ profile, win }: Ranked[number], which: string, advice: string): string {
  return `${profile} does ${which}, winning ${rate(win)} of its battles.${advice}`;
}

function spreadOf(ranked: Ranked, ofAll: boolean, advise: boolean): Maybe<string>[] {
  const count = (side: ReturnType<typeof sideOf>): number =>
    ranked.filter(({ win }) => sideOf(win, 0.5) === side).length;
  if (count('unclear') === ranked.length)
    return ['No profile wins clearly more or less than half: the differences are too close to call.'];
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const ahead = best.win.low > ranked[1].win.high;
  const behind = worst.win.high < ranked[ranked.length - 2].win.low;
  const [cheap, dear] = [advise && best.win.low > 0.5, advise && worst.win.high < 0.5];
  const places = { above: 'clearly above 50%', below: 'clearly below 50%', unclear: 'too close to 50% to call' };
  const tally = (['above', 'below', 'unclear'] as const)
    .filter((side) => count(side) > 0)
    .map((side) => `${counted(count(side), 'is', 'are')} ${places[side]}`);
  return [
    extremeOf(best, ahead ? 'best' : 'best or close to it', cheap ? ' It is cheap beside the others.' : ''),
    extremeOf(worst, behind ? 'worst' : 'worst or close to it', dear ? ' It is dear beside the others.' : ''),
    ranked.length > 2 && `Of the ${ranked.length} ${ofAll ? '' : 'ranked '}profiles, ${listOf(tally)}.`,
  ];
}

function unrankedFindings({ cells }: MatrixResult, unranked: Ranked): string[] {
  const each = unranked.slice(0, MOST_NAMED).map(({ profile, win }) => {
    const alike = cells.flatMap(({ a, b, unlike }) => (a === profile && !unlike ? b : []));
    return alike.length > 0
      ? `${profile} wins ${rate(win)} against ${someOf(alike, MOST_NAMED)}, where the two armies are filled out alike.`
      : `${profile} meets no army that is filled out as its own is, so its ${rate(win)} of wins is not its doing alone.`;
  });
  const names = unranked.map(({ profile }) => profile);
  const why = `Not ranked, since some armies are filled out with figures that their enemies lack: ${someOf(names, MOST_NAMED)}.`;
  return unranked.length > 0 ? [why, ...each] : [];
}

function findingsOf(result: MatrixResult, ranked: Ranked, unranked: Ranked, judges: boolean): Maybe<string>[] {
  const { cells, budget, tactics } = result;
  if (cells.every(({ draws }) => draws >= 1))
    return [
      "Every battle was a draw. Either these profiles can't reach and hurt each other, or they run out of rounds with the scores level.",
    ];
  const drawn = cells.reduce((most, cell) => (cell.draws > most.draws ? cell : most));
  return [
    ...(ranked.length > 0
      ? spreadOf(ranked, unranked.length === 0, judges && budget.basis === 'points' && tactics.a === tactics.b)
      : []),
    ...unrankedFindings(result, unranked),
    tactics.a !== tactics.b &&
      `These rates are for playing ${tactics.a} against ${tactics.b}, so they measure the tactics as well as the profiles.`,
    drawn.draws >= MANY_DRAWS &&
      `Draws pull some rates towards 50%: ${drawn.a} and ${drawn.b} draw ${share(drawn.draws, drawn.trials)} of their battles.`,
  ];
}

function rankingExhibit(ranked: Ranked, ofAll: boolean): Exhibit {
  const wins = ranked.map(({ win }) => win);
  return {
    title: ofAll ? 'Average against all the others' : 'Average against the others that are ranked',
    note: (ofAll && noteOnJudges(ranked)) || undefined,
    columns: [right('#'), left('Profile'), right('Cost'), withBars(withInterval('Wins'))],
    rows: ranked.map(({ profile, cost, win }, index) => [
      String(index + 1),
      profile,
      costCell(cost),
      rateCell(win, wins),
    ]),
  };
}

function unrankedExhibit(unranked: Ranked): Exhibit {
  const rows = unranked.map(({ profile, cost, win, against }) => [
    profile,
    costCell(cost),
    rateCell(win),
    against ? someOf(against, MOST_NAMED) : 'all the others',
  ]);
  const note =
    'Each has its own enemies, so these rates can be set beside 50%, but not beside each other or the ranking.';
  const columns = [left('Profile'), right('Cost'), withInterval('Wins'), left('Against')];
  return { title: 'Not ranked', columns, rows, note };
}

function gridExhibit({ cells }: MatrixResult, ranked: Ranked): Exhibit {
  const names = ranked.map(({ profile }) => profile);
  const squares = cells.map(({ a, b, win, draws, trials, unlike }): Square => {
    const text = unlike ? `(${rateInBrief(win)})` : rateInBrief(win);
    const tip = `${a} against ${b}: wins ${rate(win)} of ${counted(trials, 'battle')}${draws > 0 ? `; ${share(draws, trials)} drawn` : ''}`;
    return { row: names.indexOf(a), column: names.indexOf(b), value: win.value, text, tip };
  });
  const numbers = names.map((_, place) => String(place + 1));
  const anyUnlike = cells.some(({ unlike }) => unlike);
  const alike = (word: string): string[] => (anyUnlike ? [word] : []);
  const reach = Math.ceil(100 * cells.reduce((widest, { win }) => Math.max(widest, halfWidth(win)), 0));
  return {
    title: 'Each pairing',
    ...winGrid('Profile', names, numbers, squares),
    sheet: {
      heads: ['Profile', 'Against', ...estimateHeads('Wins'), 'Draws', 'Battles', ...alike('Filled out alike')],
      rows: cells.map(({ a, b, win, draws, trials, unlike }) => [
        a,
        b,
        ...estimateNumbers(win),
        draws,
        trials,
        ...alike(unlike ? 'no' : 'yes'),
      ]),
    },
    note: sentences(
      `The percentage of battles that the row wins against the column, good to about ±${reach}. A draw counts as half.`,
      anyUnlike &&
        'In brackets, the two armies are filled out with different figures, so the rate is left out of the ranking.',
    ),
    pageOnly: names.length > MOST_TERMINAL_COLUMNS,
  };
}

/** In a balance report it `judges` no cost, since the prices do that. */
export function presentMatrix(result: MatrixResult, judges = true): Draft {
  const sorted = result.profiles.toSorted((a, b) => b.win.value - a.win.value);
  const [ranked, unranked] = [sorted.filter((each) => !each.unranked), sorted.filter((each) => each.unranked)];
  return {
    title: `Who beats whom at equal ${result.budget.basis}`,
    findings: findingsOf(result, ranked, unranked, judges),
    exhibits: [
      gridExhibit(result, [...ranked, ...unranked]),
      rankingExhibit(ranked, unranked.length === 0),
      unrankedExhibit(unranked),
      armiesExhibit(result, result.budget.basis === 'points', true),
    ],
    method: sentences(armySizes(result.budget), howPlayed(result, 'skirmish', ['the row', 'the column'])),
  };
}
