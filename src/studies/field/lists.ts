/** Draws lists from a field, at some prices. */

import { getOrMake } from '../../base/maps.ts';
import { quote, refuse } from '../../base/problems.ts';
import { roomOf } from '../../engine/deployment.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import {
  type Force,
  fewestOf,
  forceOf,
  type Group,
  sizeOfForce,
  sizeOfGroup,
  textOfForce,
} from '../../ruleset/forces/force.ts';
import { faultsOfMakeUp } from '../../ruleset/forces/legality.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { checkRosterPlays, offerOf } from '../../ruleset/play/in-play.ts';
import { fork, type Random } from '../../stats/random.ts';
import { plainProfiles } from '../armies/budget.ts';
import type { Field } from './field.ts';
import { belongsTo, canAppear, Kits, pick } from './kits.ts';
import { scaledList } from './own-lists.ts';
import { allowanceOf, groupsOf, isAttached, wholeGroupsFrom } from './troops.ts';

export type Pricing = (group: Group) => number;

/** In a game with no costs, every figure counts as one. */
export const printedPricing = (ruleset: Ruleset): Pricing =>
  ruleset.priced ? (group) => costOfGroup(ruleset, group) : sizeOfGroup;

const LIST_TRIES = 40;
const OWN_TRIES = 4;
const BUDGET_TRIES = 200;
const NEEDED_TRIES = 50;

const isWithin = (price: number, budget: number, tolerance: number): boolean =>
  Math.abs(price - budget) <= budget * tolerance + 1e-9;

interface Entry {
  profile: Profile;
  attached: boolean;
  share: number;
  count: number;
  cost: number;
  /** The next count that keeps its groups whole, and what that costs, once it has been asked. */
  grown: number;
  grownCost: number | undefined;
}

export interface Drawing {
  ruleset: Ruleset;
  scenario: Scenario;
  field: Field;
  pricing: Pricing;
  random: Random;
  /** Changes each profile as it is drawn. */
  vary?: (profile: Profile, random: Random) => Profile;
}

export class Lists {
  private readonly kits: Kits;
  private readonly factions: { name?: string; profiles: Profile[] }[];
  private readonly costs = new Map<Profile, number[]>();
  private readonly room: number;
  private random: Random;

  constructor(private readonly drawing: Drawing) {
    this.random = drawing.random;
    const { ruleset, scenario, field } = drawing;
    if (field.lists.length === 0) checkRosterPlays(ruleset);
    const units = plainProfiles(ruleset).filter(({ unit }) => canAppear(unit, scenario));
    if (units.length === 0) refuse(`No unit can take the field in ${quote(scenario.name)}.`);
    const parts = [...units.map(({ unit }) => unit), ...offerOf(ruleset).gear.values()];
    const named = [...new Set(parts.flatMap(({ factions }) => factions))];
    this.factions = (named.length > 0 ? named : [undefined])
      .map((name) => ({ name, profiles: units.filter(({ unit }) => belongsTo(unit, name)) }))
      .filter(({ profiles }) => profiles.length > 0);
    this.kits = new Kits(ruleset, scenario);
    this.room = roomOf(scenario);
  }

  /** Each draw has dice of its own. Under other prices one may take more tries, and the next is still much the same. */
  private apart<T>(work: () => T): T {
    const outer = this.random;
    this.random = fork(outer);
    try {
      return work();
    } finally {
      this.random = outer;
    }
  }

  /** Draws budgets until `attempt` can do something with one. */
  insist<T>(attempt: (budget: number) => T | undefined, subject = "Your lists can't be scaled to"): T {
    const { field, scenario } = this.drawing;
    const found = this.apart(() => {
      for (let tries = 0; tries < BUDGET_TRIES; tries++) {
        const made = attempt(field.budget[0] + this.random() * (field.budget[1] - field.budget[0]));
        if (made !== undefined) return made;
      }
    });
    if (found !== undefined) return found;
    if (field.lists.length > 0) {
      const budgets = [...new Set(field.budget.map((end) => Number(end.toPrecision(4))))].join(' to ');
      refuse(
        `${subject} a budget of ${budgets} under the list rules, in the ${this.room} places of ${quote(scenario.name)}. ` +
          'Give lists of about that size, or allow more room, as in `--field "lists.txt, tolerance=20%"`.',
      );
    }
    refuse(
      `No legal list could be drawn within ${Number((100 * field.tolerance).toPrecision(3))}% of its budget that fits the ${this.room} places of ` +
        `${quote(scenario.name)}. Change the field, as in \`--field "budget=50-150, tolerance=10%"\`, or give your own lists with \`--list\`.`,
    );
  }

