/** What a recording tells of how a mission opened. */
import type { Ruleset, Scenario } from '../ruleset/model.ts';
import type { BattleEvent } from './battle-log.ts';
import type { Recording } from './recording.ts';

/**
 * The kernel stands every formation in line, and takes it up again if the sides deploy in turn. This gives the same log
 * with each figure deployed once, where it really started.
 */
export function asDeployed(events: BattleEvent[]): BattleEvent[] {
  const start = events.findIndex(({ kind }) => ['move', 'roll', 'round', 'end'].includes(kind));
  const opening = events.slice(0, start);
  const lastOf = (figure: number, ...kinds: BattleEvent['kind'][]): BattleEvent | undefined =>
    opening.findLast((event) => kinds.includes(event.kind) && 'figure' in event && event.figure === figure);
  const kept = opening.flatMap((event): BattleEvent[] => {
    if (event.kind === 'arrive') return [];
    if (event.kind === 'form') return event === lastOf(event.figure, 'form') ? [event] : [];
    if (event.kind === 'away') return event === lastOf(event.figure, 'form', 'away') ? [event] : [];
    const placed = event.kind === 'deploy' && lastOf(event.figure, 'arrive');
    return placed && placed.kind === 'arrive' ? [{ ...event, x: placed.x, y: placed.y }] : [event];
  });
  return [...kept, ...events.slice(start)];
}

export const rolesOf = ({ roles }: Scenario): Recording['roles'] =>
  roles?.map(({ name, zone }, side) => ({
    side: side === 0 ? 'A' : 'B',
    name,
    zone: zone && {
      left: zone.left,
      bottom: zone.bottom,
      width: zone.right - zone.left,
      depth: zone.top - zone.bottom,
    },
  }));

/** Only what could have come up otherwise. */
export function rolledIn({ rulebook }: Ruleset, { rolls }: Scenario, events: BattleEvent[]): Recording['rolled'] {
  const conditions = events.find((event) => event.kind === 'conditions');
  if (!conditions) return undefined;
  const varies = (chances: unknown[] = []): boolean => chances.length > 1;
  const options = events.flatMap((event) => {
    if (event.kind !== 'option' || !varies(rolls.options.get(event.name))) return [];
    const { name = event.name, type } = rulebook.vocabulary.options.get(event.name) ?? {};
    return [[name, String(type === 'truth' ? event.value === 1 : event.value)]];
  });
  return {
    gap: varies(rolls.gap) ? conditions.gap : undefined,
    rounds: varies(rolls.rounds) ? conditions.rounds : undefined,
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  };
}
