/**
 * One side of a duel. A duel has far fewer lines than pairs of them, so equal lines are one object, which remembers all
 * that has been worked out about it. A roll then costs a few look-ups, however many figures there are.
 */

import { getOrMake, numbered } from '../../base/maps.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Tracker } from '../../ruleset/model.ts';
import { placesOf } from './blocks.ts';
import { asSeen, byLosses, type Fighter, type FighterState, IDLE } from './fighter.ts';

/** Places in a line. A line remembers by the identity of such a list, so take them from it, or from `alone`. */
export type Places = readonly number[];

/** Neighbours in the same state. */
export interface Run {
  fighter: Fighter;
  places: Places;
}

/** A test that a group's attack has made, or an effect of it, which waits in case a later roll makes that test again. */
export interface Waiting {
  mark: string;
  effect?: Effect;
  /** The group that the effect falls on, and the ranks of those of it that it is for, if not all. */
  group?: number;
  ranks?: number[];
  /** For an effect on one figure: how many its line had. If that has fewer now, the figure has fallen. */
  living?: number;
}

/** What a phase of attacks has to remember about one side. */
export interface Underway {
  /** The effects that a group's attack has had on it, and can't have again. See `rules/once.ts`. */
  spared: readonly string[];
  totals: Record<string, number>;
  waiting: readonly Waiting[];
  /** How far it will be pushed when the present attack is over. */
  push: number;
  /** It is a unit that began the phase in a melee, and so has no time for anything else. */
  fighting: boolean;
}

export const NOTHING_UNDERWAY: Underway = { spared: [], totals: {}, waiting: [], push: 0, fighting: false };

const singles: Places[] = [];

export function alone(place: number): Places {
  singles[place] ??= [place];
  return singles[place];
}

export class Line {
  private memory: Map<unknown, Map<unknown, unknown>> | undefined;
  private livingPlaces: Places | undefined;
  private presentPlaces: Places | undefined;
  private likeFighters: Run[] | undefined;
  private closedUp: Line | undefined;

  /** Its reactions are those of the group as a whole. */
  constructor(
    private readonly lines: Lines,
    readonly id: number,
    readonly fighters: readonly Fighter[],
    readonly pendingReactions: number,
    readonly madeReactions: number,
    readonly underway: Underway,
  ) {}

  /** `topic` and `detail` must settle the answer between them. */
  recall<T>(topic: unknown, detail: unknown, work: () => T): T {
    this.memory ??= new Map();
    const known = getOrMake(this.memory, topic, () => new Map());
    let answer = known.get(detail) as T | undefined;
    if (answer === undefined) {
      answer = work();
      known.set(detail, answer);
      this.lines.count(this.fighters.length);
    }
    return answer;
  }

  where(test: (fighter: Fighter) => boolean): Places {
    const places: number[] = [];
    for (let place = 0; place < this.fighters.length; place++) if (test(this.fighters[place])) places.push(place);
    return places.length === 1 ? alone(places[0]) : places;
  }

  get living(): Places {
    this.livingPlaces ??= this.where(({ wounds }) => wounds > 0);
    return this.livingPlaces;
  }

  /** Those whom a rule can count: the living, and any who fall to the simultaneous blows now being struck. */
  get present(): Places {
    this.presentPlaces ??= this.fighters[0]?.before ? this.where((each) => asSeen(each).wounds > 0) : this.living;
    return this.presentPlaces;
  }

  /** Of those present. */
  get runs(): Run[] {
    if (!this.likeFighters) {
      const runs: { fighter: Fighter; places: number[] }[] = [];
      for (const place of this.present) {
        const fighter = this.fighters[place];
        if (runs.at(-1)?.fighter === fighter) runs[runs.length - 1].places.push(place);
        else runs.push({ fighter, places: [place] });
      }
      this.likeFighters = runs;
    }
    return this.likeFighters;
  }

  placesOf(runs: Run[]): Places {
    if (runs.length === 1) return runs[0].places;
    return this.recall('places', runs.map(({ places }) => places[0]).join(), () =>
      runs.flatMap(({ places }) => places),
    );
  }

  /** Changes those present among `places`, who keep their places. Like neighbours are changed alike. */
  changed(places: Places, changes: (fighter: Fighter) => Partial<FighterState>): Line {
    const fighters = this.fighters.slice();
    let [from, to]: (Fighter | undefined)[] = [];
    for (const place of places) {
      const fighter = fighters[place];
      if (asSeen(fighter).wounds === 0) continue;
      if (fighter !== from) [from, to] = [fighter, this.like(fighter, changes(fighter))];
      fighters[place] = to as Fighter;
    }
    return this.with(fighters);
  }

