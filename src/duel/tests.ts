/** Rolls that a fighter or a group makes about itself: in a phase of their own, or as reactions. */
import type { Rule } from '../dice/program.ts';
import type { Use } from '../ruleset/model.ts';
import { weaponOf } from '../ruleset/profile.ts';
import { resolve } from './effects.ts';
import { type Roll, valueIn } from './roll.ts';
import {
  andThen,
  change,
  leads,
  livingOn,
  type Mix,
  otherSide,
  type Setting,
  SIDES,
  type SideIndex,
  type Standing,
  sure,
} from './standing.ts';

/** The whole of a side, behind its leader. */
export function wholeGroup(standing: Standing, side: SideIndex): number[] {
  const places = livingOn(standing, side);
  const speaker = places.find((place) => leads(standing.sides[side][place])) ?? places[0];
  return places.length === 0 ? [] : [speaker, ...places.filter((place) => place !== speaker)];
}

/** A roll with no weapon, facing the first of the enemy. */
export function plainRoll(setting: Setting, standing: Standing, rule: Rule, side: SideIndex, places: number[]): Roll {
  const facing = livingOn(standing, otherSide(side)).slice(0, 1);
  const target = facing.length > 0 ? { side: otherSide(side), places: facing } : { side, places: places.slice(0, 1) };
  return { rule, weapon: weaponOf(setting.ruleset, undefined), self: { side, places }, target };
}

function takeTest(setting: Setting, standing: Standing, { rule, when }: Use, side: SideIndex, place?: number): Mix {
  const places =
    place === undefined ? wholeGroup(standing, side) : livingOn(standing, side).filter((each) => each === place);
  if (places.length === 0) return sure(standing);
  const roll = plainRoll(setting, standing, rule, side, places);
  return when && valueIn(setting, standing, roll, when) === 0 ? sure(standing) : resolve(setting, standing, roll);
}

export function playTests(setting: Setting, standing: Standing, uses: Use[], byFigure: boolean, side: SideIndex): Mix {
  let mix = sure(standing);
  for (const place of byFigure ? livingOn(standing, side) : [undefined]) {
    for (const use of uses) mix = andThen(setting, mix, (now) => takeTest(setting, now, use, side, place));
  }
  return mix;
}

/** One reaction may set off another, but nobody makes the same one twice in a row, so this ends. */
export function playReactions(setting: Setting, standing: Standing, made: string[] = []): Mix {
  const reactions = setting.ruleset.turn?.reactions ?? [];
  if (reactions.length === 0) return sure(standing);
  for (const side of SIDES) {
    for (const place of [undefined, ...livingOn(standing, side)]) {
      const owed = place === undefined ? standing.owed[side] : standing.sides[side][place].owed;
      const index = reactions.findIndex((_, bit) => owed & (1 << bit) && !made.includes(`${side} ${place} ${bit}`));
      if (index < 0) continue;
      const after = takeTest(setting, standing, reactions[index], side, place);
      return andThen(setting, after, (now) => playReactions(setting, now, [...made, `${side} ${place} ${index}`]));
    }
  }
  const forgiven = SIDES.reduce((now, side) => change(now, side, 'all', () => ({ owed: 0 })), standing);
  return sure({ ...forgiven, owed: [0, 0] });
}
