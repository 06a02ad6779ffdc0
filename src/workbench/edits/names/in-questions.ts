/** Forces, and whatever else is typed in the studies' forms, after names have changed or gone. */
import { nameKey } from '../../../base/names.ts';
import { attempt, quote, sourceOf, textOf } from '../../../base/problems.ts';
import type { Name } from '../../../dice/syntax.ts';
import { entriesOfForce, type Line } from '../../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { changedStat } from '../../../ruleset/stat-names.ts';
import type { Reword } from '../../studies/pins.ts';
import { FIELDS, type Field, type Values } from '../../studies/questions.ts';
import { over, spliced } from '../splices.ts';
import { readingsIn, spelling } from './in-rules.ts';
import type { Sense } from './mentions.ts';

/** A name's new spelling, or `null` if it has gone. Nothing, if it is as it was. */
export type Fate = (sense: Sense, key: string) => string | null | undefined;

/** Gives empty text for what means nothing any more. */
type Rewrite = (text: string, ruleset: Ruleset, fate: Fate) => string;

const inForce = (name: string): string => (/[+():]|^[\d.-]/.test(name) ? `"${name}"` : name);

export const forceAfter: Rewrite = (text, ruleset, fate) => {
  // A blank that a sweep fills stands for a count. Digits of the same length keep every name in its place.
  const counted = text.replace(/\{[^{}]*\}/g, (blank) => '1'.padStart(blank.length, '0'));
  const entries = attempt([], () => entriesOfForce(ruleset, sourceOf('', counted))) ?? [];
  const fates = new Map<Name, ReturnType<Fate>>();
  for (const { unit, extras } of entries.flatMap(([lines]) => lines))
    for (const { name, value } of [{ name: unit, value: undefined }, ...extras])
      fates.set(name, fate(value ? 'stat' : 'part', nameKey(name.text)));
  if (![...fates.values()].includes(null))
    return spliced(
      text,
      [...fates].flatMap(([{ span }, name]) => (name ? over(span, inForce(name)) : [])),
    );
  const stays = (name: Name): boolean => fates.get(name) !== null;
  const typed = ({ span }: Name): string => textOf({ ...span, source: sourceOf('', text) });
  /** As it was typed, if it is a blank. `between` matches whatever comes after it, up to the name. */
  const countBefore = ({ span }: Name, count: number, between = ''): string =>
    RegExp(String.raw`(\{[^{}]*\})[\sxX×]*${between}$`).exec(text.slice(0, span.start))?.[1] ??
    (count === 1 ? '' : String(count));
  const lineText = ({ count, unit, extras }: Line): string =>
    [
      `${countBefore(unit, count)} ${typed(unit)}`.trimStart(),
      ...extras.flatMap(({ name, value }) => (stays(name) ? typed(name) + (value ? `=${typed(value)}` : '') : [])),
    ].join(' + ');
  return entries
    .flatMap(([lines, times]) => {
      const left = lines.filter(({ unit }) => stays(unit)).map(lineText);
      const groups = countBefore(lines[0].unit, times, String.raw`\([^(),]*`);
      if (left.length === 0 || (left.length === 1 && !groups)) return left;
      return `${groups && `${groups}x `}(${left.join(', ')})`;
    })
    .join(', ');
};

/** Keeps the spaces round it. */
const nameAfter =
  (...senses: Sense[]): Rewrite =>
  (text, _, fate) => {
    const name = senses
      .map((sense) => fate(sense, nameKey(text.replaceAll('"', ''))))
      .find((each) => each !== undefined);
    return name === undefined ? text : name === null ? '' : text.replace(/\S(.*\S)?/s, () => name);
  };

/** Rewrites each group of the pattern by its own way. If one has gone, so has the whole. */
const parts =
  (pattern: RegExp, ...ways: (Rewrite | undefined)[]): Rewrite =>
  (text, ruleset, fate) => {
    const [, ...groups] = pattern.exec(text) ?? [];
    const after = groups.map((group = '', index) => (group && ways[index]?.(group, ruleset, fate)) ?? group);
    if (groups.length === 0) return text;
    return after.some((group, index) => groups[index] && !group) ? '' : after.join('');
  };

/** Rewrites each of a list, and drops those that have gone. */
const each =
  (mark: string, way: Rewrite): Rewrite =>
  (text, ruleset, fate) =>
    text
      .split(mark)
      .flatMap((item) => (item.trim() === '' ? item : way(item, ruleset, fate) || []))
      .join(mark);

const scenariosAfter = each(',', parts(/^([^=]*)(.*)$/s, nameAfter('scenario')));

const kitAfter: Rewrite = (text, ruleset, fate) => forceAfter(`"" + ${text}`, ruleset, fate).replace(/^""( \+ )?/, '');

const ruleAfter: Rewrite = (text, _, fate) => {
  const fates = readingsIn(sourceOf('', text)).map((reading) => ({
    ...reading,
    to: fate(reading.sense, nameKey(reading.name.text)),
  }));
  if (fates.some(({ to }) => to === null)) return '';
  return spliced(
    text,
    fates.flatMap(({ sense, name, to }) => (to ? over(name.span, spelling(sense, to)) : [])),
  );
};

const changeAfter: Rewrite = (text, ruleset, fate) => {
  const sense = changedStat(text, ruleset, false)?.ofWeapon ? 'weapon stat' : 'stat';
  return parts(/^((?:weapon|self)\.)?(.*)$/is, undefined, nameAfter(sense))(text, ruleset, fate);
};

const ENTRY = String.raw`^(\s*(?:units|templates|gear)\.)`;
const [PART, STAT, WEAPON_STAT] = [nameAfter('part'), nameAfter('stat'), nameAfter('weapon stat')];

