/** Rolls that a fighter or a group makes about itself: in a phase of their own, or as reactions. */

import { memoized } from '../../base/maps.ts';
import type { Rule } from '../../dice/program.ts';
import { type Profile, weaponOf } from '../../ruleset/forces/profile.ts';
import { NO_WEAPON, type Reaction, type Ruleset, type Use } from '../../ruleset/model.ts';
import { type Fighter, leads } from '../state/fighter.ts';
import { alone, type Line } from '../state/line.ts';
import {
  andThen,
  change,
  closeRanks,
  type Mix,
  merged,
  otherSide,
  type Party,
  type Setting,
  type SideIndex,
  type Standing,
  sure,
  untilDone,
  withLine,
  withLines,
} from '../state/standing.ts';
import { provoke, resolve } from './effects.ts';
import { type Roll, valueIn } from './roll.ts';

/** The place of a leader if there is one. Among those who might speak, it is one of the commonest, then the highest in rank. */
export const speakerOf = (line: Line): number =>
  line.recall('speaker', 0, () => {
    const leaders = line.runs.filter(({ fighter }) => leads(fighter));
    const runs = leaders.length > 0 ? leaders : line.runs;
    const counts = new Map<Profile, number>();
    for (const { fighter, places } of runs)
      counts.set(fighter.profile, (counts.get(fighter.profile) ?? 0) + places.length);
    const countOf = ({ profile }: { profile: Profile }): number => counts.get(profile) as number;
    return runs.reduce((best, run) =>
      (countOf(run.fighter) - countOf(best.fighter) || run.fighter.rank - best.fighter.rank) > 0 ? run : best,
    ).places[0];
  });

export const wholeGroup = ({ sides }: Standing, side: SideIndex): Party => ({
  side,
  places: sides[side].living,
  speaker: speakerOf(sides[side]),
});

const noWeaponIn = memoized((ruleset: Ruleset) => weaponOf(ruleset, NO_WEAPON));

/** A roll with no weapon, facing the first of the enemy. */
export function plainRoll({ ruleset }: Setting, { sides }: Standing, rule: Rule, self: Party): Roll {
  const [facing] = sides[otherSide(self.side)].living;
  const target: Party =
    facing === undefined
      ? { side: self.side, places: alone(self.speaker ?? self.places[0]) }
      : { side: otherSide(self.side), places: alone(facing) };
  return { rule, weapon: noWeaponIn(ruleset), self, target };
}

/** Those of a side that has moved whose tags a reaction asks about. A body goes by the one who speaks for it. */
export function moversOf({ whole }: Setting, { sides }: Standing, side: SideIndex): Fighter[] {
  const line = sides[side];
  if (line.living.length === 0) return [];
  return whole[side] ? [line.fighters[speakerOf(line)]] : line.runs.map(({ fighter }) => fighter);
}

export function provokeWatchers(setting: Setting, standing: Standing, mover: SideIndex): Standing {
  const watchers = moversOf(setting, standing, mover).reduce(
    (line, fighter) => provoke(setting, line, line.living, { after: 'move' }, fighter),
    standing.sides[otherSide(mover)],
  );
  return withLine(standing, otherSide(mover), watchers);
}

function takeTest(setting: Setting, standing: Standing, use: Use | Reaction, side: SideIndex, place?: number): Mix {
  const { rule, when } = use;
  const { living } = standing.sides[side];
  if (place === undefined ? living.length === 0 : !living.includes(place)) return sure(standing);
  const self = place === undefined ? wholeGroup(standing, side) : { side, places: alone(place) };
  const roll = plainRoll(setting, standing, rule, self);
  if ('after' in use && use.after === 'move') {
    // Its hits fall on the mover's whole group.
    const { living: places } = standing.sides[otherSide(side)];
    if (places.length === 0) return sure(standing);
    Object.assign(roll, { target: { side: otherSide(side), places }, facing: places });
  }
  return when && valueIn(setting, standing, roll, when) === 0 ? sure(standing) : resolve(setting, standing, roll);
}

export function playTests(setting: Setting, standing: Standing, uses: Use[], byFigure: boolean, side: SideIndex): Mix {
  const takeAll = (from: Standing, place?: number): Mix =>
    uses.reduce((mix, use) => andThen(setting, mix, (now) => takeTest(setting, now, use, side, place)), sure(from));
  if (!byFigure) return takeAll(standing);
  const waiting = change(standing, side, 'all', 'to test', () => ({ bouts: 1 }));
  return untilDone(setting, waiting, (now) => {
    const place = now.sides[side].runs.find(({ fighter }) => fighter.bouts > 0)?.places[0];
    if (place === undefined) return undefined;
    const tested = change(now, side, alone(place), 'tested', () => ({ bouts: 0 }));
    return takeAll(tested, place);
  });
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The next reaction that a side makes, if one is pending. */
function react(setting: Setting, standing: Standing, side: SideIndex): Mix | undefined {
  const reactions = setting.ruleset.turn?.reactions ?? [];
  const line = standing.sides[side];
  if (line.pendingReactions & ~line.madeReactions) {
    const index = lowestBit(line.pendingReactions & ~line.madeReactions);
    const marked = line.recall('madeReactions', index, () =>
      line.with(line.fighters, line.pendingReactions, line.madeReactions | (1 << index)),
    );
    return takeTest(setting, withLine(standing, side, marked), reactions[index], side);
  }
  const run = line.runs.find(({ fighter }) => fighter.pendingReactions & ~fighter.madeReactions);
  if (!run) return undefined;
  const [index, place] = [lowestBit(run.fighter.pendingReactions & ~run.fighter.madeReactions), run.places[0]];
  const marked = change(standing, side, alone(place), `made ${index}`, ({ madeReactions }) => ({
    madeReactions: madeReactions | (1 << index),
  }));
  return takeTest(setting, marked, reactions[index], side, place);
}

const withoutReactions = (line: Line): Line =>
  line.recall(
    'withoutReactions',
    0,
    () =>
      line.with(line.changed(line.present, () => ({ pendingReactions: 0, madeReactions: 0 })).fighters, 0, 0).closed,
  );

/** One reaction may set off another, but nobody makes the same one twice in a row, so this ends. It closes ranks. */
export function playReactions(setting: Setting, standing: Standing, active: SideIndex): Mix {
  if (!setting.ruleset.turn?.reactions.length) return sure(closeRanks(standing));
  const mix = untilDone(
    setting,
    closeRanks(standing),
    (now) => react(setting, now, active) ?? react(setting, now, otherSide(active)),
  );
  return merged(
    mix.map(([now, p]) => [withLines(now, withoutReactions(now.sides[0]), withoutReactions(now.sides[1])), p]),
  );
}
