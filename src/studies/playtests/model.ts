/**
 * The model of a real game. Side A's log odds are the simulation's, times how far real games follow it; plus the gap in
 * the players' skill, and whatever the first turn and the roles are worth beyond what the simulation found; plus, for any
 * unit or gear that is in the model, the steepness times its coefficient times its lead in share of points. So a
 * coefficient of 0.1 makes the figures that have it a tenth better, before real games blunt that as they do all else.
 */
import { countEach } from '../../base/maps.ts';
import { byText, nameKey } from '../../base/names.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { fitLogistic, type Logistic, type Outcome, type Prior, type Terms } from '../../stats/logistic.ts';
import type { Forecasts } from './forecast.ts';
import { type Item, Items } from './items.ts';
import type { Game } from './log/row.ts';

/** The place of the coefficient that says how far real games follow the simulation, and of the first turn's. */
export const [FOLLOWING, FIRST_TURN] = [0, 1];
const FOLLOWING_PRIOR = { mean: 0.8, spread: 0.5 };
const SIDE_PRIOR = { mean: 0, spread: 0.7 };
/** How widely skill may vary, in log odds. Less is never assumed, or a good player's wins would be put down to their army. */
const SKILL_SPREADS = [0.5, 1, 2];
const MOST_PLAYERS = 100;
/** Draws make results vary less than wins and losses do, but are not trusted to do more than halve that. */
const LEAST_VARIANCE = 0.5;

/** Some things that are in the model, each with how far its coefficient might be from 0. */
export type Included = [item: Item, spread: number][];

export interface Fitted extends Logistic {
  outcomes: Outcome[];
}

export class Model {
  readonly items: Items;
  /** The keys of those who have played more than once, the most often first. */
  readonly players: string[];
  /** The names of the scenarios that have roles. */
  readonly roled: string[];
  readonly forces: Force[][];
  private readonly plain: Outcome[];
  private readonly priors: Prior[];
  private readonly start: number[];

  /** `others` are forces whose units and gear it should know of too. */
  constructor(
    ruleset: Ruleset,
    readonly games: Game[],
    readonly forecasts: Forecasts,
    others: Force[] = [],
  ) {
    this.forces = games.map(({ sides }) => sides.map(({ force }) => force));
    this.items = new Items(ruleset, [...this.forces.flat(), ...others]);
    const played = countEach(
      games.flatMap(({ sides }) => sides.flatMap(({ player }) => (player ? nameKey(player) : []))),
    );
    const regulars = [...played]
      .filter(([, count]) => count > 1)
      .sort(([a, one], [b, other]) => other - one || byText(a, b));
    this.players = regulars.slice(0, MOST_PLAYERS).map(([key]) => key);
    this.roled = [...new Set(games.flatMap(({ scenario }) => (scenario.roles ? scenario.name : [])))].sort(byText);
    const weight = 1 / Math.max(LEAST_VARIANCE, games.filter(({ result }) => result !== 0.5).length / games.length);
    this.plain = games.map((game, place) => ({
      terms: this.termsOf(game, place),
      trials: weight,
      score: weight * game.result,
    }));
    const priorsWith = (spread: number): Prior[] => [
      FOLLOWING_PRIOR,
      SIDE_PRIOR,
      ...this.roled.map(() => SIDE_PRIOR),
      ...this.players.map(() => ({ mean: 0, spread })),
    ];
    const tried = SKILL_SPREADS.map(priorsWith).map((priors) => ({ priors, fit: fitLogistic(this.plain, priors) }));
    const best = tried.reduce((one, other) => (other.fit.evidence > one.fit.evidence ? other : one));
    [this.priors, this.start] = [best.priors, best.fit.coefficients];
  }

  roleAt = (place: number): number => FIRST_TURN + 1 + place;
  playerAt = (place: number): number => this.roleAt(this.roled.length) + place;
  itemAt = (place: number): number => this.playerAt(this.players.length) + place;

  private termsOf({ sides, scenario, role, first }: Game, place: number): Terms {
    const terms: Terms = [[FOLLOWING, this.forecasts.games[place].logOdds]];
    if (first !== undefined && !scenario.roles?.some((each) => each.first)) terms.push([FIRST_TURN, 1 - 2 * first]);
    if (scenario.roles) terms.push([this.roleAt(this.roled.indexOf(scenario.name)), 1 - 2 * role]);
    for (const [side, { player }] of sides.entries()) {
      const known = player === undefined ? -1 : this.players.indexOf(nameKey(player));
      if (known >= 0) terms.push([this.playerAt(known), 1 - 2 * side]);
    }
    return terms;
  }

  /** What some things add to the log odds of a game between two forces. */
  itemTerms(included: Included, forces: Force[]): Terms {
    const steepness = this.forecasts.steepness.value;
    return included.flatMap(([item], place): Terms => {
      const lead = this.items.leadOf(item, forces);
      return lead === 0 ? [] : [[this.itemAt(place), steepness * lead]];
    });
  }

  fit(included: Included): Fitted {
    const outcomes = this.plain.map((outcome, place) => ({
      ...outcome,
      terms: [...outcome.terms, ...this.itemTerms(included, this.forces[place])],
    }));
    const priors = [...this.priors, ...included.map(([, spread]) => ({ mean: 0, spread }))];
    return { ...fitLogistic(outcomes, priors, [...this.start, ...included.map(() => 0)]), outcomes };
  }
}