  /** Two lists whose budgets are in a ratio. Small lists can't have every ratio, so a random one is drawn for each try. */
  pair(ratios: number | ((random: Random) => number) = 1, tolerance = this.drawing.field.tolerance): [Force, Force] {
    return this.insist((budget) => {
      const ratio = typeof ratios === 'number' ? ratios : ratios(this.random);
      const a = this.draw(budget * Math.sqrt(ratio), tolerance);
      const b = a && this.draw(budget / Math.sqrt(ratio), tolerance);
      return a && b && [a, b];
    });
  }

  draw(budget: number, tolerance = this.drawing.field.tolerance): Force | undefined {
    return this.apart(() => this.tryFor(budget, tolerance));
  }

  /** A list at any of the field's budgets. The designer's own lists all come up equally often, however coarse they are. */
  next(own = this.drawing.field.lists): Force {
    if (own.length === 0) return this.insist((budget) => this.draw(budget));
    const list = pick(own, this.random);
    const named = `Your list ${quote(textOfForce(list))} can't be scaled to`;
    return this.insist((budget) => this.bracket(list, budget), named);
  }

  private priceOf(groups: Group[]): number {
    return groups.reduce((sum, group) => sum + this.drawing.pricing(group), 0);
  }

  private tryFor(budget: number, tolerance: number): Force | undefined {
    const { ruleset, field } = this.drawing;
    if (field.lists.length > 0) {
      for (let tries = 0; tries < LIST_TRIES; tries += OWN_TRIES)
        for (const [groups, price] of this.scalings(pick(field.lists, this.random), budget, OWN_TRIES))
          if (isWithin(price, budget, tolerance)) return forceOf(groups);
      return undefined;
    }
    for (let tries = 0; tries < LIST_TRIES; tries++) {
      const groups = this.compose(budget, tolerance);
      if (!groups || groups.length === 0 || sizeOfForce(groups) > this.room) continue;
      if (isWithin(this.priceOf(groups), budget, tolerance) && faultsOfMakeUp(ruleset, groups).length === 0)
        return forceOf(groups);
    }
  }

  /** Tries at one of the designer's lists for a budget, with their prices. */
  private *scalings(written: Force, budget: number, tries: number): Generator<[Group[], number]> {
    const [{ ruleset, vary }, random] = [this.drawing, this.random];
    const list = written.map((group) =>
      group.map((body) => ({ ...body, profile: vary?.(body.profile, random) ?? body.profile })),
    );
    let scale = budget / this.priceOf(list);
    for (let tried = 0; tried < tries; tried++) {
      const groups = scaledList(ruleset, list, Math.min(this.room, scale), random);
      if (!groups || groups.length === 0 || sizeOfForce(groups) > this.room) continue;
      const price = this.priceOf(groups);
      yield [groups, price];
      // What a limit holds back is made up by the rest of the list.
      if (price > 0) scale *= Math.sqrt(budget / price);
    }
  }

  /** Within the tolerance if it can be. Otherwise it is just under the budget or just over, so as to be right on average. */
  private bracket(list: Force, budget: number): Force | undefined {
    const found: [Group[], number][] = [];
    for (const [groups, price] of this.scalings(list, budget, LIST_TRIES)) {
      if (isWithin(price, budget, this.drawing.field.tolerance)) return forceOf(groups);
      found.push([groups, price]);
    }
    found.sort(([, a], [, b]) => a - b);
    const place = found.findIndex(([, price]) => price > budget);
    if (place < 1) return undefined;
    const [[below, low], [above, high]] = found.slice(place - 1);
    return forceOf(this.random() * (high - low) < budget - low ? above : below);
  }

