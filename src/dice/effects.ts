import { memoized } from '../base/maps.ts';
import { nameKey } from '../base/names.ts';
import { refuse, type Span } from '../base/problems.ts';
import { hashWith } from './hash.ts';
import { keyOfValues, tidy, wholeNumber } from './operators.ts';
import { type Answer, type Ask, type Deed, placed, type Question, question, type Rule, type Value } from './program.ts';
import type { Area, Role, Who } from './syntax.ts';

export interface AreaEffect {
  kind: 'each';
  area: Area;
  size: number;
  width: number;
  offset: number;
  rule: Rule;
  args: Value[];
  amount: number;
}

/**
 * `kill` removes the first `amount` figures of a party, and `wound` then takes wounds from the next (or gives them
 * back, if negative). `status` sets a status's clock: see `STATUS_FOR_EVER`.
 */
export type Effect =
  | { kind: 'kill' | 'wound' | 'push' | 'rout'; who: Who; amount: number }
  | { kind: 'set' | 'add' | 'status'; who: Who; name: string; amount: number }
  | { kind: 'note'; name: string }
  | AreaEffect;

/** A status's clock drops by 1 as each of its bearer's turns starts, and it holds while above 0. This one never drops. */
export const STATUS_FOR_EVER = 30_000;
export const COUNTER_MOST = 30_000;

/** What a rule has done so far, in one canonical form so that equal results merge. */
export interface Ledger {
  key: string;
  hash: number;
  /** In the order in which they are carried out. */
  effects: Effect[];
  /** The subject of each effect. They are in alphabetical order. */
  subjects: string[];
  /** In a rule read hit by hit, how many figures the present hit has slain. */
  felled: number;
}

export const NOTHING: Ledger = { key: '', hash: 0, effects: [], subjects: [], felled: 0 };
/** Stands for whatever has been done. Questions are passed on as they are, for somebody who knows to answer. */
export const UNSEEN: Ledger = { ...NOTHING, key: 'unseen' };
const ORDER: Effect['kind'][] = ['note', 'set', 'add', 'status', 'push', 'kill', 'wound', 'each', 'rout'];
const EXTENTS: Who['extent'][] = ['side', 'group', 'party', 'first'];

/** Two effects with one subject are combined, never listed twice. */
function subjectOf(effect: Effect): string {
  let subject = String(ORDER.indexOf(effect.kind === 'add' ? 'set' : effect.kind));
  if ('who' in effect) subject += ` ${effect.who.role} ${EXTENTS.indexOf(effect.who.extent)}${effect.who.place ?? ''}`;
  if ('name' in effect) subject += ` ${nameKey(effect.name)}`;
  if (effect.kind !== 'each') return subject;
  const { area, size, width, offset, rule, args } = effect;
  return [subject, ...Object.values(area), size, width, offset, rule.name, keyOfValues(args)].join(' ');
}

function find({ effects, subjects }: Ledger, like: Effect): Effect | undefined {
  const place = effects.length === 0 ? -1 : subjects.indexOf(subjectOf(like));
  return place < 0 ? undefined : effects[place];
}

function amountOf(ledger: Ledger, like: Effect): number {
  const found = find(ledger, like);
  return found && 'amount' in found ? found.amount : 0;
}

function ledgerOf(effects: Effect[], subjects: string[], felled: number): Ledger {
  const lines = effects.map((each, at) => `${subjects[at]} ${each.kind} ${'amount' in each ? each.amount : ''}`);
  const key = lines.join(';') + (felled > 0 ? ` felled ${felled}` : '');
  return { key, hash: key === '' ? 0 : hashWith(0, key), effects, subjects, felled };
}

