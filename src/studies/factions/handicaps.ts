/** Finds the points at which each pair of factions is even, by playing them at budgets on either side of it. */
import { attempt } from '../../base/problems.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { type Estimate, standardErrorOf } from '../../stats/intervals.ts';
import { estimateOf, fitLogistic, type Logistic, type Outcome, robustly, type Terms } from '../../stats/logistic.ts';
import type { Random } from '../../stats/random.ts';
import { pointsOf } from '../armies/budget.ts';
import type { Bout, MatchUp, Referee } from './bouts.ts';
import type { Roster } from './rosters.ts';

/** All of these are logs of a ratio of points. Budgets are drawn within `spread` of the latest guess. */
const SEARCH = { spread: 0.25, longestStep: 0.4, furthest: Math.log(3), near: 0.12 };
const MOST_ROUNDS = 5;
/** Each round of the approach, and the last, has this share of the bouts that were played at equal points. */
const SHARES = { approach: 0.1, last: 0.5 };
const FEWEST_BOUTS = 20;
/** The fit goes by what the lists really cost, so they need not be close to their budgets. */
const TOLERANCE = 0.06;
/** More points must be seen to win more battles by this many standard errors. */
const SURE_SLOPE = 3;
const [SLOPE_PRIOR, EDGE_PRIOR] = [
  { mean: 0, spread: 30 },
  { mean: 0, spread: 5 },
];

export interface Handicaps {
  /** For each match-up, the share of the second faction's points that the first needs. */
  even: (Estimate | null)[];
  /** For each faction, its share of the usual budget. */
  budgets: (Estimate | null)[];
  /** All that were played, for each match-up. */
  bouts: Bout[][];
}

const exponentOf = ({ value, low, high }: Estimate): Estimate => ({
  value: Math.exp(value),
  low: Math.exp(low),
  high: Math.exp(high),
});

/** Draws a list of each, with budgets in a ratio whose log `leadOf` gives. `shares` are what each spends of its budget. */
export function pairDrawer(
  rosters: Roster[],
  random: (side: number) => Random,
  leadOf = (): number => 0,
  tolerance?: number,
  shares = [1, 1],
): () => [Force, Force] {
  const [first, second] = rosters.map((roster, side) => roster.drawer(random(side)));
  return () =>
    first.lists.insist((budget): [Force, Force] | undefined => {
      const lead = leadOf();
      const a = first.draw(shares[0] * budget * Math.exp(lead / 2), tolerance);
      const b = a && second.draw(shares[1] * budget * Math.exp(-lead / 2), tolerance);
      return a && b && [a, b];
    });
}

/**
 * Fits log odds = slope × (lead − guess) + edge, with one slope and an edge for each match-up. `level` are the bouts
 * at equal points, and `shares` are what each faction's list spends of its budget, if that is not all of it.
 */
export async function findHandicaps(
  referee: Referee,
  rosters: Roster[],
  matchUps: MatchUp[],
  level: Bout[][],
  shares = rosters.map(() => 1),
): Promise<Handicaps> {
  const { ruleset } = referee.play;
  const priors = [...matchUps.map(() => EDGE_PRIOR), SLOPE_PRIOR];
  const slopeAt = matchUps.length;
  let guesses = matchUps.map(() => 0);
  let played = matchUps.map((): Bout[] => []);
  const playRound = async (share: number): Promise<[Logistic, Bout[][]]> => {
    const pairs = matchUps.map((matchUp, place) => {
      const random = referee.random(place, 2);
      const leadOf = (): number => guesses[place] + SEARCH.spread * (2 * random() - 1);
      const [own, spent] = [matchUp.map((each) => rosters[each]), matchUp.map((each) => shares[each])];
      const draw = pairDrawer(own, (side) => referee.random(place, side), leadOf, TOLERANCE, spent);
      // The list rules or the table may allow no lists at such budgets.
      return (
        attempt([], () => Array.from({ length: Math.max(FEWEST_BOUTS, Math.ceil(share * level[0].length)) }, draw)) ??
        []
      );
    });
    const bouts = await referee.playAll(pairs, 'handicaps');
    played = played.map((own, place) => own.concat(bouts[place]));
    const outcomes = matchUps.flatMap((matchUp, place) => {
      const leadIn = ({ forces }: Bout): number => {
        const [ours, theirs] = forces.map((force, side) => pointsOf(ruleset, force) / shares[matchUp[side]]);
        return Math.log(ours / theirs);
      };
      const all = [
        ...level[place].map((bout) => ({ bout, lead: 0 })),
        ...played[place].map((bout) => ({ bout, lead: leadIn(bout) })),
      ];
      // Further off, log odds are no longer straight in the lead.
      return all
        .filter(({ lead }) => Math.abs(lead - guesses[place]) <= SEARCH.spread + TOLERANCE)
        .map(
          ({ bout: { trials, score }, lead }): Outcome => ({
            trials,
            score,
            terms: [
              [place, 1],
              [slopeAt, lead - guesses[place]],
            ],
          }),
        );
    });
    return [robustly(fitLogistic(outcomes, priors), outcomes, priors), bouts];
  };
  const within = (value: number, most: number): number => Math.max(-most, Math.min(most, value));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const [{ coefficients }] = await playRound(SHARES.approach);
    const steps = guesses.map((_, place) =>
      within(-coefficients[place] / Math.max(1, coefficients[slopeAt]), SEARCH.longestStep),
    );
    guesses = guesses.map((guess, place) => within(guess + steps[place], SEARCH.furthest));
    if (steps.every((step) => Math.abs(step) < SEARCH.near)) break;
  }
  const [fit, bouts] = await playRound(SHARES.last);
  const slope = estimateOf(fit, [[slopeAt, 1]]);
  const leads = guesses.map((guess, place) => {
    const step = -fit.coefficients[place] / slope.value;
    // A crossing outside the budgets that were played would be a guess.
    const isFound =
      bouts[place].length > 0 && slope.value > SURE_SLOPE * standardErrorOf(slope) && Math.abs(step) <= SEARCH.spread;
    const slopes: Terms = [
      [place, -1 / slope.value],
      [slopeAt, -step / slope.value],
    ];
    return isFound ? { value: guess + step, slopes } : undefined;
  });
  const sumOf = (parts: [place: number, weight: number][]): Estimate | null => {
    let [value, terms] = [0, [] as Terms];
    for (const [place, weight] of parts) {
      const lead = leads[place];
      if (!lead) return null;
      value += weight * lead.value;
      terms = terms.concat(lead.slopes.map(([at, each]) => [at, weight * each]));
    }
    return exponentOf(estimateOf(fit, terms, value));
  };
  return {
    even: matchUps.map((_, place) => sumOf([[place, 1]])),
    // These come nearest to every pair's own ratio, by least squares, and their geometric mean is 1.
    budgets: rosters.map((_, faction) =>
      sumOf(
        matchUps.flatMap(([a, b], place): [number, number][] =>
          a === faction || b === faction ? [[place, (a === faction ? 1 : -1) / rosters.length]] : [],
        ),
      ),
    ),
    bouts: played,
  };
}
