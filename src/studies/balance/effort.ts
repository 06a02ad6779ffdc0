/**
 * How many battles each part of a balance report gets. It goes by the rules and the armies, never by the clock, so a seed gives
 * the same report on any machine.
 */
import { sizeOfForce } from '../../ruleset/forces/force.ts';
import { formationsOf, needsFormations } from '../../ruleset/forces/formations.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import type { Field } from '../field/field.ts';
import { listsOf } from '../field/rates.ts';
import type { Play } from '../options.ts';

/** For the studies behind the first page. `factions` is for each pair of them. */
const MAIN = { price: 80_000, factions: 6_000, traded: 8_000 };
/** For each win rate. A very short search finds lists that are easily beaten, so it loses its battles more slowly. */
const SEARCH = { trials: 600, power: 0.8 };
/** For those that are only in the details, in all. */
const DETAILS = { loadouts: 100_000, matrix: 40_500, curves: 70_000, skirmish: 2_000 };
/** As battles get slower, the details lose theirs faster than the first page does, by this power. */
const DETAILS_POWER = 1.35;

/** Work is counted in loose figures a side. These are fitted to the speeds of the bundled games. */
const WORK = { formedFigure: 3, formationPhase: 7 };
/** Few battles of units last to a distant limit, so more rounds add little work. */
const ROUNDS = { usual: 8, most: 40, power: 0.25 };
/** Past so many loose figures, or formations, the work grows faster than their number. */
const CROWD = { figures: 20, formations: 10 };
/** Up to `quick`, a game gets every battle. Up to `slow`, it gets fewer and takes longer. Past that it takes no longer. */
const BATTLE = { quick: 20, slow: 500 };
/** A game that gets less than this share of the battles has its prices checked under no other tactics. */
const TACTICS_SHARE = 0.5;
const SIZED_PAIRS = 50;

export type Efforts = typeof MAIN & typeof DETAILS & { search: number; checksTactics: boolean };

const crowded = (count: number, usual: number): number => count * Math.sqrt(Math.max(1, count / usual));

/** Of one battle between lists of the field. Its dice are fixed, so that no seed changes the effort. */
export function workOfBattle({ ruleset, scenario }: Pick<Play, 'ruleset' | 'scenario'>, field: Field): number {
  const lists = listsOf({ ruleset, scenario, seed: 0 }, field);
  const length = (Math.min(scenario.rounds, ROUNDS.most) / ROUNDS.usual) ** ROUNDS.power;
  let work = 0;
  for (let drawn = 0; drawn < SIZED_PAIRS; drawn++) {
    const pair = lists.pair();
    const figures = sizeOfForce(pair.flat()) / 2;
    if (needsFormations(ruleset, scenario, pair)) {
      const formations = pair.flat().flatMap((group) => formationsOf(ruleset, group)).length / 2;
      const choices = crowded(formations, CROWD.formations) * turnOf(ruleset).phases.length;
      work += length * (WORK.formedFigure * figures + WORK.formationPhase * choices);
    } else work += crowded(figures, CROWD.figures);
  }
  return work / SIZED_PAIRS;
}

const scaled = <Counts extends Record<string, number>>(counts: Counts, by: number): Counts =>
  Object.fromEntries(
    Object.entries(counts).map(([name, count]) => [name, Math.max(1, Math.round(by * count))]),
  ) as Counts;

/** For battles of this much `work`, and so many `times` the usual effort. */
export function effortsFor(work: number, times = 1): Efforts {
  const waiting = Math.sqrt(Math.min(1, BATTLE.quick / Math.min(work, BATTLE.slow)));
  const share = times * Math.min(1, BATTLE.slow / work);
  return {
    ...scaled(MAIN, share * waiting),
    ...scaled(DETAILS, share * waiting ** DETAILS_POWER),
    ...scaled({ search: SEARCH.trials }, share * waiting ** SEARCH.power),
    checksTactics: share * waiting >= TACTICS_SHARE,
  };
}
