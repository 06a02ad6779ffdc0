/** Turns the kernel's account of a battle into a `Recording`. */
import { firstOfEach } from '../base/maps.ts';
import { upTo } from '../dice/distance.ts';
import type { Effect } from '../dice/effects.ts';
import type { Outcome } from '../dice/exact/evaluate.ts';
import { type Force, sizeOfForce, textOfForce } from '../ruleset/forces/force.ts';
import { formationsIn } from '../ruleset/forces/stances.ts';
import type { Ruleset, Scenario, TerrainKind } from '../ruleset/model.ts';
import { breakPointsOf, turnOf } from '../ruleset/play/in-play.ts';
import { lossesToBreak, toleranceOf } from '../ruleset/play/spacing.ts';
import { type BattleEvent, type FormEvent, type RollEvent, SIDE_B } from './battle-log.ts';
import { withHarms } from './harms.ts';
import { asDeployed, rolesOf, rolledIn } from './opening.ts';
import {
  type Aspect,
  aspectOf,
  grownBy,
  type Outline,
  type Piece,
  type Recorded,
  type Recording,
  type RollKind,
  textOfEvents,
} from './recording.ts';

const SIDES = ['A', 'B'] as const;
const CHANCE_DIGITS = 6;
/** A place is kept to about this share of the table. */
const FINENESS = 5e-5;

const labelOf = (figure: number): string => (figure < SIDE_B ? `A${figure + 1}` : `B${figure - SIDE_B + 1}`);

function deedOf(effect: Effect): string[] {
  if (effect.kind === 'note') return [`note ${effect.name}`];
  if (effect.kind === 'each') return ['area'];
  const own = effect.who.role === 'self' ? 'self ' : '';
  if (effect.kind === 'set') return [`${own}set ${effect.name} to ${effect.amount}`];
  if (effect.kind === 'add')
    return effect.amount === 0 ? [] : [`${own}${effect.amount > 0 ? 'raise' : 'lower'} ${effect.name}`];
  if (effect.kind === 'status') return [`${own}${effect.amount > 0 ? 'give' : 'clear'} ${effect.name}`];
  return [own + (effect.amount < 0 ? 'heal' : effect.kind)];
}

const deedsOf = ({ effects, value }: Outcome, { rule }: RollEvent): Set<string> =>
  new Set(rule.gives === 'truth' && value ? ['note passed'] : effects.flatMap(deedOf));

const killsOf = ({ effects }: Outcome): number =>
  effects.reduce((sum, each) => sum + (each.kind === 'kill' && each.who.role === 'target' ? each.amount : 0), 0);

function kindOf(roll: RollEvent, aspect: Aspect | undefined): RollKind {
  const { purpose, rule, weapon, outcomes } = roll;
  // A fresh roll may have done what the estimate never did.
  const odds = new Map<string, number>(
    roll.sampled ? [...deedsOf(roll.outcome, roll)].sort().map((deed) => [deed, 0]) : [],
  );
  for (const outcome of outcomes)
    for (const deed of deedsOf(outcome, roll)) odds.set(deed, (odds.get(deed) ?? 0) + outcome.p);
  const short = (value: number): number => Number(value.toPrecision(CHANCE_DIGITS));
  const chanceOf = (deed: string, p: number): number =>
    outcomes.every((outcome) => deedsOf(outcome, roll).has(deed)) ? 1 : Math.min(short(p), 1 - 10 ** -CHANCE_DIGITS);
  const several = outcomes.some((outcome) => killsOf(outcome) > 1);
  return {
    purpose,
    rule: rule.name,
    weapon: weapon.hand > 0 && purpose !== 'area' ? weapon.name : undefined,
    aspect,
    odds: Object.fromEntries([...odds].map(([deed, p]) => [deed, chanceOf(deed, p)])),
    sampled: roll.sampled || undefined,
    kills: several ? short(outcomes.reduce((sum, outcome) => sum + outcome.p * killsOf(outcome), 0)) : undefined,
  };
}

function lookOf(kind: TerrainKind): Piece['look'] {
  if (kind.impassable) return 'impassable';
  if (kind.blocksSight) return 'screen';
  if (kind.cover > 0) return 'cover';
  const slows = kind.going > 1 || kind.move < 0 || kind.moveAtMost < Infinity;
  return slows || kind.noStopping || kind.crossing || kind.crossingCost ? 'hindrance' : 'open';
}

