/** The effects that a group's attack has once, however many kinds of weapon roll for it, and what one roll tells the next. */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Outcome } from '../../dice/exact/evaluate.ts';
import { type Deed, type Question, question, type Rule } from '../../dice/program.ts';
import { TEST, traceOf } from './origins.ts';

/** Effects of one kind on one side's counter or status share a subject, and so do notes of one event. Harm has none. */
export function subjectOf(effect: Effect | Deed): string | undefined {
  if (effect.kind === 'note') return `note ${effect.name}`;
  if (!('who' in effect)) return undefined;
  const whose = effect.who.role === 'self' ? 'own ' : '';
  if (effect.kind === 'push' || effect.kind === 'rout') return whose + effect.kind;
  if (effect.kind === 'add' || effect.kind === 'set') return `${whose}counter ${effect.name}`;
  return 'name' in effect ? `${whose}status ${effect.name}` : undefined;
}

/** By subject, of those that fall on the target. One that is `tested` hangs on a roll for the whole attack. */
export type Once = Map<string, 'given' | 'tested'>;

export const onceIn = memoized((rule: Rule): Once => {
  const once: Once = new Map();
  const repeated = new Set<string>();
  for (const { statement, guard, repeats } of traceOf(rule).effects) {
    const { deed, operands } = statement;
    const subject = 'who' in deed && deed.who.role === 'target' && !isMessage(deed) && subjectOf(deed);
    if (!subject) continue;
    const varies = deed.kind === 'set' || (deed.kind === 'add' && operands.some(({ kind }) => kind !== 'constant'));
    if (repeats || varies) repeated.add(subject);
    else once.set(subject, guard & TEST ? 'tested' : (once.get(subject) ?? 'given'));
  }
  return new Map([...once].filter(([subject]) => !repeated.has(subject)));
});

/**
 * A roll tells the later ones of its attack the `total` so far of some number, and that it has made the `test` of some
 * subject, or has had such an effect for `sure`, with no test. Each is written as the setting of a counter that no file
 * could name.
 */
export type Message = 'total' | 'test' | 'sure';
const MARK = '#';

export const messageOf = (kind: Message, about: string | number): Deed => ({
  kind: 'set',
  who: { role: 'target', extent: 'group' },
  name: `${MARK}${kind} ${about}`,
});

export const isMessage = (effect: Effect | Deed): boolean => effect.kind === 'set' && effect.name.startsWith(MARK);

export const isTotal = (effect: Effect): boolean => effect.kind === 'set' && effect.name.startsWith(`${MARK}total `);

/** An attack keeps this many totals. */
export const MOST_TOTALS = 4;
export const totalSoFar = (index: number): Question => question({ kind: 'global', name: `${MARK}total ${index}` });

/** Which of the totals a question asks for, or −1. */
export const totalAsked = (asked: Question): number =>
  asked.kind === 'global' && asked.name.startsWith(`${MARK}total `) ? Number(asked.name.split(' ')[1]) : -1;

export interface Told {
  totals: [index: number, value: number][];
  /** The subjects whose test this roll has made, in place of any earlier one. */
  tests: string[];
  /** Its real effects. One that `waits` comes of a test, which stands only if no later roll makes it again. */
  effects: { effect: Effect; waits: boolean }[];
}

export function toldBy(outcome: Effect[]): Told {
  const said = (kind: Message): [string, number][] =>
    outcome.flatMap((effect): [string, number][] =>
      effect.kind === 'set' && effect.name.startsWith(`${MARK}${kind} `)
        ? [[effect.name.slice(kind.length + 2), effect.amount]]
        : [],
    );
  const [tests, sure] = [said('test'), said('sure')].map((each) => each.map(([subject]) => subject));
  const waits = (subject = ''): boolean => tests.includes(subject) && !sure.includes(subject);
  return {
    totals: said('total').map(([index, value]) => [Number(index), value]),
    tests,
    effects: outcome.flatMap((effect) => (isMessage(effect) ? [] : { effect, waits: waits(subjectOf(effect)) })),
  };
}

/** A table and the outcome that came up, as the designer's own rule would have them. */
export function withoutMessages(outcomes: Outcome[], outcome: Outcome): { outcomes: Outcome[]; outcome: Outcome } {
  if (!outcomes.some(({ effects }) => effects.some(isMessage))) return { outcomes, outcome };
  const plain = (each: Outcome): Outcome => ({ ...each, effects: each.effects.filter((effect) => !isMessage(effect)) });
  const keyOf = ({ effects }: Outcome): string =>
    JSON.stringify(effects, (key, value) => (key === 'rule' ? value.name : value));
  const merged = new Map<string, Outcome>();
  for (const each of outcomes.map(plain)) getOrMake(merged, keyOf(each), () => ({ ...each, p: 0 })).p += each.p;
  return { outcomes: [...merged.values()], outcome: merged.get(keyOf(plain(outcome))) ?? plain(outcome) };
}
