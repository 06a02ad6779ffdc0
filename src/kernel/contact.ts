/** Who is in contact with whom. Each figure has a bit for every enemy, by the post at which that enemy deployed. */

import { After, Bits, Trait } from './codes';
import { provoke } from './debts';
import type { List, Numbers } from './memory';
import { crowdAt, listed, slotsWithin } from './search';
import { board } from './setting';
import type { Side } from './side';
import { type Figure, ONE_FOE } from './state';
import { has } from './traits';

// @inline
function toggle(figure: Figure, post: i32): void {
  figure.touching[has(Trait.LongRanks) ? post >> 6 : 0] ^= (<u64>1) << post;
}

/** The first of some of a side, given as a word of an enemy's `touching`. */
// @inline
export function foeAt(enemy: Side, word: i32, foes: u64): Figure {
  return enemy.posted[(word << 6) + <i32>ctz(foes)];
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

// @inline
export function leaveContact(figure: Figure): void {
  const enemy = figure.side.enemy;
  const post = figure.post;
  let word = 0;
  do {
    for (let foes = figure.touching[word]; foes !== 0; foes &= foes - 1) {
      const foe = foeAt(enemy, word, foes);
      foe.bits -= ONE_FOE;
      toggle(foe, post);
    }
    figure.touching[word] = 0;
  } while (has(Trait.LongRanks) && ++word < enemy.words);
  figure.bits &= ONE_FOE - 1;
}

// @inline
function join(figure: Figure, foe: Figure): void {
  foe.bits += ONE_FOE;
  toggle(figure, foe.post);
  toggle(foe, figure.post);
}

const chargers = changetype<List<Figure>>(memory.data(4 * 36, 16));
const reached = changetype<Numbers<u64>>(memory.data(8 * 36, 16));

/**
 * Brings a set of 32 figures, from `first` on in a list, into contact as chargers. Nobody reacts. All are measured before
 * any is joined, since the processor can't guess how many foes each has.
 */
// @inline
export function enterAllContacts(figures: List<Figure>, first: i32, set: i32, enemy: Side): void {
  let count = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) {
    const figure = figures[first + ctz(rest)];
    if (enemy.figures.length > 64) {
      if (enterContact(figure, true)) figure.bits |= Bits.Charged;
      continue;
    }
    const found = slotsWithin(enemy, figure.x, figure.y, board.touch);
    if (found === 0) continue;
    figure.bits = (figure.bits | Bits.Charged) + <i32>popcnt(found) * ONE_FOE;
    chargers[count] = figure;
    reached[count++] = found;
  }
  for (let index = 0, left = u64.MAX_VALUE; index < count; ) {
    const found = reached[index] & left;
    join(chargers[index], enemy.figures[<i32>ctz(found)]);
    const more = found & (found - 1);
    index += <i32>(more === 0);
    left = select(more, u64.MAX_VALUE, more !== 0);
  }
}

/** For a figure that is in contact with nobody, and stands at this point. Gives whether it now has a foe. */
// @inline
export function enterContactAt(figure: Figure, x: f32, y: f32, charging: bool): bool {
  const enemy = figure.side.enemy;
  let found = crowdAt(enemy, x, y, board.touch);
  const count = <i32>(has(Trait.LongRanks) ? found : popcnt(found));
  // In slot order, since that is the order in which they react.
  for (let index = 0; index < count; index++, found &= found - 1) {
    const foe = enemy.figures[has(Trait.LongRanks) ? listed[index] : <i32>ctz(found)];
    join(figure, foe);
    if (charging && has(Trait.Reactions)) provoke(After.Charge, 0, foe, figure, figure);
  }
  figure.bits += count * ONE_FOE;
  return count > 0;
}

// @inline
export function enterContact(figure: Figure, charging: bool): bool {
  return enterContactAt(figure, figure.x, figure.y, charging);
}
