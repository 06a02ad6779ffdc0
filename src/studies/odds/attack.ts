/** `odds` of a rule that a phase offers as an attack. The duel's own code plays it, so the two can't disagree. */

import { groupBy } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { quote, textOf } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import { attackResultsOf } from '../../duel/attack-results.ts';
import { playAttacks, rollsOf } from '../../duel/rules/attack.ts';
import { isInRange } from '../../duel/rules/choices.ts';
import { distanceOf, isTouching, type Roll, rowOf } from '../../duel/rules/roll.ts';
import { EXERTION } from '../../duel/state/fighter.ts';
import { deploy, type Opening } from '../../duel/state/opening.ts';
import { type Asked, andThen, isBarred, type Setting, type Standing } from '../../duel/state/standing.ts';
import type { AttackPhase } from '../../ruleset/model.ts';
import { type Attack, attackPhasesOf, attacksOf } from '../../ruleset/play/attacks.ts';
import { type EffectOdds, effectOdds } from './effects.ts';

export interface Attacker {
  profile: string;
  /** Absent for an attack that takes none. */
  weapon?: string;
  /** How many make the attack, if none is stopped by what the others do. */
  figures: number;
}

export interface Offer {
  phase: AttackPhase;
  asked: Asked;
  /** Each way in which the force is armed for it. */
  attacks: Attack[];
}

interface AttackOdds {
  odds: EffectOdds;
  attackers: Attacker[];
  /** The first roll, with the line that it reads, and how many rolls there are. */
  first?: [Setting, Standing, Roll];
  rolls: number;
  warnings: string[];
}

/** Where the turn offers a rule to this force. In contact it is a melee if it can be, since the engaged don't shoot. */
export function offersOf({ setting, standing }: Opening, rule: Rule): Offer[] {
  const { ruleset } = setting;
  const key = nameKey(rule.name);
  const profiles = [...new Set(standing.sides[0].fighters.map(({ profile }) => profile))];
  const { turn } = ruleset;
  const phases = turn ? [...attackPhasesOf(turn), ...turn.reactions.flatMap(({ attack }) => attack ?? [])] : [];
  const [shots, blows] = (['shoot', 'melee'] as const).map((kind) =>
    phases.flatMap((phase): Offer[] => {
      const attacks = profiles
        .flatMap((profile) => attacksOf(ruleset, profile, phase, kind))
        .filter(({ use }) => use.key === key);
      return attacks.length > 0 ? [{ phase, asked: { kind, key }, attacks }] : [];
    }),
  );
  const touching = isTouching(setting, standing) && (setting.band === undefined || shots.length === 0);
  return shots.length === 0 || (touching && blows.length > 0) ? blows : shots;
}

function whyNone(setting: Setting, standing: Standing, offer: Offer): string {
  const { asked, attacks, phase } = offer;
  const reached = attacks.filter((attack) =>
    asked.kind === 'melee'
      ? isTouching(setting, standing)
      : isInRange(setting, attack.weapon, distanceOf(setting, standing, attack.weapon)),
  );
  if (reached.length === 0) return `A distance of ${standing.gap} is out of range, so nothing happens.`;
  const { fighters } = standing.sides[0];
  if (fighters.every((fighter) => isBarred(setting.ruleset, fighter, asked.kind)))
    return 'A status that was given bars this attack, so nothing happens.';
  if (reached.every(({ weapon }) => fighters[0].exertion > EXERTION[weapon.mayMove]))
    return "This weapon can't be used after moving, so nothing happens.";
  const struck = rollsOf(setting, standing, { ...phase, ranks: undefined }).length > 0;
  if (struck) return "The phase's `ranks` let nobody with this attack take part, so nothing happens.";
  const when = reached.find(({ use }) => use.when)?.use.when;
  const condition = when ? ` ${quote(textOf(when.span).trim())}` : '';
  return `The phase's condition${condition} is false here, so nothing happens. Change the situation with \`--given\`, or an option with \`--set\`.`;
}

function attackersOf(rolls: ReturnType<typeof rollsOf>): Attacker[] {
  const joiners = rolls.flatMap(([, each]) => each);
  return groupBy(joiners, ({ fighter, attack }) => `${fighter.profile.name} ${attack.weapon.hand}`).map((alike) => {
    const [{ profile }, { name, hand }] = [alike[0].fighter, alike[0].attack.weapon];
    const made = alike.reduce((sum, { places }) => sum + places.length, 0);
    // A figure that fights each of its foes makes the attack several times.
    const figures = Math.min(made, rolls[0][2].sides[0].where((each) => each.profile === profile).length);
    return { profile: profile.name, weapon: hand > 0 ? name : undefined, figures };
  });
}

/** Of several phases that offer it, the first in which anyone may make it. */
export function attackOdds(opening: Opening, rule: Rule, offers: Offer[]): AttackOdds {
  const { standing } = opening;
  const tries = offers.map((offer) => {
    const setting = { ...opening.setting, asked: offer.asked };
    return { offer, setting, rolls: rollsOf(setting, standing, offer.phase) };
  });
  const { offer, setting, rolls } = tries.find((each) => each.rolls.length > 0) ?? tries[0];
  let made = 0;
  const ends = attackResultsOf({ ...opening, setting: { ...setting, struck: () => made++ } }, (within) =>
    andThen(within, offer.phase.casualties === 'nearest' ? deploy(within, standing) : [[standing, 1]], (start) =>
      playAttacks(within, start, offer.phase),
    ),
  );
  const rows = rolls.map(([roll, , seen]) => rowOf(setting, seen, roll));
  const cutOff = rows.reduce((sum, row) => sum + row.cutOff, 0);
  return {
    odds: effectOdds(rule, standing, ends, cutOff, made === 1 ? rows[0] : undefined),
    attackers: attackersOf(rolls),
    first: rolls[0] && [setting, rolls[0][2], rolls[0][0]],
    rolls: rolls.length,
    warnings: rolls.length > 0 ? [] : [whyNone(setting, standing, offer)],
  };
}
