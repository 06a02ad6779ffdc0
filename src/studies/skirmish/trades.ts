/** Points traded: what each profile removed and lost in an average battle. */
import { byText } from '../../base/names.ts';
import { type Account, byName, type Ledger, type Moments, squaresOf } from '../../engine/ledger.ts';
import { Most } from '../../kernel/layout/codes.ts';
import { type Estimate, meanFromSums } from '../../stats/intervals.ts';

export interface Victim {
  profile: string;
  points: number;
  figures: number;
}

/** Every amount is a mean over the battles. In a game with no costs, a figure is one point. */
export interface Trade {
  profile: string;
  figures: number;
  /** Of all its figures together. */
  cost: number;
  /** The points of the enemies that it killed or drove off. */
  removed: Estimate;
  /** The points of its own dead and fled. */
  lost: Estimate;
  /** The worth of the wounds that it left on survivors, which is no part of `removed`. */
  damaged: number;
  /** Whom it removed, the most points first. */
  victims: Victim[];
  /** The share of its bodies, or where there are none of its figures, that had no effect on a battle. */
  idle: number;
  /** The share that held an objective at the end of some round. Only if there are objectives. */
  held?: number;
}

/** `per` is what the sums are divided by: the battles, for a mean. */
export const victimsOf = ({ victims }: Account, per: number): Victim[] =>
  byName(victims)
    .map(([profile, sums]) => ({ profile, points: sums[0] / Most.Parts / per, figures: sums[1] / Most.Parts / per }))
    .sort((a, b) => b.points - a.points || byText(a.profile, b.profile));

function meanPoints(moments: Moments, trials: number): Estimate {
  const mean = meanFromSums(moments[0] / Most.Parts, squaresOf(moments) / Most.Parts ** 2, trials);
  return { ...mean, low: Math.max(0, mean.low) };
}

/** The dearest first. */
export function tradesOf(ledger: Ledger, trials: number, hasObjectives: boolean): Trade[] {
  const mean = (sum: number): number => sum / Most.Parts / trials;
  const trades = byName(ledger).map(([profile, account]) => ({
    profile,
    figures: mean(account.figures),
    cost: mean(account.cost),
    removed: meanPoints(account.removed, trials),
    lost: meanPoints(account.lost, trials),
    damaged: mean(account.damaged),
    victims: victimsOf(account, trials),
    idle: account.idle / account.fielded,
    held: hasObjectives ? account.held / account.fielded : undefined,
  }));
  return trades.sort((a, b) => b.cost - a.cost || byText(a.profile, b.profile));
}
