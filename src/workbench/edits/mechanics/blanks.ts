/** What a mechanic asks the designer for. */
import type { Role } from '../../../ruleset/sheets/guess/words.ts';

export type Owner = 'self' | 'target' | 'weapon';

export interface Blank {
  label: string;
  /** A `value` is a stat, a number or a roll. */
  kind: 'value' | 'number' | 'tick' | 'choice';
  /** What it starts as, if no stat suits it. With none, a value may be left empty, or is a new stat. */
  usual?: string;
  optional?: boolean;
  /** Whose stats it may read. */
  owners?: Owner[];
  /** A stat whose name says this is the first guess. */
  role?: Role;
  /** The stat that is added for it, as `owner.name`, with the value that most figures have. */
  stat?: [read: string, usual: string | number];
  /** It is a roll to reach, so a lower one is better. */
  isNeed?: boolean;
  /** A plain number here would be taken for what was rolled, not for the faces of a die. */
  isRoll?: boolean;
  choices?: [value: string, words: string][];
}

const OURS: Owner[] = ['self', 'weapon'];

export const ours = (label: string, role: Role | undefined, stat: Blank['stat'], more: Partial<Blank> = {}): Blank => ({
  label,
  kind: 'value',
  owners: OURS,
  role,
  stat,
  ...more,
});

export const theirs = (label: string, role: Role | undefined, stat: Blank['stat'], more: Partial<Blank> = {}): Blank =>
  ours(label, role, stat, { owners: ['target'], ...more });

export const own = (label: string, role: Role | undefined, stat: Blank['stat'], more: Partial<Blank> = {}): Blank =>
  ours(label, role, stat, { owners: ['self'], ...more });

export const number = (label: string, usual: string): Blank => ({ label, kind: 'number', usual });

export const tick = (label: string, usual = ''): Blank => ({ label, kind: 'tick', usual });

export const choice = (label: string, choices: Record<string, string>): Blank => ({
  label,
  kind: 'choice',
  choices: Object.entries(choices),
  usual: Object.keys(choices)[0],
});
