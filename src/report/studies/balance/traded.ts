/** What each unit removes and loses in battles between random lists. */

import type { Estimate } from '../../../stats/intervals.ts';
import type { Summary, UnitTrade } from '../../../studies/balance/result.ts';
import type { Draft, Exhibit } from '../../presentation.ts';
import { type Cell, percentCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { counted, percent } from '../../text/numbers.ts';
import { sentences } from '../../text/phrases.ts';
import { IDLE_NOTE, ofCost, returnsCharts } from '../trades.ts';

const MOST_VICTIMS = 3;
const MOSTLY_IDLE = 0.5;

const shareCell = (estimate: Estimate): Cell => ({ unit: 'level', share: true, estimate });

function victimsOf({ victims, removed }: UnitTrade): string {
  const main = victims.filter(({ points }) => points > 0).slice(0, MOST_VICTIMS);
  return main.map(({ profile, points }) => `${profile} ${percent(points / removed.value, 0)}`).join(', ');
}

function tradedExhibit(traded: UnitTrade[], basis: string): Exhibit {
  const wounds = traded.some(({ damaged }) => damaged > 0);
  return {
    columns: [
      left('Unit'),
      ...['Removes', 'Loses', 'Wounds', 'Did nothing', 'Held'].map((head) => right(head)),
      left('Whom it removes'),
    ],
    rows: traded.map((trade) => [
      trade.unit,
      shareCell(trade.removed),
      shareCell(trade.lost),
      wounds ? percentCell(trade.damaged, 0) : '',
      percentCell(trade.idle, 0),
      trade.held === undefined ? '' : percentCell(trade.held, 0),
      victimsOf(trade),
    ]),
    note: sentences(
      `What is killed or driven off in an average battle, as a share of the unit's own ${basis}.`,
      wounds && '"Wounds" is the worth of those that it leaves on survivors.',
      IDLE_NOTE,
      traded.some(({ held }) => held !== undefined) && '"Held" is the share that held one, where there were any.',
    ),
    charts: returnsCharts(
      traded.map(({ unit, removed, lost }) => ({ label: unit, removed, lost })),
      basis,
    ),
    tableShown: true,
  };
}

export function presentTraded({ traded, pairs }: Summary, priced: boolean): Draft {
  const basis = priced ? 'cost' : 'number';
  const [most, least] = [traded[0], traded[traded.length - 1]];
  const idlest = traded.reduce((top, trade) => (trade.idle > top.idle ? trade : top));
  return {
    title: priced ? 'Points traded' : 'Figures traded',
    findings: [
      most.removed.low > least.removed.high
        ? `What a unit removes runs from ${ofCost(least.removed)} of its own ${basis} for ${least.unit}, up to ${ofCost(most.removed)} for ${most.unit}.`
        : traded.length > 1
          ? `No unit is shown to remove more for its ${basis} than another.`
          : `In an average battle, ${most.unit} removes ${ofCost(most.removed)} of its own ${basis}.`,
      traded.length > 1 &&
        idlest.idle >= MOSTLY_IDLE &&
        `${idlest.unit} most often does nothing: ${percent(idlest.idle, 0)} of the time.`,
      'These are not prices: a unit also earns its place by taking hits, pinning enemies and holding ground.',
    ],
    exhibits: [tradedExhibit(traded, basis)],
    method: `From ${counted(pairs, 'pair')} of random lists, with whatever gear those gave each unit. A kill is shared by the wounds that each dealt. Ranges are 95% intervals.`,
  };
}
