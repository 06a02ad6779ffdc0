/** A rule as it was written, before its names mean anything. */
import type { Span } from '../base/problems.ts';

export interface Name {
  text: string;
  span: Span;
}

export const ROLES = ['self', 'target'] as const;
export type Role = (typeof ROLES)[number];
export type Comparison = '<' | '<=' | '>' | '>=' | '=' | '!=';
export type Arithmetic = '+' | '-' | '*' | 'divide-up' | 'divide-down';

/** How much of a role an effect falls on. A `party` is the figures that roll, or are struck, together. */
type Extent = 'first' | 'party' | 'group' | 'side';

export interface Who {
  role: Role;
  extent: Extent;
  /** With `first`, in the result of a roll: the figure at this place in the party, if not the very first. */
  place?: number;
}

export interface FaceTest<E> {
  mode: 'at' | 'at-most' | 'below' | 'showing';
  face: E;
}

export interface Keep<E> {
  end: 'highest' | 'lowest';
  count: E;
}

/** A failure is a face that the roll's own count passes over, unless it has a `test` of its own. */
export type Reroll<E> = { mode: 'failures'; test?: FaceTest<E> } | { mode: 'showing' | 'below'; face: E };

export interface Explode<E> {
  once: boolean;
  /** The lowest face that explodes, or the symbol that does. Without one, it is the top face. */
  on?: E;
  /** Whether it was written as for a symbol: `on any crit`. */
  any?: boolean;
  /** Whether a further roll is added to its die or stands beside it. Left unsaid, it is added only if dice are kept. */
  into?: 'total' | 'dice';
}

/** What may follow some dice. However they are written, rerolls come first and keeping last. */
export interface Changes<E> {
  reroll?: Reroll<E>;
  explode?: Explode<E>;
  keep?: Keep<E>;
}

/** A whole number, or the name keys of some symbols with spaces between them. */
export type Face = number | string;

export interface Dice<E> extends Changes<E> {
  count: E;
  faces: E;
  /** What each face shows, if that is not its number. */
  own?: Face[];
}

/** The size of the largest set of matching dice, its face, the face of the highest set, or the number of sets. */
export type SetQuestion = 'size' | 'face' | 'highest' | 'count';

export type CrowdScope = 'friends' | 'enemies' | 'party' | 'group' | 'side';

export interface Argument {
  name?: Name;
  value: Syntax;
}

export type Syntax = { span: Span; bracketed?: boolean } & (
  | { kind: 'number'; value: number }
  | { kind: 'name'; name: Name; quoted: boolean }
  | { kind: 'member'; owner: Name; name: Name }
  | { kind: 'is'; subject: Syntax; name: Name; negated: boolean }
  | { kind: 'noted'; name: Name }
  | { kind: 'not' | 'negate' | 'total' | 'pool'; operand: Syntax }
  | { kind: 'arithmetic'; operator: Arithmetic; left: Syntax; right: Syntax }
  | { kind: 'compare' | 'pairs'; operator: Comparison; left: Syntax; right: Syntax }
  | { kind: 'logic'; operator: 'and' | 'or'; left: Syntax; right: Syntax }
  | { kind: 'choose'; condition: Syntax; yes: Syntax; no: Syntax }
  | { kind: 'call'; name: Name; args: Argument[] }
  | { kind: 'lookup'; name: Name; keys: Syntax[] }
  | { kind: 'dice'; dice: Dice<Syntax> }
  /** Dice that are not written out just here, as in `self.damage reroll 1s`, `3 red dice` or `ours keep highest 2`. */
  | { kind: 'changed'; operand: Syntax; times?: Syntax; changes: Changes<Syntax> }
  | { kind: 'cancel'; operand: Syntax; symbols: [Syntax, Syntax] }
  | { kind: 'sets'; question: SetQuestion; least?: Syntax; operand: Syntax }
  | { kind: 'deck'; cards: Face[] }
  | { kind: 'draw'; count: Syntax; deck: Syntax }
  | { kind: 'count'; operand: Syntax; test: FaceTest<Syntax> }
  | { kind: 'crowd'; scope: CrowdScope; role: Role; radius?: Syntax; tag?: Name; highest?: Name }
);

/** Which figures `for each` visits. Its measurements are kept apart, since they may be rolled. */
export interface Area {
  shape: 'blast' | 'cone' | 'nearest' | 'group';
  centre: Role;
  picks: 'figure' | 'enemy' | 'friend';
  /** Leaves out the figure at the centre. */
  others: boolean;
  drift: 'none' | 'long' | 'short' | 'astray';
}

export type Line = { span: Span } & (
  | { kind: 'let'; name: Name; value: Syntax }
  | { kind: 'change'; mode: 'set' | 'add' | 'subtract'; place: Syntax; value: Syntax }
  | { kind: 'if'; branches: { condition: Syntax; body: Line[] }[]; otherwise: Line[] }
  | { kind: 'repeat'; times: Syntax; body: Line[] }
  | { kind: 'again' | 'stop' }
  | { kind: 'expression'; value: Syntax }
  | { kind: 'kill' | 'wound' | 'heal' | 'push' | 'rout'; who: Who; amount?: Syntax }
  | { kind: 'give' | 'clear'; who: Who; name: Name; amount?: Syntax }
  | { kind: 'note'; name: Name }
  | { kind: 'each'; area: Area; size?: Syntax; width?: Syntax; offset?: Syntax; call: Syntax }
);
