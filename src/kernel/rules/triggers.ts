/** Marks who has a reaction to make. `checks.ts` makes them. */
import { type After, By, Most } from '../layout/codes';
import { List } from '../layout/memory';
import { game } from '../layout/turn';
import type { Actor, Figure } from '../state/figures';

/** All who have a reaction to make, or have just made one: figures, groups and sides. */
export const provoked = List.of<Actor>(2 * (2 * Most.Figures + 1));

function trigger(actor: Actor, reaction: i32, cause: Figure): void {
  if (actor.pending === 0) provoked.push(actor);
  actor.pending |= 1 << reaction;
  actor.cause = cause;
}

/** Marks the reactions that something has set off in `subject` or its fellows. `tagged` is whose tags they ask about. */
export function provoke(after: After, event: i32, subject: Figure, cause: Figure, tagged: Figure): void {
  const side = subject.side;
  for (let index = 0; index < game.reactions.length; index++) {
    const reaction = game.reactions[index];
    if (reaction.after !== after || reaction.event !== event || !(tagged.profile.provokes & (1 << index))) continue;
    if (reaction.attack) continue;
    side.isProvoked = true;
    if (reaction.by === By.Figure) trigger(subject.actor, index, cause);
    else if (reaction.by === By.Group) trigger(subject.group.actor, index, cause);
    else if (reaction.by === By.Side) trigger(side.actor, index, cause);
    else for (let group = 0; group < side.groups.length; group++) trigger(side.groups[group].actor, index, cause);
  }
}
