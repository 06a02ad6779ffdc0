import { quote, refuse, textOf } from '../../base/problems.ts';
import type { Argument, CrowdScope, Name, Role, Syntax } from '../syntax.ts';
import { COMPARISONS, parseCount, parseMatching, parseRoll } from './dice.ts';
import { CONNECTIVES, type Cursor, ONE_VALUE, startsTerm, TO_KEEP } from './tokens.ts';

const MOST_TERMS = 200;
const CHOICE = 'if self.moved then 0 else 1';

/** From loosest to tightest: `if`, `or`, `and`, `not`, comparisons, `+ -`, `* /`, then dice. */
export function parseExpression(cursor: Cursor): Syntax {
  return cursor.nested(() => {
    const first = cursor.peek();
    return cursor.take('if') ? parseChoice(cursor, first, parseExpression(cursor)) : parseLogic(cursor, 'or');
  });
}

/** The rest of `if … then … else …`, once its condition has been read. */
export function parseChoice(cursor: Cursor, first: Pick<Syntax, 'span'>, condition: Syntax): Syntax {
  const branch = (word: string): Syntax => {
    if (!cursor.take('\n', word)) cursor.expect(word, CHOICE);
    cursor.take('\n');
    return parseExpression(cursor);
  };
  const [yes, no] = [branch('then'), branch('else')];
  return { kind: 'choose', condition, yes, no, span: cursor.since(first) };
}

/** Terms joined from the left. A line may break after an operator. */
function parseChain(cursor: Cursor, kind: 'logic' | 'arithmetic', signs: string[], parseTerm: () => Syntax): Syntax {
  let left = parseTerm();
  for (let terms = 1; ; terms++) {
    const sign = cursor.takeOneOf(signs);
    if (!sign) return left;
    if (terms >= MOST_TERMS) refuse(`The limit is ${MOST_TERMS} terms in a row. Use \`let\` for parts.`, left.span);
    cursor.take('\n');
    const right = parseTerm();
    const operator = sign === '/' ? parseRounding(cursor, left) : sign;
    left = { kind, operator, left, right, span: cursor.since(left) } as Syntax;
  }
}

function parseLogic(cursor: Cursor, word: 'and' | 'or'): Syntax {
  const parseTerm = (): Syntax => (word === 'or' ? parseLogic(cursor, 'and') : parseNot(cursor));
  return parseChain(cursor, 'logic', [word], parseTerm);
}

function parseNot(cursor: Cursor): Syntax {
  const first = cursor.peek();
  if (!cursor.take('not')) return parseComparison(cursor);
  return { kind: 'not', operand: cursor.nested(() => parseNot(cursor)), span: cursor.since(first) };
}

function parseComparison(cursor: Cursor): Syntax {
  const left = parseSum(cursor);
  if (cursor.take('is') || cursor.take('has')) {
    const negated = cursor.take('not') || cursor.take('no');
    const name = cursor.hyphenatedName('a tag, a status or a word', 'target is undead');
    return { kind: 'is', subject: left, name, negated, span: cursor.since(left) };
  }
  const operator = cursor.takeOneOf(COMPARISONS);
  if (!operator) return left;
  cursor.take('\n');
  const right = parseSum(cursor);
  if (COMPARISONS.some((another) => cursor.at(another))) {
    refuse('Compare two things at a time, and join with `and`: `2 < roll and roll < 5`.', cursor.peek().span);
  }
  return { kind: 'compare', operator, left, right, span: cursor.since(left) };
}

/** Nothing that starts with one of these can be added to a number. */
const NO_TERM = ['', ':', ',', ')', ']', 'then', 'else', 'and', 'or', 'if', 'let', 'repeat'];

/** Rulebooks write a score to beat as `4+`, which here would be the start of a sum. */
function refuseScore(cursor: Cursor, term: Syntax): Syntax {
  if (term.kind !== 'number' || !cursor.at('+') || cursor.peek().span.start !== term.span.end) return term;
  const next = cursor.peek(cursor.at('+', '\n') ? 2 : 1);
  if (next.kind === 'quoted' || !NO_TERM.includes(next.text)) return term;
  const score = textOf(term.span);
  refuse(`Drop the \`+\`: ${quote(`D6 >= ${score}`)} already means ${score} or more.`, cursor.peek().span);
}

