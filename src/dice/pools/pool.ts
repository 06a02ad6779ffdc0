/** Pools whose faces are all known, and what a rule can do with them. A deck is such a pool too. */
import { LIMITS, withCommas } from '../../base/limits.ts';
import { byText } from '../../base/names.ts';
import { quote, refuse, type Span } from '../../base/problems.ts';
import { holds, passes, wholeNumber } from '../operators.ts';
import type { PoolOperation, Value } from '../program.ts';
import type { Comparison, Face, SetQuestion } from '../syntax.ts';

/** The character that stands for a face of 0. With `LIMITS.faceValue`, it keeps clear of the marks of other pools. */
const ZERO = 0x4000;
const SYMBOL_MARK = '|';

/** Puts the highest first. */
export const byFace = (a: Face, b: Face): number =>
  typeof a === 'number' ? (b as number) - a : byText(a, b as string);

export function textOfFace(face: Face, span: Span): string {
  if (typeof face === 'string') return SYMBOL_MARK + face;
  if (Math.abs(face) <= LIMITS.faceValue) return String.fromCharCode(ZERO + face);
  refuse(`The limit is ${withCommas(LIMITS.faceValue)} on one die of a pool, and here it can be ${face}.`, span);
}

/** A pool's faces as a value, highest first. */
export function packPool(faces: Face[], span: Span): string {
  return faces
    .toSorted(byFace)
    .map((face) => textOfFace(face, span))
    .join('');
}

export function facesOf(pool: Value): Face[] {
  const dice = pool as string;
  if (dice[0] === SYMBOL_MARK) return dice.slice(1).split(SYMBOL_MARK);
  const faces: number[] = [];
  for (let place = 0; place < dice.length; place++) faces.push(dice.charCodeAt(place) - ZERO);
  return faces;
}

export const symbolsOn = (face: Face): string[] => (face === '' ? [] : (face as string).split(' '));

export function timesShown(face: Face, symbol: Value): number {
  if (face === symbol) return 1;
  return (face as string).includes(' ') ? symbolsOn(face).filter((each) => each === symbol).length : 0;
}

function sum(faces: Face[], score: (face: Face) => number): number {
  let total = 0;
  for (let die = 0; die < faces.length; die++) total += score(faces[die]);
  return total;
}

export function checkDraw(count: Value, left: number, span: Span): number {
  if (wholeNumber(count, 'A number of cards', span) <= left) return count as number;
  refuse(`This can draw ${count} from a deck with only ${left} left. Draw fewer, or add cards.`, span);
}

export function checkShift(by: Value, span: Span): number {
  if (Number.isInteger(by)) return by as number;
  refuse(`Only a whole number can be added to each die, but here it can be ${by}. Round it: \`x / 1 round up\`.`, span);
}

/** The places, from the highest, of the first die kept and of the one after the last. */
export function placesKept(size: number, end: 'highest' | 'lowest', count: Value, span: Span): [number, number] {
  const kept = Math.min(size, wholeNumber(count, 'The number of dice kept', span));
  return end === 'highest' ? [0, kept] : [size - kept, size];
}

/** Pairs the highest with the highest, and so on down. Dice with no partner are left out. */
function countPairs(operator: Comparison, ours: string, theirs: string): number {
  let pairs = 0;
  for (let place = 0; place < ours.length && place < theirs.length; place++) {
    if (holds(operator, ours.charCodeAt(place), theirs.charCodeAt(place))) pairs++;
  }
  return pairs;
}

function askOfSets(question: SetQuestion, faces: Face[], least: number): number {
  const found = { size: 0, face: 0, highest: 0, count: 0 };
  for (let first = 0, after = 0; first < faces.length; first = after) {
    while (faces[after] === faces[first]) after++;
    if (after - first > found.size) {
      found.size = after - first;
      found.face = faces[first] as number;
    }
    if (after - first >= least && found.count++ === 0) found.highest = faces[first] as number;
  }
  return found[question];
}

/** A die stays in the pool when its symbols have gone. */
function cancel(faces: Face[], symbols: Value[], span: Span): Face[] {
  if (symbols[0] === symbols[1]) refuse(`${quote(String(symbols[0]))} can't cancel itself. Name two symbols.`, span);
  const pairs = Math.min(...symbols.map((symbol) => sum(faces, (face) => timesShown(face, symbol))));
  const gone = [0, 0];
  const stays = (symbol: string): boolean => !symbols.includes(symbol) || gone[symbols.indexOf(symbol)]++ >= pairs;
  return faces.map((face) => symbolsOn(face).filter(stays).join(' '));
}

export function operate(operation: PoolOperation, [pool, second, third]: Value[], span: Span): Value {
  const dice = pool as string;
  switch (operation.does) {
    case 'keep':
      return dice.slice(...placesKept(dice.length, operation.end, second, span));
    case 'shift': {
      const by = checkShift(second, span);
      const faces = facesOf(pool).map((face) => (face as number) + by);
      return packPool(faces, span);
    }
    case 'join':
      return packPool([...facesOf(pool), ...facesOf(second)], span);
    case 'cancel':
      return packPool(cancel(facesOf(pool), [second, third], span), span);
    case 'discard': {
      const cards = facesOf(pool);
      for (const card of facesOf(second)) cards.splice(cards.indexOf(card), 1);
      return packPool(cards, span);
    }
    case 'count':
      return sum(facesOf(pool), (face) => Number(passes(operation.mode, face as number, second as number)));
    case 'count-symbol':
      return sum(facesOf(pool), (face) => timesShown(face, second));
    case 'pairs':
      return countPairs(operation.operator, dice, second as string);
    case 'sets':
      return askOfSets(operation.question, facesOf(pool), second as number);
    case 'total':
      return sum(facesOf(pool), Number);
    case 'show':
      return pool;
    case 'draw':
      throw new Error('Cards are drawn by the evaluator.');
  }
}
