/** Searches every faction, and grows a pool by best responses: the double oracle. */
import { loadSolver } from '../../stats/equilibrium.ts';
import { winRateOf } from '../verdicts.ts';
import { type Arena, mirrorOf, type Target } from './arena.ts';
import type { Plan } from './plan.ts';
import { ListPool, type Mix } from './pool.ts';
import type { Worth } from './proposals.ts';
import { Search } from './search.ts';
import { distinct, type Entry } from './shop.ts';

/** Battles, as multiples of `trials`: for the first search, for each search for a response and each test of one, and for the last play-off. */
const EFFORT = { first: 14, response: 7, test: 0.5, playOff: 5 };
/** For a play-off among the lists of many searches. */
export const LONG_PLAY_OFF = 20;
/** For one between a winner and a few latecomers. */
export const SHORT_PLAY_OFF = 3;
/** For one among a faction's few best. */
export const FACTION_PLAY_OFF = 3;
/** The factions split a search's battles, but none gets less than this share. */
const LEAST_PART = 0.25;
const MOST_ROUNDS = 10;
/** A search can miss, so it takes this many in a row that find nothing. */
const QUIET_ROUNDS = 2;

export interface Equilibrium {
  mix: Mix;
  pool: Entry[];
  /** Each faction's best answer to the mix, and the best of those. */
  champions: Entry[];
  challenger: Entry;
  /** For each faction, the lists that were tried against the mix, roughly the best first. */
  ranked: Entry[][];
  rounds: number;
  settled: boolean;
}

export class Metagame {
  private readonly searches: Search[];

  constructor(
    private readonly arena: Arena,
    private readonly plan: Plan,
    worth: Worth,
  ) {
    this.searches = plan.sides.map((side) => new Search(arena, plan.shop, side, worth));
  }

  /** Each faction's few best lists. */
  async search(target: Target, label: string, known: Entry[] = [], effort = EFFORT.first): Promise<Entry[][]> {
    const { shop, trials } = this.plan;
    const battles = effort * trials * Math.max(LEAST_PART, 1 / this.searches.length);
    const found: Entry[][] = [];
    for (const search of this.searches) {
      const own = known.flatMap(({ force }) => [shop.fieldedBy(search.side.faction, force)].filter((each) => !!each));
      const entries = own.map((force) => shop.entryOf(force));
      found.push(await search.best(target, battles, label, entries));
    }
    return found;
  }

  /** The best first. */
  rank(entries: Entry[], target: Target, effort = EFFORT.playOff): Promise<Entry[]> {
    return this.arena.race(distinct(entries), target, effort * this.plan.trials, 'play-off');
  }

  async grow(first: Entry[]): Promise<Equilibrium> {
    const { arena, plan } = this;
    const pool = new ListPool(arena, await loadSolver(), plan.trials);
    for (const entry of first) pool.add(entry);
    for (let rounds = 1, quiet = 0; ; rounds++) {
      const mix = await pool.solve();
      const label = `answers, round ${rounds}`;
      const champions = (await this.search(() => mix, label, pool.entries, EFFORT.response)).map(([best]) => best);
      const others = champions.filter((entry) => !mirrorOf(entry, mix));
      const tallies = await arena.playOut(others, mix, EFFORT.test * plan.trials, label);
      const tested = champions.map((entry) => ({
        entry,
        win: mirrorOf(entry, mix) ?? winRateOf(tallies[others.indexOf(entry)]),
      }));
      quiet = tested.some(({ win }) => win.low > 0.5) ? 0 : quiet + 1;
      if (quiet >= QUIET_ROUNDS || rounds >= MOST_ROUNDS) {
        const [{ entry: challenger }] = tested.sort((a, b) => b.win.value - a.win.value);
        const ranked = this.searches.map((search) => search.ranked);
        return { mix, pool: pool.entries, champions, challenger, ranked, rounds, settled: quiet >= QUIET_ROUNDS };
      }
      for (const { entry, win } of tested) {
        if (win.low > 0.5) pool.doubt(entry);
        // One that may be as good as the mix deserves its chance of a share.
        if (win.high >= 0.5) pool.add(entry);
      }
    }
  }
}