function put(ledger: Pick<Ledger, 'effects' | 'subjects' | 'felled'>, effect: Effect): Ledger {
  const subject = subjectOf(effect);
  const before = ledger.subjects;
  let place = 0;
  while (place < before.length && before[place] < subject) place++;
  const replaced = Number(before[place] === subject);
  const idle = 'amount' in effect && effect.amount === 0 && effect.kind !== 'set' && effect.kind !== 'status';
  const effects = idle ? ledger.effects.toSpliced(place, replaced) : ledger.effects.toSpliced(place, replaced, effect);
  const subjects = idle ? before.toSpliced(place, replaced) : before.toSpliced(place, replaced, subject);
  return ledgerOf(effects, subjects, ledger.felled);
}

const harm = (kind: 'kill' | 'wound', role: Role, amount: number): Effect => ({
  kind,
  who: { role, extent: 'party' },
  amount,
});

function harmSoFar({ effects }: Ledger, kind: 'kill' | 'wound', role: Role): number {
  for (const effect of effects) if (effect.kind === kind && effect.who.role === role) return effect.amount;
  return 0;
}

/** Pools of dice take the same few steps down a party again and again. Past this many effects, they are forgotten. */
const MOST_HARMED = 30_000;
const harmed = { after: new Map<Ledger, Map<number, Ledger>>(), size: 0 };

const putHarm = (ledger: Ledger, role: Role, slain: number, taken: number): Ledger =>
  put(put(ledger, harm('kill', role, slain)), harm('wound', role, taken));

function withHarm(ledger: Ledger, role: Role, slain: number, taken: number): Ledger {
  if (slain >= 2 ** 10 || taken !== (taken << 13) >> 13) return putHarm(ledger, role, slain, taken);
  const code = (taken << 11) | (slain << 1) | Number(role === 'self');
  const known = harmed.after.get(ledger)?.get(code);
  if (known) return known;
  if (harmed.size > MOST_HARMED) Object.assign(harmed, { after: new Map(), size: 0 });
  const after = putHarm(ledger, role, slain, taken);
  harmed.after.set(ledger, (harmed.after.get(ledger) ?? new Map<number, Ledger>()).set(code, after));
  harmed.size += 1 + after.effects.length;
  return after;
}

const lineQuestions: Record<Role, Question[]> = { self: [], target: [] };

function woundsAt(ask: Ask, owner: Role, place: number): number {
  const questions = lineQuestions[owner];
  questions[place] ??= question({ kind: 'line', owner, place });
  return ask(questions[place]) as number;
}

const EXCESS_CARRIES = question({ kind: 'global', name: 'excess-carries' });

/** Works damage down a party, figure by figure. Infinite damage kills one outright. */
function damage(ledger: Ledger, role: Role, amount: number, ask: Ask): Ledger {
  let slain = harmSoFar(ledger, 'kill', role);
  let taken = harmSoFar(ledger, 'wound', role);
  for (let rest = amount; rest > 0; ) {
    const left = woundsAt(ask, role, slain) - taken;
    if (left <= 0) break;
    if (rest < left) {
      taken += rest;
      break;
    }
    slain++;
    taken = 0;
    rest = Number.isFinite(rest) && rest > left && ask(EXCESS_CARRIES) === 1 ? rest - left : 0;
  }
  return withHarm(ledger, role, slain, taken);
}

const byFelled = memoized((_: Ledger): Ledger[] => []);

function felling(ledger: Ledger, felled: number): Ledger {
  if (felled === ledger.felled) return ledger;
  const known = byFelled(ledger);
  known[felled] ??= ledgerOf(ledger.effects, ledger.subjects, felled);
  return known[felled];
}

/** The place in the struck line of the figure that takes the present hit. */
const placeOfHit = (ledger: Ledger): number => harmSoFar(ledger, 'kill', 'target') - ledger.felled;

function strike(ledger: Ledger, { who, ofHit }: Extract<Deed, { who: Who }>, amount: number, ask: Ask): Ledger {
  if (!ofHit) return damage(ledger, who.role, amount, ask);
  // A second effect of the hit that slew a figure is not a further hit.
  if (ofHit === 'one' && ledger.felled > 0 && !(Number.isFinite(amount) && ask(EXCESS_CARRIES) === 1)) return ledger;
  const after = damage(ledger, who.role, amount, ask);
  return felling(after, harmSoFar(after, 'kill', who.role) - placeOfHit(ledger));
}

