import { COMPARISONS, parseExpression } from './parse-expression.ts';
import { refuse } from './problems.ts';
import type { Argument, CrowdScope, Dice, FaceTest, Keep, Reroll, Role, Syntax } from './syntax.ts';
import type { Cursor, Name } from './tokens.ts';

/** Words that continue a phrase. Every other word is free for a designer's own names. */
export const CONNECTIVES = new Set(
  'and or not if then else is has at showing keep reroll explode to from of by for with'.split(' '),
);
const TRAILERS = new Set(['round', 'rounds', 'times', 'long', 'short', 'astray', 'nearest']);
const COUNT = 'count 10D6 at 4+';

/** `count`, `pool` and the like are keywords only when something to act on follows them. */
function takePrefix(cursor: Cursor, word: string): boolean {
  const { kind, text } = cursor.peek(1);
  const named = kind === 'word' && !CONNECTIVES.has(text) && !TRAILERS.has(text);
  return (named || kind === 'number' || kind === 'die' || text === '(') && cursor.take(word);
}

/** One term of a sum: a value, a roll, or a phrase such as `count 10D6 at 4+`. */
export function parseOperand(cursor: Cursor): Syntax {
  const first = cursor.peek();
  if (cursor.take('pairs', 'where')) {
    const left = parseRoll(cursor);
    const operator = cursor.takeOneOf(COMPARISONS) ?? cursor.fail('a comparison', 'pairs where ours > theirs');
    return { kind: 'pairs', operator, left, right: parseRoll(cursor), span: cursor.since(first) };
  }
  if (cursor.at('highest') && cursor.peek(2).text === 'among') {
    cursor.next();
    const highest = cursor.name('a stat');
    cursor.next();
    return parseCrowd(cursor, first, highest) ?? cursor.fail('some figures', 'highest skill among group of self');
  }
  if (takePrefix(cursor, 'count')) return parseCrowd(cursor, first) ?? parseCount(cursor, first);
  if (takePrefix(cursor, 'noted')) {
    return { kind: 'noted', name: cursor.hyphenatedName('an event', 'noted passed'), span: cursor.since(first) };
  }
  for (const kind of ['pool', 'total'] as const) {
    if (takePrefix(cursor, kind)) return { kind, operand: parseRoll(cursor), span: cursor.since(first) };
  }
  return parseRoll(cursor);
}

export function parseRole(cursor: Cursor, example: string): Role {
  return cursor.takeOneOf(['self', 'target'] as const) ?? cursor.fail('`self` or `target`', example);
}

function parseCrowd(cursor: Cursor, first: Pick<Syntax, 'span'>, highest?: Name): Syntax | undefined {
  const example = 'count friends within 6 of self with leader';
  const near = (['friends', 'enemies'] as const).find((word) => cursor.take(word, 'within'));
  const whole = (['figures', 'group', 'side'] as const).find((word) => !near && cursor.take(word, 'of'));
  const scope: CrowdScope | undefined = near ?? (whole === 'figures' ? 'party' : whole);
  if (!scope) return undefined;
  const radius = near && parseExpression(cursor);
  if (near) cursor.expect('of', example);
  const role = parseRole(cursor, example);
  const tag = cursor.take('with') ? cursor.hyphenatedName('a tag', example) : undefined;
  return { kind: 'crowd', scope, role, radius, tag, highest, span: cursor.since(first) };
}

function parseCount(cursor: Cursor, first: Pick<Syntax, 'span'>): Syntax {
  const operand = parseRoll(cursor);
  const mode = cursor.takeOneOf(['at', 'showing'] as const) ?? cursor.fail('`at` or `showing`', COUNT);
  const test: FaceTest<Syntax> = { mode, face: parseValue(cursor) };
  if (mode === 'at') cursor.expect('+', 'count 10D6 at 4+, or count 10D6 at (4 - bonus)+');
  if (cursor.at('reroll')) {
    if (operand.kind !== 'dice') refuse('Reroll a pool where it is rolled: `pool 5D6 reroll 1s`.', cursor.peek().span);
    addReroll(cursor, operand.dice);
  }
  return { kind: 'count', operand, test, span: cursor.since(first) };
}

