/** Says which roll did each harm in a battle's log. */
import type { Role } from '../dice/syntax.ts';
import { type BattleEvent, type FormEvent, type RollEvent, SIDE_B } from './battle-log.ts';

type Harm = BattleEvent & { kind: 'push' | 'wound' | 'remove' };

/** How many figures a roll's outcome harms in this way, on the victim's side of the roll. */
function claimOf({ figure, target, fellows, outcome }: RollEvent, harm: Harm): number {
  const cause = harm.kind === 'push' ? harm.from : harm.by;
  const kinds = harm.kind !== 'remove' ? [harm.kind] : harm.fate === 'dead' ? ['kill'] : ['rout', 'push'];
  const pushed = harm.kind === 'push';
  const fits: Record<Role, boolean> = {
    target: cause === figure || fellows.includes(cause),
    self: cause === target || (pushed && (harm.figure === figure || fellows.includes(harm.figure))),
  };
  for (const effect of outcome.effects) {
    if (!('who' in effect) || !kinds.includes(effect.kind) || !fits[effect.who.role]) continue;
    if (harm.figure < SIDE_B !== (effect.who.role === 'self' ? figure : target) < SIDE_B) continue;
    return effect.kind === 'kill' ? effect.amount : effect.kind === 'wound' ? 1 : Infinity;
  }
  return 0;
}

interface Entry {
  event: BattleEvent;
  /** With the new ground of any body that it pushed. */
  harms: (Harm | FormEvent)[];
}

/** Simultaneous blows land after all have been rolled, so each harm has to be matched to its roll. */
export function withHarms(events: BattleEvent[]): Entry[] {
  const entries: Entry[] = [];
  let [volley, landing]: [Entry[], boolean] = [[], false];
  let wounder: Entry | undefined;
  let pusher: Entry | undefined;
  for (const event of events) {
    if (event.kind === 'track' || event.kind === 'note') continue;
    // It may come between simultaneous blows, which must still be matched to their harms.
    if (event.kind === 'hiding') {
      entries.push({ event, harms: [] });
      continue;
    }
    if (event.kind === 'form' && pusher) {
      pusher.harms.push(event);
      continue;
    }
    pusher = undefined;
    if (event.kind !== 'push' && event.kind !== 'wound' && event.kind !== 'remove') {
      const entry: Entry = { event, harms: [] };
      entries.push(entry);
      // An area's rolls are made as its blow lands, while other blows may still be waiting.
      if (event.kind !== 'roll' || (landing && event.purpose !== 'area')) [volley, landing] = [[], false];
      if (event.kind === 'roll') volley.push(entry);
      continue;
    }
    const open = volley.filter(
      (each) => each.harms.filter(({ kind }) => kind === event.kind).length < claimOf(each.event as RollEvent, event),
    );
    const aimed = open.find(
      ({ event: roll }) => roll.kind === 'roll' && [roll.figure, roll.target].includes(event.figure),
    );
    const owner: Entry | undefined = wounder ?? aimed ?? open[0];
    if (owner) owner.harms.push(event);
    else entries.push({ event, harms: [] });
    wounder = event.kind === 'wound' && event.left === 0 ? owner : undefined;
    if (event.kind === 'push') pusher = owner;
    landing = true;
  }
  return entries;
}
