/** Where the shape of the costs is wrong: the terms that, added one by one, most improve on the best that their numbers can do. */

import { getOrMake } from '../../../base/maps.ts';
import { namesOf } from '../../../base/names.ts';
import { eachOf } from '../../../ruleset/forces/cost.ts';
import { countMembers, type Group } from '../../../ruleset/forces/force.ts';
import type { Profile } from '../../../ruleset/forces/profile.ts';
import type { Part, Ruleset } from '../../../ruleset/model.ts';
import { worthOfExtras } from '../../../stats/interactions.ts';
import { around, type Estimate, scaledBy, standardErrorOf, thresholdAmong } from '../../../stats/intervals.ts';
import { type Fit, fitPrices } from '../../../stats/price-model.ts';
import { shareLeftOf } from '../../../stats/redundancy.ts';
import type { Tensors } from '../../../stats/tensors.ts';
import { sizesOf } from '../../field/units.ts';
import type { Evidence } from '../fitter.ts';
import type { Census } from '../items.ts';
import { countsIn, Ledger, meanOfColumn, observationsOf } from '../ledger.ts';
import { groupsIn } from '../offer.ts';
import type { Misfit } from './result.ts';
import { type Tuned, type Tuner, VAGUENESS } from './tuner.ts';

const MOST_MISFITS = 5;
/** A term must move the worth of the lists that have it by this share. */
const LEAST_EFFECT = 0.02;
/** Two terms that differ by less than this share are one. */
const ALIKE = 1e-3;
/** Terms are tested this many at a time, so that memory stays level in a large roster. */
const AT_ONCE = 100;

/** What one group's figures of one profile pay for one part. */
interface Purchase {
  group: number;
  profile: Profile;
  count: number;
  paid: number;
  /** Nothing, where a group may have any number. */
  size?: number;
}

interface Term extends Omit<Misfit, 'extra' | 'alike'> {
  /** For each group that has it. */
  amounts: Map<number, number>;
}

function purchasesIn(game: Ruleset, groups: Group[]): Map<Part, Purchase[]> {
  const purchases = new Map<Part, Purchase[]>();
  for (const [place, group] of groups.map(groupsIn(game)).entries()) {
    for (const { profile, count } of group) {
      const size = Number.isFinite(sizesOf(game, group[0].profile)[1]) ? countMembers(group) : undefined;
      for (const part of [profile.unit, ...profile.gear]) {
        const paid = count * eachOf(game, part, profile, group);
        getOrMake(purchases, part, () => []).push({ group: place, profile, count, paid, size });
      }
    }
  }
  return purchases;
}

/** A term for the parts as they are, and one for each number that differs among their buyers. */
function termsFor(game: Ruleset, parts: Part[], purchases: Purchase[], by: Term['by']): Term[] {
  const weightOf = ({ count, paid }: Purchase): number => (by === 'share' ? paid : count);
  const termOf = (amountOf: (purchase: Purchase) => number, per?: Term['per']): Term => {
    const amounts = new Map<number, number>();
    for (const each of purchases)
      amounts.set(each.group, (amounts.get(each.group) ?? 0) + weightOf(each) * amountOf(each));
    return { of: namesOf(parts), by, per, amounts };
  };
  const slopeIn = (per: Term['per'], read: (purchase: Purchase) => unknown): Term[] => {
    const known = purchases.filter((each) => Number.isFinite(read(each)));
    const weight = known.reduce((sum, each) => sum + weightOf(each), 0);
    if (new Set(known.map(read)).size < 2 || !(weight > 0)) return [];
    const mean = known.reduce((sum, each) => sum + weightOf(each) * Number(read(each)), 0) / weight;
    return [termOf((each) => (Number.isFinite(read(each)) ? Number(read(each)) - mean : 0), per)];
  };
  // What differs among the figures of one unit is its gear, which has terms of its own.
  const isOneUnit = parts.length === 1 && 'fights' in parts[0];
  const stats = [...game.stats].filter(([, { type }]) => type === 'number' && !isOneUnit);
  return [
    termOf(() => 1),
    ...stats.flatMap(([key, { name }]) => slopeIn({ stat: name }, ({ profile }) => profile.stats.get(key))),
    ...slopeIn('figure', ({ size }) => size),
  ];
}

