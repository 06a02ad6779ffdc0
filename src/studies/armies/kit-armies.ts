/** The armies in which the kits of one unit meet the field. */

import { middleValue } from '../../base/maps.ts';
import { costOfFigure } from '../../ruleset/forces/cost.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Random } from '../../stats/random.ts';
import { type Field, middleOf } from '../field/field.ts';
import type { Armies } from './armies.ts';
import { type Army, type ArmySeries, mixAt } from './series.ts';

/** `chance` picks between the two on either side, so that on average it is exact. Out of reach, it is the nearest. */
function pickAt(armies: [Army, number][], wanted: number, chance: number): Army {
  const mix = mixAt(armies, wanted);
  if (mix.length === 0) return armies[wanted < armies[0][1] ? 0 : armies.length - 1][0];
  return mix[chance < mix[0][1] ? 0 : mix.length - 1][0];
}

function bySize(series: ArmySeries, figures: number): [Army, number][] {
  const armies: [Army, number][] = [];
  for (let army = series.at(0); army; army = army.figures < figures ? series.at(armies.length) : undefined)
    armies.push([army, army.figures]);
  return armies;
}

export class KitArmies {
  /** With its budgets brought within what every kit's army may cost. */
  readonly field: Field;
  /** Of a figure of the unit, on average, in an army of each kit. */
  readonly costs: number[];
  readonly typicalCost: number;
  private readonly allSeries: ArmySeries[][];
  private readonly typical: number;

  constructor(
    private readonly armies: Armies,
    profiles: Profile[],
    field: Field,
  ) {
    this.allSeries = profiles.map((profile) => armies.of(profile));
    const [all, [least, most]] = [this.allSeries.flat(), field.budget];
    const reaches = all.map((series) => series.upTo(most).map(([, price]) => price));
    const floor = reaches.reduce((highest, prices) => Math.max(highest, prices[0]), 0);
    const ceiling = reaches.reduce((lowest, prices) => Math.min(lowest, prices[prices.length - 1]), most);
    const scale = floor > most ? floor / least : ceiling < least ? ceiling / most : 1;
    const top = scale > 1 ? most * scale : Math.min(ceiling, most);
    this.field = { ...field, budget: [Math.min(top, Math.max(floor, least * scale)), top] };
    const middle = middleOf(this.field);
    // What a group pays once is shared among as many figures as a full group has.
    const { figures } = pickAt(all[0].upTo(middle), middle, 0.5);
    const full = profiles[0].unit.groupSize?.[1];
    const size = full ? full * Math.max(1, Math.round(figures / full)) : figures;
    this.costs = this.allSeries.map(([series]) =>
      this.costIn(pickAt(bySize(series, size), size, 0.5), series.builder.profile),
    );
    this.typicalCost = middleValue(this.costs);
    this.typical = this.costs.indexOf(this.typicalCost);
  }

  /** Each kit's armies up to a middling budget, with the middling one of the ways to fill them out. */
  fielded(): [Profile, Army[]][] {
    return this.allSeries.map((own) => {
      const series = own[(own.length - 1) >> 1];
      return [series.builder.profile, series.upTo(middleOf(this.field)).map(([army]) => army)];
    });
  }

  private costIn({ force }: Army, { unit }: Profile): number {
    const { ruleset } = this.armies;
    if (!ruleset.priced) return 1;
    let [points, figures] = [0, 0];
    for (const group of force) {
      for (const { profile, count } of group.filter((body) => body.profile.unit === unit)) {
        points += count * costOfFigure(ruleset, profile, group);
        figures += count;
      }
    }
    return Number((points / figures).toPrecision(9));
  }

  /** Every kit's army at equal numbers; and then, if the game has costs, at equal points. They share their random numbers. */
  against(points: number, random: Random): Force[] {
    const [filling, rounding] = [random(), random()];
    const allSeries = this.allSeries.map((own) => own[Math.floor(filling * own.length)]);
    const byPoints = allSeries.map((series) => pickAt(series.upTo(points), points, rounding));
    const { figures } = byPoints[this.typical];
    const byNumbers = allSeries.map((series) => pickAt(bySize(series, figures), figures, rounding));
    return [...byNumbers, ...(this.armies.ruleset.priced ? byPoints : [])].map(({ fighters }) => fighters);
  }
}