function heal(ledger: Ledger, role: Role, amount: number, ask: Ask): Ledger {
  const untouched = harmSoFar(ledger, 'kill', role) === 0;
  const lost = untouched ? (ask(question({ kind: 'state', owner: role, name: 'wounds-lost' })) as number) : 0;
  return put(ledger, harm('wound', role, Math.max(-lost, harmSoFar(ledger, 'wound', role) - amount) + 0));
}

function length(value: Value, what: string, span: Span): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  refuse(`${what} must be 0 or more, but here it can be ${value}. Use \`max(0, …)\`.`, span);
}

const increase = (ledger: Ledger, effect: Exclude<Effect, { kind: 'note' }>): Ledger =>
  put(ledger, { ...effect, amount: tidy(amountOf(ledger, effect) + effect.amount) });

/** Wider effects are carried out first, so one that comes later in the rule must replace the narrower ones. */
function setStatus(ledger: Ledger, who: Who, name: string, amount: number): Ledger {
  const isReplaced = (effect: Effect): boolean =>
    effect.kind === 'status' &&
    effect.name === name &&
    effect.who.role === who.role &&
    EXTENTS.indexOf(effect.who.extent) > EXTENTS.indexOf(who.extent);
  const effects = ledger.effects.filter((effect) => !isReplaced(effect));
  const subjects = ledger.subjects.filter((_, place) => !isReplaced(ledger.effects[place]));
  return put({ ...ledger, effects, subjects }, { kind: 'status', who, name, amount });
}

/** A counter stops at 0 and at its limit after every change, so two opposite changes need not cancel. */
function addToCounter(ledger: Ledger, who: Who, name: string, amount: number, ask: Ask): Ledger {
  const change = { kind: 'add' as const, who, name, amount };
  const earlier = amountOf(ledger, change);
  const setTo = (from: number): Ledger => put(ledger, { ...change, kind: 'set', amount: clampCounter(from + amount) });
  if (find(ledger, change)?.kind === 'set') return setTo(earlier);
  if (earlier * amount < 0) {
    const reached = (ask(placed(question({ kind: 'counter', owner: who.role, name }), who.place)) as number) + earlier;
    if (reached !== clampCounter(reached)) return setTo(clampCounter(reached));
  }
  return put(ledger, { ...change, amount: Math.max(-COUNTER_MOST, Math.min(COUNTER_MOST, earlier + amount)) });
}

/** The ledger after one effect statement. */
export function record(ledger: Ledger, deed: Deed, operands: Value[], ask: Ask, span: Span): Ledger {
  const first = operands[0];
  if ('who' in deed && deed.ofHit && deed.kind !== 'kill' && deed.kind !== 'wound') {
    const place = placeOfHit(ledger);
    if (place > 0 && woundsAt(ask, 'target', place) === 0) return ledger;
    const who = place > 0 ? { ...deed.who, place } : deed.who;
    return record(ledger, { ...deed, who, ofHit: undefined }, operands, ask, span);
  }
  switch (deed.kind) {
    case 'next-hit':
      return felling(ledger, 0);
    case 'note':
      return put(ledger, { kind: 'note', name: deed.name });
    case 'kill':
      return strike(ledger, deed, Infinity, ask);
    case 'wound':
      return strike(ledger, deed, wholeNumber(first, 'A number of wounds', span), ask);
    case 'heal':
      return heal(ledger, deed.who.role, wholeNumber(first, 'A number of wounds', span), ask);
    case 'push':
      return increase(ledger, { kind: 'push', who: deed.who, amount: length(first, 'A push', span) });
    case 'rout':
      return put(ledger, { kind: 'rout', who: deed.who, amount: 1 });
    case 'clear':
      return setStatus(ledger, deed.who, deed.name, 0);
    case 'give': {
      const clock = first === undefined ? STATUS_FOR_EVER : wholeNumber(first, 'A number of rounds', span) + 1;
      return setStatus(ledger, deed.who, deed.name, Math.min(clock, STATUS_FOR_EVER));
    }
    case 'set':
    case 'add': {
      const size = wholeNumber(deed.kind === 'add' ? Math.abs(first as number) : first, 'A counter', span);
      if (size > COUNTER_MOST) refuse(`A counter's limit is ${COUNTER_MOST}, but here it can be ${size}.`, span);
      if (deed.kind === 'add') return addToCounter(ledger, deed.who, deed.name, first as number, ask);
      return put(ledger, { kind: 'set', who: deed.who, name: deed.name, amount: size });
    }
    case 'each': {
      const [size, width, offset] = operands.slice(0, 3).map((value) => length(value, "An area's measure", span));
      if (deed.area.shape === 'nearest') wholeNumber(size, 'A number of figures', span);
      return increase(ledger, { ...deed, size, width, offset, args: operands.slice(3), amount: 1 });
    }
  }
}