  private costOf(profile: Profile, count: number): number {
    const costs = getOrMake(this.costs, profile, () => []);
    const { ruleset, pricing } = this.drawing;
    costs[count] ??= groupsOf(ruleset, profile, count).reduce((sum, group) => sum + pricing(group), 0);
    return costs[count];
  }

  /** The profiles of a list, among them any that the list rules demand. Its budget is split among them at random. */
  private drawEntries(): Entry[] {
    const [{ ruleset, field, vary }, random] = [this.drawing, this.random];
    const { name: faction, profiles: units } = pick(this.factions, random);
    const draw = (): Profile => this.kits.draw(pick(units, random), faction, field, random);
    const profiles: Profile[] = [];
    const wanted = field.profiles[0] + Math.floor(random() * (field.profiles[1] - field.profiles[0] + 1));
    while (profiles.length < wanted) profiles.push(draw());
    for (const { of, least } of ruleset.lists.limits) {
      if (!of || least <= 0) continue;
      const meets = ({ tags }: Profile): boolean => tags.has(of);
      for (let tries = 0; tries < NEEDED_TRIES && !profiles.some(meets); tries++)
        profiles.push(...[draw()].filter(meets));
    }
    return [...new Set(profiles)].map((drawn) => {
      const profile = vary?.(drawn, random) ?? drawn;
      const count = fewestOf(profile);
      const [share, grown] = [-Math.log(1 - random()), wholeGroupsFrom(profile, count + 1)];
      const attached = isAttached(ruleset, profile);
      return { profile, attached, share, count, cost: this.costOf(profile, count), grown, grownCost: undefined };
    });
  }

  private mayGrow(entry: Entry, entries: Entry[], figures: number): boolean {
    const { ruleset } = this.drawing;
    if (entry.attached && entry.count >= entries.length - 1) return false;
    return ruleset.lists.limits.every((limit) => {
      const counts = ({ profile }: Entry): boolean => limit.of === undefined || profile.tags.has(limit.of);
      if (limit.within === 'group' || !counts(entry)) return true;
      return entries.reduce((sum, each) => sum + (counts(each) ? each.count : 0), 0) < allowanceOf(limit, figures + 1);
    });
  }

  /** Adds a figure, or as few as keep its groups whole, to whichever profile is furthest short of its share, while that brings the cost nearer. */
  private compose(budget: number, tolerance: number): Group[] | undefined {
    const entries = this.drawEntries();
    let cost = entries.reduce((sum, entry) => sum + entry.cost, 0);
    for (let figures = entries.reduce((sum, { count }) => sum + count, 0); cost < budget; ) {
      let next: Entry | undefined;
      for (const entry of entries) {
        entry.grownCost ??= this.costOf(entry.profile, entry.grown);
        if (cost + entry.grownCost - entry.cost - budget > Math.min(budget * tolerance, budget - cost)) continue;
        if (next && !(entry.cost / entry.share < next.cost / next.share)) continue;
        if (this.mayGrow(entry, entries, figures)) next = entry;
      }
      if (!next) break;
      if (figures >= this.room) return undefined;
      cost -= next.cost;
      figures += next.grown - next.count;
      next.count = next.grown;
      next.cost = next.grownCost as number;
      next.grown = wholeGroupsFrom(next.profile, next.count + 1);
      next.grownCost = undefined;
      cost += next.cost;
    }
    return isWithin(cost, budget, tolerance) ? this.assemble(entries) : undefined;
  }

  private assemble(entries: Entry[]): Group[] {
    const { ruleset } = this.drawing;
    const attached = entries.filter((entry) => entry.attached);
    const groups: Group[] = [];
    for (const entry of entries) if (!entry.attached) groups.push(...groupsOf(ruleset, entry.profile, entry.count));
    if (attached.length === 0) return groups;
    const hosts = groups.filter((group) => group.every(({ profile }) => sizeOfGroup(group) < profile.unit.mostInGroup));
    hosts.sort((a, b) => sizeOfGroup(a) - sizeOfGroup(b));
    for (const { profile, count } of attached) {
      for (let placed = 0; placed < count; placed++) {
        const host = hosts.pop();
        if (host) host.push({ profile, count: 1 });
        else groups.push([{ profile, count: 1 }]);
      }
    }
    return groups;
  }
}
