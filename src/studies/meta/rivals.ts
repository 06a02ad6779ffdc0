/** An equilibrium leaves out lists that are just as good, so what it lacks or always has is put to the test. */

import { firstOfEach } from '../../base/maps.ts';
import { addInto, emptyTally } from '../../engine/tally.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Part } from '../../ruleset/model.ts';
import { widenedAmong } from '../../stats/intervals.ts';
import { winRateOf } from '../verdicts.ts';
import { type Arena, mirrorOf } from './arena.ts';
import { addTo, Builder, copyOf } from './builder.ts';
import type { Equilibrium } from './metagame.ts';
import type { Plan } from './plan.ts';
import { type Rival, type Usage, verdictOf } from './result.ts';
import { distinct, type Entry, type Faction } from './shop.ts';
import { has, takes, usageOf, variantsOf } from './usage.ts';

/** These tests add this share to the battles so far, and choosing the lists has this share of that. */
const SHARES = { all: 0.15, choosing: 0.25 };
/** The parts of the battles left that each look at the results has. Only a list that surely loses stops early. */
const LOOKS = [0.3, 1];
/** As a multiple of `trials`, for one list at one look. */
const MOST_BATTLES = 2;
const CANDIDATES = { fewest: 3, most: 12, battlesEach: 60 };
/** How many good lists are changed to suit, in how many entries; and how many of a faction's best are tried as they are. */
const TAKEN = { lists: 2, entries: 2, ranked: 3 };

export interface Tested {
  usage: Usage[];
  runnerUp?: Rival;
  /** A list that these tests showed to beat the equilibrium. */
  upset?: Entry;
  /** All the lists that were tested. One may do better against the field than any found before. */
  hopefuls: Entry[];
}

const VERDICTS: Rival['verdict'][] = ['level', 'unclear', 'worse'];

const isInDoubt = ({ share, always }: Usage): boolean => share === 0 || always;

/** The cheapest of those that differ from it in the fewest parts. */
function nearest(profiles: Profile[], to: Profile): Profile {
  const distanceOf = ({ unit, gear }: Profile): number =>
    2 * Number(unit !== to.unit) + gear.length + to.gear.length - 2 * gear.filter((each) => has(to, each)).length;
  return profiles.reduce((best, each) => (distanceOf(each) < distanceOf(best) ? each : best));
}

export class Rivals {
  constructor(
    private readonly arena: Arena,
    private readonly plan: Plan,
    private readonly grown: Equilibrium,
    private readonly leader: Entry,
  ) {}

  /** A good list with one figure, or one entry, changed to have the part; or with all changed to do without. */
  private changed({ force }: Entry, faction: Faction, part: Part, wanted: boolean): Entry[] {
    const builder = new Builder(this.plan.shop, faction, this.arena.random);
    const offered = faction.profiles.filter((profile) => has(profile, part) === wanted);
    if (offered.length === 0) return [];
    if (!wanted) {
      const groups = copyOf(force);
      for (const body of groups.flat()) if (has(body.profile, part)) body.profile = nearest(offered, body.profile);
      return [builder.finish(this.plan.shop.tidied(groups)) ?? []].flat();
    }
    const largest = force.flat().toSorted((a, b) => b.count - a.count);
    return largest.slice(0, TAKEN.entries).flatMap((body) =>
      [1, body.count].flatMap((count) => {
        const groups = copyOf(force);
        const place = force.findIndex((group) => group.includes(body));
        groups[place][force[place].indexOf(body)].count -= count;
        addTo(groups[place], nearest(offered, body.profile), count);
        return builder.finish(groups) ?? [];
      }),
    );
  }

  /** Lists that may be good, with a part or without it. The likeliest are first. */
  private candidates(part: Part, wanted: boolean): Entry[] {
    const { shop, sides } = this.plan;
    const { mix, champions, ranked } = this.grown;
    const suits = ({ force }: Pick<Entry, 'force'>): boolean => takes(shop, force, part) === wanted;
    const respelt = (entries: Entry[]): Entry[] =>
      entries.flatMap(({ force }) => {
        const spelling = variantsOf(shop, force).find((each) => suits({ force: each }));
        return spelling ? shop.entryOf(spelling) : [];
      });
    const able = sides.filter(({ faction }) => faction.profiles.some((each) => has(each, part) === wanted));
    const bases = [...mix, ...champions].flatMap((entry) =>
      able
        .filter(({ faction }) => entry.force.flat().every(({ profile }) => shop.isOf(profile, faction.name)))
        .slice(0, 1)
        .map(({ faction }) => ({ entry, faction })),
    );
    const changed = firstOfEach(bases, ({ entry }) => entry.key)
      .slice(0, TAKEN.lists)
      .flatMap(({ entry, faction }) => this.changed(entry, faction, part, wanted));
    const tried = ranked.map((entries) => entries.filter(suits).slice(0, TAKEN.ranked));
    return distinct([
      ...respelt([this.leader, ...champions]),
      ...tried.flatMap((entries) => entries.slice(0, 1)),
      ...respelt(changed),
      ...tried.flat(),
    ]);
  }

