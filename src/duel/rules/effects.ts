/** Carries out a roll's effects on the line. The fallen keep their places until ranks are closed. */
import { type AreaEffect, clampCounter, type Effect } from '../../dice/effects.ts';
import { tidy } from '../../dice/operators.ts';
import type { Who } from '../../dice/syntax.ts';
import type { Reaction } from '../../ruleset/model.ts';
import { trackerOf } from '../../ruleset/play/situation.ts';
import { addToTotals, type TotalledEffect } from '../state/effect-totals.ts';
import type { Fighter } from '../state/fighter.ts';
import { alone, type Line, type Places } from '../state/line.ts';
import {
  andThen,
  branch,
  change,
  type Mix,
  otherSide,
  type Party,
  type Setting,
  type Standing,
  sure,
  withLine,
  withUnderway,
} from '../state/standing.ts';
import { caughtBy } from './areas.ts';
import { joinAttack } from './once.ts';
import { membersOf, outcomesOf, type Parties, type Roll } from './roll.ts';

/** Marks the reactions that something has set off in some of a line. `tagged` is whose tags they ask about. */
export function provoke(
  { ruleset }: Setting,
  line: Line,
  subjects: Places,
  { after, event }: Pick<Reaction, 'after' | 'event'>,
  tagged?: Fighter,
): Line {
  let result = line;
  for (const [index, reaction] of (ruleset.turn?.reactions ?? []).entries()) {
    if (reaction.after !== after || reaction.event !== event || reaction.attack) continue;
    if (reaction.tag !== undefined && !tagged?.profile.tags.has(reaction.tag)) continue;
    const from = result;
    result = from.recall(subjects, `provoked ${index}`, () =>
      reaction.by === 'figure'
        ? from.changed(subjects, ({ pendingReactions }) => ({ pendingReactions: pendingReactions | (1 << index) }))
        : from.with(from.fighters, from.pendingReactions | (1 << index)),
    );
  }
  return result;
}

function harm(setting: Setting, line: Line, places: Places, kills: boolean, amount: number): Line {
  const victims = places.filter((place) => line.fighters[place].wounds > 0).slice(0, kills ? amount : 1);
  const result = line.changed(victims, ({ wounds, profile }) => ({
    wounds: kills ? 0 : Math.max(0, Math.min(profile.wounds, wounds - amount)),
  }));
  if (!setting.ruleset.turn?.reactions.length) return result;
  return victims
    .filter((place) => result.fighters[place].wounds === 0)
    .reduce(
      (after, place) => provoke(setting, after, alone(place), { after: 'casualty' }, line.fighters[place]),
      result,
    );
}

const NOBODY: Places = [];

function placesOf(line: Line, roll: Parties, { role, extent, place = 0 }: Who): Places {
  const { places } = roll[role];
  if (extent === 'first') return place < places.length ? alone(places[place]) : NOBODY;
  if (extent === 'party') return membersOf(roll, role);
  const { group } = line.fighters[places[0]];
  return extent === 'side'
    ? line.present
    : line.recall('group', group, () => line.where((each) => each.group === group));
}

type Tracked = Extract<TotalledEffect, { who: Who; name: string }>;

function track(setting: Setting, standing: Standing, roll: Parties, effect: Tracked): Standing {
  const { who, amount, kind, name } = effect;
  const { side } = roll[who.role];
  const line = standing.sides[side];
  // A figure's own counters are spent as it rolls, so that one charge can't pay for two simultaneous blows.
  const isCost = who.role === 'self' && kind !== 'status';
  return change(standing, side, placesOf(line, roll, who), `${kind} ${name} ${amount} ${isCost}`, (fighter) => {
    const index = trackerOf(setting.ruleset, { kind: kind === 'status' ? kind : 'counter', name });
    const changed = ({ trackers }: Fighter): Pick<Fighter, 'trackers'> => ({
      trackers: trackers.with(index, clampCounter(amount + (kind === 'add' ? trackers[index] : 0))),
    });
    const { before } = fighter;
    return { ...changed(fighter), before: before && isCost ? line.like(before, changed(before)) : before };
  });
}

/** A group's attack moves a body whole. Any other push on one figure of several leaves it to step back into line. */
function push(setting: Setting, standing: Standing, roll: Parties, who: Who, amount: number): Standing {
  const { side } = roll[who.role];
  const line = standing.sides[side];
  const length = setting.scenario.grid ? Math.floor(amount) : amount;
  const pushed = placesOf(line, roll, who).length;
  if (roll.inConcert && setting.whole[side])
    return pushed > 0 ? withUnderway(standing, side, { push: Math.max(line.underway.push, length) }) : standing;
  if (pushed < line.present.length) {
    if (pushed > 0 && length > 0 && !setting.whole[side]) setting.keptTogether?.('push');
    return standing;
  }
  return line.fighters[0].before
    ? { ...standing, pushed: tidy(standing.pushed + length) }
    : { ...standing, gap: tidy(standing.gap + length) };
}

const told = (standing: Standing, effect: TotalledEffect): Standing =>
  standing.totals ? { ...standing, totals: addToTotals(standing.totals, effect) } : standing;

