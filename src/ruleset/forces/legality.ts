/** The list rules. Breaking one is a warning, never an error: a designer may want to try it. */

import { listNames, namesOf } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Gear, ListLimit, Part, Ruleset } from '../model.ts';
import { roomIn } from '../play/in-play.ts';
import { allGearOf, carriedBy, formationsOfProfile } from './carried.ts';
import { costOfForce } from './cost.ts';
import { bodiesOf, countMembers, type Force, type Group, membersOf, sizeOfGroup, textOfGroup } from './force.ts';
import type { Profile } from './profile.ts';

/** Another unit's own gear is paid for in that unit's cost, so with no price it is not on offer as an exchange. */
function faultsOfExchange(ruleset: Ruleset, { unit, gear, name }: Profile, all: Gear[]): string[] {
  if (!ruleset.priced || unit.mayTake || all.length === unit.carries.length + gear.length) return [];
  const lost = carriedBy(ruleset, unit).filter((piece) => !all.includes(piece));
  return gear.flatMap(({ name: piece, key, cost, groupCost, formula, slots, isFormation }) => {
    const replaced = lost.find((each) => each.slots.some((slot) => slots.includes(slot)));
    const isOnSale = cost || groupCost || formula === 'written' || isFormation;
    if (isOnSale || !replaced || ![...ruleset.units.values()].some(({ carries }) => carries.includes(key))) return [];
    return `${quote(name)}: ${quote(piece)} can't replace ${quote(replaced.name)} unless it has a \`cost\`, even of 0.`;
  });
}

export function faultsOfProfile(ruleset: Ruleset, profile: Profile): string[] {
  const { unit, name } = profile;
  const gear = allGearOf(ruleset, profile);
  const faults = profile.ambiguities.map((clash) => `${quote(name)}: ${clash}.`);
  for (const slot of new Set(gear.flatMap(({ slots }) => slots))) {
    const fillers = gear.flatMap((piece) => piece.slots.filter((each) => each === slot).map(() => piece.name));
    const room = roomIn(ruleset, slot);
    if (fillers.length <= room) continue;
    faults.push(`${quote(name)} has ${listNames(fillers)} in the ${quote(slot)} slot, which holds ${room}.`);
  }
  for (const [place, piece] of gear.entries()) {
    const others = [unit, ...gear.toSpliced(place, 1)];
    const clash = others.find(({ tags }) => piece.excludes.some((tag) => tags.has(tag)));
    if (clash) faults.push(`${quote(name)}: ${quote(piece.name)} can't go with ${quote(clash.name)}.`);
    if (piece.only.length > 0 && !others.some(({ tags }) => piece.only.some((tag) => tags.has(tag)))) {
      faults.push(`${quote(name)}: ${quote(piece.name)} is only for ${listNames(piece.only, 'or')}.`);
    }
    const allowed = unit.mayTake?.some((key) => piece.tags.has(key) || piece.slots.includes(key)) ?? true;
    if (!allowed && place >= gear.length - profile.gear.length)
      faults.push(`${quote(unit.name)} may not take ${quote(piece.name)}.`);
  }
  return [...faults, ...faultsOfExchange(ruleset, profile, gear)];
}

/** With no tag, all the figures. */
export const countTagged = (force: Force, tag: string | undefined): number =>
  sizeOfGroup(bodiesOf(force).filter(({ profile }) => tag === undefined || profile.tags.has(tag)));

/** The figures that a limit's `per` goes by, of a force or of one group. */
export const sizeUnder = ({ within }: ListLimit, bodies: Group): number =>
  within === 'group' ? countMembers(bodies) : sizeOfGroup(bodies);

