/** All that a formula may read: the stats and tags that make a difference in a battle, and the size of a group. */

import { countEach, firstOfEach } from '../../base/maps.ts';
import { byText, nameKey } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import type { Answer } from '../../dice/program.ts';
import { questionsIn } from '../../dice/walk.ts';
import { countMembers, type Force } from '../../ruleset/forces/force.ts';
import { averageOf } from '../../ruleset/forces/formula-cost.ts';
import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Weapon } from '../../ruleset/model.ts';
import { NO_WEAPON, type Part, type Stat } from '../../ruleset/model.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import { RANGE } from '../../ruleset/stat-names.ts';
import { Role, type Scale, WEAPONS, WHOLE_FIGURE } from '../../stats/formula/model.ts';
import { wordInRule } from '../check/unused.ts';
import { Equivalence } from '../meta/equivalence.ts';
import type { Play } from '../options.ts';
import type { Subject } from './result.ts';
import { countsIn, namesAsked, rulesOf, statsOfShooters } from './roster.ts';

/** A stat of whole numbers that spans no more than this goes in ones. Any other has about this many steps. */
const SPAN = { inOnes: 12, steps: 6 };
/** In a larger roster, no unit is in enough battles for a stat to stand in for it. */
const MOST_NAMED_UNITS = 80;
const GROUP_SIZES = [1, 3, 6, 10, 15, 20, 30, 40, 60, 100];

export interface Feature extends Scale, Subject {
  type: Stat['type'] | 'tag' | 'size';
  key: string;
  /** What each level is in a profile: a number, `never`, or a word's key. */
  values: (number | string)[];
  /** The values that the roster has, and those that a made-up stat line may have. */
  known: Set<Answer>;
  open: Set<Answer>;
}

export type Holder = Pick<Profile, 'stats' | 'tags'>;
type Levels = Pick<Feature, 'values' | 'levels' | 'numeric' | 'open'>;

export const roleOf = ({ range }: Weapon): number => (range > 0 ? Role.ranged : Role.melee);

/** A value between two levels takes the higher, as it does in a printed table. */
export function placeOfValue({ values }: Feature, value: number | string): number {
  const place = values.findIndex((each) => (typeof value === 'string' ? each === value : Number(each) >= value));
  return place < 0 ? values.length - 1 : place;
}

export function placeIn(feature: Feature, { stats, tags }: Holder): number {
  if (feature.type === 'tag') return Number(tags.has(feature.key));
  if (feature.onlyWith && !(Number(averageOf(stats.get(nameKey(feature.onlyWith)) as Answer)) > 0)) return -1;
  const value = averageOf(stats.get(feature.key) as Answer);
  return feature.owner === 'weapon' && feature.key === 'range' && value === 0 ? -1 : placeOfValue(feature, value);
}

function stepAmong(values: number[]): number {
  const [foot, head] = [values[0], values[values.length - 1]];
  const whole = values.every(Number.isInteger);
  if (whole && Math.max(head, head - foot) <= SPAN.inOnes + 1) return 1;
  const gaps = values.slice(1).map((value, at) => tidy(value - values[at]));
  if (gaps.length === 0) return whole ? Math.round(head / SPAN.steps) : Math.abs(head) / 2;
  const gap = Math.min(...gaps);
  return gap * Math.ceil((head - foot) / SPAN.steps / gap);
}

/** The roster's values, even steps between them, and one step beyond either end. A count stays above 0, if it is. */
function numberLevels(seen: Answer[], isCount: boolean): Levels {
  const averages = [...new Set(seen.map((value) => Number(averageOf(value))))];
  const finite = averages.filter(Number.isFinite).sort((a, b) => a - b);
  const plain = finite.filter((value) => seen.includes(value));
  const step = plain.length > 0 ? stepAmong(plain) : 1;
  const open = new Set(plain);
  // What goes in ones may be a modifier. Anything else, such as a range, stays at 0 or more if the roster does.
  const mayBeNegative = step === 1 || plain[0] < 0;
  for (let value = plain[0] - step; value < plain[plain.length - 1] + step; value += step)
    if (isCount ? value > 0 : value >= 0 || mayBeNegative) open.add(tidy(value));
  if (plain.length > 0) open.add(tidy(plain[plain.length - 1] + step));
  const levels = [...new Set([...finite, ...open])].sort((a, b) => a - b);
  if (finite.length === averages.length) return { values: levels, levels, numeric: true, open };
  return { values: [...levels, Infinity], levels: [...levels, (levels.at(-1) ?? 0) + step], numeric: false, open };
}

