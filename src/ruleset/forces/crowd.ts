import { quote, refuse } from '../../base/problems.ts';
import type { Crowd } from '../../dice/program.ts';
import type { Profile } from './profile.ts';

/** Counts some figures, or finds the highest value of a stat among them, which is 0 if there are none. */
export function measureCrowd({ tag, stat }: Crowd, profiles: Profile[]): number {
  const tagged = tag === undefined ? profiles : profiles.filter(({ tags }) => tags.has(tag));
  if (stat === undefined) return tagged.length;
  return tagged.length === 0 ? 0 : Math.max(...tagged.map((profile) => plainStat(profile, stat)));
}

export function plainStat({ name, stats }: Profile, stat: string): number {
  const value = stats.get(stat);
  if (typeof value === 'number') return value;
  refuse(`\`highest\` needs a plain number, but the ${quote(stat)} of ${quote(name)} holds dice.`);
}
