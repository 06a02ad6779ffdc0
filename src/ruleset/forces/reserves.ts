/** Who of a force starts off the table, and who may ride in what. */
import { nameKey } from '../../base/names.ts';
import { attempt, InputError, type Problem, problem, quote } from '../../base/problems.ts';
import type { Hiding, Ruleset, Scenario, Transport } from '../model.ts';
import { type Force, fewestOf, type Group, membersOf } from './force.ts';
import { LEADER_TAG, type Profile, profileOf } from './profile.ts';

/** The profile by whose `arrives` some figures come on. A leader who has joined others comes as they do. */
export const arrivalOf = (figures: Group): Profile | undefined =>
  membersOf(figures).find(({ profile }) => profile.arrives)?.profile;

/**
 * Figures hide only if all of them can, but for any leader who has joined them. Those who are confined to the terrain
 * that they hide in start there anyway, so they hide where they deploy.
 */
export function hidingOf(figures: Group): Hiding | undefined {
  const profiles = membersOf(figures).map(({ profile }) => profile);
  const first = profiles[0].hides;
  if (!first || !profiles.every(({ hides }) => hides && hides.in === first.in)) return undefined;
  return profiles.some(({ confinedTo }) => confinedTo === first.in) && first.in ? { within: first.within } : first;
}

/** A group is placed whole, so it waits if any of it does. */
export const deploysLast = (group: Group, { roles }: Scenario, side: number): boolean =>
  group.some(({ profile: { deploysLast: when } }) => when === true || (when && when === roles?.[side].key));

/** If there are seats. Unless a transport says whom it is for, it takes any on foot: those with no base or block of their own, and their leaders. */
export function mayRide(figures: Group, { of }: Transport): boolean {
  const followers = figures.filter(({ profile }) => !profile.tags.has(LEADER_TAG));
  const suits = ({ profile }: Group[number]): boolean => (of ? profile.tags.has(of) : !profile.base && !profile.files);
  const isFree = figures.every(({ profile }) => !profile.transports && !profile.confinedTo && !profile.hides);
  return isFree && (followers.length > 0 ? followers : figures).every(suits);
}

export function checkArrivals(force: Force, { name, rounds }: Scenario): void {
  for (const { profile } of force.flat()) {
    const { arrives } = profile;
    if (!arrives || arrives.fromRound <= rounds) continue;
    const message = `${quote(profile.name)} can't arrive before round ${arrives.fromRound}, but ${quote(name)} ends after round ${rounds}. Lower \`from_round\`, or play a longer scenario.`;
    throw new InputError([problem(message, arrives.span)]);
  }
}

/** Reserves that no scenario lasts long enough for, and transports that no unit fits. */
export function faultsOfDuties(ruleset: Ruleset): Problem[] {
  const longest = Math.max(...[...ruleset.scenarios.values()].map(({ rounds }) => rounds));
  const units = [...ruleset.units.values()];
  return [...units, ...ruleset.gear.values()].flatMap(({ name, arrives, transports }) => {
    const faults: Problem[] = [];
    if (arrives && arrives.fromRound > longest) {
      const message = `${quote(name)} could never arrive, since no scenario lasts past round ${longest}. Lower \`from_round\`.`;
      faults.push(problem(message, arrives.span));
    }
    if (!transports) return faults;
    const isGearTag = [...ruleset.gear.values()].some(({ tags }) => tags.has(transports.of ?? ''));
    const riders = units.filter((unit) =>
      attempt([], () => mayRide([{ profile: profileOf(ruleset, unit, []), count: 1 }], transports)),
    );
    const seats = transports.figures * (ruleset.units.get(nameKey(name))?.groupSize?.[1] ?? 1);
    const smallest = Math.min(...riders.map((unit) => fewestOf({ unit })));
    if (isGearTag || smallest <= seats) return faults;
    const advice =
      riders.length > 0
        ? `The smallest group that may ride has ${smallest} figures. Raise this, or lower a \`group_size\`.`
        : 'Only units with no `base` or `files` of their own ride, unless this names a tag, as in `{ figures: 10, of: infantry }`.';
    return [...faults, problem(`Nothing fits in ${quote(name)}. ${advice}`, transports.span)];
  });
}
