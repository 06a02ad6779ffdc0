/** Rules of units and missions that have no meaning on a line, and so make a duel's answer differ from a battle's. */

import { listNames } from '../base/names.ts';
import { quote } from '../base/problems.ts';
import { OPTION, type Rule, type Value } from '../dice/program.ts';
import { questionsIn } from '../dice/walk.ts';
import type { Tactic } from '../ruleset/built-in.ts';
import { type Force, type Group, sizeOfGroup } from '../ruleset/forces/force.ts';
import { filesOf, hasFront } from '../ruleset/forces/formations.ts';
import { stancesOf } from '../ruleset/forces/stances.ts';
import type { AttackPhase, Chances, Ruleset, Scenario } from '../ruleset/model.ts';
import { attacksOf } from '../ruleset/play/attacks.ts';

const REACH =
  'Here every figure of a unit fights. On a table only those within `reach` do, so a large unit may do far less. Use `skirmish` for that.';
const ARC =
  'A duel is fought face to face, so `arc` never stops an attack. On a table an enemy may get outside it. Use `skirmish` for that.';

export function warnOfReach(ruleset: Ruleset, phases: AttackPhase[], attackers: Force): string[] {
  if (ruleset.turn?.coherency === undefined) return [];
  const isCutShort = (phase: AttackPhase, group: Group): boolean =>
    phase.reach !== undefined &&
    sizeOfGroup(group) > 1 &&
    filesOf(ruleset, group) === 0 &&
    group.some(({ profile }) => attacksOf(ruleset, profile, phase, 'melee').length > 0);
  return phases.some((phase) => attackers.some((group) => isCutShort(phase, group))) ? [REACH] : [];
}

/** Only of an arc that the file gives. That a block fights to its front goes without saying. */
export function warnOfArcs(ruleset: Ruleset, phases: AttackPhase[], attackers: Force): string[] {
  const profiles = attackers
    .filter((group) => group.some(({ profile }) => hasFront(profile)))
    .flatMap((group) => group.map(({ profile }) => profile));
  const isNarrow = (phase: AttackPhase): boolean =>
    profiles
      .flatMap((profile) => (['shoot', 'melee'] as const).flatMap((kind) => attacksOf(ruleset, profile, phase, kind)))
      .some(({ weapon }) => (weapon.arc ?? phase.arc ?? 360) < 360);
  return phases.some(isNarrow) ? [ARC] : [];
}

export const warnOfReform = (ruleset: Ruleset, groups: Force, tactics: Tactic[]): string[] =>
  groups.some((group, side) => tactics[side] === 'auto' && stancesOf(ruleset, group).length > 1)
    ? [
        'In a duel each unit keeps the formation that it starts in. On a table `auto` may change it. Use `skirmish` for that.',
      ]
    : [];

export function warnOfEntrances(forces: Force): string[] {
  const keys = (['arrives', 'scouts', 'transports', 'hides'] as const).filter((key) =>
    forces.flat().some(({ profile }) => profile[key]),
  );
  return keys.length === 0
    ? []
    : [
        `A duel starts with everyone in place and on foot, so it leaves out ${listNames(keys)}. Use \`skirmish\` for that.`,
      ];
}

/** The options that some rules read, of those that a scenario may set. */
export function optionsReadBy(rules: Rule[], { rolls }: Scenario): [key: string, Chances<Value>][] {
  const names = new Set(questionsIn(rules).map((asked) => asked.kind === 'global' && asked.name));
  return [...rolls.options].filter(([key]) => names.has(OPTION + key));
}

export const warnOfRolledOptions = (rules: Rule[], scenario: Scenario): string[] =>
  optionsReadBy(rules, scenario)
    .filter(([, chances]) => chances.length > 1)
    .map(
      ([key]) =>
        `${quote(scenario.name)} rolls for ${quote(key)} in each battle, but here that has its usual value. Choose another with \`--set\`.`,
    );
