/** `--given`: the situation in which `odds` runs a rule, as in `target.cover=1`, or in which a duel starts. */

import { listNames, nameKey, suggestion } from '../base/names.ts';
import { quote, readAll, refuse, type Source, type Span, wholeOf } from '../base/problems.ts';
import { COUNTER_MOST, STATUS_FOR_EVER } from '../dice/effects.ts';
import { question, type Type, type Value } from '../dice/program.ts';
import { ROLES } from '../dice/syntax.ts';
import { statementsRunBy } from '../dice/walk.ts';
import { ASPECT_KEY } from '../duel/rules/overlaps.ts';
import { EXERTION } from '../duel/state/fighter.ts';
import { type Preset, withPreset } from '../duel/state/opening.ts';
import { change, SIDES, type Standing } from '../duel/state/standing.ts';
import { ASPECTS, GLOBALS, STATES } from '../ruleset/built-in.ts';
import type { Ruleset, Scenario, Tracker } from '../ruleset/model.ts';
import { rulesInPlay, turnOf } from '../ruleset/play/in-play.ts';
import { readValue, typeOfValue } from '../ruleset/stat-values.ts';

export interface Given {
  standing: Standing;
  band?: [band: number, span: Span];
  /** Those of `self` and `target`. */
  roles?: Scenario['roles'];
  /** By question key. */
  answers: Map<string, number>;
  /** The values of a helper rule's parameters, by name key. */
  parameters: Map<string, [Type, Value]>;
}

/** One NAME=VALUE. */
interface Entry {
  name: string;
  key: string;
  span: Span;
  value: Source;
}

function entryOf(source: Source, examples: string): Entry {
  const equals = source.text.indexOf('=');
  if (equals < 0) refuse(`Write NAME=VALUE, as in ${examples}.`, source);
  const name = source.text.slice(0, equals).trim();
  const locate: Source['locate'] = (at) => source.locate(equals + 1 + at);
  const value = { ...source, text: source.text.slice(equals + 1), locate };
  return { name, key: nameKey(name), span: { source, start: 0, end: equals }, value };
}

function numberOf({ name, value: text }: Entry, type: 'whole' | 'length' | 'truth'): number {
  const value = readValue({ name, type: type === 'truth' ? type : 'number' }, text);
  const fits = typeof value === 'number' && value >= 0 && Number.isFinite(value);
  if (fits && (type === 'length' || Number.isInteger(value))) return value;
  refuse(`${quote(name)} must be a ${type === 'length' ? '' : 'whole '}number, 0 or more.`, text);
}

/** Sees that nothing is settled twice, and reports all the faults at once. */
function readEach(sources: Source[], examples: string, read: (entry: Entry) => void): void {
  const seen = new Set<string>();
  readAll(sources, (source) => {
    const entry = entryOf(source, examples);
    read(entry);
    const key = entry.key.replace(/^band$/, 'distance').replace(/\.wounds-lost$/, '.wounds-left');
    if (seen.has(key)) refuse(`${quote(key)} is settled twice. Remove one.`, source);
    seen.add(key);
  });
}

/** In a duel, a status lasts as long as it would if the rules had just given it. */
function usualClock(ruleset: Ruleset, { key }: Tracker, { name, value }: Entry): number {
  const statements = rulesInPlay(turnOf(ruleset)).flatMap(statementsRunBy);
  const clocks = statements.flatMap((statement) => {
    if (statement.kind !== 'effect' || statement.deed.kind !== 'give' || statement.deed.name !== key) return [];
    const [rounds] = statement.operands;
    return !rounds ? STATUS_FOR_EVER : rounds.kind === 'constant' ? Number(rounds.value) + 1 : Number.NaN;
  });
  if (clocks.every((clock) => clock === clocks[0])) return clocks[0] ?? STATUS_FOR_EVER;
  refuse(`The rules give this status for different times. Say how long, as in ${quote(`${name}=2 rounds`)}.`, value);
}

/** What each figure keeps for itself, by name: its wounds, counters and statuses. */
const keptBy = ({ stats, trackers }: Ruleset): string[] => [
  ...['wounds_left', 'wounds_lost'].filter((name) => !stats.has(nameKey(name))),
  ...trackers.map(({ name }) => name),
];