  like(fighter: Fighter, changes: Partial<FighterState>): Fighter {
    return this.lines.fighter({ ...fighter, ...changes });
  }

  with(
    fighters: readonly Fighter[],
    pendingReactions = this.pendingReactions,
    madeReactions = this.madeReactions,
  ): Line {
    return this.lines.line(fighters, pendingReactions, madeReactions, this.underway);
  }

  during(underway: Underway): Line {
    if (underway === this.underway) return this;
    const known = this.lines.underway(underway);
    return this.recall('during', known, () =>
      this.lines.line(this.fighters, this.pendingReactions, this.madeReactions, known),
    );
  }

  sorted(fighters: readonly Fighter[]): Fighter[] {
    return fighters.toSorted((one, other) => byLosses(this.lines.trackers, one, other));
  }

  /** Without the fallen, and in the order of losses. Until then, everyone keeps a place. */
  get closed(): Line {
    this.closedUp ??= this.with(this.steppedUp(this.sorted(this.present.map((place) => this.fighters[place]))));
    return this.closedUp;
  }

  /** Nobody steps up among simultaneous blows. */
  private steppedUp(fighters: Fighter[]): Fighter[] {
    if (fighters[0]?.before || !fighters.some(({ block }) => block?.keepsRows)) return fighters;
    const places = placesOf(fighters);
    const stays = ({ row, file }: Fighter, at: number): boolean => row === places[at].row && file === places[at].file;
    return this.sorted(fighters.map((each, at) => (stays(each, at) ? each : this.like(each, places[at]))));
  }
}

/** Makes each fighter and each line of a duel once. */
export class Lines {
  private readonly profiles = new Map<Profile, number>();
  private readonly fighters = new Map<string, Fighter>();
  private readonly byHash = new Map<number, Line[]>();
  private readonly underways = new Map([[JSON.stringify(NOTHING_UNDERWAY), NOTHING_UNDERWAY]]);
  private nextId = 0;
  /** A measure of the work done and the memory held. */
  size = 0;

  constructor(readonly trackers: Tracker[]) {}

  count(figures: number): void {
    this.size += 1 + figures / 32;
  }

  underway(given: Underway): Underway {
    return getOrMake(this.underways, JSON.stringify(given), () => given);
  }

  fighter(given: FighterState): Fighter {
    const { before } = given;
    // The fallen differ only in any simultaneous blow that they have still to strike.
    const state = given.wounds === 0 && before ? { ...given, trackers: before.trackers, pendingReactions: 0 } : given;
    const { profile, rank, group, post, block, row, file, wounds, trackers } = state;
    const { moved, charged, exertion, bouts, hands, order, pendingReactions, madeReactions, aimed } =
      wounds > 0 || before ? state : IDLE;

    const who = `${numbered(this.profiles, profile)} ${rank} ${group} ${post} ${block?.id} ${row} ${file} ${wounds} ${trackers} ${before?.id}`;
    const key = `${who} ${+moved}${+charged}${exertion} ${bouts} ${hands} ${order} ${pendingReactions} ${madeReactions} ${aimed}`;
    let fighter = this.fighters.get(key);
    if (!fighter) {
      const [id, marks] = [
        this.fighters.size,
        { moved, charged, exertion, bouts, hands, order, pendingReactions, madeReactions, aimed },
      ];
      fighter = { id, profile, rank, group, post, block, row, file, wounds, trackers, before, ...marks };
      this.fighters.set(key, fighter);
    }
    this.size++;
    return fighter;
  }

  line(fighters: readonly Fighter[], pendingReactions = 0, madeReactions = 0, underway = NOTHING_UNDERWAY): Line {
    let hash = pendingReactions + 31 * madeReactions;
    for (const { id } of fighters) hash = Math.imul(hash ^ (id + 1), 0x01000193) + (hash >>> 15);
    hash &= 0x3fffffff;
    const alike = this.byHash.get(hash) ?? [];
    const isSame = (line: Line): boolean =>
      line.pendingReactions === pendingReactions &&
      line.madeReactions === madeReactions &&
      line.underway === underway &&
      line.fighters.length === fighters.length &&
      line.fighters.every((fighter, place) => fighter === fighters[place]);
    let line = alike.find(isSame);
    if (!line) {
      line = new Line(this, this.nextId++, fighters, pendingReactions, madeReactions, underway);
      this.byHash.set(hash, [...alike, line]);
    }
    this.count(fighters.length);
    return line;
  }

  /** The same line, made of this one's own fighters. */
  adopt(line: Line): Line {
    const own = (fighter: Fighter): Fighter =>
      this.fighter({ ...fighter, before: fighter.before && own(fighter.before) });
    return this.line(line.fighters.map(own), line.pendingReactions, line.madeReactions, this.underway(line.underway));
  }
}
