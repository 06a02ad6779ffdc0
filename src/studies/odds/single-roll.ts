/** `odds` of a rule that is no attack: a test, a move, aid, a helper, or one that no phase offers. It is rolled once. */
import { listNames, nameKey, namesOf } from '../../base/names.ts';
import { quote, refuse, type Source } from '../../base/problems.ts';
import type { Deed, Question, Rule, Value } from '../../dice/program.ts';
import { contentsOf, fallsOn, isAbout, questionsIn } from '../../dice/walk.ts';
import { attackResultsOf } from '../../duel/attack-results.ts';
import { isInRange, prospectOf } from '../../duel/rules/choices.ts';
import { resolve } from '../../duel/rules/effects.ts';
import { ONE_FOE } from '../../duel/rules/foes.ts';
import { distanceOf, firstOf, formOf, type Roll, rowOf } from '../../duel/rules/roll.ts';
import { wholeGroup } from '../../duel/rules/tests-and-reactions.ts';
import type { Opening } from '../../duel/state/opening.ts';
import { type Setting, type Standing, sure } from '../../duel/state/standing.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { AttackKind, Ruleset, Use, Weapon } from '../../ruleset/model.ts';
import { attackPhasesOf, needsWeapon, weaponsFor } from '../../ruleset/play/attacks.ts';
import { type EffectOdds, effectOdds } from './effects.ts';
import { type ValueOdds, valueOdds } from './values.ts';

interface SingleOdds {
  odds: ValueOdds | EffectOdds;
  weapon: Weapon;
  /** The roll, unless it is out of range. */
  first?: [Setting, Standing, Roll];
  warnings: string[];
}

/** The ways in which the turn offers a rule. */
function usesOf({ turn }: Ruleset, key: string): [AttackKind, Use][] {
  return (turn ? attackPhasesOf(turn) : []).flatMap((phase) =>
    (['shoot', 'melee', 'aid'] as const).flatMap((kind) =>
      phase[kind].flatMap((use): [AttackKind, Use][] => (use.key === key ? [[kind, use]] : [])),
    ),
  );
}

function weaponsOf(ruleset: Ruleset, rule: Rule, self: Profile, source: Source): Weapon[] {
  const key = nameKey(rule.name);
  const uses = usesOf(ruleset, key);
  const weapons = weaponsFor(ruleset, self, uses.find(([, use]) => use.range)?.[1] ?? { key });
  const readsWeapon = questionsIn([rule]).some((asked) => isAbout('weapon', asked));
  const helper = uses.length === 0 && !needsWeapon(ruleset, key) && readsWeapon;
  if (helper && self.weapons.length > 0) return self.weapons;
  if (weapons.length > 0) return weapons;
  const owners = [...ruleset.gear.values(), ...ruleset.units.values()].filter((part) =>
    part.weapons.some(({ rules }) => rules.includes(key)),
  );
  refuse(`${quote(self.name)} has no weapon for this rule. It needs ${listNames(namesOf(owners), 'or')}.`, source);
}

/** A designer who names several figures may be expecting a roll for each. */
function warnOfNumbers(standing: Standing, roll: Roll): string[] {
  const { rule } = roll;
  const asked = questionsIn([rule]);
  const counts = asked.some((each) => each.kind === 'crowd' || (each.kind === 'state' && each.name === 'count'));
  const reads = (owners: string[]): boolean =>
    asked.some((each) => (each.kind === 'stat' || each.kind === 'tag') && owners.includes(each.owner));
  const [ours, theirs] = standing.sides.map(({ fighters }) => fighters.map(({ profile }) => profile));
  const [speaker, struck] = [roll.self, roll.target].map((party) => quote(firstOf(standing, party).profile.name));
  return [
    ours.length > 1 && !counts && `${quote(rule.name)} doesn't count its figures, so these are the odds of one roll.`,
    new Set(ours).size > 1 && reads(['self', 'weapon']) && `The stats and weapon of \`self\` are those of ${speaker}.`,
    new Set(theirs).size > 1 &&
      rule.gives !== 'effects' &&
      reads(['target']) &&
      `The stats of \`target\` are those of ${struck}, the first to fall.`,
  ].filter((warning) => warning !== false);
}

/** Whether the rule reads anything of its target, or does anything to it. A test of morale, say, may do neither. */
export function involvesTarget(rule: Rule): boolean {
  const { questions, deeds, measures } = contentsOf(rule);
  const isOfTarget = (asked: Question): boolean =>
    asked.kind === 'within' ||
    (asked.kind === 'global' && (asked.name === 'band' || asked.name === 'aspect')) ||
    (asked.kind === 'crowd'
      ? asked.crowd.role === 'target' || asked.crowd.scope === 'enemies'
      : isAbout('target', asked));
  const fallsOnTarget = (deed: Deed): boolean => deed.kind === 'each' || fallsOn('target', deed);
  return measures || questions.some(isOfTarget) || deeds.some(fallsOnTarget);
}

/** Unless it is given otherwise, each side has one foe. */
export function singleOdds(opening: Opening, rule: Rule, args: Value[], source: Source): SingleOdds {
  const { standing } = opening;
  const setting = { ...opening.setting, given: new Map([...ONE_FOE, ...(opening.setting.given ?? [])]) };
  const { ruleset } = setting;
  const [ours, theirs] = standing.sides;
  const self = ruleset.turn ? wholeGroup(standing, 0) : { side: 0 as const, places: ours.living };
  const kinds = usesOf(ruleset, nameKey(rule.name)).map(([kind]) => kind);
  const tries = weaponsOf(ruleset, rule, firstOf(standing, self).profile, source).map((weapon) => {
    const roll: Roll = { rule, args, weapon, self, target: { side: 1, places: theirs.living }, facing: theirs.living };
    const distance = distanceOf(setting, standing, weapon);
    const inRange = (weapon.range === 0 && !kinds.includes('shoot')) || isInRange(setting, weapon, distance);
    return { roll, inRange };
  });
  const worthOf = ({ roll, inRange }: (typeof tries)[number]): number => {
    if (!inRange) return -Infinity;
    const { gain, risk } = prospectOf(setting, standing, roll, kinds.includes('aid'));
    return gain - risk;
  };
  const { roll, inRange } = tries.reduce((best, each) => (worthOf(each) > worthOf(best) ? each : best));
  const made = { weapon: roll.weapon, warnings: warnOfNumbers(standing, roll) };
  if (rule.gives !== 'effects') {
    const [form, ask] = formOf(setting, standing, roll);
    const odds = valueOdds(form, rowOf(setting, standing, roll), ask, args);
    return { ...made, odds, first: [setting, standing, roll] };
  }
  if (!inRange) {
    const warnings = [`A distance of ${standing.gap} is out of range, so nothing happens.`];
    return { ...made, odds: effectOdds(rule, standing, { mix: sure(standing) }, 0), warnings };
  }
  const ends = attackResultsOf({ ...opening, setting }, (within) => resolve(within, standing, roll));
  const row = rowOf(setting, standing, roll);
  return { ...made, odds: effectOdds(rule, standing, ends, row.cutOff, row), first: [setting, standing, roll] };
}