/** For `OWNER.NAME` or `OWNER.UNIT.NAME`. Nothing, if it is neither. */
function presetOf(
  ruleset: Ruleset,
  owners: readonly string[],
  entry: Entry,
  clockOf: (status: Tracker) => number,
): Preset | undefined {
  const [, owner, unit, name] = /^([^.]*)\.(?:(.*)\.)?([^.]*)$/s.exec(entry.name) ?? [];
  const side = SIDES.find((each) => owner !== undefined && owners[each] === nameKey(owner));
  if (side === undefined || !keptBy(ruleset).some((kept) => nameKey(kept) === nameKey(name))) return undefined;
  const [key, of] = [nameKey(name), unit === undefined ? undefined : nameKey(unit)];
  if (key === 'wounds-left' || key === 'wounds-lost') return { side, of, kind: key, value: numberOf(entry, 'whole') };
  const index = ruleset.trackers.findIndex((tracker) => tracker.key === key);
  const tracker = ruleset.trackers[index];
  if (tracker.kind === 'status') {
    const rounds = /^\s*(\d+)\s*rounds?\s*$/i.exec(entry.value.text)?.[1];
    const value = rounds ? Math.min(STATUS_FOR_EVER, Number(rounds) + 1) : numberOf(entry, 'truth') && clockOf(tracker);
    return { side, of, kind: 'tracker', index, value };
  }
  const value = numberOf(entry, 'whole');
  if (value > COUNTER_MOST) refuse(`A counter's limit is ${COUNTER_MOST}.`, entry.value);
  return { side, of, kind: 'tracker', index, value };
}

function refuseMisfit({ sides }: Standing, { side, of }: Preset, entry: Entry): never {
  const profiles = sides[side].fighters.map(({ profile }) => profile);
  const named = profiles.filter(({ tags }) => of === undefined || tags.has(of));
  if (named.length === 0) {
    const units = profiles.map(({ unit }) => unit.name);
    refuse(`That side has no ${quote(of as string)}. ${suggestion(of as string, new Set(units))}`, entry.span);
  }
  const { name, wounds } = named.reduce((most, each) => (each.wounds > most.wounds ? each : most));
  const advice = named.length > 1 ? ' This wounds one figure: to have others dead, name fewer.' : '';
  refuse(`${quote(name)} must have from 1 to ${wounds} wounds left.${advice}`, entry.value);
}

/** What names a unit has the last word on a counter, and the first claim on a figure to wound. So their order is no matter. */
function applied(standing: Standing, presets: [Preset, Entry][]): [Standing, Preset[]] {
  const turnOfPreset = ({ kind, of }: Preset): number => (kind === 'tracker' ? Number(!!of) : 2 + Number(!of));
  const sorted = presets.toSorted(([one], [other]) => turnOfPreset(one) - turnOfPreset(other));
  const after = sorted.reduce(
    (now, [preset, entry]) => withPreset(now, preset) ?? refuseMisfit(now, preset, entry),
    standing,
  );
  return [after, sorted.map(([preset]) => preset)];
}

function refuseUnknown(ruleset: Ruleset, owners: readonly string[], known: string[], entry: Entry): never {
  const { name, key, span, value } = entry;
  const stat = key.replace(/^.*\./, '');
  if (ruleset.stats.has(stat))
    refuse(`A stat is set in the force itself, as in ${quote(`UNIT + ${stat}=${value.text.trim()}`)}.`, span);
  const owned = known.filter((each) => owners.some((owner) => nameKey(each) === `${owner}.${stat}`));
  // Cover is nearly always the target's.
  if (owned.length > 0 && !owners.some((owner) => key.startsWith(`${owner}.`)))
    refuse(`Say whose ${quote(name)} this is: ${listNames(stat === 'cover' ? owned.reverse() : owned, 'or')}.`, span);
  refuse(`${quote(name)} is not part of a situation. ${suggestion(name, known)}`, span);
}

function parameterOf(ruleset: Ruleset, { name, value: text }: Entry): [Type, Value] {
  const type = /^\s*(true|false)\s*$/i.test(text.text) ? 'truth' : typeOfValue(text.text);
  const value = readValue({ name, type }, text);
  if (typeof value === 'object') refuse('Give a plain value here, not dice.', text);
  const { words } = ruleset.rulebook.vocabulary;
  if (typeof value === 'string' && !words.has(value))
    refuse(`The rules never use the word ${quote(text.text)}. ${suggestion(text.text, words.values())}`, text);
  return [type, value];
}

const stateKey = (owner: (typeof ROLES)[number], name: string): string => question({ kind: 'state', owner, name }).key;

const hasRoles = ({ rulebook, stats }: Ruleset): boolean => rulebook.vocabulary.roles.size > 0 && !stats.has('role');

function aspectOf({ value }: Entry): number {
  const place = ASPECTS.indexOf(nameKey(value.text.trim()));
  if (place < 0) refuse(`\`aspect\` must be ${listNames(ASPECTS, 'or')}.`, wholeOf(value));
  return place;
}

/** The other side has the other role of the first scenario that names this one. */
function rolesOf({ scenarios }: Ruleset, { value }: Entry, side: number): Scenario['roles'] {
  const pairs = [...scenarios.values()].flatMap(({ roles }) =>
    roles ? [roles, [roles[1], roles[0]] as typeof roles] : [],
  );
  const text = value.text.trim();
  const names = new Set(pairs.map(([{ name }]) => name));
  return (
    pairs.find((pair) => pair[side].key === nameKey(text)) ??
    refuse(`${quote(text)} is not a role. ${suggestion(text, names)}`, value)
  );
}

