/** Every kit's strength against its cost, with the frontier as a staircase. */
import type { TopLevelSpec } from 'vega-lite';
import { groupBy } from '../../base/maps.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Chart } from '../presentation.ts';
import { andMore, firstFew } from '../text/phrases.ts';
import { atBothWidths, decoration, layered, lettering, quantity, withTips } from './layers.ts';
import { AXIS_ROOM, COLOURS } from './theme.ts';

interface Placing extends Estimate {
  cost: number;
  tip: string;
  /** Only on the frontier. */
  number?: string;
}

const MOST_TIED = 3;
const HEIGHT = 280;
/** The room that a number needs, in pixels. It allows for the scale being rounded outwards. */
const ROOM = { across: 18, up: 20 };

/** Kits that tie share a dot, so its tooltip names a few of them. */
function merged(kits: Placing[]): Placing[] {
  return groupBy(kits, ({ cost, value }) => `${cost} ${value}`).map((tied) => {
    const tips = tied.map(({ tip }) => tip);
    const tip = firstFew(tips, MOST_TIED, andMore).join('; ');
    return { ...(tied.find(({ number }) => number !== undefined) ?? tied[0]), tip };
  });
}

/** A number that would touch an earlier one is left out. `across` and `up` are pixels for each point, and for 100%. */
function withRoom(frontier: Placing[], across: number, up: number): Placing[] {
  const kept: Placing[] = [];
  for (const kit of frontier) {
    const touches = ({ cost, value }: Placing): boolean =>
      Math.abs(cost - kit.cost) * across < ROOM.across && Math.abs(value - kit.value) * up < ROOM.up;
    if (!kept.some(touches)) kept.push(kit);
  }
  return kept;
}

function frontierSpec(kits: Placing[], whole: number): TopLevelSpec {
  const costs = kits.map(({ cost }) => cost);
  const [least, most] = [Math.min(...costs), Math.max(...costs)];
  const slack = 0.07 * (most - least || 1);
  const axis = { title: 'Cost of a figure, in points', grid: false, tickCount: 7, format: ',~f' };
  const x = quantity('cost', { domain: [least - slack, most + slack], nice: false, zero: false }, axis);
  const y = quantity('value', { zero: false }, { title: 'Wins at equal numbers', format: '.0%', tickCount: 5 });
  const frontier = kits.filter(({ number }) => number !== undefined);
  const others = kits.filter(({ number }) => number === undefined);
  const width = whole - AXIS_ROOM - 6;
  const span = Math.max(...kits.map(({ high }) => high)) - Math.min(...kits.map(({ low }) => low));
  const numbered = withRoom(frontier, width / (most - least + 2 * slack), HEIGHT / (span || 1));
  const interval = { x, y: { ...y, field: 'low' }, y2: { field: 'high' } };
  return layered(width, HEIGHT, frontier, [
    withTips({ type: 'circle', color: COLOURS.neutral, size: 30, opacity: 0.55 }, { x, y }, others),
    decoration({ type: 'line', interpolate: 'step-after', color: COLOURS.a, strokeWidth: 1, opacity: 0.5 }, { x, y }),
    decoration({ type: 'rule', color: COLOURS.a, strokeWidth: 2 }, interval),
    withTips({ type: 'circle', color: COLOURS.a, size: 64, opacity: 1 }, { x, y }),
    lettering('number', { align: 'right', dx: -6, dy: -8, fontWeight: 'bold' }, { x, y }, numbered),
  ]);
}

export const frontierChart = (kits: Placing[]): Chart => atBothWidths((whole) => frontierSpec(merged(kits), whole));
