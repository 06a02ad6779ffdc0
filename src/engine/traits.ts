/** Works out which of the kernel's primitives a game uses. */
import type { Rule } from '../dice/program.ts';
import { contentsOf, hasAreas } from '../dice/walk.ts';
import { Trait } from '../kernel/layout/codes.ts';
import type { AttackPhase, Ruleset, Scenario, Turn } from '../ruleset/model.ts';
import { attackPhasesOf, hasMelee } from '../ruleset/play/attacks.ts';
import { turnOf } from '../ruleset/play/in-play.ts';
import { readsDistance } from '../ruleset/play/situation.ts';
import { needsSensors } from './sensors.ts';

/** A side of no more than this has a bit for each of its figures in one word. */
export const SHORT_RANKS = 64;
/** With room for more figures on a side than this, or with more pieces of terrain, searches take only those nearby. */
const CROWD = 100;
const CLUTTER = 24;

function hasChoices(ruleset: Ruleset, rules: Rule[]): boolean {
  const phases = attackPhasesOf(turnOf(ruleset));
  const awkward = [...ruleset.units.values(), ...ruleset.gear.values()]
    .flatMap(({ weapons }) => weapons)
    .some(({ minRange, mayMove }) => minRange > 0 || mayMove !== 'full');
  const uses = phases.flatMap(({ shoot, melee }) => [shoot, melee]);
  return (
    awkward ||
    turnOf(ruleset).reactions.some(({ attack }) => attack) ||
    phases.some(({ aid, weapons }) => aid.length > 0 || weapons === 'all') ||
    uses.some((offered) => offered.some(({ when }) => when)) ||
    rules.some(hasAreas)
  );
}

const measuresBlows = ({ melee, order }: AttackPhase): boolean =>
  melee.some(({ rule, when }) => [rule, when, order].some((each) => each && readsDistance(contentsOf(each))));

/** Whether anything is done by, or to, more than one figure at once. */
export const hasParties = (turn: Turn): boolean =>
  turn.order === 'groups' ||
  turn.reactions.some(({ after }) => after === 'move') ||
  [...turn.phases, ...turn.reactions].some(({ by }) => by !== 'figure') ||
  attackPhasesOf(turn).some(
    ({ at, reach, shoot, melee }) =>
      at !== 'figure' || (reach ?? 0) > 0 || [...shoot, ...melee].some(({ spills }) => spills),
  );

/** `room` is the most figures that a side may have, and `formed` is whether they stand in formations. */
export function traitsOf(ruleset: Ruleset, scenario: Scenario, rules: Rule[], room: number, formed: boolean): number {
  const turn = turnOf(ruleset);
  const attacks = attackPhasesOf(turn);
  const parties = formed || hasParties(turn);
  const sized =
    !formed && !scenario.grid && [...ruleset.units.values(), ...ruleset.gear.values()].some(({ base }) => base?.round);
  const used: [Trait, unknown][] = [
    [Trait.Grid, scenario.grid],
    [Trait.Bases, scenario.grid || scenario.base > 0 || sized],
    [Trait.Melee, hasMelee(turn)],
    [Trait.Terrain, scenario.terrain.length],
    [Trait.Objectives, scenario.objectives.length],
    [Trait.Reactions, turn.reactions.length],
    [Trait.Trackers, ruleset.trackers.length],
    [Trait.Sensors, rules.some((rule) => needsSensors(rule, parties || ruleset.wounds !== undefined))],
    [Trait.Parties, parties],
    [Trait.Formations, formed],
    [Trait.Sizes, sized],
    [Trait.Reforms, formed && turn.reform?.length],
    [Trait.Hiding, formed && [...ruleset.units.values(), ...ruleset.gear.values()].some(({ hides }) => hides)],
    [Trait.Overlaps, formed && turn.overlap !== undefined],
    [Trait.Crowds, room > CROWD || scenario.terrain.reduce((sum, { count }) => sum + count, 0) > CLUTTER],
    [Trait.Hazards, scenario.terrain.some(({ kinds }) => kinds.some(({ crossing }) => crossing))],
    [Trait.MeasuredBlows, attacks.some(measuresBlows)],
    [Trait.LongRanks, room > SHORT_RANKS],
    [Trait.Choices, hasChoices(ruleset, rules)],
    [Trait.Timing, attacks.some(({ order, simultaneous }) => order || simultaneous)],
    [
      Trait.Orders,
      turn.phases.some((phase) => phase.kind === 'move' && (phase.charge || phase.chargeTest || phase.limit)),
    ],
  ];
  return used.reduce((traits, [trait, wanted]) => (wanted ? traits | trait : traits), 0);
}
