/** Who is in contact with whom. Each figure has a bit for every enemy, by the post at which that enemy deployed. */
import { After, Trait } from '../layout/codes';
import { has } from '../layout/traits';
import { crowdAt, listed } from '../space/search';
import { type Figure, ONE_FOE } from '../state/figures';
import { foeAt } from '../state/parties';
import { provoke } from './triggers';

// @inline
function toggle(figure: Figure, post: i32): void {
  figure.touching[has(Trait.LongRanks) ? post >> 6 : 0] ^= (<u64>1) << post;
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

/** For a figure that is in contact with nobody, and stands at this point. Gives whether it now has a foe. */
// @inline
export function enterContactAt(figure: Figure, x: f32, y: f32, charging: bool): bool {
  const enemy = figure.side.enemy;
  const post = figure.post;
  let found = crowdAt(enemy, figure, x, y, figure.size.touch);
  const count = <i32>(has(Trait.LongRanks) ? found : popcnt(found));
  // In slot order, since that is the order in which they react.
  for (let index = 0; index < count; index++, found &= found - 1) {
    const foe = enemy.figures[has(Trait.LongRanks) ? listed[index] : <i32>ctz(found)];
    foe.bits += ONE_FOE;
    toggle(figure, foe.post);
    toggle(foe, post);
    if (charging && has(Trait.Reactions)) provoke(After.Charge, 0, foe, figure, figure);
  }
  figure.bits += count * ONE_FOE;
  return count > 0;
}

// @inline
export function enterContact(figure: Figure, charging: bool): bool {
  return enterContactAt(figure, figure.x, figure.y, charging);
}
