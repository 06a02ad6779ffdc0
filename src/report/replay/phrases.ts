/** Figures, lengths and odds, as a wargamer would say them. */

import { groupBy } from '../../base/maps.ts';
import type { Point, Recording, RollKind, SideName } from '../../engine/recording.ts';
import { counted, percent, plain } from '../text/numbers.ts';
import { listOf } from '../text/phrases.ts';
import { apart, type Figure, fledOf, type Places, type Story, sideOf, standing } from './story.ts';

const ATTACKS = ['shoot', 'melee', 'aid', 'area'];
/** Longer lengths than this are given as whole numbers. */
const LONG = 50;
/** A move is towards its foe, or away, if it changes the gap by this share of its length. */
const DIRECT = 0.5;

/** As `A1–4, 7`. They must be of one side. */
export function labelsOf(labels: string[]): string {
  const numbers = [...new Set(labels)].map((label) => Number(label.slice(1))).sort((a, b) => a - b);
  const runs = numbers.flatMap((first, index) => {
    if (numbers[index - 1] === first - 1) return [];
    const last = numbers.slice(index).findLast((number, ahead) => number === first + ahead);
    return last === first ? `${first}` : `${first}–${last}`;
  });
  return labels[0][0] + runs.join(', ');
}

/** As `dwarf A1–4 and elf A7`. */
export function namesOf({ figures }: Story, labels: string[]): string {
  const named = [...figures.values()].filter(({ label }) => labels.includes(label));
  const nameOf = (alike: Figure[]): string => `${alike[0].unit} ${labelsOf(alike.map(({ label }) => label))}`;
  return listOf(groupBy(named, ({ side, unit }) => side + unit).map(nameOf));
}

/** The verb is given for one figure, as `falls back` or `is killed`. */
export const agreeing = (verb: string, count: number): string =>
  count === 1 ? verb : verb.replace(/^is /, 'are ').replace(/^(\w+?)s\b/, '$1');

export const clause = (story: Story, labels: string[], verb: string): string =>
  `${namesOf(story, labels)} ${agreeing(verb, new Set(labels).size)}`;

/** As `12 of A and 3 of B are killed`. */
export function countedClause(_: Story, labels: string[], verb: string): string {
  const counts = groupBy([...new Set(labels)].sort(), sideOf).map((own) => `${own.length} of ${sideOf(own[0])}`);
  return `${listOf(counts)} ${agreeing(verb, new Set(labels).size)}`;
}

/** One length, or the range of several. */
export function lengthsOf({ measure }: Recording, ...lengths: number[]): string {
  const ends = [Math.min(...lengths), Math.max(...lengths)].map((end) =>
    plain(Number(end.toFixed(end < LONG ? 1 : 0))),
  );
  const text = [...new Set(ends)].join('–');
  if (measure === 'inches') return `${text}"`;
  return `${text} ${text === '1' ? measure.replace(/(?<=\w{3})s$/, '') : measure}`;
}

export function walkOf(battle: Recording, from: Point, to: Point, foe: Point): string {
  const gained = (apart(battle, from, foe) - apart(battle, to, foe)) / apart(battle, from, to);
  return gained >= DIRECT ? 'advances' : gained <= -DIRECT ? 'falls back' : 'moves';
}

interface Deed {
  own: boolean;
  verb: string;
  /** Of a status, a counter or a noted event. */
  name: string;
}

function readDeed(deed: string): Deed {
  const [, own, verb, name = ''] = /^(self )?(\w+)(?: (.*))?$/s.exec(deed) ?? [];
  return { own: own !== undefined, verb, name };
}

export const isAttack = ({ purpose }: RollKind): boolean => ATTACKS.includes(purpose);

/** The mean number killed is given if it is this much above the chance of killing any. */
const MORE_THAN_ONE = 0.05;
const ORDER = ['kill', 'wound', 'area', 'heal', 'give', 'clear', 'raise', 'lower', 'set', 'push', 'rout', 'note'];
const OWN_WORDS: Record<string, string> = {
  kill: 'killed',
  wound: 'wounded',
  heal: 'healed',
  push: 'pushed back',
  rout: 'routed',
};

/** What is said of the bearer of a status or a counter. Nothing, for any other deed. */
export function changeOf({ verb, name }: Deed): string | undefined {
  if (verb === 'give') return name;
  if (verb === 'clear') return `no longer ${name}`;
  if (verb === 'set') return name.replace(/ (?=to \S+$)/, ' set ');
  return verb === 'raise' ? `${name} up` : verb === 'lower' ? `${name} down` : undefined;
}

