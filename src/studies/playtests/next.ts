/**
 * The games that would teach the most: those that would most reduce the summed doubt about all units and gear. Such a game
 * is close in the simulation, and sets what is least known against what is better known.
 */
import { countEach, firstOfEach } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { attempt, type Problem } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { fitsZone } from '../../engine/zone.ts';
import { type Force, textOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { sumOfTerms, type Terms } from '../../stats/logistic.ts';
import { randomFrom } from '../../stats/random.ts';
import { pointsOf } from '../armies/budget.ts';
import type { Field } from '../field/field.ts';
import { pick } from '../field/kits.ts';
import { Lists, printedPricing } from '../field/lists.ts';
import { withRoomOf } from '../missions/mix.ts';
import type { Play } from '../options.ts';
import { winRateOf } from '../verdicts.ts';
import { sideOf } from './analysis.ts';
import { type Forecasts, type Meeting, playMeetings, scoreOf } from './forecast.ts';
import type { Game } from './log/row.ts';
import { type Included, Model } from './model.ts';
import type { NextGame } from './result.ts';

/** How many are drawn from the field, and from the log's own forces; and how many are played for each that is wanted. */
const CANDIDATES = { drawn: 200, logged: 200, shortlist: 8 };
/** The shortlist is played for at most so many battles each. */
const GLANCE = 100;
/** Before any game, the simulation may have a figure's worth wrong by about this share. */
const DOUBT = 0.2;
/** Two of the log's own forces may meet if their points are within this of their shares, in log. */
const EVEN_POINTS = 0.05;
const MOST_ITEMS = 200;
const MOST_TAUGHT = 3;

type Candidate = Meeting & { sides: Game['sides'] };

/** In the scenario that was played most, at about the log's usual size. */
function candidatesFor({ ruleset, seed }: Play, games: Game[], field: Field, warnings: string[]): Candidate[] {
  const [[scenario]] = [...countEach(games.map((game) => game.scenario))].sort(
    ([a, one], [b, other]) => other - one || byText(a.name, b.name),
  );
  const shares = [0, 1].map((side) => scenario.roles?.[side].points ?? 1);
  const random = randomFrom(seed, 2);
  const problems: Problem[] = [];
  const drawn = attempt(problems, () => {
    const [first, second] = [0, 1].map(
      (side) =>
        new Lists({
          ruleset,
          scenario: withRoomOf(scenario, side),
          field,
          pricing: printedPricing(ruleset),
          random: randomFrom(seed, 3, side),
        }),
    );
    const draw = (budget: number): Force[] | undefined => {
      const a = first.draw(budget * shares[0]);
      const b = a && second.draw(budget * shares[1]);
      return a && b && [a, b];
    };
    return Array.from({ length: CANDIDATES.drawn }, () => first.insist(draw).map((force) => ({ force })));
  });
  if (!drawn) warnings.push(`The next games are only between the log's own forces. ${problems[0].message}`);
  const own = firstOfEach(
    games.flatMap(({ sides }) => sides),
    ({ force }) => textOfForce(force),
  )
    .filter(({ force }) => faultsOfForce(ruleset, force).length === 0)
    .map(({ force, name }) => ({ force, name }))
    .sort((a, b) => byText(textOfForce(a.force), textOfForce(b.force)));
  const logged = Array.from({ length: own.length > 1 ? CANDIDATES.logged : 0 }, () => [
    pick(own, random),
    pick(own, random),
  ]).filter((pair) => {
    const [a, b] = pair.map(({ force }, side) => pointsOf(ruleset, force) / shares[side]);
    return (
      Math.abs(Math.log(a / b)) <= EVEN_POINTS &&
      pair.every(({ force }, side) => fitsZone(ruleset, withRoomOf(scenario, side), force))
    );
  });
  const all = [...logged, ...(drawn ?? [])].map((sides) => ({
    sides,
    forces: sides.map(({ force }) => force),
    scenario,
    role: 0,
  }));
  return firstOfEach(all, ({ forces }) => forces.map(textOfForce).sort(byText).join('\n'));
}

interface Lesson {
  place: number;
  /** How far the variance of each thing would fall. */
  gains: number[];
}

/** One at a time, each as if those before it had been played. `weights` are the variances of their results. */
function mostTelling(
  covariance: number[][],
  firstItem: number,
  terms: Terms[],
  weights: number[],
  count: number,
): Lesson[] {
  let doubts = covariance;
  const chosen: Lesson[] = [];
  while (chosen.length < count) {
    const lessons = terms.map((own, place) => {
      const pulls = doubts.map((row) => sumOfTerms(own, row));
      const share = weights[place] / (1 + weights[place] * sumOfTerms(own, pulls));
      const gains = pulls.slice(firstItem).map((pull) => share * pull ** 2);
      return {
        place,
        pulls,
        share,
        gains,
        total: chosen.some((each) => each.place === place) ? 0 : gains.reduce((sum, gain) => sum + gain, 0),
      };
    });
    const best = lessons.reduce((one, other) => (other.total > one.total ? other : one), lessons[0]);
    if (!(best?.total > 0)) break;
    doubts = doubts.map((row, one) =>
      row.map((value, other) => value - best.share * best.pulls[one] * best.pulls[other]),
    );
    chosen.push(best);
  }
  return chosen;
}

interface Brief {
  games: Game[];
  forecasts: Forecasts;
  field: Field;
  count: number;
  trials: number;
}

/** With the battles that it took. */
export async function proposeGames(
  engine: Engine,
  play: Play,
  { games, forecasts, field, count, trials }: Brief,
  warnings: string[],
): Promise<[NextGame[], number]> {
  const candidates = candidatesFor(play, games, field, warnings);
  const model = new Model(
    play.ruleset,
    games,
    forecasts,
    candidates.flatMap(({ forces }) => forces),
  );
  const fielded = countEach(
    [...model.forces, ...candidates.map(({ forces }) => forces)]
      .flat()
      .flatMap((force) => [...model.items.sharesOf(force).keys()]),
  );
  const commonest = model.items.all
    .toSorted((a, b) => (fielded.get(b.key) ?? 0) - (fielded.get(a.key) ?? 0))
    .slice(0, MOST_ITEMS);
  const included: Included = commonest.map((item) => [item, DOUBT]);
  const { covariance } = model.fit(included);
  const choose = (some: Candidate[], weights: number[], wanted: number): Lesson[] =>
    mostTelling(
      covariance,
      model.itemAt(0),
      some.map(({ forces }) => model.itemTerms(included, forces)),
      weights,
      wanted,
    );
  const shortlist = choose(
    candidates,
    candidates.map(() => 0.25),
    CANDIDATES.shortlist * count,
  ).map(({ place }) => candidates[place]);
  const glance = Math.min(GLANCE, trials);
  const chances = (await playMeetings(engine, play, shortlist, () => glance, 2, 'games to try')).map(
    (tally) => (scoreOf(tally) + 0.5) / (glance + 1),
  );
  const lessons = choose(
    shortlist,
    chances.map((chance) => chance * (1 - chance)),
    count,
  );
  // The glance favoured those that happened to look close, so the chances that are stated are from fresh battles.
  const tallies = await playMeetings(
    engine,
    play,
    lessons.map(({ place }) => shortlist[place]),
    () => trials,
    3,
    'next games',
  );
  const next = lessons.map(({ place, gains }, turn): NextGame => {
    const { sides, scenario, forces } = shortlist[place];
    const [a, b] = sides.map((side, role) => sideOf(side, scenario.roles?.[role].name));
    const taught = [...gains.keys()]
      .filter((item) => model.items.leadOf(commonest[item], forces) !== 0)
      .sort((one, other) => gains[other] - gains[one]);
    return {
      a,
      b,
      scenario: scenario.name,
      predicted: winRateOf(tallies[turn]),
      teaches: taught.slice(0, MOST_TAUGHT).map((item) => commonest[item].name),
    };
  });
  return [next, glance * shortlist.length + trials * lessons.length];
}
