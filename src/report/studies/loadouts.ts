import type { Estimate } from '../../stats/intervals.ts';
import type { Kit, LoadoutsResult } from '../../studies/loadouts.ts';
import { dotChart, rateRow } from '../charts/dots.ts';
import { frontierChart } from '../charts/frontier.ts';
import { COLOURS } from '../charts/theme.ts';
import type { Draft, Exhibit } from '../presentation.ts';
import { type Cell, costCell, plainCell, rateCell } from '../tables/cells.ts';
import { left, right } from '../tables/table.ts';
import { counted, plain, rate } from '../text/numbers.ts';
import { clauses, fieldInWords, howPlayed, points, sentences, someOf } from '../text/phrases.ts';
import { armiesExhibit } from './armies.ts';

const MOST_NAMED = 4;
const TERMINAL_ROWS = 15;
const CHART_ROWS = { priced: 10, unpriced: 30 };
const STANDINGS = {
  best: { name: 'best', colour: COLOURS.b, shape: 'diamond' },
  lead: { name: 'in the lead', colour: COLOURS.a, shape: 'diamond' },
  close: { name: 'too close to call', colour: COLOURS.a },
  behind: { name: 'behind', colour: COLOURS.neutral },
};

const nameOf = ({ kit }: Kit): string => kit || 'no extra gear';
const winOf = (kit: Kit): Estimate => kit.equalPoints ?? kit.equalNumbers;

const some = (kits: Kit[]): string => someOf(kits.map(nameOf), MOST_NAMED, (rest) => counted(rest, 'other'));

/**
 * Every sentence, table and chart goes by these. A kit is behind if one that costs no more is surely stronger, and the
 * leader is the best only if nothing is close to it or dominates it.
 */
function standingsOf({ kits }: LoadoutsResult, priced: boolean): (keyof typeof STANDINGS)[] {
  const isDominated = ({ dominatedBy }: Kit): boolean => priced && dominatedBy !== undefined;
  const [leader, ...rest] = kits;
  const others = rest.map((kit) => {
    if (isDominated(leader) && kit.profile === leader.dominatedBy) return 'close';
    return kit.standing === 'close' && !isDominated(kit) ? 'close' : 'behind';
  });
  return [others.includes('close') ? 'lead' : 'best', ...others];
}

function bestFindings(result: LoadoutsResult, priced: boolean): string[] {
  const { unit, kits, named } = result;
  const [[best], standings] = [kits, standingsOf(result, priced)];
  const close = kits.filter((_, place) => standings[place] === 'close');
  const wins = `wins ${rate(winOf(best))} against random lists at equal ${priced ? 'points' : 'numbers'}`;
  if (standings[0] === 'best')
    return [`The best kit for ${unit}${named ? ', of those named,' : ''} is ${nameOf(best)}: it ${wins}.`];
  return [
    `No one kit is clearly best for ${unit}. In the lead is ${nameOf(best)}, which ${wins}.`,
    `Too close to it to call: ${some(close)}.`,
  ];
}

/** Without costs every kit but the strongest is beaten by it, which the ranking says already. */
function dominatedFinding({ kits }: LoadoutsResult): string {
  const dominated = kits.filter(({ dominatedBy }) => dominatedBy !== undefined).reverse();
  if (dominated.length === 0) return 'No kit is shown to be dominated: weaker than one that costs no more.';
  return `${dominated.length} of the ${counted(kits.length, 'kit')} ${dominated.length === 1 ? 'is' : 'are'} dominated in this field, since one that costs no more is stronger. ${dominated.length === 1 ? 'It is' : 'Worst first:'} ${some(dominated)}.`;
}

function rankingExhibit(result: LoadoutsResult, priced: boolean): Exhibit {
  const [{ kits }, standings] = [result, standingsOf(result, priced)];
  const ranks = new Map(kits.map(({ profile }, index) => [profile, index + 1]));
  const rows = kits.map((kit, index) => [
    String(index + 1),
    nameOf(kit),
    costCell(kit.cost),
    kit.equalPoints ? rateCell(kit.equalPoints) : '',
    rateCell(kit.equalNumbers),
    clauses(
      standings[index] !== 'behind' && STANDINGS[standings[index]].name,
      priced && kit.dominatedBy && `dominated by ${ranks.get(kit.dominatedBy)}`,
    ),
  ]);
  const shown = kits.slice(0, priced ? CHART_ROWS.priced : CHART_ROWS.unpriced);
  const dots = shown.map((kit, place) => rateRow(nameOf(kit), winOf(kit), STANDINGS[standings[place]]));
  const title = `Wins at equal ${priced ? 'points' : 'numbers'}`;
  return {
    title: 'The kits, best first',
    columns: [
      right('Rank'),
      left('Kit'),
      right('Cost'),
      right('Equal points'),
      right('Equal numbers'),
      left('Standing'),
    ],
    rows,
    note: 'Win rates are against the field. The kits share their dice, so two may be told apart although their intervals overlap.',
    charts: [dotChart(dots, { title, format: '.0%', reference: 0.5, series: Object.values(STANDINGS) })],
    legend:
      shown.length < kits.length ? `These are the top ${shown.length}; the table has all ${kits.length}.` : undefined,
    terminalRows: TERMINAL_ROWS,
  };
}

function frontierExhibits({ kits }: LoadoutsResult): Exhibit[] {
  const byCost = kits.map((kit) => ({ ...kit, cost: kit.cost ?? 0 })).sort((a, b) => a.cost - b.cost);
  const frontier = byCost.filter((kit) => kit.frontier);
  // Kits that tie share a dot, and so a number.
  const steps = [...new Set(frontier.map(({ cost }) => cost))];
  const stepOf = (cost: number): string => String(steps.indexOf(cost) + 1);
  const placings = byCost.map((kit) => ({
    ...kit.equalNumbers,
    cost: kit.cost,
    number: kit.frontier ? stepOf(kit.cost) : undefined,
    tip: `${nameOf(kit)}: costs ${plain(kit.cost)} and wins ${rate(kit.equalNumbers)}`,
  }));
  const columns = [left('Kit'), right('Cost'), right('Wins at equal numbers')];
  const rowOf = (kit: Kit & { cost: number }): Cell[] => [nameOf(kit), plainCell(kit.cost), rateCell(kit.equalNumbers)];
  return [
    {
      title: 'Cost against strength',
      columns,
      rows: byCost.map(rowOf),
      charts: [frontierChart(placings)],
      legend: 'Each dot is a kit. The numbered ones are the frontier, with their 95% intervals.',
      pageOnly: true,
    },
    {
      title: 'The frontier',
      columns: [right('Step'), ...columns],
      rows: frontier.map((kit) => [stepOf(kit.cost), ...rowOf(kit)]),
      note: 'To win more than one of these at equal numbers, a kit had to cost more.',
      terminalRows: TERMINAL_ROWS,
    },
  ];
}

export function presentLoadouts(result: LoadoutsResult): Draft {
  const priced = result.field.basis === 'points';
  return {
    title: `Loadouts for ${result.unit}`,
    findings: [...bestFindings(result, priced), priced && dominatedFinding(result)],
    exhibits: [
      rankingExhibit(result, priced),
      ...(priced ? frontierExhibits(result) : []),
      armiesExhibit(result, priced, false),
    ],
    method: sentences(
      fieldInWords(result.field),
      `Every kit met the same ${counted(result.opponents, 'list')}.`,
      priced &&
        `At equal numbers, every kit has as many figures as the enemy's points would buy of a middling kit, at ${points(result.typicalCost)} each.`,
      howPlayed(result, 'skirmish', ['the kit', 'the field']),
    ),
  };
}
