/** Sorts a match-up's figures into the accounts of the kernel's ledger, and reads what those removed and lost. */
import { Entered, Most } from '../kernel/layout/codes.ts';
import { costOfFigure } from '../ruleset/forces/cost.ts';
import type { Force } from '../ruleset/forces/force.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { Exports } from './boundary.generated.ts';

/** Whether a side has an account for each profile, or only one for each unit, whatever its gear. */
export type Accounts = 'profiles' | 'units';

/** A sum over battles, and the upper and lower 32 bits of the sum of their squares. */
export type Moments = [sum: number, upper: number, lower: number];

/** Sums over battles. Points and figures are in `Most.Parts`; in a game with no costs, a figure is one point. */
export interface Account {
  cost: number;
  figures: number;
  removed: Moments;
  lost: Moments;
  /** The worth of the wounds that it left on survivors. */
  damaged: number;
  /** Its bodies, or where there are none its figures; and how many of them did nothing, or held an objective. */
  fielded: number;
  idle: number;
  held: number;
  /** The points and the figures that it removed from each of the enemy's accounts. */
  victims: Record<Key, [points: number, figures: number]>;
}

/** A name follows a mark, since a unit may be called `constructor`. */
type Key = `:${string}`;
export type Ledger = Record<Key, Account>;

export const byName = <T>(entries: Record<Key, T>): [string, T][] =>
  Object.entries(entries).map(([key, entry]) => [key.slice(1), entry]);

export const squaresOf = ([, upper, lower]: Moments): number => upper * 2 ** 32 + lower;

interface Opened {
  key: Key;
  cost: number;
  figures: number;
}

function openAccounts(kernel: Exports, ruleset: Ruleset, force: Force, side: number, kind: Accounts): Opened[] {
  const opened: Opened[] = [];
  let first = 0;
  for (const group of force) {
    for (const { profile, count } of group) {
      const key: Key = `:${kind === 'units' ? profile.unit.name : profile.name}`;
      const cost = Math.round(Most.Parts * (ruleset.priced ? costOfFigure(ruleset, profile, group) : 1));
      let index = opened.findIndex((account) => account.key === key);
      if (index < 0) index = opened.push({ key, cost: 0, figures: 0 }) - 1;
      opened[index].cost += count * cost;
      opened[index].figures += count * Most.Parts;
      kernel.setAccount(side, first, count, index, cost);
      first += count;
    }
  }
  return opened;
}

/** Each side's ledger for the `trials` that `play` plays. */
export function ledgersOf(
  kernel: Exports,
  ruleset: Ruleset,
  { forces, accounts, trials }: { forces: Force[]; accounts: Accounts[]; trials: number },
  play: () => void,
): Ledger[] {
  const sides = forces.map((force, side) => openAccounts(kernel, ruleset, force, side, accounts[side]));
  const width = Math.max(...sides.map(({ length }) => length));
  const address = kernel.openLedger(width);
  play();
  kernel.closeLedger();
  const stride = Entered.All + 2 * width;
  const totals = new Float64Array(kernel.memory.buffer, address, 2 * width * stride);
  return sides.map((opened, side) => {
    const ledger: Ledger = {};
    for (const [index, { key, cost, figures }] of opened.entries()) {
      const page = (side * width + index) * stride;
      const moments = (at: number): Moments => [totals[page + at], totals[page + at + 1], totals[page + at + 2]];
      const victims: Account['victims'] = {};
      for (const [place, victim] of sides[1 - side].entries()) {
        const at = ((1 - side) * width + place) * stride + Entered.All + index;
        if (totals[at] > 0 || totals[at + width] > 0) victims[victim.key] = [totals[at], totals[at + width]];
      }
      ledger[key] = {
        cost: cost * trials,
        figures: figures * trials,
        removed: moments(Entered.Removed),
        lost: moments(Entered.Lost),
        damaged: totals[page + Entered.Damaged],
        fielded: totals[page + Entered.Fielded],
        idle: totals[page + Entered.Idle],
        held: totals[page + Entered.Held],
        victims,
      };
    }
    return ledger;
  });
}