/** The shapes of a path such as `units.orc.move`. The first that fits is the one. */
const PATHS: [RegExp, ...(Rewrite | undefined)[]][] = [
  [RegExp(String.raw`${ENTRY}(.+)(\.(?:add|set)\.)(.+)$`, 'i'), undefined, PART, undefined, changeAfter],
  [RegExp(String.raw`${ENTRY}(.+)(\.weapon\.(?:\d+\.)?)(.+)$`, 'i'), undefined, PART, undefined, WEAPON_STAT],
  [RegExp(String.raw`${ENTRY}(.+)(\.)(.+)$`, 'i'), undefined, PART, undefined, STAT],
  [/^(\s*stats\.)(.+)$/i, undefined, STAT],
  [/^(\s*weapon[ _-]stats\.)(.+)$/i, undefined, WEAPON_STAT],
  [/^(\s*terrain\.)([^.]+)(.*)$/i, undefined, nameAfter('terrain')],
  [/^(\s*scenarios\.)([^.]+)(\.sides\.)([^.]+)(.*)$/i, undefined, nameAfter('scenario'), undefined, nameAfter('role')],
  [/^(\s*scenarios\.)([^.]+)(.*)$/i, undefined, nameAfter('scenario')],
];

const pathAfter: Rewrite = (text, ruleset, fate) => {
  const shape = PATHS.find(([pattern]) => pattern.test(text));
  return shape ? parts(...shape)(text, ruleset, fate) : text;
};

/** `PATH=VALUE`, or an option of the study with its value. */
const settingAfter: Rewrite = (text, ruleset, fate) =>
  parts(
    /^([^=]*)(=?)(.*)$/s,
    pathAfter,
    undefined,
    WAYS.get(nameKey(text.split('=')[0])) ?? ruleAfter,
  )(text, ruleset, fate);

const named = (way: Rewrite): Rewrite => parts(/^([^:=]*:\s)?(.*)$/s, undefined, way);

/** As `splitNamed` reads it: the name ends at the first colon that is not in quotes. */
const namedForceAfter = parts(/^((?:"[^"]*"|[^":])*:)?(.*)$/s, undefined, forceAfter);

/** As `self.role=attacker`, or `a.ogre.wounds_lost=1`. */
const givenAfter: Rewrite = (text, ruleset, fate) =>
  [
    parts(/^(\s*(?:self|target)\.role\s*=)(.*)$/is, undefined, nameAfter('role')),
    parts(/^(\s*(?:self|target|a|b)\.)([^=]+)(\.[^.=]+=.*)$/is, undefined, nameAfter('part', 'tag')),
  ].reduce((left, way) => way(left, ruleset, fate), text);

const listAfter: Rewrite = (text, ruleset, fate) =>
  /^\s*(date|region|tactics)\s*=/i.test(text) ? text : forceAfter(text, ruleset, fate);

/** What is measured may be of a profile, a scenario, or a number in the rules. */
const subjectAfter: Rewrite = (text, ruleset, fate) =>
  [forceAfter, nameAfter('scenario'), pathAfter].reduce((left, way) => left && way(left, ruleset, fate), text);

/** By the key of the field. */
const WAYS: Map<string, Rewrite> = new Map([
  ...'a b force self target list profiles unit against pool best'
    .split(' ')
    .map((key): [string, Rewrite] => [key, forceAfter]),
  ['kits', kitAfter],
  ['scenario', scenariosAfter],
  ['pin', parts(/^([^=]*)(.*)$/s, PART)],
  ['given', givenAfter],
  ['forces', namedForceAfter],
  ['lists', namedForceAfter],
  ['faction', nameAfter('faction')],
  ['entrants', named(each(';', listAfter))],
  ['variant', named(each(';', settingAfter))],
  ['sweep', settingAfter],
  ['fit', pathAfter],
  ['measure', parts(/^(.*? of )(.+?)(?:( against )(.+))?$/is, undefined, subjectAfter, undefined, subjectAfter)],
]);

const wayOf = ({ kind, key }: Field): Rewrite | undefined =>
  kind === 'choice' || kind === 'switch' ? undefined : kind === 'force' ? forceAfter : WAYS.get(key);

/** A log tells of games that were played, so it is left as it is. This says so, if it may have the name. */
export function remarksOnLogs(values: Values, name: string): string[] {
  const words = (text: string): string =>
    ` ${nameKey(text)
      .replace(/[^\p{L}\p{M}\d]+/gu, ' ')
      .trim()} `;
  const isNamed = Object.entries(values).some(
    ([id, text]) => FIELDS.get(id)?.kind === 'sheet' && words(text).includes(words(name)),
  );
  return isNamed ? [`Your log of games still says ${quote(name)}. Change it there too.`] : [];
}

/** `ruleset` is the game as it was. */
export const valuesAfter = (values: Values, ruleset: Ruleset, fate: Fate): Values =>
  Object.fromEntries(
    Object.entries(values).map(([id, text]) => {
      const field = FIELDS.get(id);
      const way = field && wayOf(field);
      return [id, way ? (field.kind === 'lines' ? each('\n', way) : way)(text, ruleset, fate) : text];
    }),
  );

/** For pinned results. A label is some words and then its subject, after one ` of ` or another. A and B are the sides. */
export const rewordOf =
  (ruleset: Ruleset, fate: Fate): Reword =>
  (text, key) => {
    if (key !== undefined) return WAYS.get(key)?.(text, ruleset, fate) ?? text;
    const subjectsAfter = each(' against ', subjectAfter);
    const labels = [...text.matchAll(/ of (?![AB]$)/g)].map(
      ({ index }) => text.slice(0, index + 4) + subjectsAfter(text.slice(index + 4), ruleset, fate),
    );
    return labels.find((label) => label !== text) ?? text;
  };
