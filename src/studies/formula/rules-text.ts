/** A game under a formula, as a rule file that extends the old one. */

import type { Rule } from '../../dice/program.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { mentionsIn, REFERRING } from '../../ruleset/read/mentions.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { changesOf, mergedTree } from '../../ruleset/read/source.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import { isAdded } from '../../ruleset/sheets/lower.ts';
import { type Branch, branchOf } from '../price/repriced.ts';
import type { PriceResult } from '../price/result.ts';
import type { FormulaFindings, PointsFormula } from './result.ts';

export interface Costing {
  formula: PointsFormula;
  /** The names of the units and gear that it prices. */
  prices: string[];
  /** These have costs of their own instead. */
  pins: { name: string; cost: number }[];
  /** Only if the usual one changes. */
  budget?: number;
  /** The values of each stat that were played. */
  covers?: FormulaFindings['covers'];
}

/** The names of the tables that only the game's present formula reads. */
export function tablesOfCosts({ source, rulebook }: Ruleset): string[] {
  const tree = mergedTree(source, []);
  const others = REFERRING.filter((section) => section !== 'costs');
  const [own, shared] = [['costs'], others].map((sections) => mentionsIn(tree, sections));
  return [...rulebook.vocabulary.tables].flatMap(([key, { name }]) => (own.has(key) && !shared.has(key) ? name : []));
}

/** Adds what a file must say, beside what `file` has, to put a game under the formula. */
export function withCosting(file: Branch, ruleset: Ruleset, costing: Costing): Branch {
  const { formula, prices, pins, budget, covers = [] } = costing;
  const costs = branchOf(file, 'costs');
  for (const key of ['figure', 'weapon', 'group'] as const) {
    const text = formula.costs[key] ?? (ruleset.costs?.[key] && 0);
    if (text !== undefined) costs.set(key, text);
  }
  costs.set('step', formula.step);
  for (const { owner, name, least, most } of covers) {
    const spans = branchOf(branchOf(costs, 'measured'), owner === 'weapon' ? 'weapon_stats' : 'stats');
    spans.set(name, `${numeralOf(least)} to ${numeralOf(most)}`);
  }
  for (const factor of formula.factors) {
    if (factor.form !== 'table') continue;
    branchOf(file, 'tables').set(factor.table, new Map(factor.rows.map(({ heading, times }) => [heading, times])));
  }
  const carried = new Set([...ruleset.units.values()].flatMap(({ carries }) => carries));
  const [priced, pinned] = [new Set(prices), new Map(pins.map(({ name, cost }) => [name, cost]))];
  for (const part of [...ruleset.units.values(), ...ruleset.gear.values()]) {
    const entry = (): Branch => branchOf(branchOf(file, 'fights' in part ? 'units' : 'gear'), part.name);
    if (priced.has(part.name)) {
      entry().set('cost', pinned.get(part.name) ?? 'formula');
      if (part.groupCost) entry().set('group_cost', 0);
    } else if (!part.formula && (!carried.has(part.key) || part.cost || part.groupCost)) {
      // With no cost of its own it would fall to a formula that never saw it, and it may inherit one that now does.
      entry().set('cost', part.cost ? asWritten(part.cost) : 0);
      if (part.groupCost) entry().set('group_cost', asWritten(part.groupCost));
    }
  }
  if (budget !== undefined) {
    const lists = branchOf(file, 'lists').set('budget', budget);
    if (!ruleset.priced && ruleset.lists.figures !== undefined) lists.set('figures', null);
  }
  return file;
}

const asWritten = ({ span: { source } }: Rule): string | number =>
  /^[\d.]+$/.test(source.text) ? Number(source.text) : source.text;

/** `base` is how the new file finds the old. Any `--set` changes go in too, since the formula is for them. */
export function fileOf(ruleset: Ruleset, costing: Costing | undefined, base: string): Branch {
  const file: Branch = new Map<string, unknown>([
    ['format', 1],
    ['name', `${ruleset.name}, ${costing ? 'by formula' : 'as printed'}`],
    ['extends', base],
    ...changesOf(ruleset.source),
  ]);
  if (!costing) return file;
  // A unit that is added to the old file needs a guess there, which this one must not charge.
  branchOf(withCosting(file, ruleset, costing), 'costs').set('replaces', true);
  return file;
}

/** The very game that the written file gives, with any more `gear`. */
export function costedGame(ruleset: Ruleset, costing: Costing, gear: Branch = new Map()): Ruleset {
  const files = ruleset.source.files.filter((file) => !isAdded(file));
  const file = fileOf(ruleset, costing, files[0].name);
  for (const [name, entry] of gear) branchOf(file, 'gear').set(name, entry);
  return loadRuleset({ files: [{ name: 'the formula', text: writeYaml(file) }, ...files], overrides: [] });
}

/** Nothing, if the result suggests no formula. */
export function costingOf({ formula: found, pins, field }: PriceResult): Costing | undefined {
  if (!found?.asked || found.rejected) return undefined;
  const budget = pins.length > 0 || field.basis !== 'points' ? found.budget : undefined;
  return { formula: found.formulas[0], prices: found.prices, pins, budget, covers: found.covers };
}
