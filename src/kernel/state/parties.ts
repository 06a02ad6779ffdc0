/** Lists of figures that act, or are struck, together. They last until `clearScratch`. */
import { Trait } from '../layout/codes';
import { type List, scratchList } from '../layout/memory';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import type { Figure, Formation, Group, Side } from './figures';

/** Whether all its group stand in one formation. */
// @inline
export function isOneBody(figure: Figure): bool {
  return figure.formation.size === figure.group.size;
}

/** The stretch of a side's `line` that has all of those whose turn it is. It may have others too. */
// @inline
export function firstActing(only: Group | null): i32 {
  return only ? only.firstInLine : 0;
}

// @inline
export function endOfActing(side: Side, only: Group | null): i32 {
  return only ? only.endInLine : side.line.length;
}

/** From the rear, which is the order in which like figures fall. */
// @inline
function gatherMembers(formation: Formation): List<Figure> {
  const members = formation.members;
  const count = formation.isAway ? 0 : members.length;
  const fellows = scratchList<Figure>(count);
  fellows.length = count;
  for (let place = 0; place < count; place++) fellows[place] = members[count - 1 - place];
  return fellows;
}

/** Whether no rule could tell two figures of a formation apart. */
// @inline
export function areAlike(one: Figure, other: Figure): bool {
  if (one.body !== other.body || one.formation !== other.formation) return false;
  const differences = (one.bits ^ other.bits) | (one.wounds ^ other.wounds) | (one.fate ^ other.fate);
  return differences === 0 && one.marks === other.marks && !(has(Trait.Overlaps) && one.formation.foes > 0);
}

/** Whether the same attacks are open to two figures of a formation, and would go the same way. */
// @inline
export function isTwin(one: Figure, other: Figure): bool {
  const width = one.formation.width;
  if (game.placesMatter || !areAlike(one, other) || (one.hands ^ other.hands) | (one.exertion ^ other.exertion))
    return false;
  return width === 0 || one.place / width === other.place / width;
}

/** A group's living figures on the table, or if `whole`, all a side's. */
export function gatherFellows(figure: Figure, whole: bool): List<Figure> {
  if (has(Trait.Formations) && !whole && isOneBody(figure)) return gatherMembers(figure.formation);
  const roster = figure.side.roster;
  const first = whole ? 0 : figure.group.first;
  const size = whole ? roster.length : figure.group.size;
  const fellows = scratchList<Figure>(size);
  for (let place = first; place < first + size; place++) {
    const fellow = roster[place];
    if (fellow.living && !(has(Trait.Formations) && !whole && fellow.formation.isAway)) fellows.push(fellow);
  }
  return fellows;
}

export function alone(figure: Figure): List<Figure> {
  const party = scratchList<Figure>(1);
  party.push(figure);
  return party;
}

/** A figure's living fellows, with itself first. */
export function lineBehind(figure: Figure, whole: bool): List<Figure> {
  const party = gatherFellows(figure, whole);
  let place = 0;
  while (place < party.length && party[place] !== figure) place++;
  if (place === party.length) return party;
  party[place] = party[0];
  party[0] = figure;
  return party;
}

/** A leader comes first, then the commonest profile, then the one that its owner would give up last. */
// @inline
export function speaksBefore(one: Figure, other: Figure): bool {
  if (one.profile.leads !== other.profile.leads) return one.profile.leads;
  return one.body.living !== other.body.living ? one.body.living > other.body.living : one.body.rank > other.body.rank;
}

function speakerAmong(side: Side, first: i32, size: i32): Figure | null {
  let speaker: Figure | null = null;
  for (let place = first; place < first + size; place++) {
    const figure = side.roster[place];
    if (figure.living && (!speaker || speaksBefore(figure, speaker))) speaker = figure;
  }
  return speaker;
}

export function speakerOf(side: Side, group: Group | null): Figure | null {
  if (has(Trait.Formations) && group && isOneBody(side.roster[group.first]))
    return group.living > 0 ? side.roster[group.first].formation.lead : null;
  return group ? speakerAmong(side, group.first, group.size) : speakerAmong(side, 0, side.roster.length);
}

/** The first of some of a side, given as a word of an enemy's `touching`. */
// @inline
export function foeAt(enemy: Side, word: i32, foes: u64): Figure {
  return enemy.posted[(word << 6) + <i32>ctz(foes)];
}

/** One that has fallen touches nobody. */
export function isTouching(figure: Figure, enemy: Figure): bool {
  return ((figure.touching[enemy.post >> 6] >> enemy.post) & 1) !== 0;
}

/** In the order in which they act. */
export function gatherFoes(figure: Figure, into: List<Figure>): List<Figure> {
  into.length = 0;
  for (let word = 0; word < figure.side.enemy.words; word++) {
    for (let foes = figure.touching[word]; foes !== 0; foes &= foes - 1)
      into.push(foeAt(figure.side.enemy, word, foes));
  }
  return into;
}
