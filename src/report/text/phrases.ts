/** Phrases that several studies share. */
import type { Band } from '../../studies/armies/budget.ts';
import type { Report } from '../../studies/experiment/run.ts';
import type { FieldSummary } from '../../studies/field/field.ts';
import type { Played } from '../../studies/options.ts';
import type { RulesetSummary } from '../../studies/study.ts';
import { listOf } from './lists.ts';
import { scenariosInWords } from './missions.ts';
import { counted, plain } from './numbers.ts';

export { listOf };

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

export const points = (cost: number): string => `${plain(cost)} ${cost === 1 ? 'point' : 'points'}`;

export const onAverage = (mean: string, noun: string): string =>
  `${mean} ${noun}${mean === '1' ? '' : 's'} on average.`;

export const rulesUsed = ({ name, set }: RulesetSummary): string =>
  `Rules: ${name}${set.length > 0 ? `, with ${set.map((change) => `--set ${change}`).join(' ')}` : ''}.`;

/** `sides` says who has each tactic, if they differ. */
export function howPlayed(
  played: Played & { ruleset: RulesetSummary },
  battle: 'duel' | 'skirmish',
  sides = ['A', 'B'],
): string {
  const { trials, seed, taken, tactics, ruleset } = played;
  const battles = counted(trials, battle, battle === 'duel' ? 'duels' : 'skirmishes');
  const how = trials > 0 ? `Simulated: ${battles}, seed ${seed}` : 'Exact';
  const used = tactics.a === tactics.b ? tactics.a : `${tactics.a} for ${sides[0]} and ${tactics.b} for ${sides[1]}`;
  return sentences(
    `${how}. ${scenariosInWords(played)} Tactics: ${used}.`,
    battle === 'skirmish' && taken,
    rulesUsed(ruleset),
    trials > 0 && 'Ranges are 95% intervals.',
  );
}

export function armySizes({ basis, least, most }: Band): string {
  const range = `${plain(least)} to ${plain(most)}`;
  return basis === 'points'
    ? `Armies of ${range} points.`
    : `This game has no costs, so the sides are matched by numbers of figures (${range}), not by points.`;
}

const between = ([least, most]: [number, number]): string =>
  least === most ? plain(least) : `${plain(least)} to ${plain(most)}`;

const wholeIfLarge = (size: number): number => (size < 3 ? size : Math.round(size));

const roughly = (share: number): string => `${plain(100 * share)}%`;

export function listsIn({ basis, budget, profiles, gear, slots = {}, lists }: FieldSummary): string {
  const size = `${between([wholeIfLarge(budget[0]), wholeIfLarge(budget[1])])} ${basis === 'points' ? 'points' : 'figures'}`;
  if (lists || !profiles) return `your own ${counted(lists?.length ?? 0, 'list')}, scaled to ${size}`;
  const own = Object.entries(slots).map(([slot, share]) => `${slot} ${roughly(share)}`);
  const filled = `any slot for gear filled ${roughly(gear ?? 0)} of the time${own.length > 0 ? ` (but ${listOf(own)})` : ''}`;
  return `random legal lists of ${size}, each of ${between(profiles)} ${profiles[1] === 1 ? 'profile' : 'profiles'}, with ${filled}`;
}

export const fieldInWords = (field: FieldSummary): string => `The field: ${listsIn(field)}.`;

export function totalsOf({ totals: { duels, skirmishes } }: Report): string {
  const played = [duels && counted(duels, 'duel'), skirmishes && counted(skirmishes, 'skirmish', 'skirmishes')].flatMap(
    (each) => each || [],
  );
  return played.length > 0 ? `${listOf(played)} simulated in all.` : 'Every result is exact: nothing was simulated.';
}

/** The first few, and then words for the number that are left out. */
export const firstFew = (items: string[], most: number, rest = (count: number) => `${count} more`): string[] =>
  items.length > most ? [...items.slice(0, most), rest(items.length - most)] : items;

export const andMore = (count: number): string => `and ${count} more`;

/** A list of at most so many items, the last of which counts any that are left out. */
export const someOf = (names: string[], most: number, rest?: (count: number) => string): string =>
  listOf(names.length > most ? firstFew(names, most - 1, rest) : names);

export const clauses = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('; ');
