/** The whole of a search, step by step: the best against the field, the equilibrium, and then fresh measurements. */
import type { Engine } from '../../engine/batches.ts';
import { shiftedBy } from '../../stats/intervals.ts';
import { noiseOf, traced } from '../../stats/noise.ts';
import { summaryOfField } from '../field/field.ts';
import { playedOnTable } from '../options.ts';
import { spelt } from '../spellings.ts';
import { headerOf } from '../study.ts';
import { Arena, type Opponent, only } from './arena.ts';
import { FinalRates } from './final-rates.ts';
import { type Equilibrium, FACTION_PLAY_OFF, LONG_PLAY_OFF, Metagame, SHORT_PLAY_OFF } from './metagame.ts';
import type { Plan } from './plan.ts';
import type { Worth } from './proposals.ts';
import type { MetaList, MetaResult } from './result.ts';
import { Rivals, type Tested } from './rivals.ts';
import { roughPrices } from './rough-prices.ts';
import type { Entry, Faction, Shop } from './shop.ts';
import { alikeOf, shareOf } from './usage.ts';

interface Grown extends Equilibrium, Tested {
  /** If there are several factions, the list of each that was chosen as its best against the equilibrium. */
  picks: Entry[];
}

const fieldableBy = (shop: Shop, { name }: Faction, entries: Entry[]): Entry[] =>
  entries.filter(({ force }) => force.flat().every(({ profile }) => shop.isOf(profile, name)));

/** The lists whose win rates a result gives, beside the best. */
const printedOf = (plan: Plan, grown: Grown): Entry[] => [...grown.mix, grown.challenger, ...grown.picks, ...plan.own];

async function findingsOf(plan: Plan, grown: Grown, leader: Entry, finalRates: FinalRates) {
  const [{ shop, sides, own }, { mix, picks }] = [plan, grown];
  const stated = new Map<Entry, MetaList>();
  for (const entry of [...printedOf(plan, grown), leader]) stated.set(entry, await finalRates.of(entry, mix));
  const listOf = (entry: Entry): MetaList => stated.get(entry) as MetaList;
  const { versus } = listOf(grown.challenger);
  const rivals = [grown.runnerUp, ...grown.usage.map(({ rival }) => rival)];
  return {
    equilibrium: mix.map((entry) => ({
      ...listOf(entry),
      share: entry.share,
      shareRange: entry.range,
      alike: alikeOf(shop, entry.force),
    })),
    challenger: listOf(grown.challenger),
    exploitability: traced(shiftedBy(versus, -0.5), noiseOf(versus)),
    runnerUp: grown.runnerUp,
    usage: grown.usage,
    factions: picks.map((entry, place) => {
      const { faction } = sides[place];
      const tested = grown.hopefuls.filter(({ text }) => rivals.some((rival) => rival?.force === text));
      const canField = [...new Set(fieldableBy(shop, faction, [...stated.keys(), ...tested]).map(({ text }) => text))];
      return {
        name: spelt(shop.ruleset, faction.name ?? ''),
        share: shareOf(shop, faction, mix),
        ...listOf(entry),
        canField,
      };
    }),
    own: own.map(listOf),
  };
}

interface Outcome {
  arena: Arena;
  /** The best against the field, or against the list to be answered. */
  leader: Entry;
  grown?: Equilibrium & Tested;
  metagame: Metagame;
}

/** Without `fitted` prices, it fits rough ones of its own. `known` are strong lists that the leader must outdo. */
export async function explore(engine: Engine, plan: Plan, fitted?: Worth, known: Entry[] = []): Promise<Outcome> {
  const { shop, against } = plan;
  const own = plan.own.map(({ force }) => shop.entryOf(shop.plainest(shop.tidied(force))));
  const arena = new Arena(engine, plan, 0);
  const metagame = new Metagame(arena, plan, fitted ?? (await roughPrices(arena, plan)));
  const target = against ? (): Opponent[] => only(against) : arena.fieldOf(plan.field);
  const found = await metagame.search(target, 'searching', [...own, ...known]);
  const grown = against ? undefined : await metagame.grow([...found.map(([first]) => first), ...own]);
  const finalists = [...found.flat(), ...(grown?.pool ?? []), ...(grown?.champions ?? []), ...known];
  const [leader] = await metagame.rank(finalists, target, known.length > 0 ? LONG_PLAY_OFF : undefined);
  if (!grown) return { arena, metagame, leader };
  const tested = await new Rivals(arena, plan, grown, leader).run();
  const [best] = await metagame.rank([leader, ...tested.hopefuls], target, SHORT_PLAY_OFF);
  return {
    arena,
    metagame,
    leader: best,
    grown: { ...grown, ...tested, challenger: tested.upset ?? grown.challenger },
  };
}

/** They are chosen on battles of their own, since the highest of several rates that are reported would read too high. */
async function withPicks({ shop, sides, own }: Plan, { metagame, leader, grown }: Outcome): Promise<Grown | undefined> {
  if (!grown) return undefined;
  const picks: Entry[] = [];
  for (const [place, { faction }] of sides.length > 1 ? sides.entries() : []) {
    const others = fieldableBy(shop, faction, [...grown.mix, grown.challenger, leader, ...own]);
    const [pick] = await metagame.rank([grown.champions[place], ...others], () => grown.mix, FACTION_PLAY_OFF);
    picks.push(pick);
  }
  return { ...grown, picks };
}

export async function runMeta(engine: Engine, plan: Plan, fitted?: Worth): Promise<MetaResult> {
  const { shop, against, own } = plan;
  const outcome = await explore(engine, plan, fitted);
  const [{ arena, leader: found }, grown] = [outcome, await withPicks(plan, outcome)];
  const finalRates = new FinalRates(arena, plan);
  // A play-off is short enough for luck to decide it, so the battles that are reported have the last word.
  const leader = grown ? await finalRates.bestOf([found, ...printedOf(plan, grown)]) : found;
  const best = await finalRates.of(leader, grown?.mix ?? only(against as Entry));
  const findings = grown
    ? await findingsOf(plan, grown, leader, finalRates)
    : { equilibrium: [], usage: [], factions: [], own: [] };
  const matched = grown ? [...grown.mix, leader, ...own, grown.challenger, ...grown.picks] : [];
  const matchUps = engine.comparing ? [] : await finalRates.matchUps(matched);
  const stalemate = grown ? await finalRates.warnOfStalemate(grown.mix[0]) : [];
  return {
    ...headerOf('meta', shop.ruleset, [...plan.warnings, ...stalemate]),
    ...playedOnTable(plan.play, arena.trials),
    budget: shop.budget,
    field: summaryOfField(shop.ruleset, plan.field),
    against: against?.text,
    best,
    ...findings,
    matchUps,
    search: {
      exhaustive: plan.sides.every(({ exhaustive }) => exhaustive),
      tried: arena.tried.size,
      pool: grown?.pool.length ?? 0,
      rounds: grown?.rounds ?? 0,
      settled: grown?.settled ?? true,
    },
  };
}
