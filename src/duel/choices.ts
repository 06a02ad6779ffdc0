/** Picks a fighter's most promising attack. */
import { shortOf, upTo } from '../dice/distance.ts';
import { type Attack, attacksOf } from '../ruleset/attacks.ts';
import type { AttackKind, AttackPhase } from '../ruleset/model.ts';
import { areaHelps, type Prospect, promiseOf } from '../ruleset/promise.ts';
import { caughtBy } from './areas.ts';
import { askOf, distanceOf, type Party, type Roll, rowOf, situationOf, valueIn } from './roll.ts';
import { EXERTION, livingOn, otherSide, type Setting, type SideIndex, type Standing } from './standing.ts';

/** The board weighs attacks in 32-bit floats, and must come to the same choice. */
const ROUNDING = 1e-6;

export interface Choice {
  attack: Attack;
  roll: Roll;
  promise: number;
}

/** With its templates counted where the figures stand, and harm to friends counted against it. */
export function prospectOf(
  setting: Setting,
  standing: Standing,
  roll: Roll,
  helps: boolean,
): Prospect & { spreads: boolean } {
  const { outcomes } = rowOf(setting, standing, roll);
  const prospect = promiseOf(
    roll.rule,
    outcomes,
    helps,
    situationOf(setting, standing, roll),
    askOf(setting, standing, roll),
  );
  let spreads = false;
  for (const { effects, p } of outcomes) {
    for (const effect of effects) {
      if (effect.kind !== 'each') continue;
      spreads = true;
      const inner = areaHelps(effect.area, helps);
      for (const [caught, chance] of caughtBy(setting, standing, roll, effect, false)) {
        for (const target of caught) {
          const { gain } = prospectOf(
            setting,
            standing,
            { ...roll, rule: effect.rule, args: effect.args, target },
            inner,
          );
          prospect.gain += p * chance * effect.amount * ((target.side === roll.self.side) === inner ? gain : -gain);
        }
      }
    }
  }
  return { ...prospect, spreads };
}

/** Before it is known who will join in, a party's attack is weighed as if everyone did. */
export function presumedParty(standing: Standing, phase: AttackPhase, side: SideIndex, place: number): Party {
  const others = phase.by === 'figure' ? [] : livingOn(standing, side).filter((other) => other !== place);
  return { side, places: [place, ...others] };
}

function targetsOf(standing: Standing, { kind, weapon }: Attack, { side, places }: Party): Party[] {
  if (kind !== 'aid') return [{ side: otherSide(side), places: livingOn(standing, otherSide(side)).slice(0, 1) }];
  return (weapon.range > 0 ? livingOn(standing, side) : [places[0]]).map((place) => ({ side, places: [place] }));
}

export function isInRange({ weapon }: Pick<Attack, 'weapon'>, distance: number): boolean {
  return distance <= upTo(weapon.range) && distance >= shortOf(weapon.minRange);
}

/** Every attack of one kind that is allowed and worth making. A fight is made even if it is hopeless. */
export function choicesOf(
  setting: Setting,
  standing: Standing,
  phase: AttackPhase,
  kind: AttackKind,
  self: Party,
  patient = false,
): Choice[] {
  const { profile, hands, exertion } = standing.sides[self.side][self.places[0]];
  return attacksOf(setting.ruleset, profile, phase, kind).flatMap((attack) => {
    const { use, weapon } = attack;
    if (hands & (1 << weapon.hand) || exertion > EXERTION[weapon.mayMove]) return [];
    return targetsOf(standing, attack, self).flatMap((target) => {
      const roll: Roll = { rule: use.rule, weapon, self, target, patient };
      if (kind !== 'melee' && !isInRange(attack, distanceOf(standing, roll))) return [];
      if (use.when && valueIn(setting, standing, roll, use.when) === 0) return [];
      const { gain, risk, spreads } = prospectOf(setting, standing, roll, kind === 'aid');
      const opposed = kind === 'shoot' && risk > 0 && !spreads;
      return gain > (spreads ? ROUNDING : 0) || opposed || kind === 'melee'
        ? [{ attack, roll, promise: gain - risk }]
        : [];
    });
  });
}

/** Promises that differ only by rounding are a tie, which goes to the first. */
export const bestOf = (choices: Choice[]): Choice | undefined =>
  choices.reduce<Choice | undefined>(
    (best, each) => (best && each.promise <= best.promise + ROUNDING ? best : each),
    undefined,
  );
