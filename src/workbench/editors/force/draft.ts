/** A force as the builder holds it: in the order in which it was typed, with like groups counted together. */

import { attempt, type Problem, sourceOf } from '../../../base/problems.ts';
import { costOfFigure, costOfForce, costOfGroup } from '../../../ruleset/forces/cost.ts';
import { type Body, forceOf, type Group, sizeOfForce, textOfGroup } from '../../../ruleset/forces/force.ts';
import { faultsOfForce, faultsOfGroup, faultsOfProfile } from '../../../ruleset/forces/legality.ts';
import { parseGroups } from '../../../ruleset/forces/parse.ts';
import { profileOf } from '../../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../../ruleset/model.ts';
import { groupToLead, roomFor, withGear } from '../../../studies/field/troops.ts';
import { needsFollowers, sizesOf } from '../../../studies/field/units.ts';

export interface Entry {
  group: Group;
  times: number;
}

interface Draft {
  entries: Entry[];
  /** The points of each entry. */
  costs: number[];
  points: number;
  figures: number;
  /** The list rules that it breaks. */
  faults: string[];
}

/** Something that can be picked, what it costs, and why the list rules would object. */
export interface Offer<T> {
  part: T;
  /** For each figure, of the `count` that picking it adds. */
  cost?: number;
  count?: number;
  objection?: string;
}

const groupsOf = (entries: Entry[]): Group[] => entries.flatMap(({ group, times }) => Array<Group>(times).fill(group));

/** Nothing if the text is not a force, in which case `problems` says why. */
export function readDraft(
  ruleset: Ruleset,
  text: string,
  budget: number | undefined,
  problems: Problem[],
): Draft | undefined {
  return attempt(problems, () => {
    const groups = text.trim() === '' ? [] : parseGroups(ruleset, sourceOf('force', text));
    const entries: Entry[] = [];
    for (const group of groups) {
      if (entries.at(-1)?.group === group) entries[entries.length - 1].times++;
      else entries.push({ group, times: 1 });
    }
    const force = forceOf(groups);
    return {
      entries,
      costs: entries.map((entry) => costOfForce(ruleset, forceOf(groupsOf([entry])))),
      points: costOfForce(ruleset, force),
      figures: sizeOfForce(force),
      faults: groups.length === 0 ? [] : faultsOfForce(ruleset, force, budget),
    };
  });
}

export const textOfDraft = (entries: Entry[]): string =>
  entries
    .filter(({ group }) => group.length > 0)
    .map(({ group, times }) => {
      const text = textOfGroup(group);
      return times === 1 ? text : `${times}x ${group.length > 1 ? text : `(${text})`}`;
    })
    .join(', ');

/** A new group starts at the least size that its unit comes in. */
export function newBody(ruleset: Ruleset, unit: Unit, alone: boolean): Body {
  const profile = profileOf(ruleset, unit, []);
  return { profile, count: alone ? sizesOf(ruleset, profile)[0] : 1 };
}

/** A leader joins a body that suits him, if there is one. Anything else is a new group. */
export function withBody(ruleset: Ruleset, entries: Entry[], body: Body): Entry[] {
  const { profile } = body;
  const groups = entries.map(({ group }) => group);
  const host = needsFollowers(ruleset, profile) && groupToLead(ruleset, profile, groups);
  if (!host) return [...entries, { group: [body], times: 1 }];
  const place = groups.indexOf(host);
  const { times } = entries[place];
  const rest = times > 1 ? [{ group: host, times: times - 1 }] : [];
  return entries.toSpliced(place, 1, { group: [{ profile, count: 1 }, ...host], times: 1 }, ...rest);
}

/** What one line of a group becomes with a piece of gear. If only some may have it, they get a line of their own. */
export function armedLines(ruleset: Ruleset, group: Group, index: number, piece: Gear): Body[] {
  const { profile, count } = group[index];
  const armed = Math.max(1, Math.min(count, roomFor(ruleset, piece, group)));
  const line = { profile: withGear(ruleset, profile, [...profile.gear, piece]), count: armed };
  return armed < count ? [{ profile, count: count - armed }, line] : [line];
}

function offerOf<T>(part: T, work: () => Omit<Offer<T>, 'part'>): Offer<T> {
  const problems: Problem[] = [];
  return { part, ...(attempt(problems, work) ?? { objection: problems[0].message }) };
}

/** Other faults of make-up come and go as a force grows, so little counts against a unit: its faction, and a group that it can't join. */
export function unitOffer(ruleset: Ruleset, entries: Entry[], unit: Unit, host?: Group): Offer<Unit> {
  return offerOf(unit, () => {
    const body = newBody(ruleset, unit, !host);
    const [whole, broken] = host ? [host, [...host, body]].map((group) => faultsOfGroup(ruleset, group)) : [[], []];
    const bound = entries
      .flatMap(({ group }) => group.map(({ profile }) => profile.unit.factions))
      .filter((each) => each.length > 0);
    const fits =
      unit.factions.length === 0 || unit.factions.some((faction) => bound.every((each) => each.includes(faction)));
    return {
      cost: costOfFigure(ruleset, body.profile, [body]),
      count: body.count,
      objection: fits ? (broken.length > whole.length ? broken.at(-1) : undefined) : 'It is of another faction.',
    };
  });
}

export function gearOffer(ruleset: Ruleset, group: Group, index: number, piece: Gear): Offer<Gear> {
  return offerOf(piece, () => {
    const lines = armedLines(ruleset, group, index, piece);
    const { profile: armed, count } = lines[lines.length - 1];
    const changed = group.toSpliced(index, 1, ...lines);
    const [before, after] = [faultsOfProfile(ruleset, group[index].profile), faultsOfProfile(ruleset, armed)];
    const [whole, broken] = [faultsOfGroup(ruleset, group), faultsOfGroup(ruleset, changed)];
    const overLimit = roomFor(ruleset, piece, group) < 1 && broken.length > whole.length;
    return {
      cost: (costOfGroup(ruleset, changed) - costOfGroup(ruleset, group)) / count,
      objection: after.length > before.length ? after.at(-1) : overLimit ? broken.at(-1) : undefined,
    };
  });
}
