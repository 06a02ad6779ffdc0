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
import { type Equilibrium, LONG_PLAY_OFF, Metagame, SHORT_PLAY_OFF } from './metagame.ts';
import type { Plan } from './plan.ts';
import type { Worth } from './proposals.ts';
import type { MetaList, MetaResult } from './result.ts';
import { Rivals, type Tested } from './rivals.ts';
import { roughPrices } from './rough-prices.ts';
import type { Entry } from './shop.ts';
import { alikeOf, shareOf } from './usage.ts';

const factionBests = ({ sides }: Plan, { champions }: Equilibrium): Entry[] => (sides.length > 1 ? champions : []);

/** The lists whose win rates a result gives, beside the best. */
const printedOf = (plan: Plan, grown: Equilibrium): Entry[] => [
  ...grown.mix,
  grown.challenger,
  ...factionBests(plan, grown),
  ...plan.own,
];

async function findingsOf(plan: Plan, grown: Equilibrium & Tested, leader: Entry, finalRates: FinalRates) {
  const [{ shop, sides, own }, { mix }, named] = [plan, grown, factionBests(plan, grown)];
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
    factions: named.map((entry, place) => {
      const { faction } = sides[place];
      const able = (entries: Entry[]): Entry[] =>
        entries.filter(({ force }) => force.flat().every(({ profile }) => shop.isOf(profile, faction.name)));
      const measured = able([...stated.keys()]);
      // The search picked its list on other battles, in which another may have been unlucky.
      const best = measured.reduce(
        (top, each) => (listOf(each).versus.value > listOf(top).versus.value ? each : top),
        entry,
      );
      const tested = able(grown.hopefuls).filter(({ text }) => rivals.some((rival) => rival?.force === text));
      const canField = [...new Set([...measured, ...tested].map(({ text }) => text))];
      return {
        name: spelt(shop.ruleset, faction.name ?? ''),
        share: shareOf(shop, faction, mix),
        ...listOf(best),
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
  if (!grown) return { arena, leader };
  const tested = await new Rivals(arena, plan, grown, leader).run();
  const [best] = await metagame.rank([leader, ...tested.hopefuls], target, SHORT_PLAY_OFF);
  return { arena, leader: best, grown: { ...grown, ...tested, challenger: tested.upset ?? grown.challenger } };
}

export async function runMeta(engine: Engine, plan: Plan, fitted?: Worth): Promise<MetaResult> {
  const { shop, against, own } = plan;
  const { arena, leader: found, grown } = await explore(engine, plan, fitted);
  const finalRates = new FinalRates(arena, plan);
  // A play-off is short enough for luck to decide it, so the battles that are reported have the last word.
  const leader = grown ? await finalRates.bestOf([found, ...printedOf(plan, grown)]) : found;
  const best = await finalRates.of(leader, grown?.mix ?? only(against as Entry));
  const findings = grown
    ? await findingsOf(plan, grown, leader, finalRates)
    : { equilibrium: [], usage: [], factions: [], own: [] };
  const matched = grown ? [...grown.mix, leader, ...own, grown.challenger, ...grown.champions] : [];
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
