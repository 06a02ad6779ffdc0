/** One of the ways in which a body may stand, in a game with `reform`. */
import type { Profile } from '../layout/actions';
import type { List } from '../layout/memory';

@unmanaged
export class Stance {
  /** The place in the turn's `reform` of the gear that gives it, or −1 for none. */
  gear: i32;
  /** These two are as in `Formation`. */
  width: i32;
  hasFront: bool;
  /** One for each of its `Body` records, in the order of the roster. */
  profiles: List<Profile>;
  /** The player's own record of it, made when it is first needed. */
  drill: usize;
}