const namedLevels = (values: (number | string)[]): Levels => ({
  values,
  levels: [...values.keys()],
  numeric: false,
  open: new Set(values),
});

type Place = Pick<Feature, 'owner' | 'scopes'>;

function statFeature(key: string, stat: Stat, seen: Answer[], isCount: boolean, place: Place): Feature {
  const { name, type } = stat;
  const known = [...new Set(seen)];
  const levels =
    type === 'number'
      ? numberLevels(known, isCount || (stat.value === 1 && !known.includes(0)))
      : namedLevels(type === 'truth' ? [0, 1] : (known as string[]));
  const [[commonest]] = [...countEach(seen.map(averageOf))].sort((a, b) => b[1] - a[1]);
  const usual = [type === 'truth' ? 0 : stat.value, commonest].map((value) => levels.values.indexOf(averageOf(value)));
  return {
    ...{ key, name, type, ...levels, ...place },
    known: new Set(known),
    usual: type === 'truth' || known.includes(stat.value) ? usual[0] : usual[1],
    ordered: type === 'number',
    graded: type === 'number' || type === 'truth',
    adds: place.owner === 'self' && (levels.numeric || type === 'truth'),
  };
}

const standsApart = ({ arrives, scouts, transports, confinedTo, tactic, holds }: Part): boolean =>
  Boolean(arrives ?? scouts ?? transports ?? confinedTo ?? tactic) || holds === false;

const isUnusual = ({ mayMove, minRange, needsSight, arc }: Weapon): boolean =>
  mayMove !== NO_WEAPON.mayMove || minRange > 0 || !needsSight || arc !== undefined;

/** Those that mark out figures with something that no stat holds, such as a transport or a block. Shared names come first. */
function tagsOfConduct({ ruleset }: Play): string[] {
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  const own = new Set(parts.map(({ key }) => key));
  const tags = [...ruleset.rulebook.vocabulary.tags.keys()].sort((a, b) => +own.has(a) - +own.has(b));
  const baseOf = ({ base }: Part): string => JSON.stringify(base);
  const marksOnly = (tag: string, test: (part: Part) => boolean): boolean =>
    parts.every((part) => !part.tags.has(tag) || test(part));
  return tags.filter((tag) => {
    const marked = parts.filter((part) => part.tags.has(tag));
    const hasOneShape = marked.every((part) => (part.base ?? part.files) && baseOf(part) === baseOf(marked[0]));
    const isShared = marked.every((part) =>
      [...part.tags].some((other) => !own.has(other) && marksOnly(other, standsApart)),
    );
    return (marksOnly(tag, standsApart) && !(own.has(tag) && isShared)) || (!ruleset.units.has(tag) && hasOneShape);
  });
}

function tagFeatures(tags: string[], holders: Holder[], { ruleset }: Play, place: Place): Feature[] {
  const marks = (tag: string): string => holders.map((holder) => Number(holder.tags.has(tag))).join('');
  const varying = [...new Set(tags)].filter((tag) => /01|10/.test(marks(tag)));
  return firstOfEach(varying, marks).map((key) => ({
    ...{ key, name: ruleset.rulebook.vocabulary.tags.get(key) ?? key, type: 'tag' as const },
    ...{ ...namedLevels([0, 1]), ...place, known: new Set<Answer>(), open: new Set<Answer>() },
    ...{ usual: 0, ordered: false, adds: place.owner === 'self' },
  }));
}

