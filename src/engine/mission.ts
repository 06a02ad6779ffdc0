/** Tells a kernel where the sides start, how they score, and what is rolled once a battle. */
import type { Chances, Scenario, Zone } from '../ruleset/model.ts';
import type { Records } from './boundary.generated.ts';
import { facingOf, frontOf, zonesOf } from './deployment.ts';
import type { Kernel, Pointer } from './kernel.ts';
import type { Slots } from './slots.ts';

/** `values` are whole numbers, and 0 where only the place of an outcome matters. */
function describeChances(kernel: Kernel, chances: Chances<unknown>, values: number[] = []): Pointer {
  let sum = 0;
  const upTo = chances.map(({ p }) => {
    sum += p;
    return sum;
  });
  return kernel.make('Chances', {
    count: chances.length,
    upTo: kernel.numbers('f32', upTo),
    values: kernel.numbers('i32', values),
  });
}

function footprintOf(zone: Zone, other: Zone): Partial<Records['Footprint']> {
  const [aheadX, aheadY] = facingOf(zone, other);
  const halves = [(zone.right - zone.left) / 2, (zone.top - zone.bottom) / 2];
  const [halfWidth, halfDepth] = aheadX === 0 ? halves : halves.toReversed();
  return { x: zone.left + halves[0], y: zone.bottom + halves[1], aheadX, aheadY, halfWidth, halfDepth };
}

function describeOpening(kernel: Kernel, scenario: Scenario, gap: number): Pointer {
  const opened = { ...scenario, gap };
  const [first, second] = zonesOf(opened);
  const [lower, upper] = [first, second].sort((one, other) => one.bottom - other.bottom);
  const [western, eastern] = [first, second].sort((one, other) => one.left - other.left);
  const isAcross = facingOf(first, second)[0] !== 0;
  return kernel.make('Opening', {
    mirror: 2 * frontOf(opened) + scenario.base + gap,
    advance: scenario.roles?.[0].zone ? 0 : frontOf(opened) - frontOf(scenario),
    south: isAcross ? 0 : lower.top,
    north: isAcross ? scenario.table[1] : upper.bottom,
    west: isAcross ? western.right : 0,
    east: isAcross ? eastern.left : scenario.table[0],
    first: kernel.make('Footprint', footprintOf(first, second)),
    second: kernel.make('Footprint', footprintOf(second, first)),
  });
}

export const lengthsOf = ({ rolls, rounds }: Scenario): Chances<number> => rolls.rounds ?? [{ value: rounds, p: 1 }];

export const gapsOf = ({ rolls, gap }: Scenario): Chances<number> => rolls.gap ?? [{ value: gap, p: 1 }];

export function describeMission(kernel: Kernel, slots: Slots, scenario: Scenario): void {
  const { roles, rolls, contact, deploy } = scenario;
  const [gaps, lengths, options] = [gapsOf(scenario), lengthsOf(scenario), [...rolls.options.values()]];
  const [scoreOfA, scoreOfB] = [0, 1].map((side) =>
    slots.rule('score', roles?.[side].score ?? scenario.score, { certain: true }),
  );
  const hasZones = roles?.[0].zone !== undefined;
  kernel.write('Mission', kernel.exports.missionRecord(), {
    openings: kernel.list(gaps.map(({ value }) => describeOpening(kernel, scenario, value))),
    gaps: describeChances(kernel, gaps),
    lengths: describeChances(
      kernel,
      lengths,
      lengths.map(({ value }) => value),
    ),
    options: kernel.list(options.map((chances) => describeChances(kernel, chances))),
    isRolled: [gaps, lengths, ...options].some(({ length }) => length > 1),
    ...{ hasRoles: roles !== undefined, hasZones, scoreOfA, scoreOfB },
    mayTouch: hasZones || gaps[0].value <= contact,
    opener: roles?.findIndex(({ first }) => first) ?? -1,
    deploysInTurn: deploy.by !== undefined,
    deploysBySide: deploy.by === 'side',
    near: deploy.near ?? Infinity,
    seizes: scenario.held === 'seized',
  });
}