function carryOut(setting: Setting, standing: Standing, roll: Parties, effect: TotalledEffect): Standing {
  if (effect.kind === 'note') {
    const { side, places } = roll.target;
    const line = provoke(setting, standing.sides[side], alone(places[0]), { after: 'event', event: effect.name });
    return told(withLine(standing, side, line), effect);
  }
  if ('name' in effect) return told(track(setting, standing, roll, effect), effect);
  const { kind, who, amount } = effect;
  if (kind === 'push') return told(push(setting, standing, roll, who, amount), effect);
  const { side, places } = roll[who.role];
  const line = standing.sides[side];
  if (kind === 'rout') {
    const after = change(standing, side, placesOf(line, roll, who), 'rout', () => ({ wounds: 0 }));
    return told(after, { ...effect, amount: line.living.length - after.sides[side].living.length });
  }
  const kills = kind === 'kill';
  const key = kills ? 2 * Math.min(amount, places.length) : 2 * amount + 1;
  const harmed = line.recall(places, key, () => harm(setting, line, places, kills, amount));
  return withLine(standing, side, harmed);
}

/** It doesn't matter which of some like figures came off worst, so they are put in one order. */
function inOneOrder(standing: Standing, side: Party['side'], places: number[]): Standing {
  if (places.length < 2) return standing;
  const line = standing.sides[side];
  const fighters = line.fighters.slice();
  for (const [index, fighter] of line.sorted(places.map((place) => fighters[place])).entries())
    fighters[places[index]] = fighter;
  return withLine(standing, side, line.with(fighters));
}

function strikeCaught(setting: Setting, start: Standing, roll: Roll, effect: AreaEffect, caught: Party[]): Mix {
  const inner: Roll = {
    ...roll,
    rule: effect.rule,
    args: effect.args,
    spills: false,
    facing: undefined,
    once: undefined,
  };
  const isSpeaker = ({ side, places }: Party): boolean =>
    [roll.self, roll.target].some(
      (party) => party.side === side && [party.speaker, party.places[0]].includes(places[0]),
    );
  const struck = [new Map<Fighter, number[]>(), new Map<Fighter, number[]>()];
  let mix = sure(start);
  for (const target of caught) {
    const [side, place] = [target.side, target.places[0]];
    const fighter = start.sides[side].fighters[place];
    const alike = setting.dice || isSpeaker(target) ? [] : [...(struck[side].get(fighter) ?? []), place];
    if (alike.length > 0) struck[side].set(fighter, alike);
    mix = andThen(setting, mix, (now) => {
      if (now.sides[side].fighters[place].wounds === 0) return sure(now);
      return resolve(setting, now, { ...inner, target }).map(([after, p]) => [inOneOrder(after, side, alike), p]);
    });
  }
  return mix;
}

export function apply(setting: Setting, standing: Standing, roll: Roll, effects: Effect[]): Mix {
  let mix = sure(standing);
  for (const effect of effects) {
    if (effect.kind !== 'each') for (const entry of mix) entry[0] = carryOut(setting, entry[0], roll, effect);
    for (let times = 0; effect.kind === 'each' && times < effect.amount; times++) {
      mix = andThen(setting, mix, (now) =>
        branch(setting, caughtBy(setting, now, roll, effect), (caught) =>
          strikeCaught(setting, now, roll, effect, caught),
        ),
      );
    }
  }
  return mix;
}

/** Rolls as things are in `seen`, and carries out each outcome on `standing`, in which everyone has the same place. */
export function resolve(setting: Setting, standing: Standing, roll: Roll, seen = standing): Mix {
  const mix: Mix = [];
  for (const { effects: rolled, p } of outcomesOf(setting, seen, roll)) {
    const [start, effects] = roll.once ? joinAttack(standing, roll, rolled) : [standing, rolled];
    if (!effects.some(({ kind }) => kind === 'each')) {
      let after = start;
      for (const effect of effects) after = carryOut(setting, after, roll, effect as TotalledEffect);
      mix.push([after, p]);
      continue;
    }
    for (const entry of apply(setting, start, roll, effects)) {
      entry[1] *= p;
      mix.push(entry);
    }
  }
  return mix;
}

/** Once a group's attack is over, the last of each of its tests stands. */
export function landTests(setting: Setting, standing: Standing): Standing {
  let after = standing;
  for (const struck of [0, 1] as const) {
    const { waiting, spared } = standing.sides[struck].underway;
    if (waiting.length === 0) continue;
    const made = [...new Set([...spared, ...waiting.map(({ mark }) => mark)])].sort();
    after = withUnderway(after, struck, { waiting: [], spared: made });
    for (const { effect, group, ranks, living } of waiting) {
      if (!effect) continue;
      const side = 'who' in effect && effect.who.role === 'self' ? otherSide(struck) : struck;
      const line = after.sides[side];
      const movesAll = effect.kind === 'push' && setting.whole[side];
      const all = line.where((each) => each.group === group && (movesAll || (ranks?.includes(each.rank) ?? true)));
      const places = living === undefined || movesAll ? all : all.slice(0, Number(line.living.length === living));
      const party = { side, places };
      if (places.length > 0)
        after = carryOut(setting, after, { self: party, target: party, inConcert: true }, effect as TotalledEffect);
    }
  }
  return after;
}