function settersOf(ruleset: Ruleset, given: Given): Map<string, (entry: Entry) => unknown> {
  const { rulebook } = ruleset;
  const answer = (key: string, type: Parameters<typeof numberOf>[1]) => (entry: Entry) =>
    given.answers.set(key, numberOf(entry, type));
  const setters = new Map<string, (entry: Entry) => unknown>([
    ['distance', (entry) => Object.assign(given.standing, { gap: numberOf(entry, 'length') })],
    ['band', (entry) => Object.assign(given, { band: [numberOf(entry, 'whole'), wholeOf(entry.value)] })],
    ['height', answer(question({ kind: 'global', name: 'height' }).key, 'length')],
    ['round', answer(question({ kind: 'global', name: 'round' }).key, 'whole')],
  ]);
  if (rulebook.vocabulary.globals.has('aspect'))
    setters.set('aspect', (entry) => given.answers.set(ASPECT_KEY, aspectOf(entry)));
  for (const [side, owner] of ROLES.entries()) {
    if (hasRoles(ruleset))
      setters.set(`${owner}.role`, (entry) => {
        if (given.roles) refuse('One side has the role that the other does not. Remove one.', entry.span);
        given.roles = rolesOf(ruleset, entry, side);
      });
    for (const [name, type] of Object.entries(STATES)) {
      if (rulebook.vocabulary.members.self.get(nameKey(name))?.kind !== 'state' || name.startsWith('wounds')) continue;
      setters.set(`${owner}.${name}`, answer(stateKey(owner, nameKey(name)), type === 'truth' ? type : 'whole'));
    }
  }
  return setters;
}

/** For `odds`. */
export function readGiven(ruleset: Ruleset, sources: Source[], standing: Standing, parameters: string[]): Given {
  const given: Given = { standing: { ...standing }, answers: new Map(), parameters: new Map() };
  const setters = settersOf(ruleset, given);
  const presets: [Preset, Entry][] = [];
  readEach(sources, '`distance=9` or `target.cover=1`', (entry) => {
    if (parameters.some((parameter) => nameKey(parameter) === entry.key))
      return given.parameters.set(entry.key, parameterOf(ruleset, entry));
    const preset = presetOf(ruleset, ROLES, entry, () => STATUS_FOR_EVER);
    if (preset) return presets.push([preset, entry]);
    const setter = [...setters].find(([known]) => nameKey(known) === entry.key)?.[1];
    const kept = ROLES.flatMap((owner) => keptBy(ruleset).map((name) => `${owner}.${name}`));
    return setter ? setter(entry) : refuseUnknown(ruleset, ROLES, [...parameters, ...setters.keys(), ...kept], entry);
  });
  [given.standing] = applied(given.standing, presets);
  const { answers } = given;
  for (const owner of ROLES) {
    if (answers.get(stateKey(owner, 'charged')) && !answers.has(stateKey(owner, 'moved')))
      answers.set(stateKey(owner, 'moved'), 1);
  }
  if (answers.get(stateKey('self', 'moved')))
    given.standing = change(given.standing, 0, 'all', 'given moved', () => ({ exertion: EXERTION.half }));
  return given;
}

const SIDE_NAMES = ['a', 'b'];

/** For a duel, which plays out all else for itself. */
export function readPresets(ruleset: Ruleset, sources: Source[], standing: Standing): Preset[] {
  const presets: [Preset, Entry][] = [];
  readEach(sources, '`a.wounds_lost=1`', (entry) => {
    const preset = presetOf(ruleset, SIDE_NAMES, entry, (status) => usualClock(ruleset, status, entry));
    if (preset) return presets.push([preset, entry]);
    const last = entry.key.replace(/^.*\./, '');
    if (entry.key === 'aspect' && ruleset.rulebook.vocabulary.globals.has('aspect'))
      refuse('A duel is fought face to face. For one attack on a flank or rear, give `aspect` to `odds`.', entry.span);
    if (last === 'role' && hasRoles(ruleset))
      refuse("Side A plays the scenario's first role. For the other, swap the two forces.", entry.span);
    const isAmong = (names: string[]): boolean => names.some((name) => nameKey(name) === last);
    if (isAmong(Object.keys({ ...STATES, ...GLOBALS })) && !isAmong(keptBy(ruleset)) && !ruleset.stats.has(last)) {
      refuse(
        `A duel can be given wounds, counters and statuses, but not ${quote(last)}. To start apart, or to charge, use \`--distance\`.`,
        entry.span,
      );
    }
    const known = SIDE_NAMES.flatMap((side) => keptBy(ruleset).map((name) => `${side}.${name}`));
    refuseUnknown(ruleset, SIDE_NAMES, known, entry);
  });
  return applied(standing, presets)[1];
}