  /** On fresh dice. Lists that fight alike are played once. */
  private async test(entries: Entry[], battles: number): Promise<Map<string, Omit<Rival, 'force'>>> {
    const { arena, plan } = this;
    const { mix } = this.grown;
    const found = new Map<string, Omit<Rival, 'force'>>();
    let open = distinct(entries).flatMap((entry) => {
      const versus = mirrorOf(entry, mix);
      if (versus) found.set(entry.key, { versus, verdict: 'level' });
      return versus ? [] : { entry, tally: emptyTally() };
    });
    const [among, end] = [open.length, arena.trials + battles];
    for (const share of LOOKS) {
      if (open.length === 0) break;
      const each = Math.max(1, Math.min(MOST_BATTLES * plan.trials, (share * (end - arena.trials)) / open.length));
      const lists = open.map(({ entry }) => entry);
      const tallies = await arena.playOut(lists, mix, each, 'what sees play', { apart: true });
      for (const [place, { entry, tally }] of open.entries()) {
        addInto(tally, tallies[place]);
        const versus = winRateOf(tally);
        found.set(entry.key, { versus, verdict: verdictOf(versus, among) });
      }
      open = open.filter(({ entry }) => found.get(entry.key)?.verdict !== 'worse');
    }
    return found;
  }

  async run(): Promise<Tested> {
    const { arena, plan, grown } = this;
    const { mix, ranked } = grown;
    const usage = usageOf(plan.shop, mix);
    const others = [[this.leader], ...ranked].map((entries) => entries.filter(({ key }) => key !== mix[0].key));
    // The last is for the best of all other lists.
    const fields = [
      ...[...usage].map(([part, used]) => (isInDoubt(used) ? this.candidates(part, !used.always) : [])),
      mix.length === 1 ? distinct([0, 1].flatMap((place) => others.flatMap((entries) => entries[place] ?? []))) : [],
    ];
    const [start, battles] = [arena.trials, SHARES.all * arena.trials];
    const each = battles / Math.max(1, fields.filter(({ length }) => length > 0).length);
    const most = Math.max(CANDIDATES.fewest, Math.min(CANDIDATES.most, each / CANDIDATES.battlesEach));
    const chosen: (Entry | undefined)[] = [];
    for (const entries of fields) {
      const twin = entries.find(({ key }) => mix.some((good) => good.key === key));
      const runners = twin ? [twin] : entries.slice(0, most);
      chosen.push((await arena.race(runners, () => mix, SHARES.choosing * each, 'what sees play'))[0]);
    }
    const entries = chosen.filter((entry) => entry !== undefined);
    const found = await this.test(entries, start + battles - arena.trials);
    const rivalOf = (entry: Entry): Rival => ({ force: entry.text, ...(found.get(entry.key) as Omit<Rival, 'force'>) });
    // A list that was chosen for one question may give a better answer to another.
    const answer = (own: Entry | undefined, suits: (entry: Entry) => boolean): Rival | undefined =>
      [...(own ? [own] : []), ...entries.filter(suits)]
        .map(rivalOf)
        .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict))[0];
    const [upset] = entries
      .filter((entry) => widenedAmong(rivalOf(entry).versus, found.size).low > 0.5)
      .sort((a, b) => rivalOf(b).versus.value - rivalOf(a).versus.value);
    return {
      usage: [...usage].map(([part, used], place) => ({
        ...used,
        rival: isInDoubt(used)
          ? answer(chosen[place], ({ force }) => takes(plan.shop, force, part) !== used.always)
          : undefined,
      })),
      runnerUp: mix.length === 1 ? answer(chosen.at(-1), ({ key }) => key !== mix[0].key) : undefined,
      upset,
      hopefuls: entries,
    };
  }
}
