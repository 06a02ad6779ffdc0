/** Draws lists from a field, at some prices. */

import { quote, refuse } from '../../base/problems.ts';
import { roomOf } from '../../engine/deployment.ts';
import { fitsZone, mostFiguresIn } from '../../engine/zone.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import { type Force, forceOf, type Group, sizeOfGroup, textOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfMakeUp } from '../../ruleset/forces/legality.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { checkRosterPlays } from '../../ruleset/play/in-play.ts';
import { fork, type Random } from '../../stats/random.ts';
import { Composer, type Drawing, isWithin, type Pricing } from './composer.ts';
import { pick } from './kits.ts';
import { scaledList } from './own-lists.ts';

export type { Drawing, Pricing };

/** In a game with no costs, every figure counts as one. */
export const printedPricing = (ruleset: Ruleset): Pricing =>
  ruleset.priced ? (group) => costOfGroup(ruleset, group) : sizeOfGroup;

const LIST_TRIES = 40;
const OWN_TRIES = 4;
const BUDGET_TRIES = 200;
const USUAL_SIZE_TRIES = 10;

export class Lists {
  private readonly composer: Composer;
  private readonly room: number;
  private random: Random;
  /** Only once several budgets have given no list of units of the usual sizes. */
  private anySize = false;

  constructor(private readonly drawing: Drawing) {
    this.random = drawing.random;
    const { ruleset, scenario, field } = drawing;
    if (field.lists.length === 0) checkRosterPlays(ruleset);
    this.room = mostFiguresIn(ruleset, scenario);
    this.composer = new Composer(drawing, this.room);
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
        this.anySize = tries >= USUAL_SIZE_TRIES;
        const made = attempt(field.budget[0] + this.random() * (field.budget[1] - field.budget[0]));
        if (made !== undefined) return made;
      }
    });
    this.anySize = false;
    if (found !== undefined) return found;
    const zone = `the ${this.room === roomOf(scenario) ? `${this.room} places` : 'deployment zone'} of ${quote(scenario.name)}`;
    if (field.lists.length > 0) {
      const budgets = [...new Set(field.budget.map((end) => Number(end.toPrecision(4))))].join(' to ');
      refuse(
        `${subject} a budget of ${budgets} under the list rules, in ${zone}. ` +
          'Give lists of about that size, or allow more room, as in `--field "lists.txt, tolerance=20%"`.',
      );
    }
    refuse(
      `No legal list could be drawn within ${Number((100 * field.tolerance).toPrecision(3))}% of its budget that fits ${zone}. ` +
        'Change the field, as in `--field "budget=50-150, tolerance=10%"`, or give your own lists with `--list`.',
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
    const { ruleset, field, pricing } = this.drawing;
    // Figures are whole, so with only a few of them most budgets can't be met.
    if (pricing === sizeOfGroup && !isWithin(Math.round(budget), budget, tolerance)) return undefined;
    if (field.lists.length > 0) {
      for (let tries = 0; tries < LIST_TRIES; tries += OWN_TRIES)
        for (const [groups, price] of this.scalings(pick(field.lists, this.random), budget, OWN_TRIES))
          if (isWithin(price, budget, tolerance)) return forceOf(groups);
      return undefined;
    }
    for (let tries = 0; tries < LIST_TRIES; tries++) {
      const groups = this.composer.compose({ budget, tolerance, anySize: this.anySize }, this.random);
      if (groups && isWithin(this.priceOf(groups), budget, tolerance) && faultsOfMakeUp(ruleset, groups).length === 0)
        return forceOf(groups);
    }
  }

  /** Tries at one of the designer's lists for a budget, with their prices. */
  private *scalings(written: Force, budget: number, tries: number): Generator<[Group[], number]> {
    const [{ ruleset, scenario, vary }, random] = [this.drawing, this.random];
    const list = written.map((group) =>
      group.map((body) => ({ ...body, profile: vary?.(body.profile, random) ?? body.profile })),
    );
    let scale = budget / this.priceOf(list);
    for (let tried = 0; tried < tries; tried++) {
      const groups = scaledList(ruleset, list, Math.min(this.room, scale), random);
      if (!groups || groups.length === 0 || !fitsZone(ruleset, scenario, groups)) continue;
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
}
