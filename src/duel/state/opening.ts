/** How two forces stand before the first roll. */

import { groupBy } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import type { Tactic } from '../../ruleset/built-in.ts';
import { bodiesOf, type Force, type Group, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { filesOf, formationsOf, needsFormations } from '../../ruleset/forces/formations.ts';
import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { ranksOf } from '../../ruleset/play/casualties.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import { spacingOf, toleranceOf } from '../../ruleset/play/spacing.ts';
import { tacticOfBody } from '../../ruleset/play/tactics.ts';
import { NotExact } from './budget.ts';
import { type Block, byLosses, type Fighter, IDLE, leads } from './fighter.ts';
import { alone, type Line, Lines } from './line.ts';
import {
  type Mix,
  otherSide,
  type Setting,
  type SideIndex,
  type Standing,
  sure,
  type Weighted,
  withLine,
  withLines,
} from './standing.ts';

/** A way in which a side doesn't start fresh. It is plain data, so that it can go to a worker. */
export type Preset = {
  side: SideIndex;
  /** A tag, such as a unit's name. Only figures that have it are changed. */
  of?: string;
} & ({ kind: 'wounds-lost' | 'wounds-left'; value: number } | { kind: 'tracker'; index: number; value: number });

/** How a duel starts and stops. */
export interface Terms {
  /** In contact, if there is none. */
  distance?: number;
  /** After this many rounds, it is undecided. */
  rounds?: number;
  presets?: Preset[];
}

export interface Duel extends Terms {
  ruleset: Ruleset;
  scenario: Scenario;
  groups: [Group, Group];
  tactics: [Tactic, Tactic];
  keptTogether?: Setting['keptTogether'];
}

export interface Opening {
  setting: Setting;
  standing: Standing;
  lines: Lines;
}

/** Past this many ways for the two sides to stand, they are drawn at random. */
const MOST_ARRANGEMENTS = 5_000;

/** With no turn there is nothing to judge danger by, so figures fall as they were named. */
function inOrderOfLosses(ruleset: Ruleset, ours: Force, theirs: Force): Profile[] {
  const profiles = [...new Set(bodiesOf(ours).map(({ profile }) => profile))];
  if (!ruleset.turn) return profiles;
  const ranks = ranksOf(ruleset, bodiesOf(ours), bodiesOf(theirs));
  const habits = ({ tactic, confinedTo }: Profile): string => `${tactic} ${confinedTo !== undefined}`;
  return profiles.sort(
    (one, other) => (ranks.get(one) as number) - (ranks.get(other) as number) || byText(habits(one), habits(other)),
  );
}

/** The largest bases stand in front, then leaders, then those who would fall last. */
function blocksOf(ruleset: Ruleset, { base }: Scenario, group: Group, losses: Profile[], first: number): Block[] {
  const phases = ruleset.turn ? attackPhasesOf(ruleset.turn) : [];
  const keepsFiles = ruleset.turn?.overlap !== undefined;
  const keepsRows = keepsFiles || phases.some(({ ranks, casualties }) => ranks || casualties === 'nearest');
  const width = (profile: Profile): number => profile.base?.width ?? base;
  const leading = ({ tags }: Profile): number => Number(tags.has(LEADER_TAG));
  const inFront = (one: Profile, other: Profile): number =>
    width(other) - width(one) || leading(other) - leading(one) || losses.indexOf(other) - losses.indexOf(one);
  return formationsOf(ruleset, group).flatMap((figures, index) => {
    const [files, order] = [filesOf(ruleset, figures), figures.map(({ profile }) => profile).sort(inFront)];
    return files > 0 ? { id: first + index, files, order, keepsRows, keepsFiles } : [];
  });
}

/** Groups are struck in the order of their first figures to fall. */
function lineOf(
  ruleset: Ruleset,
  scenario: Scenario,
  lines: Lines,
  ours: Force,
  theirs: Force,
  firstBlock: number,
): [Line, Force] {
  const order = inOrderOfLosses(ruleset, ours, theirs);
  const fresh = (profile: Profile): Fighter => {
    const { wounds, trackers } = profile;
    return lines.fighter({
      ...IDLE,
      profile,
      rank: order.indexOf(profile),
      group: 0,
      post: 0,
      row: 0,
      file: 0,
      wounds,
      trackers,
    });
  };
  const groups = ours
    .map((group): [Line, Group] => [
      lines.line(group.flatMap(({ profile, count }) => Array(count).fill(fresh(profile)))).closed,
      group,
    ])
    .sort(([{ fighters: one }], [{ fighters: other }]) => {
      const place = one.findIndex((fighter, index) => index < other.length && fighter !== other[index]);
      return place < 0 ? one.length - other.length : byLosses(ruleset.trackers, one[place], other[place]);
    });
  const fighters: Fighter[] = [];
  for (const [group, [line, figures]] of groups.entries()) {
    const blocks = blocksOf(ruleset, scenario, figures, order, firstBlock + fighters.length);
    const blockOf = ({ profile }: Fighter): Block | undefined => blocks.find((each) => each.order.includes(profile));
    fighters.push(...line.changed(line.present, (fighter) => ({ group, block: blockOf(fighter) })).fighters);
  }
  return [lines.line(fighters).closed, groups.map(([, figures]) => figures)];
}

export function openingOf(ruleset: Ruleset, scenario: Scenario, [a, b]: [Force, Force], gap: number): Opening {
  const lines = new Lines(ruleset.trackers);
  const [left, ours] = lineOf(ruleset, scenario, lines, a, b, 0);
  const [right, theirs] = lineOf(ruleset, scenario, lines, b, a, left.fighters.length);
  const formed = needsFormations(ruleset, scenario, [a, b]);
  const isWhole = (force: Force): boolean =>
    formed && force.every((group) => formationsOf(ruleset, group).length === 1);
  const { tables } = ruleset;
  return {
    setting: {
      ruleset,
      scenario,
      tolerance: toleranceOf(scenario),
      tables,
      forces: [ours, theirs],
      sizes: [ours.map(sizeOfGroup), theirs.map(sizeOfGroup)],
      tactics: ['hold', 'hold'],
      formed,
      whole: [isWhole(a), isWhole(b)],
      spend: () => {},
    },
    standing: { sides: [left, right], gap, pushed: 0, round: 1, first: undefined, totals: undefined },
    lines,
  };
}

/** Wounds go to the first unhurt figure that can take them and live, and all else to everyone. Nothing, if nobody fits. */
export function withPreset(standing: Standing, preset: Preset): Standing | undefined {
  const { side, of, value } = preset;
  const line = standing.sides[side];
  const named = line.where(({ profile }) => of === undefined || profile.tags.has(of));
  if (named.length === 0) return undefined;
  if (preset.kind === 'tracker') {
    const changed = line.changed(named, ({ trackers }) => ({ trackers: trackers.with(preset.index, value) }));
    return withLine(standing, side, changed.closed);
  }
  const left = ({ profile }: Fighter): number => (preset.kind === 'wounds-left' ? value : profile.wounds - value);
  const fitting = named.filter((place) => {
    const fighter = line.fighters[place];
    return fighter.wounds === fighter.profile.wounds && left(fighter) >= 1 && left(fighter) <= fighter.wounds;
  });
  const place = fitting.find((each) => left(line.fighters[each]) < line.fighters[each].wounds) ?? fitting[0];
  if (place === undefined) return undefined;
  return withLine(standing, side, line.changed(alone(place), (fighter) => ({ wounds: left(fighter) })).closed);
}

export function openingOfDuel(duel: Duel): Opening {
  const { ruleset, scenario, groups, distance, presets = [], keptTogether } = duel;
  const tacticOf = (side: SideIndex): Tactic =>
    turnOf(ruleset).coherency === undefined
      ? duel.tactics[side]
      : tacticOfBody(groups[side], ranksOf(ruleset, groups[side], groups[otherSide(side)]), duel.tactics[side]);
  const opening = openingOf(ruleset, scenario, [[groups[0]], [groups[1]]], distance ?? spacingOf(scenario).closeIn);
  const [a, b] = groups.map((group) => Math.min(...group.map(({ profile }) => profile.wounds)));
  return {
    ...opening,
    setting: { ...opening.setting, tactics: [tacticOf(0), tacticOf(1)], frailest: [a, b], keptTogether },
    standing: presets.reduce((now, preset) => withPreset(now, preset) ?? now, opening.standing),
  };
}

/** Every order of some figures, all as likely; or with dice, one. */
function ordersOf({ dice }: Setting, fighters: Fighter[]): Fighter[][] {
  if (dice) {
    const drawn = fighters.map((fighter): Weighted<Fighter> => [fighter, dice()]);
    return [drawn.sort(([, one], [, other]) => one - other).map(([fighter]) => fighter)];
  }
  let orders = [{ placed: [] as Fighter[], left: fighters }];
  for (const _ of fighters) {
    orders = orders.flatMap(({ placed, left }) =>
      [...new Set(left)].map((next) => ({ placed: [...placed, next], left: left.toSpliced(left.indexOf(next), 1) })),
    );
    if (orders.length > MOST_ARRANGEMENTS) throw new NotExact();
  }
  return orders.map(({ placed }) => placed);
}

/** Like neighbours share a post, counted from the back, so that lines which end alike become one as their fronts fall. */
function arrangementsOf(setting: Setting, line: Line): Line[] {
  let ways: Fighter[][] = [[]];
  for (const band of groupBy([...line.fighters], (fighter) => `${fighter.group} ${leads(fighter)}`)) {
    const posted = (band.every((each) => each === band[0]) ? [band] : ordersOf(setting, band)).map((order) => {
      let post = -1;
      return order.map((fighter, place) => line.like(fighter, { post: fighter === order[place - 1] ? post : ++post }));
    });
    if (ways.length * posted.length > MOST_ARRANGEMENTS) throw new NotExact();
    ways = ways.flatMap((way) => posted.map((more) => [...way, ...more]));
  }
  return ways.map((fighters) => line.with(fighters).closed);
}

/** A line has no nearest figure. Where losses fall on the nearest, a group stands in any order, as it does on a table. */
export function deploy(setting: Setting, standing: Standing): Mix {
  const { turn } = setting.ruleset;
  if (!turn || attackPhasesOf(turn).every(({ casualties }) => casualties !== 'nearest')) return sure(standing);
  const [ours, theirs] = standing.sides.map((line) => arrangementsOf(setting, line));
  const ways = ours.length * theirs.length;
  if (ways > MOST_ARRANGEMENTS) throw new NotExact();
  return ours.flatMap((a) => theirs.map((b): Mix[number] => [withLines(standing, a, b), 1 / ways]));
}