function wordsOfDeed(deed: Deed, kind: RollKind): string {
  const { own, verb, name } = deed;
  if (verb === 'note') return name;
  if (verb === 'area') return 'area hit';
  const words = changeOf(deed) ?? (own ? OWN_WORDS[verb] : verb);
  return own && isAttack(kind) ? `self ${words}` : words;
}

const UPKEEP = ['give', 'clear', 'raise', 'lower', 'set'];

/** What an attack always does to its maker, such as having to reload or spending a shot, is not worth telling each time. */
export function deedsOf(kind: RollKind): (Deed & { p: number; place: number })[] {
  return Object.entries(kind.odds)
    .map(([deed, p], place) => ({ ...readDeed(deed), p, place }))
    .filter(({ own, verb, p }) => !(isAttack(kind) && own && UPKEEP.includes(verb) && p === 1));
}

/** An attack's notes are given only if it does nothing else, since they mostly repeat what it does. */
export function oddsOf(kind: RollKind): string {
  const all = deedsOf(kind);
  const deeds = all.filter(({ verb }) => verb !== 'note');
  const rank = ({ own, verb }: Deed): number => ORDER.indexOf(verb) + (own ? ORDER.length : 0);
  const chances = (isAttack(kind) && deeds.length > 0 ? deeds : all)
    .sort((a, b) => rank(a) - rank(b))
    .map((deed) => {
      const mean =
        deed.verb === 'kill' && !deed.own && kind.kills && kind.kills >= deed.p + MORE_THAN_ONE
          ? ` (mean ${plain(kind.kills)})`
          : '';
      // An estimate can't show that anything is certain, or impossible.
      const chance = kind.sampled ? `${Math.min(99, Math.max(1, Math.round(100 * deed.p)))}%` : percent(deed.p, 0);
      return `${chance} ${wordsOfDeed(deed, kind)}${mean}`;
    });
  if (kind.sampled) return chances.length > 0 ? `about ${chances.join(', ')}` : 'little chance';
  return chances.join(', ') || 'no chance';
}

/** As `7`, or `0 left, 11 fled`. */
export function leftOf(story: Story, places: Places, side: SideName): string {
  const fled = fledOf(story, places, side);
  return `${standing(places, side)}${fled > 0 ? ` left, ${fled} fled` : ''}`;
}

/** Where any have fled, a bare 0 would read as if all were dead. */
function survivorsOf(story: Story): string {
  const { after } = story.end;
  const [a, b] = (['A', 'B'] as const).map((side) => standing(after, side));
  if (fledOf(story, after, 'A') + fledOf(story, after, 'B') === 0)
    return `A has ${counted(a, 'figure')} left, and B has ${b}.`;
  const told = (side: SideName, left: number): string => {
    const fled = fledOf(story, after, side);
    const dead = [...after].filter(([label, { fate }]) => sideOf(label) === side && fate === 'dead').length;
    const lost = listOf([
      ...(fled > 0 ? [`${fled} fled`] : []),
      ...(dead > 0 ? [`${dead} ${dead === 1 ? 'was' : 'were'} killed`] : []),
    ]);
    return `${side} has ${left > 0 ? counted(left, 'figure') : 'none'} left${lost && `: ${lost}`}.`;
  };
  return `${told('A', a)} ${told('B', b)}`;
}

export function endingOf(story: Story): string {
  const { battle, steps } = story;
  const { verdict, length, scores, rounds, beaten } = battle;
  const [a, b] = (['A', 'B'] as const).map((side) => standing(steps[steps.length - 1].after, side));
  const when = length === 0 ? 'before the first round' : `in round ${length}`;
  const how = (left: number, loser: string): string =>
    beaten.length === 0
      ? `on points after ${counted(length, 'round')}`
      : left > 0
        ? `${when}, as ${loser} breaks`
        : when;
  const result = {
    a: `A wins ${how(b, 'B')}`,
    b: `B wins ${how(a, 'A')}`,
    bothDead: `A draw: both sides are beaten ${when}`,
    undecided: `A draw: undecided after ${counted(length, 'round')}`,
  }[verdict];
  const stalled = rounds.length < length ? ` Nothing more could happen from round ${rounds.length} on.` : '';
  const score = scores ? ` The score is ${plain(scores.a)} for A and ${plain(scores.b)} for B.` : '';
  return `${result}. ${survivorsOf(story)}${score}${stalled}`;
}
