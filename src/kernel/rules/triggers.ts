/** Marks who has a reaction to make. `checks.ts` makes them. */
import { type After, By } from '../layout/codes';
import { single } from '../layout/memory';
import { game } from '../layout/turn';
import type { Actor, Figure } from '../state/figures';

@unmanaged
class Triggers {
  /** Whether anyone has a reaction to make. */
  pending: bool;
}

export const triggers = single<Triggers>();

function trigger(actor: Actor, reaction: i32, cause: Figure): void {
  actor.pending |= 1 << reaction;
  actor.cause = cause;
  triggers.pending = true;
}

/** Marks the reactions that something has set off in `subject` or its fellows. `tagged` is whose tags they ask about. */
export function provoke(after: After, event: i32, subject: Figure, cause: Figure, tagged: Figure): void {
  const side = subject.side;
  for (let index = 0; index < game.reactions.length; index++) {
    const reaction = game.reactions[index];
    if (reaction.after !== after || reaction.event !== event || !(tagged.profile.provokes & (1 << index))) continue;
    if (reaction.attack) continue;
    if (reaction.by === By.Figure) trigger(subject.actor, index, cause);
    else if (reaction.by === By.Group) trigger(subject.group.actor, index, cause);
    else if (reaction.by === By.Side) trigger(side.actor, index, cause);
    else for (let group = 0; group < side.groups.length; group++) trigger(side.groups[group].actor, index, cause);
  }
}
