/** Puts fitted prices on the designer's scale. */
import { nameKey, suggestion } from '../../base/names.ts';
import { quote, refuse, type Source, wholeOf } from '../../base/problems.ts';
import { checkNumeral } from '../../ruleset/read/numerals.ts';
import { around, type Estimate } from '../../stats/intervals.ts';
import { noiseOf, traced } from '../../stats/noise.ts';
import type { Fit } from '../../stats/price-model.ts';
import type { Census, Items } from './items.ts';

/** In a game with no costs, a typical figure is given this many points. */
export const POINTS_PER_FIGURE = 10;
/** A pin that is surely further than this share from its worth earns a warning. */
const PIN_SLACK = 0.05;

export type Pins = Map<number, number>;

export function readPins(items: Items, sources: Source[]): Pins {
  const pins: Pins = new Map();
  const names = items.all.map(({ name }) => name);
  for (const source of sources) {
    const [, written, cost] = /^(.*)=\s*(\d+\.?\d*|\.\d+)\s*$/s.exec(source.text) ?? [];
    if (!(Number(cost) > 0)) refuse('Write NAME=COST with a cost above 0, as in `--pin archer=3`.', source);
    checkNumeral(cost, wholeOf(source));
    const name = written.trim().replace(/^"(.*)"$/, '$1');
    const place = items.places.get(nameKey(name));
    if (place === undefined)
      refuse(`${quote(name)} is not a unit or gear of this field. ${suggestion(name, names)}`, source);
    if (pins.has(place)) refuse(`${quote(name)} is pinned twice. Remove one.`, source);
    pins.set(place, Number(cost));
  }
  return pins;
}

/** The pins that set the scale. Gear does so only if no unit is pinned: mispriced, it would drag the other units with it. */
export function anchorsOf(items: Items, pins: Pins): Pins {
  const units = [...pins].filter(([item]) => items.all[item].kind === 'unit');
  return units.length > 0 ? new Map(units) : pins;
}

/** Whether fair prices are put on another scale than the printed ones, so that the two can't be compared. */
export const movesScale = ({ items, printed }: Census, pins: Pins): boolean =>
  [...anchorsOf(items, pins)].some(([item, cost]) => cost !== printed[item]);

export function warnOfPins(census: Census, pins: Pins, fair: Estimate[], priced: boolean): string[] {
  const warnings = [...pins].flatMap(([item, cost]) => {
    const { value, low, high } = fair[item];
    if (low <= cost * (1 + PIN_SLACK) && high >= cost * (1 - PIN_SLACK)) return [];
    return `${quote(census.items.all[item].name)} is pinned at ${cost}, but beside the other pins it is worth about ${Number(value.toPrecision(2))}. The suggestions can't all be fair: pin fewer things.`;
  });
  if (priced && movesScale(census, pins))
    warnings.push(
      'A pin differs from its printed cost, so fair and printed prices are on different scales, and nothing is called cheap or dear.',
    );
  return warnings;
}

/** Gear can do harm, but the model allows no list to be worth less than nothing. So a unit's rough interval stops at 0. */
export const ofUnit = (worth: Estimate): Estimate =>
  worth.low < 0 && worth.value >= 0 ? traced({ ...worth, low: 0 }, noiseOf(worth)) : worth;

/** A fit with its prices multiplied by `scale`, or else so that the pinned items together cost what was asked. */
export class Scaled {
  readonly scale: number;
  private readonly pinned: number;

  constructor(
    private readonly fit: Fit,
    private readonly pins: Pins,
    usual: number,
  ) {
    this.pinned = [...pins.keys()].reduce((sum, item) => sum + fit.prices[item], 0);
    this.scale = pins.size === 0 ? usual : [...pins.values()].reduce((sum, cost) => sum + cost, 0) / this.pinned;
  }

  /** Whether the pinned items are surely worth something, so that they can set a scale. */
  get isSound(): boolean {
    const ones = new Map([...this.pins.keys()].map((item) => [item, 1]));
    return ones.size === 0 || around(this.pinned, Math.sqrt(this.varianceOf(ones))).low > 0;
  }

  /** The price of one of each. Doubt about the pinned items becomes doubt about the scale, by the delta method. */
  of(...items: number[]): Estimate {
    const value = items.reduce((sum, item) => sum + this.fit.prices[item], 0);
    const slopes = new Map(items.map((item) => [item, 1]));
    for (const item of this.pins.keys()) slopes.set(item, (slopes.get(item) ?? 0) - value / this.pinned);
    const error = Math.sqrt(this.varianceOf(slopes)) * Math.abs(this.scale);
    const { pushes, observations } = this.fit;
    const blocks = pushes[0].map((_, block) =>
      [...slopes].reduce((sum, [item, slope]) => sum + slope * pushes[item][block] * this.scale, 0),
    );
    const noise = { blocks, used: Math.min(blocks.length, observations), stray: (2 * error) / Math.sqrt(observations) };
    return traced(around(value * this.scale, error), noise);
  }

  private varianceOf(slopes: Map<number, number>): number {
    let variance = 0;
    for (const [row, one] of slopes)
      for (const [column, other] of slopes) variance += one * other * this.fit.covariance[row][column];
    return Math.max(0, variance);
  }
}
