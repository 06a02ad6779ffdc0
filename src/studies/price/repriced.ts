/** A game at new prices, as a rule file that extends the old one. */

import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { changesOf } from '../../ruleset/read/source.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import { isAdded } from '../../ruleset/sheets/lower.ts';

export type Branch = Map<string, unknown>;

export interface PriceList {
  prices: { name: string; suggested: number; kept?: boolean }[];
  /** Other changes, each as `--set` takes it. */
  set?: string[];
  /** The usual one, at these prices. */
  budget: number;
  pinned: boolean;
}

export function branchOf(parent: Branch, name: string): Branch {
  if (!(parent.get(name) instanceof Map)) parent.set(name, new Map());
  return parent.get(name) as Branch;
}

export const roundBudget = (budget: number): number => Number(budget.toPrecision(3));

/** `base` is how the new file finds the old. Any `--set` changes go in too, since the prices are for them. */
export function repricedText(ruleset: Ruleset, { prices, set = [], budget, pinned }: PriceList, base: string): string {
  const { source } = ruleset;
  const file: Branch = new Map<string, unknown>([
    ['format', 1],
    ['name', `${ruleset.name}, repriced`],
    ['extends', base],
    ...changesOf({ ...source, overrides: [...source.overrides, ...set] }),
  ]);
  const partOf = (name: string, isUnit: boolean): Branch => branchOf(branchOf(file, isUnit ? 'units' : 'gear'), name);
  const suggested = new Map(prices.filter(({ kept }) => !kept).map(({ name, suggested: cost }) => [name, cost]));
  for (const part of [...ruleset.units.values(), ...ruleset.gear.values()]) {
    const cost = suggested.get(part.name);
    if (cost === undefined) continue;
    // A share of any price for the group is in the new cost.
    partOf(part.name, 'fights' in part).set('cost', cost);
    if (part.groupCost) partOf(part.name, 'fights' in part).set('group_cost', 0);
  }
  if (!ruleset.priced || pinned) {
    const lists = branchOf(file, 'lists').set('budget', roundBudget(budget));
    if (!ruleset.priced && ruleset.lists.figures !== undefined) lists.set('figures', null);
  }
  return writeYaml(file);
}

/** The very game that the written file gives. */
export function repriced(ruleset: Ruleset, list: PriceList): Ruleset {
  // The new file has the rows of `--units` and `--gear`, and a sheet would put its old costs back.
  const files = ruleset.source.files.filter((each) => !isAdded(each));
  const file = { name: 'the suggested costs', text: repricedText(ruleset, list, files[0].name) };
  return loadRuleset({ files: [file, ...files], overrides: [] });
}