/** For each part in points; and as a share, for each set of parts that one expression prices. */
function termsIn(game: Ruleset, { expressions }: Census, groups: Group[]): Term[] {
  const purchases = purchasesIn(game, groups);
  const parts = [...game.units.values(), ...game.gear.values()].filter((part) => purchases.has(part));
  const families = new Map<string, Part[]>();
  for (const part of parts.filter(({ key }) => expressions.has(key)))
    getOrMake(families, part.cost?.span.source.text ?? '', () => []).push(part);
  const bought = (some: Part[]): Purchase[] => some.flatMap((part) => purchases.get(part) ?? []);
  return [
    ...[...families.values()].flatMap((some) => (some.length > 1 ? termsFor(game, some, bought(some), 'share') : [])),
    ...parts.flatMap((part) => termsFor(game, [part], bought([part]), 'points')),
  ];
}

const rootMeanSquare = (values: number[]): number => Math.sqrt(meanOfColumn(values.map((each) => each ** 2)));

const estimateIn = ({ prices, covariance }: Fit, item: number): Estimate =>
  around(prices[item], Math.sqrt(covariance[item][item]));

export function findMisfits(
  tensors: Tensors,
  tuner: Tuner,
  census: Census,
  tuned: Tuned,
  evidence: Evidence[],
): Misfit[] {
  const ledger = Ledger.of(evidence, true);
  const game = tuner.numbers.gameAt(tuned.values, true);
  const terms = termsIn(game, census, ledger.groups);
  const columnOf = ({ amounts }: Term): number[] =>
    ledger.totals(ledger.groups.map((_, group) => amounts.get(group) ?? 0));
  const columns = tuner.slopesAt(tuner.ledgerOf(evidence), tuned.values).columns;
  const [costs] = columns;
  const chosen: { term: Term; item: number; unit: number }[] = [];
  const refit = (used = columns): Fit => {
    const [start, typical] = [used.map((_, item) => Number(item === 0)), used.map(meanOfColumn)];
    const observations = observationsOf(evidence, used);
    return fitPrices(tensors, { observations, start, typical, steepness: tuned.steepness, vagueness: VAGUENESS });
  };
  const strongest = (fit: Fit): Term | undefined => {
    const observations = observationsOf(evidence, columns);
    let best: { term?: Term; errors: number } = { errors: thresholdAmong(MOST_MISFITS * terms.length) };
    for (let first = 0; first < terms.length; first += AT_ONCE) {
      const own = terms.slice(first, first + AT_ONCE).map(columnOf);
      const extras = evidence.map((_, pair) => countsIn(own, pair));
      for (const [at, extra] of worthOfExtras(fit, observations, extras, own.length).entries()) {
        const errors = extra ? Math.abs(extra.value) / standardErrorOf(extra) : 0;
        if (!extra || !(errors > best.errors)) continue;
        const effects = own[at].flatMap((amount, list) => (amount === 0 ? [] : (amount * extra.value) / costs[list]));
        if (rootMeanSquare(effects) >= LEAST_EFFECT) best = { term: terms[first + at], errors };
      }
    }
    return best.term;
  };
  let fit = refit();
  while (chosen.length < MOST_MISFITS) {
    const term = strongest(fit);
    if (!term) break;
    const column = columnOf(term);
    // In these units, a term could plausibly be worth about as much as the whole cost.
    const unit = meanOfColumn(costs) / rootMeanSquare(column);
    chosen.push({ term, unit, item: columns.push(column.map((amount) => amount * unit)) - 1 });
    fit = refit();
  }
  // Terms are chosen with the numbers free to move, so that none is what a number could mend. But each amount is to be
  // a gap from the costs that the designer is given, so for that the numbers stay where they are.
  const gaps = refit([costs, ...chosen.map(({ item }) => columns[item])]);
  return chosen.flatMap(({ term, item, unit }, place): Misfit[] => {
    const [free, extra] = [estimateIn(fit, item), estimateIn(gaps, place + 1)];
    if (!(free.low > 0 && extra.low > 0) && !(free.high < 0 && extra.high < 0)) return [];
    const { of, by, per } = term;
    const isTwin = (other: Term): boolean =>
      other !== term && other.of.join() === of.join() && shareLeftOf(columns[item], [columnOf(other)]) < ALIKE;
    const alike = terms.flatMap((other) => (typeof other.per === 'object' && isTwin(other) ? other.per.stat : []));
    return [{ of, by, per, alike, extra: scaledBy(extra, unit) }];
  });
}
