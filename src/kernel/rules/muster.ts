/** How the host hands over the two forces. */

import type { Profile } from '../layout/actions';
import { Most, Trait } from '../layout/codes';
import { create, List, Numbers, zeroed } from '../layout/memory';
import { board, type Ground } from '../layout/scenario';
import { has } from '../layout/traits';
import { type Body, type Figure, FORMATION_BYTES, type Formation, type Side } from '../state/figures';
import { sideA, sideB } from '../state/sides';
import type { Stance } from '../state/stances';

/** `posts` are where to deploy, as in `Side`, and are spaced for bases of `postRadius`. */
export function startSide(index: i32, breaksAt: i32, posts: Numbers<f32>, postRadius: f32): Side {
  const side = index === 0 ? sideA : sideB;
  side.roster.length = 0;
  side.bodies.length = 0;
  side.groups.length = 0;
  side.formations.length = 0;
  side.breaksAt = breaksAt;
  side.posts = posts;
  side.postRadius = postRadius;
  side.radius = board.radius;
  side.excess = 0;
  side.isConfined = false;
  side.hasDuties = false;
  return side;
}

export function addGroup(side: Side, breaksAt: i32): void {
  const group = side.groups[side.groups.length++];
  group.first = side.roster.length;
  group.size = 0;
  group.breaksAt = breaksAt;
}

/** Joins the last group that was added. */
export function addBody(side: Side, profile: Profile, count: i32, rank: i32, cost: f32): Body {
  const group = side.groups[side.groups.length - 1];
  const body = side.bodies[side.bodies.length++];
  body.profile = profile;
  body.first = side.roster.length;
  body.size = count;
  body.rank = rank;
  body.cost = cost;
  for (let made = 0; made < count; made++) {
    const figure = side.roster[side.roster.length++];
    figure.profile = profile;
    figure.kind = profile.kind;
    figure.reach = profile.reach;
    figure.radius = profile.size.radius;
    figure.size = profile.size;
    figure.actions = profile.actions;
    figure.group = group;
    figure.body = body;
  }
  group.size += count;
  if (has(Trait.Sizes)) side.excess = max(side.excess, profile.size.radius - board.radius);
  else side.radius = max(side.radius, profile.size.radius);
  if (profile.confinedTo) side.isConfined = true;
  return body;
}

/** Of the next `size` figures that have none. `width` is as in `Formation`. */
export function addFormation(side: Side, size: i32, width: i32, hasFront: bool, coherency: f32): void {
  const index = side.formations.length++;
  // Most battles have few, so each record is made when it is first needed.
  if (!changetype<usize>(side.formations[index])) {
    side.formations[index] = changetype<Formation>(zeroed(FORMATION_BYTES));
    side.formations[index].members = List.of<Figure>(Most.Figures);
    if (has(Trait.Reforms)) side.formations[index].stances = List.of<Stance>(Most.Stances);
    side.formations[index].gaps = Numbers.of<f32>(Most.Figures);
  }
  const formation = side.formations[index];
  formation.side = side;
  formation.first = index > 0 ? side.formations[index - 1].first + side.formations[index - 1].size : 0;
  formation.size = size;
  formation.width = width;
  formation.hasFront = hasFront;
  formation.coherency = coherency;
  formation.isConfined = false;
  formation.arriver = null;
  formation.rides = 0;
  formation.deploysLast = false;
  formation.hidesWithin = -1;
  if (has(Trait.Reforms)) formation.stances.length = 0;
  for (let place = formation.first; place < formation.first + size; place++) {
    side.roster[place].formation = formation;
    if (side.roster[place].profile.confinedTo) formation.isConfined = true;
  }
}

/** For the last formation that was added. `arriver` is a place in the side's roster, or −1. The rest are as in `Formation`. */
export function giveDuties(side: Side, arriver: i32, ticket: u32, rides: u32): void {
  const formation = side.formations[side.formations.length - 1];
  if (arriver >= 0) formation.arriver = side.roster[arriver];
  formation.ticket = ticket;
  formation.rides = rides;
  side.hasDuties = true;
}

/** For the last formation that was added. The rest are as in `Formation`. */
export function conceal(side: Side, hidesIn: Ground | null, hidesWithin: f32, deploysLast: bool): void {
  const formation = side.formations[side.formations.length - 1];
  formation.hidesIn = hidesIn;
  formation.hidesWithin = hidesWithin;
  formation.deploysLast = deploysLast;
}

/** For the last formation that was added, starting with the one that it has. Give it a profile for each of its bodies. */
export function addStance(side: Side, gear: i32, width: i32, hasFront: bool): Stance {
  const stances = side.formations[side.formations.length - 1].stances;
  const index = stances.length++;
  if (!changetype<usize>(stances[index])) {
    stances[index] = create<Stance>();
    stances[index].profiles = List.of<Profile>(Most.Figures);
  }
  const stance = stances[index];
  stance.gear = gear;
  stance.width = width;
  stance.hasFront = hasFront;
  stance.profiles.length = 0;
  return stance;
}

export function addToStance(stance: Stance, profile: Profile): void {
  stance.profiles.push(profile);
}
