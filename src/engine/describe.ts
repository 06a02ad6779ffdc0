/** Tells a kernel the turn and the scenario. */

import { upTo } from '../dice/distance.ts';
import { STATUS_FOR_EVER } from '../dice/effects.ts';
import type { Rule } from '../dice/program.ts';
import { contentsOf, hasAreas } from '../dice/walk.ts';
import { Activity, Acts, After, At, By, PhaseKind, TurnOrder } from '../kernel/layout/codes.ts';
import type { Base, Phase, Placement, Ruleset, Scenario, TerrainKind } from '../ruleset/model.ts';
import { attackPhasesOf, sharesFoes } from '../ruleset/play/attacks.ts';
import { breakPointsOf, turnOf } from '../ruleset/play/in-play.ts';
import { spacingOf, toleranceOf } from '../ruleset/play/spacing.ts';
import type { Records } from './boundary.generated.ts';
import { intervalsOf } from './deployment.ts';
import { codeOf, type Kernel, type Pointer } from './kernel.ts';
import { describeMission } from './mission.ts';
import { cosineOfArc, NO_SLOT, type Slots } from './slots.ts';

const bitsOf = (flags: boolean[]): number => flags.reduce((mask, flag, index) => mask | (Number(flag) << index), 0);

function fieldsOfPhase(slots: Slots, phase: Phase): Partial<Records['Phase']> {
  const together = phase.by !== 'figure';
  if (phase.kind === 'test') return { test: slots.tests('test', phase.tests, together) };
  if (phase.kind === 'move') {
    return {
      move: slots.rule('move', phase.move),
      run: slots.rule('run', phase.run),
      charge: slots.rule('charge', phase.charge),
      chargeTest: slots.check('charge-test', phase.chargeTest, together),
      shortChargeAdvances: phase.shortCharge === 'advances',
      pivot: phase.pivot === undefined || phase.pivot >= 360 ? Infinity : (phase.pivot * Math.PI) / 180,
      chargeArc: cosineOfArc(2 * (phase.pivot ?? 360)),
      limit: slots.rule('limit', phase.limit?.rule),
      limitPer: codeOf(By, phase.limit?.per ?? 'side'),
      limitCounts: codeOf(By, phase.limit?.counts ?? 'figure'),
    };
  }
  return {
    shoot: slots.attacks(phase, 'shoot'),
    melee: slots.attacks(phase, 'melee'),
    aid: slots.attacks(phase, 'aid'),
    at: codeOf(At, phase.at),
    acts: codeOf(Acts, phase.acts),
    againstEach: phase.against === 'each',
    allWeapons: phase.weapons === 'all',
    ordered: phase.order !== undefined,
    simultaneous: phase.simultaneous,
    split: phase.split,
  };
}

export function describeTurn(kernel: Kernel, slots: Slots, ruleset: Ruleset, scenario: Scenario, rules: Rule[]): void {
  const turn = turnOf(ruleset);
  const { trackers } = ruleset;
  const events = [...ruleset.rulebook.events.values()];
  const questions = rules.flatMap((rule) => contentsOf(rule).questions);
  const describePhase = (phase: Phase, fields: Partial<Records['Phase']> = {}): Pointer => {
    const common = { kind: codeOf(PhaseKind, phase.kind), by: codeOf(By, phase.by), shoot: NO_SLOT, melee: NO_SLOT };
    return kernel.make('Phase', { ...common, acts: Acts.EachSide, ...fieldsOfPhase(slots, phase), ...fields });
  };
  const phases = turn.phases.map((phase) => describePhase(phase));
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  const scouts = parts.find((part) => part.scouts)?.scouts;
  const scouting =
    scouts &&
    describePhase(
      { kind: 'move', move: scouts, shortCharge: 'stays', by: 'figure' },
      { move: slots.ofProfile('scouts', (profile) => profile.scouts) },
    );
  const reactions = turn.reactions.map((reaction) =>
    kernel.make('Reaction', {
      after: codeOf(After, reaction.after),
      event: reaction.event === undefined ? 0 : events.indexOf(reaction.event),
      by: codeOf(By, reaction.by),
      slot: reaction.attack
        ? NO_SLOT
        : slots.tests('reaction', [reaction], reaction.by !== 'figure', reaction.after === 'move'),
      attack: reaction.attack ? describePhase(reaction.attack) : 0,
    }),
  );
  const steps = trackers.map(({ eachTurn }) => eachTurn);
  const bars = trackers.map(({ bars }) => bars.reduce((mask, activity) => mask | codeOf(Activity, activity), 0));
  const hasReach = attackPhasesOf(turn).some(({ reach }) => reach !== undefined);
  kernel.write('Game', kernel.exports.gameRecord(), {
    order: codeOf(TurnOrder, turn.order),
    initiativeEachRound: turn.initiativeEachRound,
    hasWounds: ruleset.wounds !== undefined,
    readsRound: questions.some((asked) => asked.kind === 'global' && asked.name === 'round'),
    restsAtOnce:
      reactions.length > 0 ||
      turn.phases.some((phase) => phase.kind === 'attack' && phase.acts === 'both') ||
      scenario.scored ||
      questions.some((asked) => asked.kind === 'state' && asked.name === 'charged' && asked.owner === 'target'),
    figuresReact: turn.reactions.some(({ by }) => by === 'figure'),
    strikesAtOnce: attackPhasesOf(turn).some(
      ({ melee, acts, simultaneous, order }) => melee.length > 0 && acts === 'both' && simultaneous && !order,
    ),
    watchesMoves: turn.reactions.some(({ after }) => after === 'move'),
    drawsFromBag: turn.bag,
    scouting: scouting ?? 0,
    arrival: slots.ofProfile('arrival', ({ arrives }) => arrives?.rule),
    readsAspect: questions.some((asked) => asked.kind === 'global' && asked.name === 'aspect'),
    sharesFoes: sharesFoes(turn) && questions.some((asked) => asked.kind === 'state' && asked.name === 'foes'),
    hasReach,
    placesMatter: hasReach || rules.some(hasAreas),
    overlap: turn.overlap ?? 0,
    groupsBreak: [0, 1].some((side) => breakPointsOf(ruleset, scenario, side).breakGroup !== undefined),
    phases: kernel.list(phases),
    reactions: kernel.list(reactions),
    trackers: trackers.length,
    trackerSteps: kernel.numbers('i32', steps),
    trackerBars: kernel.numbers('i32', bars),
    statuses: bitsOf(trackers.map(({ kind }) => kind === 'status')),
    falling: bitsOf(steps.map((step) => step < 0)),
    rising: bitsOf(steps.map((step) => step > 0)),
    forEver: STATUS_FOR_EVER,
  });
}

