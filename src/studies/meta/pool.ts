/** Lists that have all met each other, and how often each should be brought. */

import { getOrMake } from '../../base/maps.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { likelyEquilibria, type Measured, meanShares, type Share, type Solver } from '../../stats/equilibrium.ts';
import { standardErrorOf } from '../../stats/intervals.ts';
import { winRateOf } from '../verdicts.ts';
import { type Arena, only } from './arena.ts';
import { byPlainness, type Entry } from './shop.ts';

export type Mix = (Entry & Share)[];

/** The battles in a match-up, as shares of `trials`, by how many of its two lists are in play. */
const SHARES = [0.02, 0.12, 0.5];
/** A smaller share than this is the noise's doing. */
const LEAST_SHARE = 0.03;
const DRAWS = { fewest: 8, perTrial: 0.04, most: 200 };
const MOST_PASSES = 3;

export class ListPool {
  readonly entries: Entry[] = [];
  /** Each list's battles against those before it. */
  private readonly tallies: Tally[][] = [];
  private readonly inPlay = new Set<number>();
  /** How many times the usual battles each list is to have. */
  private readonly doubts: number[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly solver: Solver,
    private readonly trials: number,
  ) {}

  /** One that fights like a list of the pool is that list, and the plainer spelling is kept. */
  add(entry: Entry): void {
    const place = this.entries.findIndex(({ key }) => key === entry.key);
    if (place >= 0) {
      if (byPlainness(entry, this.entries[place]) < 0) this.entries[place] = entry;
      return;
    }
    this.tallies.push(this.entries.map(emptyTally));
    this.entries.push(entry);
    this.doubts.push(1);
  }

  /** If a list of the pool beats its equilibrium, then its match-ups were measured too roughly. */
  doubt({ key }: Entry): void {
    const place = this.entries.findIndex((each) => each.key === key);
    if (place >= 0) this.doubts[place]++;
  }

  /** Says whether any match-up was short of battles. */
  private async topUp(): Promise<boolean> {
    const { entries, inPlay, doubts } = this;
    const short = new Map<number, [row: number, column: number][]>();
    for (const [row, before] of this.tallies.entries()) {
      for (const [column, { trials }] of before.entries()) {
        const playing = Number(inPlay.has(row)) + Number(inPlay.has(column));
        const doubt = Math.max(inPlay.has(column) ? doubts[row] : 1, inPlay.has(row) ? doubts[column] : 1);
        const more = Math.ceil(this.trials * SHARES[doubt > 1 ? 2 : playing] * doubt) - trials;
        if (more > 0) getOrMake(short, more, () => []).push([row, column]);
      }
    }
    for (const [more, cells] of short) {
      const rows = cells.map(([row]) => entries[row]);
      const played = await this.arena.playOut(rows, (place) => only(entries[cells[place][1]]), more, 'match-ups', {
        apart: true,
      });
      for (const [place, [row, column]] of cells.entries()) addInto(this.tallies[row][column], played[place]);
    }
    return short.size > 0;
  }

  private shares(): Share[] {
    const cellOf = (row: number, column: number): Measured => {
      const win = winRateOf(this.tallies[row][column]);
      return { gain: win.value - 0.5, error: standardErrorOf(win) };
    };
    const draws = Math.max(DRAWS.fewest, Math.min(DRAWS.most, 2 * Math.ceil(DRAWS.perTrial * this.trials)));
    const equilibria = likelyEquilibria(this.solver, this.entries.length, cellOf, draws, this.arena.random);
    return meanShares(equilibria, LEAST_SHARE);
  }

  /** Battles go to the match-ups that decide the shares. The largest share is first. */
  async solve(): Promise<Mix> {
    await this.topUp();
    let shares = this.shares();
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      this.inPlay.clear();
      for (const [place, { share }] of shares.entries()) if (share > 0) this.inPlay.add(place);
      if (!(await this.topUp())) break;
      shares = this.shares();
    }
    return this.entries
      .map((entry, place) => ({ ...entry, ...shares[place] }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share);
  }
}
