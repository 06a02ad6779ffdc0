/** Points traded in a skirmish: what each profile removed and lost, and whom it removed. */

import { type Estimate, scaledBy } from '../../stats/intervals.ts';
import { sum } from '../../stats/sums.ts';
import type { SkirmishResult } from '../../studies/skirmish/skirmish.ts';
import type { Trade } from '../../studies/skirmish/trades.ts';
import { type DotRow, dotCharts } from '../charts/dots.ts';
import type { Series } from '../charts/layers.ts';
import { COLOURS } from '../charts/theme.ts';
import type { Body, Chart, Exhibit, Maybe } from '../presentation.ts';
import { amountCell, percentCell, plainCell } from '../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../tables/sheet.ts';
import { left, right } from '../tables/table.ts';
import { amount, capitalized, inFull, levelOf, percent, plain } from '../text/numbers.ts';
import { sentences } from '../text/phrases.ts';
import { SIDES } from './battle.ts';

const REMOVED: Series = { name: 'Removed from the enemy', colour: COLOURS.a };
const LOST: Series = { name: 'Lost', colour: COLOURS.b, shape: 'diamond' };
/** A smaller share of a side's losses that no enemy caused is not worth a sentence. */
const NOTABLE = 0.005;
const MOST_VICTIM_ROWS = 12;

/** Both are shares of its own cost. */
export interface Returns {
  label: string;
  removed: Estimate;
  lost: Estimate;
}

export const ofCost = (share: Estimate): string => inFull(levelOf(share, true));

const whole = ({ value }: Estimate): string => `${Math.round(100 * value)}%`;

export function returnsCharts(all: Returns[], basis: string): Chart[] {
  const rows = all.map(
    ({ label, removed, lost }): DotRow => ({
      label,
      text: `removes ${whole(removed)}, loses ${whole(lost)}`,
      dots: [
        { ...removed, series: REMOVED, tip: `${label} removes ${ofCost(removed)} of its ${basis}` },
        { ...lost, series: LOST, tip: `${label} loses ${ofCost(lost)} of its ${basis}` },
      ],
    }),
  );
  const axis = { title: `Share of its own ${basis}`, format: '.0%', reference: 0, series: [REMOVED, LOST] };
  return rows.length > 0 ? dotCharts(rows, axis) : [];
}

export const IDLE_NOTE =
  '"Did nothing" is the share that harmed, hindered, helped and carried nobody, and held no objective.';

type Entry = Trade & { side: string };

function tradeExhibit(entries: Entry[], priced: boolean): Exhibit {
  const wounds = entries.some(({ damaged }) => damaged > 0);
  const returns = entries
    .filter(({ cost }) => cost > 0)
    .map(({ side, profile, cost, removed, lost }) => ({
      label: `${side}: ${profile}`,
      removed: scaledBy(removed, 1 / cost),
      lost: scaledBy(lost, 1 / cost),
    }));
  const [size, each] = priced ? ['Cost', 'Removed per point'] : ['Figures', 'Removed per figure'];
  return {
    title: priced ? 'Points traded' : 'Figures traded',
    columns: [
      left('Profile'),
      right(size),
      ...['Removed', 'Lost', each].map((head) => right(head, 'value')),
      ...['Wounded', 'Did nothing', 'Held'].map((head) => right(head)),
    ],
    rows: entries.map(({ side, profile, cost, removed, lost, damaged, idle, held }) => [
      `${side}: ${profile}`,
      plainCell(cost, 1),
      amountCell(removed),
      amountCell(lost),
      cost > 0 ? plainCell(removed.value / cost) : '',
      wounds ? plainCell(damaged, 1) : '',
      percentCell(idle, 0),
      held === undefined ? '' : percentCell(held, 0),
    ]),
    sheet: {
      heads: ['Side', 'Profile', size, ...['Removed', 'Lost'].flatMap(estimateHeads), 'Wounded', 'Did nothing', 'Held'],
      rows: entries.map(({ side, profile, cost, removed, lost, damaged, idle, held }) => [
        ...[side, profile, cost],
        ...[removed, lost].flatMap(estimateNumbers),
        ...[damaged, idle, held],
      ]),
    },
    note: sentences(
      `${priced ? 'Points' : 'Figures'} killed or driven off in an average battle, shared by the wounds that each dealt.`,
      wounds && '"Wounded" is the worth of the wounds that it left on survivors.',
      IDLE_NOTE,
      entries[0].held !== undefined && '"Held" is the share that held one at the end of some round.',
    ),
    charts: returnsCharts(returns, priced ? 'cost' : 'number'),
    tableShown: true,
  };
}

function victimExhibit(entries: Entry[], priced: boolean): Exhibit {
  return {
    title: 'Who removed whom',
    columns: [left('Profile'), left('Removed'), right('Figures'), right('Points')],
    rows: entries.flatMap(({ side, profile, victims }) =>
      victims.map((victim) => [
        `${side}: ${profile}`,
        victim.profile,
        plainCell(victim.figures),
        priced ? plainCell(victim.points, 1) : '',
      ]),
    ),
    note: 'In an average battle.',
    terminalRows: MOST_VICTIM_ROWS,
  };
}

/** It names the best and the worst only if their intervals are apart. */
function bestOf(side: string, trades: Trade[], priced: boolean): Maybe<string> {
  const ranked = trades
    .filter(({ cost }) => cost > 0)
    .map(({ profile, removed, cost }) => ({ profile, each: scaledBy(removed, 1 / cost) }))
    .sort((a, b) => b.each.value - a.each.value);
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  if (ranked.length < 2 || best.each.low <= worst.each.high) return false;
  const each = priced ? 'points that each point removes' : 'enemies that each figure removes';
  return `On side ${side}, the ${each} run from ${amount(worst.each)} for ${worst.profile} to ${amount(best.each)} for ${best.profile}.`;
}

function ownGoals(side: string, ours: Trade[], theirs: Trade[]): Maybe<string> {
  const lost = sum(ours.map((trade) => trade.lost.value));
  const share = 1 - sum(theirs.map(({ removed }) => removed.value)) / lost;
  return (
    lost > 0 &&
    share >= NOTABLE &&
    `${capitalized(percent(share, 0))} of ${side}'s losses are no enemy's doing, such as by friendly fire, a misfire or bad ground.`
  );
}

export function presentTrades({ traded, forces, field }: SkirmishResult): Body {
  if (!traded) return { findings: [], exhibits: [] };
  const priced = forces.a.points !== undefined;
  const entries = SIDES.flatMap((side) => traded[side].map((trade) => ({ ...trade, side: side.toUpperCase() })));
  const [a, b] = SIDES.map((side) => sum(traded[side].map(({ lost }) => lost.value))).map((lost) =>
    plain(lost, lost < 100 ? 1 : 0),
  );
  return {
    findings: [
      priced && `In an average battle A loses about ${a} of its points, and B ${b}.`,
      bestOf('A', traded.a, priced),
      !field && bestOf('B', traded.b, priced),
      ownGoals('A', traded.a, traded.b),
      ownGoals('B', traded.b, traded.a),
    ],
    // Between two profiles, it would only repeat the table before it.
    exhibits: [tradeExhibit(entries, priced), entries.length > 2 && victimExhibit(entries, priced)],
  };
}