function sizeFeature(lists: Force[]): Feature {
  const rowOf = (size: number): number => GROUP_SIZES.find((most) => most >= size) ?? Math.max(...GROUP_SIZES);
  const counts = [...countEach(lists.flat().map((group) => rowOf(countMembers(group))))];
  const levels = counts.map(([size]) => size).sort((a, b) => a - b);
  const [[commonest]] = counts.sort((a, b) => b[1] - a[1]);
  return {
    ...{ key: 'count', name: 'group size', type: 'size', owner: 'group', values: levels, levels },
    ...{ usual: levels.indexOf(commonest), ordered: true, numeric: false, scopes: [WHOLE_FIGURE], adds: false },
    ...{ known: new Set(), open: new Set() },
  };
}

export const hasGroups = ({ ruleset, mix }: Play): boolean =>
  new Equivalence(
    ruleset,
    mix.map(({ scenario }) => scenario),
  ).grouped;

export function featuresOf(play: Play, profiles: Profile[], lists: Force[]): Feature[] {
  const { ruleset } = play;
  const [asked, counts] = [questionsIn(rulesOf(play)), countsIn(play)];
  const ofShooters = statsOfShooters(play);
  const weapons = profiles.flatMap((profile) => profile.weapons);
  const roles = new Set(weapons.map(roleOf));
  const ofWeapons = roles.size === 2 ? [WEAPONS, Role.melee, Role.ranged] : roles.size === 1 ? [WEAPONS] : [];
  const figure: Place = { owner: 'self', scopes: [WHOLE_FIGURE, Role.body, ...ofWeapons] };
  const weapon: Place = { owner: 'weapon', scopes: ofWeapons };
  const stats = (declared: Map<string, Stat>, holders: Holder[], place: Place, wounds?: string): Feature[] => {
    const [read, counted] = [asked, counts].map((some) => [...namesAsked(some, 'stat', place === weapon), wounds]);
    return [...declared].flatMap(([key, stat]) => {
      const seen = holders.map((holder) => holder.stats.get(key) as Answer);
      const isRead = read.includes(key) && wordInRule(stat.name) !== undefined && seen.length > 0;
      if (!isRead) return [];
      const range = place === figure ? ruleset.stats.get(ofShooters.get(key) ?? '') : undefined;
      const isCount = counted.includes(key) || [...ofShooters.values()].includes(key);
      return { ...statFeature(key, stat, seen, isCount, place), onlyWith: range?.name };
    });
  };
  const ranges = weapons.flatMap(({ range }) => (range > 0 ? range : []));
  const ofRanged: Place = { owner: 'weapon', scopes: [roles.size === 2 ? Role.ranged : WEAPONS] };
  const unusual = weapons.filter(isUnusual).flatMap(({ tags }) => [...tags]);
  const figureTags = [
    ...namesAsked(asked, 'tag', false),
    ...turnOf(ruleset).reactions.flatMap(({ tag }) => tag ?? []),
    LEADER_TAG,
    ...tagsOfConduct(play),
  ];
  const weaponTags = [
    ...namesAsked(asked, 'tag', true),
    ...[...new Set(unusual)]
      .sort(byText)
      .filter((tag) => weapons.every((each) => !each.tags.has(tag) || isUnusual(each))),
  ];
  const units = [...new Set(profiles.map(({ unit }) => unit.key))];
  const named = units.length > MOST_NAMED_UNITS ? [] : units;
  const ofTag = (feature: Feature): Feature =>
    figureTags.includes(feature.key) ? feature : { ...feature, scopes: [], adds: false, isName: true };
  return [
    ...stats(ruleset.stats, profiles, figure, ruleset.wounds?.stat),
    ...tagFeatures([...figureTags, ...named], profiles, play, figure).map(ofTag),
    ...(ranges.length > 0 ? [statFeature('range', RANGE, ranges, true, ofRanged)] : []),
    ...stats(ruleset.weaponStats, weapons, weapon),
    ...tagFeatures(weaponTags, weapons, play, weapon),
    ...(hasGroups(play) ? [sizeFeature(lists)] : []),
  ].filter(({ levels }) => levels.length > 1);
}
