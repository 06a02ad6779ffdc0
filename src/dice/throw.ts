import { LIMITS, withCommas } from '../base/limits.ts';
import { refuse, type Span } from '../base/problems.ts';
import { passes, wholeNumber } from './operators.ts';
import { timesShown } from './pools/pool.ts';
import type { DiceUse, Expression, ExpressionOf, Handling, Value } from './program.ts';
import type { Changes, Dice, Face, FaceTest, Reroll } from './syntax.ts';

/** One throw of some dice. By default, every number in it is known; where a symbol stands for one, it is a word. */
export interface Throw<E = number> {
  dice: Dice<E>;
  use: DiceUse<E>;
}

const mapTest = <A, B>({ mode, face }: FaceTest<A>, change: (part: A) => B): FaceTest<B> => ({
  mode,
  face: change(face),
});

function mapReroll<A, B>(reroll: Reroll<A>, change: (part: A) => B): Reroll<B> {
  if (reroll.mode === 'failures') return { mode: reroll.mode, test: reroll.test && mapTest(reroll.test, change) };
  return { mode: reroll.mode, face: change(reroll.face) };
}

export function mapChanges<A, B>({ reroll, explode, keep }: Changes<A>, change: (part: A) => B): Changes<B> {
  return {
    reroll: reroll && mapReroll(reroll, change),
    explode: explode && { ...explode, on: explode.on === undefined ? undefined : change(explode.on) },
    keep: keep && { end: keep.end, count: change(keep.count) },
  };
}

export function mapThrow<A, B>({ dice, use }: Throw<A>, change: (part: A) => B): Throw<B> {
  const [count, faces] = [change(dice.count), change(dice.faces)];
  const { reroll, explode, keep } = mapChanges(dice, change);
  return {
    dice: { count, faces, own: dice.own, reroll, explode, keep },
    use: use.as === 'count' ? { as: 'count', test: mapTest(use.test, change) } : use,
  };
}

export function mapHandling<A, B>(handling: Handling<A>, change: (part: A) => B): Handling<B> {
  const { times, pooled, count } = handling;
  const { reroll, explode } = mapChanges(handling, change);
  const timed = times === undefined ? undefined : change(times);
  return { reroll, explode, pooled, times: timed, count: count && mapTest(count, change) };
}

/** What a function that maps the parts of something meets, in order. */
export function partsMet<Whole>(
  map: (whole: Whole, change: (part: Expression) => Expression) => unknown,
  whole: Whole,
): Expression[] {
  const parts: Expression[] = [];
  map(whole, (part) => parts[parts.push(part) - 1]);
  return parts;
}

/** The expressions inside a roll, in the order that `throwOf` takes their values. */
export const partsOfDice = (expression: Throw<Expression>): Expression[] => partsMet(mapThrow, expression);
export const partsOfHandling = (handling: Handling<Expression>): Expression[] => partsMet(mapHandling, handling);

export function checkCount(count: Value, span: Span): number {
  if (wholeNumber(count, 'A number of dice', span) <= LIMITS.poolDice) return count as number;
  refuse(`The limit is ${withCommas(LIMITS.poolDice)} dice in a pool, and this can be ${count}.`, span);
}

export function checkFaces(faces: Value, span: Span): void {
  if (!Number.isInteger(faces) || (faces as number) < 1) {
    refuse(`A die needs a whole number of faces, 1 or more, but this has ${faces}. For example: \`D6\`.`, span);
  }
  if ((faces as number) > LIMITS.dieFaces) {
    refuse(`The limit is ${withCommas(LIMITS.dieFaces)} faces on a die, and this has ${faces}.`, span);
  }
}

export function throwOf(expression: ExpressionOf<'dice'>, values: Value[]): Throw {
  let taken = 0;
  const thrown = mapThrow(expression, () => values[taken++] as number);
  const [{ count, faces, keep }, { span }] = [thrown.dice, expression];
  checkCount(count, span);
  checkFaces(faces, span);
  if (keep) wholeNumber(keep.count, 'The number of dice kept', span);
  return thrown;
}

/** What a face adds to a total or a count. */
export const scoreOf = ({ use }: Throw, face: Face): number =>
  use.as === 'count' ? Number(passes(use.test.mode, face as number, use.test.face)) : (face as number);

export function isRerolled(thrown: Throw, face: Face): boolean {
  const { reroll } = thrown.dice;
  if (!reroll) return false;
  if (reroll.mode === 'failures') {
    return reroll.test ? !passes(reroll.test.mode, face as number, reroll.test.face) : scoreOf(thrown, face) === 0;
  }
  return typeof face === 'string' ? timesShown(face, reroll.face) > 0 : passes(reroll.mode, face, reroll.face);
}

/** Whether the further rolls of an exploding die are added to it, and don't stand beside it as dice of their own. */
export const addsUp = ({ explode, keep }: Changes<unknown>): boolean =>
  explode !== undefined && (explode.into ? explode.into === 'total' : keep !== undefined);

const NONE = (): boolean => false;

/** Tells which faces explode. */
export function explosionsOf({ dice: { explode, own, faces } }: Throw, span: Span): (face: Face) => boolean {
  if (!explode) return NONE;
  const on = explode.on ?? (own ? Math.max(...(own as number[])) : faces);
  const explodes = (face: Face): boolean => (typeof face === 'string' ? timesShown(face, on) > 0 : face >= on);
  if (!explode.once && (own ?? [1]).every(explodes)) {
    refuse(
      'Every face of this die explodes, so it can never end. Leave one that does not, or write `explode once`.',
      span,
    );
  }
  return explodes;
}
