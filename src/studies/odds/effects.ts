/** The odds of a roll or an attack that has effects, read from the lines that it can leave. */
import type { Effect } from '../../dice/effects.ts';
import type { Evaluation } from '../../dice/exact/evaluate.ts';
import type { Rule } from '../../dice/program.ts';
import { ROLES } from '../../dice/syntax.ts';
import { deedsIn } from '../../dice/walk.ts';
import { type AttackResults, meanOver } from '../../duel/attack-results.ts';
import type { Line } from '../../duel/state/line.ts';
import { SIDES, type Standing } from '../../duel/state/standing.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { wordsOfEffect } from './effect-words.ts';
import { type Chance, chanceOf, type Method, methodOf, shareOf } from './values.ts';

interface Means<T> {
  /** Mean figures removed. */
  losses: { self: T; target: T };
  /** Mean wounds lost, less any healed. A figure that is removed loses all that it had left. */
  wounds: { self: T; target: T };
  events: Record<string, T>;
}

export interface EffectOdds extends Means<number>, Method {
  gives: 'effects';
  /** The likeliest first. Those of several rolls are what they come to together. */
  outcomes: ({ effects: string[] } & Chance)[];
  cutOff: number;
  /** Only if it was sampled. */
  intervals?: Means<Estimate>;
}

const woundsIn = ({ fighters }: Line): number => fighters.reduce((sum, { wounds }) => sum + wounds, 0);
const hurtIn = ({ fighters, living }: Line): number =>
  living.reduce((sum, place) => sum + fighters[place].profile.wounds - fighters[place].wounds, 0);

/** In the words of one roll that did it all. */
function netEffects(start: Standing, { sides, totals }: Standing): string[] {
  const told = [...(totals?.effects.values() ?? [])];
  const harm = ROLES.flatMap((role, side) => {
    const who = { role, extent: 'party' } as const;
    const routs = told.flatMap((each) => (each.kind === 'rout' && each.who.role === role ? each.amount : []));
    const fled = routs.reduce((sum, amount) => sum + amount, 0);
    const lost = start.sides[side].living.length - sides[side].living.length;
    // The wounded fall first, so once any have fallen the wounds that are left are new.
    const hurt = hurtIn(sides[side]) - (lost > 0 ? 0 : hurtIn(start.sides[side]));
    return [
      ...(lost > fled ? [wordsOfEffect({ kind: 'kill', who, amount: lost - fled })] : []),
      ...(hurt !== 0 ? [wordsOfEffect({ kind: 'wound', who, amount: hurt })] : []),
      ...(fled > 0 ? [fled === 1 ? `rout ${role}` : `rout ${fled} of ${role}`] : []),
    ];
  });
  const isIdle = (effect: Effect): boolean => effect.kind === 'rout' || (effect.kind === 'add' && effect.amount === 0);
  return [...told.filter((effect) => !isIdle(effect)).map(wordsOfEffect), ...harm];
}

function netOutcomes(start: Standing, { mix, trials }: AttackResults): EffectOdds['outcomes'] {
  const outcomes = new Map<string, [string[], number]>();
  for (const [end, p] of mix) {
    const effects = netEffects(start, end);
    const key = JSON.stringify(effects);
    outcomes.set(key, [effects, p + (outcomes.get(key)?.[1] ?? 0)]);
  }
  return [...outcomes.values()].map(([effects, p]) => ({ effects, ...chanceOf(p, trials) }));
}

/** `only` is the row of the one roll that there is, if there is just one. Its outcomes are then in the rule's own words. */
export function effectOdds(
  rule: Rule,
  start: Standing,
  ends: AttackResults,
  cutOff: number,
  only?: Evaluation,
): EffectOdds {
  const { trials } = ends;
  const notes = deedsIn([rule]).flatMap((deed) => (deed.kind === 'note' ? [deed.name] : []));
  const isNoted = ({ totals }: Standing, event: string): boolean =>
    [...(totals?.effects.values() ?? [])].some((effect) => effect.kind === 'note' && effect.name === event);
  const meansOf = <T>(convert: (mean: Estimate, isChance: boolean) => T): Means<T> => {
    const mean = (value: (end: Standing) => number, isChance = false): T => convert(meanOver(ends, value), isChance);
    const fall = (measure: (line: Line) => number): Means<T>['losses'] => {
      const [self, target] = SIDES.map((side) =>
        mean(({ sides }) => measure(start.sides[side]) - measure(sides[side])),
      );
      return { self, target };
    };
    const events = notes.map((event) => [event, mean((end) => Number(isNoted(end, event)), true)]);
    return { losses: fall(({ living }) => living.length), wounds: fall(woundsIn), events: Object.fromEntries(events) };
  };
  const outcomes =
    only && !trials
      ? only.outcomes.map(({ effects, p }) => ({ effects: effects.map(wordsOfEffect), p }))
      : netOutcomes(start, ends);
  return {
    gives: 'effects',
    ...methodOf(trials),
    outcomes: outcomes.sort((a, b) => b.p - a.p),
    ...meansOf(({ value }) => value),
    cutOff: trials ? 0 : cutOff,
    ...(trials && { intervals: meansOf((mean, isChance) => (isChance ? shareOf(mean.value, trials) : mean)) }),
  };
}