export const clampCounter = (value: number): number => Math.max(0, Math.min(COUNTER_MOST, value));

export const isNoted = (ledger: Ledger, name: string): boolean => find(ledger, { kind: 'note', name }) !== undefined;

export const isChangeable = (asked: Question): boolean =>
  asked.kind === 'counter' ||
  asked.kind === 'status' ||
  (asked.kind === 'state' && asked.name.startsWith('wounds-')) ||
  ('place' in asked && asked.place === 'next');

/** The wounds of one figure of the struck line, as the rule has left them. */
function woundsAfter(ledger: Ledger, asked: Question & { name: string }, place: number, ask: Ask): number {
  const slain = harmSoFar(ledger, 'kill', 'target');
  const had = woundsAt(ask, 'target', place);
  const taken = place < slain ? had : place === slain ? harmSoFar(ledger, 'wound', 'target') : 0;
  return asked.name === 'wounds-left' ? had - taken : (ask(placed(asked, place)) as number) + taken;
}

/** Counters, statuses and wounds are read as the rule has left them so far; all else as it was at the start. */
export function askAfter(ledger: Ledger, asked: Question, ask: Ask): Answer {
  if (ledger === UNSEEN || !('name' in asked) || asked.kind === 'global') return ask(asked);
  if (asked.place === 'next') {
    const place = placeOfHit(ledger);
    const pastTheEnd = place > 0 && woundsAt(ask, 'target', place) === 0;
    return askAfter(ledger, placed(asked, place - Number(pastTheEnd)), ask);
  }
  if (asked.kind === 'state' && asked.place !== undefined) {
    return woundsAfter(ledger, asked, asked.place === 'commonest' ? placeOfHit(ledger) : asked.place, ask);
  }
  if (asked.kind === 'state' && asked.name === 'wounds-left') {
    const left = woundsAt(ask, asked.owner, harmSoFar(ledger, 'kill', asked.owner));
    return left - harmSoFar(ledger, 'wound', asked.owner);
  }
  if (asked.kind === 'state' && asked.name === 'wounds-lost') {
    const untouched = harmSoFar(ledger, 'kill', asked.owner) === 0;
    return (untouched ? (ask(asked) as number) : 0) + harmSoFar(ledger, 'wound', asked.owner);
  }
  if (asked.kind !== 'counter' && asked.kind !== 'status') return ask(asked);
  const reaches = ({ extent, place = 0 }: Who): boolean =>
    extent !== 'first' || typeof asked.place !== 'number' || place === asked.place;
  const change = ledger.effects.findLast(
    (effect) =>
      'who' in effect &&
      'name' in effect &&
      effect.who.role === asked.owner &&
      effect.name === asked.name &&
      reaches(effect.who) &&
      (effect.kind === 'status') === (asked.kind === 'status'),
  );
  if (!change || !('amount' in change)) return ask(asked);
  if (change.kind === 'status') return Number(change.amount > 0);
  return clampCounter(change.amount + (change.kind === 'add' ? (ask(asked) as number) : 0));
}