function describeGround(kernel: Kernel, slots: Slots, kind: TerrainKind, id: number, placed: boolean): Pointer {
  const { cover, blocksSight, impassable, noStopping, going, move, moveAtMost, height } = kind;
  const { crossing, crossingCost } = placed ? kind : ({} as Partial<TerrainKind>);
  // Unless the file says what lets a figure move on, crossing does.
  const check = crossing && { ...crossing, events: [crossing.events[0], crossing.events.at(-1) as string] };
  const hinders = impassable || noStopping || going !== 1 || (crossing ?? crossingCost) !== undefined;
  return kernel.make('Ground', {
    ...{ id, cover, blocksSight, impassable, noStopping, going, move, moveAtMost, height, hinders },
    crossingCost: slots.rule('crossing-cost', crossingCost),
    crossing: slots.check('crossing', check),
    slows: hinders || move !== 0 || moveAtMost < Infinity,
    screens: cover > 0 || blocksSight,
  });
}

function describePlacement(
  kernel: Kernel,
  placement: Placement,
  grid: boolean,
  grounds: Map<string, Pointer>,
): Pointer {
  const { kinds, count, perFigures, margin, at } = placement;
  const sizes = kinds.map((kind) => (placement.size ?? kind.size) as [number, number]);
  // On a grid, a piece covers whole squares.
  const [x, y] = (at ?? [0, 0]).map((centre, axis) => {
    const half = sizes[0][axis] / 2;
    return grid ? Math.round(centre - half) + half : centre;
  });
  const stencils = sizes.map(([width, depth], index) =>
    kernel.make('Stencil', { ground: grounds.get(kinds[index].key), width, depth }),
  );
  return kernel.make('Placement', { stencils: kernel.list(stencils), count, perFigures, margin, fixed: !!at, x, y });
}

/** The limits are worked out in 32 bits, as the kernel's own distances are. */
export function describeSize(kernel: Kernel, scenario: Scenario, { width, depth, round }: Base): Pointer {
  const { fround } = Math;
  const [base, tolerance] = [(width + depth) / 2 - Number(scenario.grid), toleranceOf(scenario)].map(fround);
  const span = fround((base + fround(scenario.base)) / 2);
  const clearance = scenario.grid ? 0.5 : fround(span - tolerance);
  const inset = fround(base / 2 - tolerance);
  const lanes = (value: number): number[] => Array(4).fill(value);
  return kernel.make('Size', {
    touch: lanes(fround(span + upTo(scenario.contact, toleranceOf(scenario))) ** 2),
    overlap: lanes(clearance > 0 ? clearance ** 2 : -1),
    inset: lanes(inset),
    rightmost: lanes(fround(scenario.table[0]) - inset),
    topmost: lanes(fround(scenario.table[1]) - inset),
    ...{ radius: base / 2, width, depth, rounding: round && !scenario.grid ? width / 2 : 0 },
  });
}

/** Gives the kernel's record of each kind of terrain. */
export function describeScenario(
  kernel: Kernel,
  slots: Slots,
  ruleset: Ruleset,
  scenario: Scenario,
): Map<string, Pointer> {
  const { table, grid, gap, base, contact, rounds, terrain } = scenario;
  const tolerance = toleranceOf(scenario);
  const placed = new Set(terrain.flatMap(({ kinds }) => kinds));
  const kinds = [...ruleset.terrain.values()];
  const grounds = new Map(
    kinds.map((kind, id) => [kind.key, describeGround(kernel, slots, kind, id, placed.has(kind))]),
  );
  const fixedFirst = [...terrain.filter(({ at }) => at), ...terrain.filter(({ at }) => !at)];
  const objectives = scenario.objectives.map(({ at: [x, y], radius }, index) =>
    kernel.make('Objective', { index, x, y, radius }),
  );
  kernel.write('Board', kernel.exports.boardRecord(), {
    ...{ width: table[0], depth: table[1], gap, tolerance, rounds, ...spacingOf(scenario) },
    contact: upTo(contact, tolerance),
    radius: base / 2,
    lane: grid ? 1 : base / 2,
    edgeFlees: scenario.edge === 'flees',
    hasRoads: [...placed].some(({ move }) => move > 0),
    hasBarriers: [...placed].some(({ impassable, noStopping }) => impassable || noStopping),
    mix: scenario.deploy.mix,
    ...intervalsOf(turnOf(ruleset), scenario),
    placements: kernel.list(fixedFirst.map((placement) => describePlacement(kernel, placement, grid, grounds))),
    objectives: kernel.list(objectives),
    heldAlone: scenario.held !== 'by-most',
    scoreEachRound: slots.rule('score', scenario.scoreEachRound, { certain: true }),
    scoreDecides: scenario.atLimit === 'score',
  });
  describeMission(kernel, slots, scenario);
  return grounds;
}
