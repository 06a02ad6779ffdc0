/** A rule after checking: every name resolved, every type known. Both evaluators run this. */

import { getOrMake, memoized } from '../base/maps.ts';
import type { Span } from '../base/problems.ts';
import type {
  Area,
  Changes,
  Comparison,
  CrowdScope,
  Dice,
  FaceTest,
  Role,
  SetQuestion,
  Syntax,
  Who,
} from './syntax.ts';

/** Truth is 1 or 0, a word is its name key, and a pool is text made by `packPool`. */
export type Value = number | string;

/** `length` is the type of `distance`. `unknown` follows an error, and fits anywhere. */
export type Type = 'number' | 'truth' | 'word' | 'pool' | 'symbols' | 'deck' | 'symbol-deck' | 'length' | 'unknown';

export const isPool = (type: Type): boolean => type === 'pool' || type === 'symbols';
export const isDeck = (type: Type): boolean => type === 'deck' || type === 'symbol-deck';

export type Owner = Role | 'weapon';

export interface Crowd {
  scope: CrowdScope;
  role: Role;
  radius: number;
  tag?: string;
  /** The stat whose highest value is wanted. Without one, the figures are counted. */
  stat?: string;
}

/**
 * Which figure of a struck line is meant: the one at a place, the one that takes the present hit, or one of the
 * commonest profile. See `hit-by-hit.ts`.
 */
export type Place = number | 'next' | 'commonest';

/** All that a rule can learn about the game. Two questions with one `key` are the same question. */
export type Question = { key: string } & (
  | { kind: 'stat' | 'tag'; owner: Owner; name: string; place?: Place }
  | { kind: 'counter' | 'status' | 'state'; owner: Role; name: string; place?: Place }
  | { kind: 'global'; name: string }
  | { kind: 'within'; distance: number }
  | { kind: 'crowd'; crowd: Crowd }
  /** The wounds left on the figure at this place in a party, or 0 past its end. */
  | { kind: 'line'; owner: Role; place: number }
);

/** A key follows these, in the name of the global for an option that varies, and of the state of having a role. */
export const OPTION = 'option ';
export const ROLE = 'role ';

type Unkeyed<T> = T extends unknown ? Omit<T, 'key'> : never;

export function question(parts: Unkeyed<Question>): Question {
  return { ...parts, key: JSON.stringify(Object.values(parts)) };
}

const placingsOf = memoized((_: Question) => new Map<Place | undefined, Question>());

/** The same question of another figure of the struck line, if it is one that each figure answers for itself. */
export function placed(asked: Question, place: Place | undefined): Question {
  if (!('name' in asked) || asked.kind === 'global' || asked.owner !== 'target') return asked;
  if (asked.kind === 'state' && !asked.name.startsWith('wounds-')) return asked;
  const plain = { kind: asked.kind, owner: asked.owner, name: asked.name };
  return getOrMake(placingsOf(asked), place, () => question(place === undefined ? plain : { ...plain, place }));
}

/** A stat that holds dice: rolled anew at each mention. */
export interface Rolled {
  text: string;
  expression: Expression;
}

export type Answer = Value | Rolled;
export type Ask = (question: Question) => Answer;

export type DiceUse<E> = { as: 'total' } | { as: 'pool' } | { as: 'count'; test: FaceTest<E> };

/** The first operand is a pool, or a deck. The comments give the others. */
export type PoolOperation =
  /** How many. */
  | { does: 'keep'; end: 'highest' | 'lowest' }
  /** What is added to each die. */
  | { does: 'shift' }
  /** Another pool. */
  | { does: 'join' }
  /** Two symbols. */
  | { does: 'cancel' }
  /** How many cards. */
  | { does: 'draw' }
  /** The cards that leave the deck. */
  | { does: 'discard' }
  /** A face. */
  | { does: 'count'; mode: FaceTest<unknown>['mode'] }
  /** A symbol. */
  | { does: 'count-symbol' }
  /** Another pool. */
  | { does: 'pairs'; operator: Comparison }
  /** The fewest dice that make a set. */
  | { does: 'sets'; question: SetQuestion }
  /** It is `implied` where dice are added up only because nothing else was asked of them. */
  | { does: 'total'; implied: boolean }
  /** The pool itself, with every face known. */
  | { does: 'show' };

