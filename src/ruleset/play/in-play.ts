import { nameKey, namesOf, suggestion } from '../../base/names.ts';
import { InputError, quote, refuse, refuseAll, type Span } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import { withAreaRules } from '../../dice/walk.ts';
import type { Phase, Ruleset, Scenario, Turn, Use } from '../model.ts';

export function turnOf({ name, turn }: Ruleset): Turn {
  return turn ?? refuse(`${quote(name)} has no \`turn\`, so it can't be played. Add one, with its \`phases\`.`);
}

/** The first scenario, unless one is named. */
export function scenarioOf({ scenarios }: Ruleset, name?: string, span?: Span): Scenario {
  if (name === undefined) return [...scenarios.values()][0];
  const found = scenarios.get(nameKey(name));
  return found ?? refuse(`${quote(name)} is not a scenario. ${suggestion(name, namesOf(scenarios))}`, span);
}

const rulesOfUse = ({ rule, when }: Use): (Rule | undefined)[] => [rule, when];

function rulesOfPhase(phase: Phase): (Rule | undefined)[] {
  if (phase.kind === 'move') return [phase.move, phase.run, phase.charge, phase.chargeTest?.rule, phase.limit?.rule];
  if (phase.kind === 'test') return phase.tests.flatMap(rulesOfUse);
  return [phase.order, phase.ranks, ...[...phase.shoot, ...phase.melee, ...phase.aid].flatMap(rulesOfUse)];
}

/** Every rule that a battle can roll on: the turn's, and those of a scenario's terrain and score if one is given. */
export function rulesInPlay(turn: Turn, scenario?: Scenario): Rule[] {
  const terrain = scenario?.terrain.flatMap(({ kinds }) => kinds) ?? [];
  const rules = [
    ...turn.phases.flatMap(rulesOfPhase),
    ...turn.reactions.flatMap(rulesOfUse),
    ...terrain.flatMap(({ crossingCost, crossing }) => [crossingCost, crossing?.rule]),
    scenario?.score,
    ...(scenario?.roles ?? []).map(({ score }) => score),
    scenario?.scoreEachRound,
  ];
  return [...new Set(rules.flatMap((rule) => (rule ? withAreaRules(rule) : [])))];
}

/** The rules that units and gear bring with them: of their arrival, their scouting and the width of their blocks. */
export const rulesOfParts = ({ units, gear }: Ruleset): Rule[] =>
  [...units.values(), ...gear.values()].flatMap(({ arrives, scouts, files }) =>
    [arrives?.rule, scouts, files].flatMap((rule) => rule ?? []),
  );

/** How many pieces of gear fit in a slot. One that is not declared holds one. */
export const roomIn = ({ slots }: Ruleset, slot: string): number => slots.get(slot) ?? 1;

/** What a study may put into lists of its own making. */
export const offerOf = (ruleset: Ruleset): Pick<Ruleset, 'units' | 'gear'> => ruleset.offer ?? ruleset;

/** For a study that may field anything in the roster. */
export function checkRosterPlays({ unoffered }: Ruleset): void {
  refuseAll([...unoffered].flatMap(([part, problem]) => ('fights' in part && !part.fights ? [] : problem)));
}

/** For a scenario that is about to be played. */
export function withSureTable(scenario: Scenario): Scenario {
  if (scenario.doubt) throw new InputError([scenario.doubt]);
  return scenario;
}

/** A limit takes the place of the scenario's `rounds`, even if those are rolled. */
export const withTimeLimit = (scenario: Scenario, rounds?: number): Scenario =>
  rounds === undefined ? scenario : { ...scenario, rounds, rolls: { ...scenario.rolls, rounds: undefined } };

/** Those of a side's role, or else the turn's. */
export function breakPointsOf(
  ruleset: Ruleset,
  { roles }: Scenario,
  side: number,
): Pick<Turn, 'breakGroup' | 'breakSide'> {
  const { breakGroup, breakSide } = turnOf(ruleset);
  return { breakGroup: roles?.[side].breakGroup ?? breakGroup, breakSide: roles?.[side].breakSide ?? breakSide };
}
