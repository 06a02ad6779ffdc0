/** What may fill a blank: the stats on offer, and numbers as a designer types them. */
import { nameKey } from '../../../base/names.ts';
import { refuse, sourceOf } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { readValue, textOfValue } from '../../../ruleset/stat-values.ts';
import type { Blank, Owner } from './blanks.ts';
import { readingOf } from './guesses.ts';
import { statIn } from './pattern.ts';

const statsOf = (ruleset: Ruleset, owner: string): Ruleset['stats'] =>
  owner === 'weapon' ? ruleset.weaponStats : ruleset.stats;

const WHOSE: Record<Owner, string> = { self: '', target: 'The target’s ', weapon: 'The weapon’s ' };

/** Each stat of the game that the blank may read, and the one that would be added for it. */
export function statChoices(ruleset: Ruleset, { owners = [], stat }: Blank): [value: string, words: string][] {
  const known = owners.flatMap((owner) =>
    [...statsOf(ruleset, owner).values()].flatMap(({ name, type }): [string, string][] =>
      type === 'number' ? [[readingOf(owner, name), WHOSE[owner] + name]] : [],
    ),
  );
  const [owner, name] = (stat && statIn(stat[0])) ?? [];
  const isNew = stat && owner && name && !statsOf(ruleset, owner).has(nameKey(name));
  return isNew ? [...known, [stat[0], `A new ${owner === 'weapon' ? 'weapon ' : ''}stat, ${name}`]] : known;
}

/** A rule may spell a stat in another case. */
export const spelt = (ruleset: Ruleset, value: string): string => {
  const [owner = '', name = ''] = statIn(value) ?? [];
  const stat = statsOf(ruleset, owner).get(nameKey(name));
  return stat ? readingOf(owner as Owner, stat.name) : value;
};

/** The number or roll in a blank as it would be typed, if that is what it holds. */
export const constantIn = (value: string): string | undefined => /^\(?(never|[-+*\d.dD ]+)\)?$/.exec(value)?.[1];

/** As a rule must have it: `4+` is 4, and a sum or a negative number is in brackets. */
export function constantFor(typed: string, { label, isRoll }: Pick<Blank, 'label' | 'isRoll'>): string {
  const text = textOfValue(readValue({ name: label, type: 'number' }, sourceOf(label, typed))).replace(/d(?=\d)/g, 'D');
  if (constantIn(text) !== text) refuse('Give a number, or a roll such as `2D6` or `D3 + 1`.');
  if (isRoll && !text.includes('D')) refuse('Give a roll, such as `D20` or `2D6`.');
  return /^(\d*D\d+|[\d.]+|never)$/.test(text) ? text : `(${text})`;
}