/** What is asked of dice that a stat or a helper rule holds. */
export interface Handling<E> extends Omit<Changes<E>, 'keep'> {
  times?: E;
  /** What they are pooled for, which settles how they explode. Without it, they stay as they are written. */
  pooled?: 'counted' | 'kept' | 'paired';
  count?: FaceTest<E>;
}

/** In an `apply`, two functions that have the same `does` must compute the same. */
export type Expression = {
  span: Span;
  /** What the designer wrote, for explanations. A part that the checker made up has none. */
  written?: { syntax: Syntax; type: Type };
  /** The fixed conditions, such as options, that chose this from the words around it. */
  settledBy?: Expression[];
} & (
  | { kind: 'constant'; value: Value }
  | { kind: 'variable'; slot: number; pool?: boolean; counts?: boolean }
  | { kind: 'ask'; question: Question }
  | { kind: 'noted'; event: string }
  /** In a product, `figures` is the place of the operand that counts figures. Each of them rolls the other for itself. */
  | { kind: 'apply'; does: string; compute: (...operands: Value[]) => Value; operands: Expression[]; figures?: number }
  | { kind: 'choose'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'distance'; operator: Comparison | 'divide-up' | 'divide-down'; operand: Expression }
  | { kind: 'call'; rule: Rule; args: Expression[] }
  | { kind: 'dice'; dice: Dice<Expression>; use: DiceUse<Expression> }
  | { kind: 'pool'; operation: PoolOperation; operands: Expression[] }
  | { kind: 'handled'; source: Expression; handling: Handling<Expression> }
);

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { kind: Kind };

/** What an effect statement does; its amounts are the statement's operands. */
export type Deed =
  /** In a rule read hit by hit, `ofHit` says whether it falls on the `one` figure that takes the hit, or on `any`. */
  | { kind: 'kill' | 'wound' | 'heal' | 'push' | 'rout'; who: Who; ofHit?: 'one' | 'any' }
  | { kind: 'set' | 'add' | 'give' | 'clear'; who: Who; name: string; ofHit?: 'one' | 'any' }
  | { kind: 'next-hit' }
  | { kind: 'note'; name: string }
  /** Operands: size, width, offset, then the rule's arguments. */
  | { kind: 'each'; area: Area; rule: Rule };

/** An operation that a pool goes through, with its other operands that are not pools. */
export interface Passage {
  operation: PoolOperation;
  details: Expression[];
}

/** One mention of a variable that holds a pool. */
export interface PoolUse {
  slot: number;
  mention: Expression;
  /** What is done to it before it is read, in order. */
  changes: Passage[];
  /** Absent if the pool goes where it can't be followed. */
  reading?: Passage;
  /** For `pairs`, both pools, if each comes from a variable. */
  sides?: PoolUse[];
}

export interface Reveal {
  use: PoolUse;
  /** Every use still to come of this pool and of those paired with it, if all that they ask is known already. */
  remaining?: PoolUse[];
}

export type Statement = {
  span: Span;
  /** The variables that are still needed afterwards. States that differ only in others are merged. */
  live?: Set<number>;
  /** What must first be settled about the pools that it reads. */
  reveals?: Reveal[];
} /** One that is `unwritten` was added by the checker, to keep track of a deck. */ & (
  | { kind: 'assign'; slot: number; value: Expression; declares: boolean; unwritten?: boolean }
  | { kind: 'if'; branches: { condition: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | { kind: 'repeat'; times: Expression; body: Statement[]; liveInside?: Set<number> }
  | { kind: 'again' | 'stop' }
  | { kind: 'give'; value: Expression }
  | { kind: 'run'; rule: Rule; args: Expression[] }
  | { kind: 'effect'; deed: Deed; operands: Expression[] }
);

export interface Rule {
  name: string;
  /** Parameters take the first variable slots. */
  parameters: string[];
  slots: number;
  gives: Type | 'effects';
  body: Statement[];
  span: Span;
  /** The named decks that it or its helpers draw from. */
  decks?: Map<string, NamedDeck>;
}

export interface NamedDeck {
  cards: Expression;
  /** The variable that holds what is left of it, unless only a helper draws from it. */
  slot?: number;
}
