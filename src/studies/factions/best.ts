/** Each faction's best list against each other's. Its best is its best answer to the lists that strong players would bring. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Force, fightersOf, textOfForce } from '../../ruleset/forces/force.ts';
import { scaledBy } from '../../stats/intervals.ts';
import { pointsOf } from '../armies/budget.ts';
import { Arena } from '../meta/arena.ts';
import { Metagame } from '../meta/metagame.ts';
import type { Plan as Search } from '../meta/plan.ts';
import { roughPrices } from '../meta/rough-prices.ts';
import { Sizer } from '../missions/sizes.ts';
import { type MatchUp, matchUpsOf, type Referee } from './bouts.ts';
import { findHandicaps } from './handicaps.ts';
import type { FactionsPlan } from './plan.ts';
import type { BestStandings } from './result.ts';
import { Roster } from './rosters.ts';
import { cellOf, standingsOf } from './standings.ts';

/** Best lists whose points differ by more than this factor are not a fair match. */
const ALIKE = 1.1;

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
  // Those are of each list as it stands. A list that was found stands for the budget, but the user's own may be of any size.
  const sizes = entries.map(({ name, points }) => (given.has(name) ? points : budget));
  const usual = Math.exp(sizes.reduce((sum, size) => sum + Math.log(size), 0) / sizes.length);
  if (Math.max(...sizes) > ALIKE * Math.min(...sizes))
    warnings.push(
      `The best lists are not of one size: ${entries.map(({ name, points }) => `${quote(name)} has ${points}`).join(', ')}. Their wins are for those sizes.`,
    );
  const cells = matchUps.map(([a, b], place) =>
    cellOf(play, [names[a], names[b]], bouts[place], even[place] && scaledBy(even[place], sizes[a] / sizes[b])),
  );
  return {
    budget,
    lists: entries.map(({ name, force, points }) => ({
      faction: name,
      force: textOfForce(force),
      points,
      given: given.has(name) || undefined,
    })),
    ...standingsOf(
      names,
      cells,
      budgets.map((each, place) => each && scaledBy(each, sizes[place] / usual)),
    ),
  };
}