function addReroll(cursor: Cursor, dice: Dice<Syntax>): void {
  const word = cursor.next();
  if (dice.reroll) refuse('A die is rerolled only once. For 1s and 2s, write `reroll below 3`.', word.span);
  dice.reroll = parseReroll(cursor);
}

function parseReroll(cursor: Cursor): Reroll<Syntax> {
  if (cursor.take('failures')) return { mode: 'failures' };
  if (cursor.take('below')) return { mode: 'below', face: parseValue(cursor) };
  if (cursor.peek().kind !== 'number' || cursor.peek(1).text !== 's') {
    cursor.fail('`1s`, `failures` or `below 3`', `${COUNT} reroll 1s`);
  }
  const face = parseValue(cursor);
  cursor.next();
  return { mode: 'showing', face };
}

function parseKeep(cursor: Cursor): Keep<Syntax> {
  const example = '4D6 keep highest 3';
  const end = cursor.takeOneOf(['highest', 'lowest'] as const) ?? cursor.fail('`highest` or `lowest`', example);
  return { end, count: parseValue(cursor, 'the number of dice to keep', example) };
}

function parseRoll(cursor: Cursor): Syntax {
  const first = cursor.peek();
  const count: Syntax = first.kind === 'die' ? { kind: 'number', value: 1, span: first.span } : parseValue(cursor);
  if (cursor.peek().kind !== 'die') {
    if (!cursor.take('keep')) return count;
    return { kind: 'keep', operand: count, keep: parseKeep(cursor), span: cursor.since(first) };
  }
  cursor.next();
  const dice: Dice<Syntax> = { count, faces: parseValue(cursor), explode: false };
  for (;;) {
    if (cursor.at('reroll')) addReroll(cursor, dice);
    else if (!dice.explode && cursor.take('explode')) dice.explode = true;
    else if (!dice.keep && cursor.take('keep')) dice.keep = parseKeep(cursor);
    else return { kind: 'dice', dice, span: cursor.since(first) };
  }
}

function parseList<T>(cursor: Cursor, close: string, parseItem: () => T): T[] {
  const items: T[] = [];
  if (cursor.take(close)) return items;
  do items.push(parseItem());
  while (cursor.take(','));
  if (!cursor.take(close)) cursor.fail(`\`,\` or \`${close}\``);
  return items;
}

function parseArgument(cursor: Cursor): Argument {
  const named = cursor.peek().kind === 'word' && cursor.peek(1).text === ':';
  const name = named ? cursor.name('a name') : undefined;
  if (named) cursor.next();
  return { name, value: parseExpression(cursor) };
}

export function parseValue(cursor: Cursor, wanted = 'a number, a roll or a name', example?: string): Syntax {
  const first = cursor.peek();
  if (first.kind === 'number') {
    const value = Number(cursor.next().text);
    if (value > Number.MAX_SAFE_INTEGER) refuse('This number is too large: the limit is 15 digits.', first.span);
    return { kind: 'number', value, span: first.span };
  }
  if (cursor.take('(')) {
    const inner = parseExpression(cursor);
    if (!cursor.take(')')) cursor.fail('a closing `)`');
    return { ...inner, span: cursor.since(first) };
  }
  if (cursor.at('if')) refuse('Put brackets round this choice: `D6 + (if self.moved then 0 else 1)`.', first.span);
  if (first.kind === 'word' && CONNECTIVES.has(first.text)) cursor.fail(wanted, example);
  const name = cursor.name(wanted, example);
  if (cursor.take('.')) {
    return { kind: 'member', owner: name, name: cursor.name('a stat', 'self.move'), span: cursor.since(first) };
  }
  if (cursor.take('(')) {
    return { kind: 'call', name, args: parseList(cursor, ')', () => parseArgument(cursor)), span: cursor.since(first) };
  }
  if (cursor.take('[')) {
    const keys = parseList(cursor, ']', () => parseExpression(cursor));
    return { kind: 'lookup', name, keys, span: cursor.since(first) };
  }
  return { kind: 'name', name, quoted: first.kind === 'quoted', span: name.span };
}
