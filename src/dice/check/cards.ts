/**
 * Keeps track of a rule's decks. Each draw becomes two lines of its own, ahead of the line that it is written in: one
 * names the cards, and one takes them out of the deck. Cards that are drawn and never looked at change no chance.
 */

import { getOrMake, memoized } from '../../base/maps.ts';
import { attempt, quote, refuse, type Span, textOf } from '../../base/problems.ts';
import type { Expression, NamedDeck, Rule, Statement } from '../program.ts';
import { blocksOf, descendants, expressionsOf, mapChildren, mapExpressions, mapParts, statementsIn } from '../walk.ts';
import { withBody } from './live-variables.ts';
import { complain, type Scope } from './scope.ts';

const assigned = (slot: number, value: Expression, declares: boolean): Statement => {
  return { kind: 'assign', slot, value, declares, unwritten: true, span: value.span };
};

function drawing(deck: number, count: Expression, hand: number, span: Span): Statement[] {
  const cards: Expression = { kind: 'variable', slot: deck, span };
  return [
    assigned(hand, { kind: 'pool', operation: { does: 'draw' }, operands: [cards, count], span }, true),
    assigned(deck, { kind: 'pool', operation: { does: 'discard' }, operands: [cards, shown(hand, span)], span }, false),
  ];
}

function shown(slot: number, span: Span): Expression {
  return { kind: 'pool', operation: { does: 'show' }, operands: [{ kind: 'variable', slot, pool: true, span }], span };
}

const helpersOf = (statement: Statement): Rule[] =>
  [...expressionsOf(statement).flatMap(descendants), statement].flatMap((each) =>
    each.kind === 'call' || each.kind === 'run' ? [each.rule] : [],
  );

/** The most cards that a block can draw from a variable's deck. It is infinite if only play can tell. */
function mostDrawn(body: Statement[], slot: number): number {
  const fixed = (number: Expression): number => (number.kind === 'constant' ? (number.value as number) : Infinity);
  const drawnBy = (statement: Statement): number => {
    if (statement.kind === 'again') return Infinity;
    if (statement.kind === 'repeat') return fixed(statement.times) * mostDrawn(statement.body, slot) || 0;
    if (statement.kind === 'if') return Math.max(...blocksOf(statement).map((block) => mostDrawn(block, slot)));
    if (statement.kind !== 'assign' || statement.value.kind !== 'pool' || statement.value.operation.does !== 'draw')
      return 0;
    const [deck, count] = statement.value.operands;
    return deck.kind === 'variable' && deck.slot === slot ? fixed(count) : 0;
  };
  return body.reduce((sum, statement) => sum + drawnBy(statement), 0);
}

/** A helper can't give back a deck. So before each call, it is dealt as many cards as it can draw, as its own deck. */
function lending(body: Statement[], name: string, deck: number, newSlot: () => number): Statement[] {
  return body.flatMap((statement) => {
    const before: Statement[] = [];
    const lend = <T extends { rule: Rule; args: Expression[]; span: Span }>(call: T): T => {
      if (!call.rule.decks?.has(name)) return call;
      const { span } = call;
      const { rule, most } = getOrMake(takersOf(call.rule), name, () => withDeckParameter(call.rule, name, span));
      const [hand, cards] = [newSlot(), newSlot()];
      before.push(
        ...drawing(deck, { kind: 'constant', value: most, span }, hand, span),
        assigned(cards, shown(hand, span), true),
      );
      return { ...call, rule, args: [...call.args, { kind: 'variable', slot: cards, span }] };
    };
    const change = (expression: Expression): Expression => {
      const copy = mapChildren(expression, change);
      return copy.kind === 'call' ? lend(copy) : copy;
    };
    const copy = mapParts(statement, change, (inner) => lending(inner, name, deck, newSlot));
    const lent = copy.kind === 'run' ? lend(copy) : copy;
    return [...before, lent];
  });
}

const takersOf = memoized((_: Rule) => new Map<string, { rule: Rule; most: number }>());

