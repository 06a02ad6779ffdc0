/** Measures the lists that a result names, on battles that played no part in choosing them. */

import { firstOfEach, getOrMake } from '../../base/maps.ts';
import { InputError, quote } from '../../base/problems.ts';
import type { Tally } from '../../engine/tally.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { playContests } from '../contests.ts';
import { playField } from '../field/rates.ts';
import { ratesOf, winRateOf } from '../verdicts.ts';
import { type Arena, mirrorOf, type Opponent, only } from './arena.ts';
import type { Plan } from './plan.ts';
import type { MetaList, MetaResult } from './result.ts';
import type { Entry } from './shop.ts';

/** Each match-up has this share of `trials`. */
const MATCH_UP_SHARE = 0.2;
const MOST_MATCHED = 12;
const MIRROR_TRIALS = 100;

type Measured = Required<MetaList>;

/** The user's own seed is kept for these, so that `skirmish` plays the very same battles. */
export class FinalRates {
  private readonly stated = new Map<string, Promise<Measured>>();
  private readonly wins = new Map<string, Promise<Estimate>>();

  constructor(
    private readonly arena: Arena,
    private readonly plan: Plan,
  ) {}

  /** Against the field as it is drawn at some points. */
  winAt({ force, text }: Entry, points = this.plan.field.budget[0]): Promise<Estimate> {
    const { arena, plan } = this;
    return getOrMake(this.wins, `${points} ${text}`, async () => {
      const [tally] = await playField(arena.engine, plan.play, force, plan.fieldAt(points), plan.sizer);
      arena.trials += tally.trials;
      return winRateOf(tally);
    });
  }

  /** The one that wins most against the field at the budget; or of several, the first. */
  async bestOf(entries: Entry[]): Promise<Entry> {
    let [best] = entries;
    for (const entry of entries) if ((await this.winAt(entry)).value > (await this.winAt(best)).value) best = entry;
    return best;
  }

  /** If no list of the field costs what this one does, its flags ask for the field at the budget. */
  async againstField(entry: Entry): Promise<Omit<Measured, 'versus'>> {
    const { text: force, points } = entry;
    const at = async (size: number): Promise<Omit<Measured, 'versus'>> => ({
      force,
      points,
      win: await this.winAt(entry, size),
      flags: this.plan.flagsFor(points, size),
      winAtBudget: await this.winAt(entry),
    });
    try {
      return await at(points > 0 ? points : this.plan.field.budget[0]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return at(this.plan.field.budget[0]);
    }
  }

  /** A list that is safest because it can't be beaten, though it can't win either, makes a poor game. */
  async warnOfStalemate(entry: Entry): Promise<string[]> {
    const play = { ...this.plan.play, effort: { trials: MIRROR_TRIALS } };
    const { draw } = ratesOf(await this.versus(entry, only(entry), play));
    if (draw.low <= 0.5) return [];
    return [
      `When two players bring ${quote(entry.text)}, about ${10 * Math.round(10 * draw.value)}% of their battles are draws. A draw counts as half a win here, so this list may lead because it is hard to kill.`,
    ];
  }

  private async versus(entry: Entry, opponents: Opponent[], play = this.plan.play): Promise<Tally> {
    const [tally] = await playContests(
      this.arena.engine,
      play,
      [this.arena.contestOf(entry, opponents, 0)],
      'skirmishes',
    );
    this.arena.trials += tally.trials;
    return tally;
  }

  of(entry: Entry, opponents: Opponent[]): Promise<Measured> {
    return getOrMake(this.stated, entry.text, async () => {
      const versus = mirrorOf(entry, opponents) ?? winRateOf(await this.versus(entry, opponents));
      return { ...(await this.againstField(entry)), versus };
    });
  }

  /** Of the first few different lists. */
  async matchUps(entries: Entry[]): Promise<MetaResult['matchUps']> {
    const lists = firstOfEach(entries, ({ text }) => text).slice(0, MOST_MATCHED);
    const pairs = lists.flatMap((a, place) => lists.slice(place + 1).map((b) => [a, b]));
    const played = pairs.filter(([a, b]) => a.key !== b.key);
    const [firsts, battles] = [played.map(([a]) => a), MATCH_UP_SHARE * this.plan.trials];
    const tallies = await this.arena.playOut(firsts, (place) => only(played[place][1]), battles, 'match-ups', {
      apart: true,
    });
    return pairs.map((pair) => {
      const [a, b] = pair;
      return { a: a.text, b: b.text, win: mirrorOf(a, only(b)) ?? winRateOf(tallies[played.indexOf(pair)]) };
    });
  }
}
