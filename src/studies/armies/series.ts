/** A series of the armies that can be made round one profile, from the smallest up. They are made only as far as they are asked for. */
import { getOrMake } from '../../base/maps.ts';
import { checkRoom } from '../../engine/deployment.ts';
import { checkZone, fitsZone, mostFiguresIn, ranksFor } from '../../engine/zone.ts';
import { costOfFigure } from '../../ruleset/forces/cost.ts';
import { type Force, fewestOf, fightersOf, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import { needsFormations } from '../../ruleset/forces/formations.ts';
import type { ArmyBuilder } from './builder.ts';

/** Besides what the limits ask for, this many sizes in a row with no legal army show that there is no larger one. */
const LONGEST_GAP = 64;

export interface Army {
  force: Force;
  /** The part that fights, with its text and its size. */
  fighters: Force;
  text: string;
  figures: number;
  /** How many are of the profile. */
  own: number;
  /** What those cost, and what the rest do. In a game with no costs, a figure is a point. */
  ownPoints: number;
  otherPoints: number;
}

/** `scale` multiplies the profile's printed cost. */
export const priceOf = ({ ownPoints, otherPoints }: Army, scale = 1): number =>
  Number((scale * ownPoints + otherPoints).toPrecision(12));

export class ArmySeries {
  private readonly armies: Army[] = [];
  /** Those of the armies, at each scale that has been asked for. */
  private readonly prices = new Map<number, number[]>();
  private readonly gap: number;
  private readonly room: number;
  private tried = 0;
  private lastFound = 0;

  constructor(
    readonly builder: ArmyBuilder,
    private readonly make: (size: number) => Force | undefined = (size) => builder.of(size),
  ) {
    const { ruleset, scenario, profile } = builder;
    this.room = mostFiguresIn(ruleset, scenario);
    this.gap = ruleset.lists.limits.reduce(
      (sum, { least, per = 0 }) => sum + least + per,
      LONGEST_GAP + fewestOf(profile),
    );
  }

  private armyFrom(force: Force): Army {
    const { ruleset } = this.builder;
    const army = { own: 0, ownPoints: 0, otherPoints: 0 };
    for (const group of force) {
      for (const { profile, count } of group) {
        const isOwn = this.builder.isOwn(profile);
        if (isOwn) army.own += count;
        army[isOwn ? 'ownPoints' : 'otherPoints'] +=
          count * (ruleset.priced ? costOfFigure(ruleset, profile, group) : 1);
      }
    }
    const fighters = fightersOf(force);
    return { ...army, force, fighters, text: textOfForce(fighters), figures: sizeOfForce(fighters) };
  }

  /** The army at this place, if there are so many. */
  at(place: number): Army | undefined {
    const { ruleset, scenario } = this.builder;
    while (this.armies.length <= place && this.tried < Math.min(this.room, this.lastFound + this.gap)) {
      const force = this.make(++this.tried);
      const army = force && fitsZone(ruleset, scenario, force) && this.armyFrom(force);
      // A size may be had only by giving up some of the profile, and is then passed over.
      if (!army || army.own < (this.armies.at(-1)?.own ?? 0)) continue;
      this.armies.push(army);
      this.lastFound = this.tried;
    }
    return this.armies[place];
  }

  /** By rising price, up to the first that costs at least `points`. */
  upTo(points: number, scale = 1): [army: Army, price: number][] {
    const [found, prices] = [[] as [Army, number][], getOrMake(this.prices, scale, () => [])];
    for (let place = 0, last = -Infinity; last < points; place++) {
      const army = this.at(place);
      if (!army) break;
      prices[place] ??= priceOf(army, scale);
      const price = prices[place];
      if (price <= last) continue;
      found.push([army, price]);
      last = price;
    }
    return found;
  }

  /** Refuses if it is the table, and not a list rule, that keeps it short of `points`. */
  checkRoom(points: number): void {
    const [[army, price] = [], [before] = []] = this.upTo(points).reverse();
    if (!army || !price || price >= points) return;
    const next = sizeOfForce(army.force) + army.figures - (before?.figures ?? 0);
    const [{ ruleset, scenario }, larger] = [this.builder, this.make(next)];
    if (!larger) return;
    if (needsFormations(ruleset, scenario, [larger])) checkZone(ruleset, scenario, larger);
    else checkRoom(ranksFor(scenario, larger), Math.round((army.figures * points) / price));
  }
}

/** One army of this price, or the two on either side of it with shares that average out to it. Nothing, if it is out of reach. */
export function mixAt(armies: [Army, number][], points: number): [army: Army, share: number][] {
  const place = armies.findIndex(([, price]) => price >= points);
  if (place < 0) return [];
  const [[above, high], [below, low] = []] = [armies[place], armies[place - 1]];
  if (high === points) return [[above, 1]];
  if (!below || low === undefined) return [];
  const share = (points - low) / (high - low);
  return [
    [below, 1 - share],
    [above, share],
  ];
}
