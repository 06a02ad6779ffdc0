/** What a player would call a sensible unit, where the list rules leave it open: its size, whom a leader joins, and who rides. */

import { getOrMake, memoized } from '../../base/maps.ts';
import { contentsOf } from '../../dice/walk.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import { fewestOf, type Group, isLeader, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { filesOf } from '../../ruleset/forces/formations.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import { mayRide } from '../../ruleset/forces/reserves.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { meanMoveOf } from '../../ruleset/play/means.ts';

/** With no `group_size`, a body has up to this many ordinary figures, and a block between these numbers of ranks. */
const USUAL = { figures: 10, ranks: [2, 4], unitsInArmy: 3 };
/** A figure that takes as many wounds, or as much ground, as this many ordinary ones goes alone. */
const LONE_BULK = 5;
/** Beside a leader, one with more than this many times his ground, or his wounds, is a monster or a machine. */
const TOWERING = { ground: 3, wounds: 2 };
/** A unit that may be over this many times its least size is seldom taken at that. */
const WIDE_RANGE = 4;

/** The table has room for this many of the widest blocks, side by side. */
const BLOCKS_ACROSS = 4;
const MOST_IN_BLOCK = 1_000;

type Sizes = [least: number, most: number];

export const hasBodies = ({ turn }: Ruleset): boolean => turn?.coherency !== undefined;

/** In ordinary bases. */
export function groundOf(ruleset: Ruleset, { base }: Profile): number {
  const { grid, base: usual, contact } = scenarioOf(ruleset);
  return base ? (base.width * base.depth) / (grid ? 1 : usual || contact || base.width) ** 2 : 1;
}

/** As many as leave an army of the usual size room for a few such units. */
function affordable(ruleset: Ruleset, plain: Profile): number {
  const { budget, figures } = ruleset.lists;
  if (figures !== undefined) return figures / USUAL.unitsInArmy;
  if (budget === undefined || !ruleset.priced) return USUAL.figures / 2;
  const each = costOfGroup(ruleset, [{ profile: plain, count: USUAL.figures }]) / USUAL.figures;
  return budget / USUAL.unitsInArmy / each;
}

function sizeByBulk(ruleset: Ruleset, plain: Profile): number {
  const usualWounds = ruleset.wounds ? Number(ruleset.stats.get(ruleset.wounds.stat)?.value) || 1 : 1;
  const bulk = Math.max(1, plain.wounds / usualWounds, groundOf(ruleset, plain));
  return bulk >= LONE_BULK ? 1 : Math.round(USUAL.figures / bulk);
}

function usualSizeOf(ruleset: Ruleset, profile: Profile): number {
  const plain = profileOf(ruleset, profile.unit, []);
  const most = Math.ceil(affordable(ruleset, plain));
  if (profile.files) {
    const files = filesOf(ruleset, [{ profile, count: 2 * USUAL.figures }]);
    const ranks = Math.min(USUAL.ranks[1], Math.max(USUAL.ranks[0], Math.round(most / files)));
    return Math.min(ranks * files, Math.max(2 * USUAL.figures, USUAL.ranks[0] * files), 2 * most);
  }
  return Math.min(most, sizeByBulk(ruleset, plain));
}

/** Among loose figures a group is a command, which may be large. Only a block that can't widen as it grows must be kept small. */
export const needsSize = (ruleset: Ruleset, { files }: Profile): boolean =>
  hasBodies(ruleset) || (files !== undefined && !contentsOf(files).questions.some(({ kind }) => kind === 'state'));

const knownSizes = memoized((_: Ruleset) => new WeakMap<Profile, Sizes>());

/** The sizes of group in which studies field a profile. Any count from the least up can be split into such groups. */
export function sizesOf(ruleset: Ruleset, profile: Profile): Sizes {
  const { unit } = profile;
  if (unit.groupSize || !needsSize(ruleset, profile)) return [fewestOf(profile), unit.mostInGroup];
  return getOrMake(knownSizes(ruleset), profile, (): Sizes => {
    const limits = ruleset.lists.limits.filter(({ of, within, per }) => !of && !per && within === 'group');
    const least = Math.max(1, ...limits.map((limit) => limit.least));
    const usual = isLeader(profile) ? 1 : Math.max(2 * least - 1, usualSizeOf(ruleset, profile));
    const most = Math.max(1, Math.min(usual, ...limits.map((limit) => limit.most)));
    return [Math.min(most, Math.max(least, Math.ceil(most / 2))), most];
  });
}

const knownLargest = memoized((_: Ruleset) => new WeakMap<Profile, number>());