/** A copy of a helper that takes its cards as one more parameter. */
function withDeckParameter(helper: Rule, name: string, span: Span): { rule: Rule; most: number } {
  const decks = new Map(helper.decks);
  const own = decks.get(name)?.slot;
  let { slots, body } = helper;
  const deck = own ?? slots++;
  body = own === undefined ? lending(body, name, deck, () => slots++) : body;
  const most = mostDrawn(body, deck);
  if (!Number.isFinite(most)) {
    const advice = `Draw in this rule, or have ${quote(helper.name)} draw a plain number of cards.`;
    refuse(
      `${quote(helper.name)} shares the deck ${quote(name)} with other draws, so its own must be known beforehand. ${advice}`,
      span,
    );
  }
  const parameter = helper.parameters.length;
  const moved = (slot: number): number => (slot < parameter ? slot : slot + 1);
  const renumber = (each: Expression): Expression =>
    each.kind === 'variable' ? { ...each, slot: moved(each.slot) } : mapChildren(each, renumber);
  body = body
    .filter((each) => !(each.kind === 'assign' && each.declares && each.slot === deck))
    .map((each) => mapExpressions(each, renumber));
  for (const each of statementsIn(body)) if (each.kind === 'assign') each.slot = moved(each.slot);
  body.unshift(assigned(moved(deck), { kind: 'variable', slot: parameter, span: helper.span }, true));
  decks.delete(name);
  for (const [other, { cards, slot }] of decks)
    decks.set(other, { cards, slot: slot === undefined ? slot : moved(slot) });
  const parameters = [...helper.parameters, name];
  return { rule: withBody({ ...helper, parameters, slots: slots + 1, decks }, body), most };
}

/** The named decks of a block's helpers, with how often each may be drawn from. 2 stands for any more than once. */
function helperDraws(body: Statement[], decks: Map<string, NamedDeck>): Map<string, number> {
  const times = new Map<string, number>();
  const add = (name: string, more: number): unknown => times.set(name, (times.get(name) ?? 0) + more);
  for (const statement of body) {
    for (const [name, { cards }] of helpersOf(statement).flatMap((rule) => [...(rule.decks ?? [])])) {
      if (!decks.has(name)) decks.set(name, { cards });
      add(name, 1);
    }
    if (statement.kind === 'repeat') for (const [name] of helperDraws(statement.body, decks)) add(name, 2);
    if (statement.kind !== 'if') continue;
    const blocks = blocksOf(statement).map((block) => helperDraws(block, decks));
    for (const [name] of decks) {
      const most = Math.max(...blocks.map((block) => block.get(name) ?? 0));
      if (most > 0) add(name, most);
    }
  }
  return times;
}

export class Decks {
  /** The lines that set out each deck that has no `let`, as the rule starts. */
  private readonly shuffles: Statement[] = [];
  /** By the name of the helper rule that lists each. */
  private readonly named = new Map<string, NamedDeck>();

  constructor(
    private readonly parameters: number,
    private readonly newSlot: () => number,
  ) {}

  private setOut(cards: Expression, name?: string): number {
    const known = name === undefined ? undefined : this.named.get(name)?.slot;
    if (known !== undefined) return known;
    const slot = this.newSlot();
    this.shuffles.push(assigned(slot, cards, true));
    if (name !== undefined) this.named.set(name, { cards, slot });
    return slot;
  }

  private slotOf(deck: Expression, scope: Scope): number | undefined {
    const text = quote(textOf(deck.span));
    if (deck.kind === 'constant') return this.setOut(deck);
    if (deck.kind === 'call' && deck.args.length === 0) return this.setOut(deck, deck.rule.name);
    if (deck.kind === 'variable' && deck.slot >= this.parameters) return deck.slot;
    const message =
      deck.kind === 'variable'
        ? `Cards drawn from ${text} here would stay in the caller's deck. Name the deck as a rule, or pass the cards.`
        : `Name ${text} with \`let\`, and then draw from that name.`;
    complain(scope, message, deck.span);
  }

  drawingInto(lines: Statement[]): Scope['draw'] {
    return ({ expression }, count, span, scope) => {
      const [deck, hand] = [this.slotOf(expression, scope), this.newSlot()];
      if (deck !== undefined) lines.push(...drawing(deck, count, hand, span));
      return { kind: 'variable', slot: hand, pool: true, span };
    };
  }

  /** The rule's whole body, in which it and its helpers share each named deck. */
  shared(lines: Statement[], scope: Scope): Pick<Rule, 'body' | 'decks'> {
    let body = lines;
    for (const [name, times] of helperDraws(lines, this.named)) {
      const { cards, slot } = this.named.get(name) as NamedDeck;
      if (times === 1 && slot === undefined) continue;
      body = attempt(scope.problems, () => lending(body, name, this.setOut(cards, name), this.newSlot)) ?? body;
    }
    for (const statement of statementsIn(body)) {
      if (statement.kind !== 'effect' || statement.deed.kind !== 'each') continue;
      for (const [name] of statement.deed.rule.decks ?? []) {
        const advice = `For a full deck each, write ${quote(`let cards = ${name}`)} in that rule, and draw from \`cards\`.`;
        complain(scope, `The figures in an area can't share the deck ${quote(name)}. ${advice}`, statement.span);
      }
    }
    return { body: [...this.shuffles, ...body], decks: this.named };
  }
}