function scoresOf(scores: number[]): { a: number; b: number } {
  const [a, b] = scores.map((score) => Math.round(100 * score) / 100);
  return { a, b };
}

function outlineOf({ x, y, ahead, halfWidth, halfDepth, rounding }: FormEvent, { grid }: Scenario): Outline {
  const [width, depth] = [halfWidth, halfDepth].map((half) => 2 * (half + rounding) + Number(grid));
  return { x, y, heading: (Math.atan2(...ahead) * 180) / Math.PI, width, depth, rounding };
}

export function recordingOf(
  ruleset: Ruleset,
  scenario: Scenario,
  forces: [Force, Force],
  trial: number,
  events: BattleEvent[],
): Recording {
  const { table, grid, base, contact, objectives } = scenario;
  const decimals = Math.max(0, -Math.ceil(Math.log10(FINENESS * Math.max(...table))));
  const near = (length: number): number => Number(length.toFixed(decimals));
  const kinds = new Map<string, [place: number, kind: RollKind]>();
  // Where groups don't move as one, a lone figure with no front is told like any other figure.
  const isBody = ({ size, hasFront }: FormEvent): boolean =>
    hasFront || size > 1 || turnOf(ruleset).coherency !== undefined;
  /** By each of their figures. */
  const forms = new Map<number, FormEvent>();
  const [gone, reforming] = [new Set<number>(), new Set<number>()];
  const livingFrom = (first: number, size: number): string[] =>
    Array.from({ length: size }, (_, place) => first + place)
      .filter((each) => !gone.has(each))
      .map(labelOf);
  const convertForm = (form: FormEvent): Recorded[] => {
    for (let place = 0; place < form.size; place++) forms.set(form.figure + place, form);
    const { heading, ...lengths } = outlineOf(form, scenario);
    const [x, y, width, depth, rounding] = Object.values(lengths).map(near);
    const outline = { x, y, heading: Number(heading.toFixed(1)), width, depth, rounding };
    return isBody(form) ? [{ kind: 'form', first: labelOf(form.figure), ...outline }] : [];
  };
  const aspectIn = ({ figure, target, purpose, distance }: RollEvent): Aspect | undefined => {
    const [ours, theirs] = [forms.get(figure), forms.get(target)];
    if (!ours || !theirs?.hasFront || (purpose !== 'shoot' && purpose !== 'melee')) return undefined;
    const meets =
      ours.hasFront && (turnOf(ruleset).overlap !== undefined || distance <= upTo(contact, toleranceOf(scenario)));
    const [struck, striker] = [theirs, ours].map((form) => outlineOf(form, scenario));
    return aspectOf(meets ? grownBy(struck, striker) : struck, striker, toleranceOf(scenario));
  };
  const convert = (event: BattleEvent, rolled = false): Recorded[] => {
    if (event.kind === 'turn') return [{ kind: 'turn' }];
    if (event.kind === 'form') return convertForm(event);
    if (!('figure' in event)) return [];
    const figure = labelOf(event.figure);
    if (event.kind === 'away') {
      const carrier = event.carrier === undefined ? undefined : labelOf(event.carrier);
      return [{ kind: 'away', figures: livingFrom(event.figure, event.size), carrier }];
    }
    if (event.kind === 'hiding')
      return [{ kind: event.isHidden ? 'hides' : 'shows', figures: livingFrom(event.figure, event.size) }];
    if (event.kind === 'remove') gone.add(event.figure);
    if (event.kind === 'deploy' || event.kind === 'arrive' || event.kind === 'shift' || event.kind === 'push')
      return [{ kind: event.kind === 'deploy' ? 'stand' : event.kind, figure, x: near(event.x), y: near(event.y) }];
    if (event.kind === 'move') {
      // With no distance to spend, a formation has either changed its shape, or turned on a foe that it is fighting.
      const isFacing =
        !reforming.delete(event.figure) && event.gait === 'walk' && event.allowance === 0 && forms.has(event.figure);
      const move = {
        kind: isFacing ? 'face' : event.gait,
        figure,
        x: near(event.x),
        y: near(event.y),
        foe: labelOf(event.foe),
      } as const;
      return [event.reach === undefined ? move : { ...move, reach: near(event.reach) }];
    }
    if (event.kind === 'reform') reforming.add(event.figure);
    if (event.kind === 'reform') return [{ kind: 'reform', figure, into: event.into, hasFront: event.hasFront }];
    if (event.kind === 'wound') return [{ kind: 'wound', figure, amount: event.amount, left: event.left }];
    if (event.kind === 'remove') return [{ kind: rolled || event.fate === 'dead' ? event.fate : 'leaves', figure }];
    if (event.kind !== 'roll') return [];
    const kind = kindOf(event, aspectIn(event));
    const key = JSON.stringify(kind);
    const [roll] = kinds.get(key) ?? [kinds.size];
    kinds.set(key, [roll, kind]);
    const deeds = deedsOf(event.outcome, event);
    const came = Object.keys(kind.odds).flatMap((deed, place) => (deeds.has(deed) ? place : []));
    const figures = [figure, ...event.fellows.map(labelOf)];
    return [{ kind: 'roll', figures, target: labelOf(event.target), distance: near(event.distance), roll, came }];
  };
  const stages: Recorded[][] = [[]];
  for (const { event, harms } of withHarms(asDeployed(events))) {
    if (event.kind === 'round') stages.push([]);
    else stages[stages.length - 1].push(...convert(event), ...harms.flatMap((harm) => convert(harm, true)));
  }
  const { verdict, round, scores } = events.at(-1) as BattleEvent & { kind: 'end' };
  const lost = (side: number): number =>
    events.filter((event) => event.kind === 'remove' && Number(event.figure >= SIDE_B) === side).length;
  const bodies = firstOfEach(
    events.filter((event) => event.kind === 'form'),
    ({ figure }) => figure,
  )
    .filter(isBody)
    .sort((one, other) => one.figure - other.figure)
    .map(({ figure, size, hasFront }) => ({ first: labelOf(figure), size, hasFront }));
  const standings = events.filter((event) => event.kind === 'standing');
  return {
    trial,
    forces: { a: textOfForce(forces[0]), b: textOfForce(forces[1]) },
    measure: ruleset.measure,
    table,
    grid,
    base,
    contact,
    terrain: events
      .filter((event) => event.kind === 'terrain')
      .map(({ terrain, left, bottom, width, depth }) => ({
        name: terrain,
        left: near(left),
        bottom: near(bottom),
        width: near(width),
        depth: near(depth),
        look: lookOf([...ruleset.terrain.values()].find(({ name }) => name === terrain) as TerrainKind),
      })),
    objectives: objectives.map(({ at: [x, y], radius }) => ({ x, y, radius })),
    troops: forces.flatMap((force, side) =>
      force.flat().map(({ profile, count }) => ({
        side: SIDES[side],
        profile: profile.name,
        unit: profile.unit.name,
        count,
        base: profile.base,
      })),
    ),
    bodies: bodies.length > 0 ? bodies : undefined,
    formations: events.some(({ kind }) => kind === 'reform')
      ? formationsIn(ruleset).map(({ name }) => name)
      : undefined,
    roles: rolesOf(scenario),
    rolled: rolledIn(ruleset, scenario, events),
    rolls: [...kinds.values()].map(([, kind]) => kind),
    deployment: textOfEvents(stages[0]),
    rounds: events
      .filter((event) => event.kind === 'round')
      .map(({ first }, index) => ({
        first: SIDES[first],
        events: textOfEvents(stages[index + 1]),
        holders:
          objectives.length > 0
            ? standings[index].holders.map((side) => (side === undefined ? '' : SIDES[side]))
            : undefined,
        scores: scenario.scoreEachRound && scoresOf(standings[index].scores),
      })),
    verdict,
    beaten: SIDES.filter(
      (_, side) =>
        lost(side) >= lossesToBreak(breakPointsOf(ruleset, scenario, side).breakSide, sizeOfForce(forces[side])),
    ),
    length: round,
    scores: scenario.scored ? scoresOf(scores) : undefined,
  };
}