/** The most figures that a random list puts in one group. A block that widens as it grows is parted before it is too wide to handle. */
export function largestDrawnOf(ruleset: Ruleset, profile: Profile): number {
  const [, most] = sizesOf(ruleset, profile);
  if (Number.isFinite(most) || !profile.files) return most;
  return getOrMake(knownLargest(ruleset), profile, () => {
    const { table, grid, base, contact } = scenarioOf(ruleset);
    const filesAt = (count: number): number => filesOf(ruleset, [{ profile, count }]);
    const file = profile.base?.width ?? (grid ? 1 : base || contact);
    const widest = Math.max(filesAt(2 * USUAL.figures), table[0] / BLOCKS_ACROSS / file);
    for (let count = 2 * USUAL.figures; count < MOST_IN_BLOCK; count++) if (filesAt(count + 1) > widest) return count;
    return most;
  });
}

/** The figures in a unit of middling size. Loose figures that come in any number are counted in tens, or fewer if they are bulky. */
export function middlingSizeOf(ruleset: Ruleset, profile: Profile): number {
  const [least, most] = sizesOf(ruleset, profile);
  return Number.isFinite(most) ? Math.round((least + most) / 2) : Math.max(least, sizeByBulk(ruleset, profile));
}

/** The figures whose cost together is the one to print: the smallest unit, unless a unit may be far larger than that. */
export function pricedSizeOf(ruleset: Ruleset, profile: Profile): number {
  const [least, most] = sizesOf(ruleset, profile);
  if (!Number.isFinite(most) || most <= WIDE_RANGE * least) return least;
  return Math.max(least, Math.min(most, USUAL.figures));
}

const shareFaction = ({ unit: a }: Profile, { unit: b }: Profile): boolean =>
  a.factions.length === 0 || b.factions.length === 0 || a.factions.some((name) => b.factions.includes(name));

export function canLead(ruleset: Ruleset, leader: Profile, host: Profile): boolean {
  if (isLeader(host) || sizesOf(ruleset, host)[1] <= 1 || !shareFaction(leader, host)) return false;
  if (!hasBodies(ruleset)) return true;
  return (
    host.unit.fights &&
    host.confinedTo === leader.confinedTo &&
    host.wounds <= TOWERING.wounds * leader.wounds &&
    groundOf(ruleset, host) <= TOWERING.ground * groundOf(ruleset, leader)
  );
}

const knownPaces = memoized((_: Ruleset) => new WeakMap<Profile, number>());

/**
 * A body goes at the pace of its slowest, and plays its leader's tactic. This is 0 if neither hinders the other, 1 if the
 * host slows the leader, and 2 if he slows it or overrules a tactic of its own.
 */
export function mismatchOf(ruleset: Ruleset, leader: Profile, host: Profile): number {
  if (!hasBodies(ruleset)) return 0;
  if (host.tactic && host.tactic !== leader.tactic) return 2;
  const [own, other] = [leader, host].map((each) =>
    getOrMake(knownPaces(ruleset), each, () => meanMoveOf(ruleset, each)),
  );
  return own === other ? 0 : own > other ? 1 : 2;
}

/** Those that suit a leader best, of any that he can lead. */
export function hostsFor(ruleset: Ruleset, leader: Profile, profiles: Profile[]): Profile[] {
  const hosts = profiles.filter((host) => canLead(ruleset, leader, host));
  const least = Math.min(...hosts.map((host) => mismatchOf(ruleset, leader, host)));
  return hosts.filter((host) => mismatchOf(ruleset, leader, host) === least);
}

const knownLeaders = memoized((_: Ruleset) => new WeakMap<Profile, boolean>());

/** Whether it is a leader for whom the roster has anybody to lead. */
export const hasFollowers = (ruleset: Ruleset, profile: Profile): boolean =>
  isLeader(profile) &&
  getOrMake(knownLeaders(ruleset), profile, () =>
    [...ruleset.units.values()].some((unit) => canLead(ruleset, profile, profileOf(ruleset, unit, []))),
  );

/** In a game of bodies, such a leader is never fielded alone. */
export const needsFollowers = (ruleset: Ruleset, profile: Profile): boolean =>
  hasBodies(ruleset) && hasFollowers(ruleset, profile);

/** Whether a group may ride in the smallest group of a transport. */
export const fitsIn = (transport: Profile, riders: Group): boolean =>
  transport.transports !== undefined &&
  sizeOfGroup(riders) <= transport.transports.figures * fewestOf(transport) &&
  mayRide(riders, transport.transports);

/** Those whose smallest groups fit in a transport. */
export const ridersOf = (ruleset: Ruleset, transport: Profile, profiles: Profile[]): Profile[] =>
  profiles.filter(
    (profile) => !isLeader(profile) && fitsIn(transport, [{ profile, count: sizesOf(ruleset, profile)[0] }]),
  );