function faultsOfLimit(limit: ListLimit, bodies: Group, subject: string): string[] {
  const { of, least, most, per } = limit;
  const count = of === undefined ? sizeUnder(limit, bodies) : countTagged([bodies], of);
  const times = per === undefined ? 1 : Math.floor(sizeUnder(limit, bodies) / per);
  const has = `${subject} has ${count} ${of === undefined ? 'figures' : quote(of)}`;
  const rate = per === undefined ? '' : ` for every ${per} figures`;
  if (count < least * times) return [`${has}, and needs at least ${least}${rate}.`];
  return Number.isFinite(most) && count > most * times ? [`${has}, and may have at most ${most}${rate}.`] : [];
}

/** How a force breaks one limit, if it does. */
export const breachOf = (limit: ListLimit, force: Force): string | undefined =>
  limit.within === 'force'
    ? faultsOfLimit(limit, force.flat(), 'The force')[0]
    : force.flatMap((group) => faultsOfLimit(limit, group, 'A group'))[0];

export function faultsOfGroup(ruleset: Ruleset, group: Group): string[] {
  const members = membersOf(group);
  const size = sizeOfGroup(members);
  const subject = (): string => `The group ${quote(textOfGroup(group))}`;
  const faults: string[] = [];
  for (const { profile } of members) {
    const [least, most] = profile.unit.groupSize ?? [size, size];
    if (size >= least && size <= most) continue;
    const sizes = least === most ? least : `${least} to ${most}`;
    const besides = size < sizeOfGroup(group) ? ', not counting leaders' : '';
    faults.push(`${subject()} has ${size}${besides}, but ${quote(profile.unit.name)} comes in groups of ${sizes}.`);
  }
  if (ruleset.turn?.reform && members.length > 1) {
    const formations = namesOf(new Set(members.flatMap(({ profile }) => formationsOfProfile(ruleset, profile))));
    if (formations.length > 1)
      faults.push(`${subject()} is in ${listNames(formations)}, but a body has one formation.`);
  }
  for (const limit of ruleset.lists.limits)
    if (limit.within === 'group') faults.push(...faultsOfLimit(limit, group, subject()));
  return faults;
}

function faultsOfFactions(ruleset: Ruleset, force: Force): string[] {
  const bound: Part[] = [];
  for (const { profile } of bodiesOf(force)) {
    for (const part of [profile.unit, ...allGearOf(ruleset, profile)])
      if (part.factions.length > 0 && !bound.includes(part)) bound.push(part);
  }
  const shared = (faction: string): boolean => bound.every(({ factions }) => factions.includes(faction));
  if (bound.length === 0 || bound[0].factions.some(shared)) return [];
  const members = bound.map(({ name, factions }) => `${quote(name)} is ${factions.join(' or ')}`);
  return [`No one faction has all of this force: ${members.join(', ')}.`];
}

/** The faults in how a force is put together, whatever its profiles and its cost. */
export function faultsOfMakeUp(ruleset: Ruleset, force: Force): string[] {
  const bodies = bodiesOf(force);
  const { exclusive, limits } = ruleset.lists;
  const faults: string[] = [];
  for (const group of force) faults.push(...faultsOfGroup(ruleset, group));
  faults.push(...faultsOfFactions(ruleset, force));
  for (const limit of limits) if (limit.within === 'force') faults.push(...faultsOfLimit(limit, bodies, 'The force'));
  for (const tags of exclusive) {
    const present = tags.filter((tag) => countTagged(force, tag) > 0);
    if (present.length > 1) faults.push(`A force may have only one of ${listNames(present)}.`);
  }
  return faults;
}

export function faultsOfForce(ruleset: Ruleset, force: Force, budget?: number): string[] {
  const faults = [
    ...force.flat().flatMap(({ profile }) => faultsOfProfile(ruleset, profile)),
    ...faultsOfMakeUp(ruleset, force),
  ];
  const points = budget === undefined ? 0 : costOfForce(ruleset, force);
  if (budget !== undefined && points > budget) faults.push(`The force costs ${points}, over the budget of ${budget}.`);
  return [...new Set(faults)];
}
