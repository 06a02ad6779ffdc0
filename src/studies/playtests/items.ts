/** The units and gear of some forces, and how much of each force's worth would move with each. */
import { getOrMake, memoized } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { costOfFigure } from '../../ruleset/forces/cost.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Part, Ruleset } from '../../ruleset/model.ts';

export interface Item {
  key: string;
  name: string;
  kind: 'unit' | 'gear';
  /** The mean points of a figure that is it or has it, with all its gear. */
  scale: number;
}

export class Items {
  readonly all: Item[];

  constructor(
    private readonly ruleset: Ruleset,
    forces: Force[],
  ) {
    const totals = new Map<Part, { count: number; paid: number }>();
    for (const force of forces) {
      for (const { profile, count, points } of this.bodiesOf(force)) {
        for (const part of [profile.unit, ...profile.gear]) {
          const total = getOrMake(totals, part, () => ({ count: 0, paid: 0 }));
          [total.count, total.paid] = [total.count + count, total.paid + points];
        }
      }
    }
    this.all = [...totals]
      .sort(([a], [b]) => byText(a.key, b.key))
      .map(([{ key, name }, total]): Item => {
        const isUnit = ruleset.units.has(key);
        return { key, name, kind: isUnit ? 'unit' : 'gear', scale: total.paid / total.count };
      });
  }

  /** Each with its points and its gear's. A figure that is free still counts for a little. */
  private bodiesOf(force: Force) {
    const { ruleset } = this;
    return force.flatMap((group) =>
      group.map((body) => ({
        ...body,
        points: body.count * Math.max(1e-3, ruleset.priced ? costOfFigure(ruleset, body.profile, group) : 1),
      })),
    );
  }

  /** By key: the share of a force's points that is in figures that are, or have, each thing. */
  readonly sharesOf = memoized((force: Force): Map<string, number> => {
    const [bodies, shares] = [this.bodiesOf(force), new Map<string, number>()];
    const whole = bodies.reduce((sum, { points }) => sum + points, 0);
    for (const { profile, points } of bodies)
      for (const { key } of [profile.unit, ...profile.gear]) shares.set(key, (shares.get(key) ?? 0) + points / whole);
    return shares;
  });

  /** How much more of the first force than of the second would gain, if figures with this were worth more. */
  leadOf({ key }: Item, [a, b]: Force[]): number {
    const lead = (this.sharesOf(a).get(key) ?? 0) - (this.sharesOf(b).get(key) ?? 0);
    return Math.abs(lead) < 1e-9 ? 0 : lead;
  }
}