export function parseSum(cursor: Cursor): Syntax {
  const parseTerm = (): Syntax => refuseScore(cursor, parseProduct(cursor));
  return parseChain(cursor, 'arithmetic', ['+', '-'], parseTerm);
}

function parseProduct(cursor: Cursor): Syntax {
  return parseChain(cursor, 'arithmetic', ['*', '/'], () => parseSigned(cursor));
}

function parseRounding(cursor: Cursor, dividend: Syntax): 'divide-up' | 'divide-down' {
  if (cursor.take('round', 'up')) return 'divide-up';
  if (cursor.take('round', 'down')) return 'divide-down';
  const advice = 'To keep the fraction, multiply instead: a half is `* 0.5`.';
  refuse(
    `Say which way this division rounds: add \`round up\` or \`round down\` after it. ${advice}`,
    cursor.since(dividend),
  );
}

function parseSigned(cursor: Cursor): Syntax {
  const first = cursor.peek();
  const sign = cursor.takeOneOf(['-', '+']);
  if (!sign) return parseOperand(cursor);
  const operand = cursor.nested(() => parseSigned(cursor));
  return sign === '+' ? operand : { kind: 'negate', operand, span: cursor.since(first) };
}

/** `count`, `pool` and the like are keywords only when something to act on follows them. */
function takePrefix(cursor: Cursor, word: string): boolean {
  const { kind, text } = cursor.peek(1);
  return (startsTerm({ kind, text }) || kind === 'number' || kind === 'die' || text === '(') && cursor.take(word);
}

/** One term of a sum: a value, a roll, or a phrase such as `count 10D6 at 4+`. */
function parseOperand(cursor: Cursor): Syntax {
  const first = cursor.peek();
  const matching = parseMatching(cursor);
  if (matching) return matching;
  if (cursor.at('highest') && cursor.peek(2).text === 'among') {
    cursor.next();
    const highest = cursor.name('a stat');
    cursor.next();
    return parseCrowd(cursor, first, highest) ?? cursor.fail('some figures', 'highest skill among group of self');
  }
  const isRanked = ['highest', 'lowest', 'best', 'worst'].some((word) => cursor.at(word, 'of'));
  if (isRanked && ['number', 'die'].includes(cursor.peek(2).kind)) refuse(TO_KEEP, first.span);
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

function parseMember(cursor: Cursor, owner: Name): Syntax {
  const name = cursor.name('a stat', 'self.move');
  const span = cursor.since(owner);
  if (cursor.at('[')) refuse(ONE_VALUE, span);
  if (cursor.at('.') && name.text.toLowerCase() === 'weapon') {
    const advice = "For the target's, make it a stat that its gear sets, as in `set: { parry: 1 }`.";
    refuse(`A rule reads only the weapon in use, as in \`weapon.damage\`. ${advice}`, span);
  }
  return { kind: 'member', owner, name, span };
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
    return { ...inner, bracketed: true, span: cursor.since(first) };
  }
  if (cursor.at('if')) refuse('Put brackets round this choice: `D6 + (if self.moved then 0 else 1)`.', first.span);
  if (first.kind === 'word' && CONNECTIVES.has(first.text)) cursor.fail(wanted, example);
  const name = cursor.name(wanted, example);
  if (cursor.take('.')) return parseMember(cursor, name);
  if (cursor.take('(')) {
    return { kind: 'call', name, args: parseList(cursor, ')', () => parseArgument(cursor)), span: cursor.since(first) };
  }
  if (cursor.take('[')) {
    const keys = parseList(cursor, ']', () => parseExpression(cursor));
    return { kind: 'lookup', name, keys, span: cursor.since(first) };
  }
  return { kind: 'name', name, quoted: first.kind === 'quoted', span: name.span };
}
