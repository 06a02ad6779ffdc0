/** Each faction's best list against each other's. Its best is its best answer to the lists that strong players would bring. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Force, fightersOf, textOfForce } from '../../ruleset/forces/force.ts';
import { exactly } from '../../stats/intervals.ts';
import { pointsOf } from '../armies/budget.ts';
import { Arena } from '../meta/arena.ts';
import { Metagame } from '../meta/metagame.ts';
import type { Plan as Search } from '../meta/plan.ts';
import type { MetaResult } from '../meta/result.ts';
import { roughPrices } from '../meta/rough-prices.ts';
import { Sizer } from '../missions/sizes.ts';
import { type MatchUp, matchUpsOf, type Referee } from './bouts.ts';
import { findHandicaps } from './handicaps.ts';
import type { FactionsPlan } from './plan.ts';
import type { BestStandings, FactionCell } from './result.ts';
import { Roster } from './rosters.ts';
import { cellOf, complementOf, standingsOf } from './standings.ts';

/** By faction, with the battles that it took. */
async function searchFor(engine: Engine, search: Search): Promise<[Map<string, Force>, number]> {
  const arena = new Arena(engine, search, 0);
  const metagame = new Metagame(arena, search, await roughPrices(arena, search));
  const found = await metagame.search(arena.fieldOf(search.field), 'searching');
  const { champions } = await metagame.grow(found.map(([first]) => first));
  return [
    new Map(search.sides.map(({ faction }, place) => [faction.name ?? '', champions[place].force])),
    arena.trials,
  ];
}

/** Nothing, unless two factions have one. The battles that are counted played no part in finding the lists. */
export async function playBest(
  engine: Engine,
  referee: Referee,
  plan: FactionsPlan,
  warnings: string[],
): Promise<BestStandings | undefined> {
  const { play, budget, given, search } = plan;
  const { ruleset } = play;
  const [found, searched] = search ? await searchFor(engine, search) : [new Map<string, Force>(), 0];
  referee.trials += searched;
  const entries = plan.rosters.flatMap(({ name }) => {
    const force = given.get(name) ?? found.get(nameKey(name));
    if (!force) warnings.push(`No best list was found for ${quote(name)}.`);
    return force ? { name, force, points: pointsOf(ruleset, force) } : [];
  });
  if (entries.length < 2) return undefined;
  const [names, matchUps] = [entries.map(({ name }) => name), matchUpsOf(entries.length)];
  // With roles, the whole list is brought to its role's points before those who don't fight are left out.
  const fielded = entries.map(({ force }) => (play.postings.length === 1 ? fightersOf(force) : force));
  const pairOf =
    ([a, b]: MatchUp) =>
    (): [Force, Force] => [fielded[a], fielded[b]];
  const bouts = await referee.playOut(matchUps, pairOf, 'best lists', new Sizer(ruleset, play.postings, { budget }));
  const rosters = entries.map(
    ({ name, force }) => new Roster(play, name, { ...plan.field, budget: [budget, budget], lists: [force] }),
  );
  const shares = entries.map(({ points }) => points / budget);
  const { even, budgets } = await findHandicaps(referee, rosters, matchUps, bouts, shares);
  const cells = matchUps.map(([a, b], place) => cellOf(play, [names[a], names[b]], bouts[place], even[place]));
  return {
    budget,
    lists: entries.map(({ name, force, points }) => ({
      faction: name,
      force: textOfForce(force),
      points,
      given: given.has(name) || undefined,
    })),
    ...standingsOf(names, cells, budgets),
  };
}

/** From a search's own match-ups, with nothing played, and so with no handicaps. Nothing, unless it played every pair. */
export function bestOfSearch(
  { budget, factions: found, matchUps }: MetaResult,
  names: string[],
): BestStandings | undefined {
  const factions = names.flatMap((name) =>
    found.filter((each) => nameKey(each.name) === nameKey(name)).map((each) => ({ ...each, name })),
  );
  const pairs = matchUpsOf(factions.length);
  const cells = pairs.flatMap(([first, second]): FactionCell[] => {
    const [one, other] = [factions[first], factions[second]];
    const winOf = (ours: string, theirs: string) => matchUps.find(({ a, b }) => a === ours && b === theirs)?.win;
    const lost = winOf(other.force, one.force);
    const win =
      one.force === other.force ? exactly(0.5) : (winOf(one.force, other.force) ?? (lost && complementOf(lost)));
    return win ? [{ a: one.name, b: other.name, win, even: null }] : [];
  });
  if (pairs.length === 0 || cells.length < pairs.length) return undefined;
  const lists = factions.map(({ name, force, points }) => ({ faction: name, force, points }));
  return {
    budget,
    lists,
    ...standingsOf(
      factions.map(({ name }) => name),
      cells,
    ),
  };
}
