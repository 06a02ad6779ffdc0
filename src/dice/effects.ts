import { byText, nameKey } from './names.ts';
import { keyOfValues, tidy, wholeNumber } from './operators.ts';
import { refuse, type Span } from './problems.ts';
import { type Answer, type Ask, type Deed, type Question, question, type Rule, type Value } from './program.ts';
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
  /** In the order in which they are carried out. */
  effects: Effect[];
}

export const NOTHING: Ledger = { key: '', effects: [] };
const ORDER: Effect['kind'][] = ['note', 'set', 'add', 'status', 'push', 'kill', 'wound', 'each', 'rout'];
const EXTENTS: Who['extent'][] = ['side', 'group', 'party', 'first'];
const subjects = new WeakMap<Effect, string>();

/** Two effects with one subject are combined, never listed twice. */
function subjectOf(effect: Effect): string {
  let subject = subjects.get(effect);
  if (subject === undefined) {
    const parts: unknown[] = [ORDER.indexOf(effect.kind === 'add' ? 'set' : effect.kind)];
    if ('who' in effect) parts.push(effect.who.role, EXTENTS.indexOf(effect.who.extent));
    if ('name' in effect) parts.push(nameKey(effect.name));
    if (effect.kind === 'each') {
      const { area, size, width, offset, rule, args } = effect;
      parts.push(...Object.values(area), size, width, offset, rule.name, keyOfValues(args));
    }
    subject = parts.join(' ');
    subjects.set(effect, subject);
  }
  return subject;
}

function find(ledger: Ledger, like: Effect): Effect | undefined {
  const subject = subjectOf(like);
  return ledger.effects.find((effect) => subjectOf(effect) === subject);
}

function amountOf(ledger: Ledger, like: Effect): number {
  const found = find(ledger, like);
  return found && 'amount' in found ? found.amount : 0;
}

function put(ledger: Ledger, effect: Effect): Ledger {
  const subject = subjectOf(effect);
  const effects = ledger.effects.filter((other) => subjectOf(other) !== subject);
  const idle = 'amount' in effect && effect.amount === 0 && effect.kind !== 'set' && effect.kind !== 'status';
  if (!idle) effects.push(effect);
  effects.sort((a, b) => byText(subjectOf(a), subjectOf(b)));
  const key = effects.map((each) => `${subjectOf(each)} ${each.kind} ${'amount' in each ? each.amount : ''}`).join(';');
  return { key, effects };
}

const harm = (kind: 'kill' | 'wound', role: Role, amount = 0): Effect => ({
  kind,
  who: { role, extent: 'party' },
  amount,
});
const lineQuestions: Record<Role, Question[]> = { self: [], target: [] };

function woundsAt(ask: Ask, owner: Role, place: number): number {
  lineQuestions[owner][place] ??= question({ kind: 'line', owner, place });
  return ask(lineQuestions[owner][place]) as number;
}

const EXCESS_CARRIES = question({ kind: 'global', name: 'excess-carries' });

/** Works damage down a party, figure by figure. Infinite damage kills one outright. */
function damage(ledger: Ledger, role: Role, amount: number, ask: Ask): Ledger {
  let slain = amountOf(ledger, harm('kill', role));
  let taken = amountOf(ledger, harm('wound', role));
  for (let rest = amount; rest > 0; ) {
    const left = woundsAt(ask, role, slain) - taken;
    if (left <= 0) break;
    if (rest < left) {
      taken += rest;
      break;
    }
    [slain, taken] = [slain + 1, 0];
    rest = Number.isFinite(rest) && rest > left && ask(EXCESS_CARRIES) === 1 ? rest - left : 0;
  }
  return put(put(ledger, harm('kill', role, slain)), harm('wound', role, taken));
}

function heal(ledger: Ledger, role: Role, amount: number, ask: Ask): Ledger {
  const untouched = amountOf(ledger, harm('kill', role)) === 0;
  const lost = untouched ? (ask(question({ kind: 'state', owner: role, name: 'wounds-lost' })) as number) : 0;
  return put(ledger, harm('wound', role, Math.max(-lost, amountOf(ledger, harm('wound', role)) - amount) + 0));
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
  return put({ ...ledger, effects }, { kind: 'status', who, name, amount });
}

/** A counter stops at 0 and at its limit after every change, so two opposite changes need not cancel. */
function addToCounter(ledger: Ledger, who: Who, name: string, amount: number, ask: Ask): Ledger {
  const change = { kind: 'add' as const, who, name, amount };
  const earlier = amountOf(ledger, change);
  const setTo = (from: number): Ledger => put(ledger, { ...change, kind: 'set', amount: clampCounter(from + amount) });
  if (find(ledger, change)?.kind === 'set') return setTo(earlier);
  if (earlier * amount < 0) {
    const reached = (ask(question({ kind: 'counter', owner: who.role, name })) as number) + earlier;
    if (reached !== clampCounter(reached)) return setTo(clampCounter(reached));
  }
  return put(ledger, { ...change, amount: Math.max(-COUNTER_MOST, Math.min(COUNTER_MOST, earlier + amount)) });
}

/** The ledger after one effect statement. */
export function record(ledger: Ledger, deed: Deed, operands: Value[], ask: Ask, span: Span): Ledger {
  const [first] = operands;
  switch (deed.kind) {
    case 'note':
      return put(ledger, { kind: 'note', name: deed.name });
    case 'kill':
      return damage(ledger, deed.who.role, Number.POSITIVE_INFINITY, ask);
    case 'wound':
      return damage(ledger, deed.who.role, wholeNumber(first, 'A number of wounds', span), ask);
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

/** Counters, statuses and wounds are read as the rule has left them so far; all else as it was at the start. */
export function askAfter(ledger: Ledger, asked: Question, ask: Ask): Answer {
  if (asked.kind === 'state' && asked.name === 'wounds-left') {
    const left = woundsAt(ask, asked.owner, amountOf(ledger, harm('kill', asked.owner)));
    return left - amountOf(ledger, harm('wound', asked.owner));
  }
  if (asked.kind === 'state' && asked.name === 'wounds-lost') {
    const untouched = amountOf(ledger, harm('kill', asked.owner)) === 0;
    return (untouched ? (ask(asked) as number) : 0) + amountOf(ledger, harm('wound', asked.owner));
  }
  if (asked.kind !== 'counter' && asked.kind !== 'status') return ask(asked);
  const change = ledger.effects.findLast(
    (effect) =>
      'who' in effect &&
      'name' in effect &&
      effect.who.role === asked.owner &&
      effect.name === asked.name &&
      (effect.kind === 'status') === (asked.kind === 'status'),
  );
  if (!change || !('amount' in change)) return ask(asked);
  if (change.kind === 'status') return Number(change.amount > 0);
  return clampCounter(change.amount + (change.kind === 'add' ? (ask(asked) as number) : 0));
}
