/** Many lists, as counts of the few different groups in them, so that each group is costed only once. */

import { getOrMake } from '../../base/maps.ts';
import { questionsIn } from '../../dice/walk.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import type { Force, Group } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { sampleOf } from '../../stats/clusters.ts';
import { type Counts, worthOf } from '../../stats/item-counts.ts';
import type { Observation } from '../../stats/price-model.ts';
import { type Evidence, fieldedBy } from './fitter.ts';
import { groupsIn } from './offer.ts';

/** Whether what a figure costs can depend on its group. */
export function readsGroups({ units, gear, costs }: Ruleset): boolean {
  const parts = [...units.values(), ...gear.values()];
  if (costs?.group || parts.some(({ groupCost }) => groupCost)) return true;
  const asked = questionsIn([costs?.figure, costs?.weapon, ...parts.map(({ cost }) => cost)]);
  return asked.some((each) => each.kind === 'crowd' || (each.kind === 'state' && each.name === 'count'));
}

/** The lists that a side fielded, each with its weight. */
type Fielded = [Force, weight: number][];

export class Ledger {
  readonly groups: Group[] = [];
  private readonly lists: Counts[];

  /** Unless groups are kept `whole`, each is one figure. */
  constructor(lists: Fielded[], whole: boolean) {
    const places = new Map<string, number>();
    const placeOf = (group: Group): number =>
      getOrMake(
        places,
        group.map(({ profile, count }) => `${count} ${profile.name}`).join(),
        () => this.groups.push(group) - 1,
      );
    const countsOf = (group: Group, weight: number): Counts =>
      whole
        ? [placeOf(group), weight]
        : group.flatMap(({ profile, count }) => [placeOf([{ profile, count: 1 }]), count * weight]);
    this.lists = lists.map((own) =>
      own.flatMap(([force, weight]) => force.flatMap((group) => countsOf(group, weight))),
    );
  }

  /** Side A of the first pair is the first list, its side B the second, and so on. */
  static of(evidence: Evidence[], whole: boolean): Ledger {
    return new Ledger(
      evidence.flatMap((pair) => [fieldedBy(pair, 0), fieldedBy(pair, 1)]),
      whole,
    );
  }

  /** From an amount for each group, its total in each list. */
  totals(amounts: number[]): number[] {
    return this.lists.map((counts) => worthOf(counts, amounts));
  }

  /** Of each list. */
  costsIn(game: Ruleset): number[] {
    const inGame = groupsIn(game);
    return this.totals(this.groups.map((group) => costOfGroup(game, inGame(group))));
  }
}

/** Each column has an amount for every list. They are the items of the price model. */
export function countsIn(columns: number[][], pair: number): [Counts, Counts] {
  const sides: [Counts, Counts] = [[], []];
  for (const [side, counts] of sides.entries())
    for (let item = 0; item < columns.length; item++)
      if (columns[item][2 * pair + side] !== 0) counts.push(item, columns[item][2 * pair + side]);
  return sides;
}

export const observationsOf = (evidence: Evidence[], columns: number[][]): Observation[] =>
  evidence.map((sample, pair) => {
    const [a, b] = countsIn(columns, pair);
    return { ...sampleOf(sample), a, b };
  });

export const meanOfColumn = (column: number[]): number => column.reduce((sum, each) => sum + each, 0) / column.length;
