/** Which tactic a body plays, in a duel and on the board alike. */
import { byText } from '../../base/names.ts';
import type { Tactic } from '../built-in.ts';
import type { Group } from '../forces/force.ts';
import { LEADER_TAG, type Profile } from '../forces/profile.ts';

/**
 * Its leader's own, or else its commonest profile's own, or else its side's. It keeps that for the whole battle. A tie goes
 * to the one that would fall last, by `ranks`.
 */
export function tacticOfBody(body: Group, ranks: Map<Profile, number>, side: Tactic): Tactic {
  const countOf = (one: Profile): number =>
    body.reduce((sum, { profile, count }) => sum + (profile === one ? count : 0), 0);
  const profiles = body
    .map(({ profile }) => profile)
    .sort(
      (one, other) =>
        countOf(other) - countOf(one) ||
        (ranks.get(other) ?? 0) - (ranks.get(one) ?? 0) ||
        byText(other.tactic ?? '', one.tactic ?? ''),
    );
  const leader = profiles.find(({ tags, tactic }) => tags.has(LEADER_TAG) && tactic);
  return (leader ?? profiles.find(({ tags }) => !tags.has(LEADER_TAG)))?.tactic ?? side;
}
