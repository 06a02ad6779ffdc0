/** Picks a fighter's most promising attack. */
import { shortOf, upTo } from '../../dice/distance.ts';
import type { AttackKind, AttackPhase, Weapon } from '../../ruleset/model.ts';
import { type Attack, attacksOf, hasMelee } from '../../ruleset/play/attacks.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import { areaHelps, type Prospect, prospectFrom, summaryOf } from '../../ruleset/play/prospect.ts';
import { askIn } from '../../ruleset/play/situation.ts';
import { asSeen, EXERTION } from '../state/fighter.ts';
import { alone } from '../state/line.ts';
import { isBarred, otherSide, type Party, type Setting, type SideIndex, type Standing } from '../state/standing.ts';
import { caughtBy } from './areas.ts';
import { isInFiles } from './overlaps.ts';
import { distanceOf, isTouching, type Roll, rowOf, situationOf, valueIn } from './roll.ts';
import { aim } from './targets.ts';

/** The board weighs attacks in 32-bit floats, and must come to the same choice. */
const ROUNDING = 1e-6;

export interface Choice {
  attack: Attack;
  roll: Roll;
  /** It means nothing if there is no other choice. */
  prospect: number;
}

export const isEngaged = (setting: Setting, standing: Standing): boolean =>
  isTouching(setting, standing) && hasMelee(turnOf(setting.ruleset));

/** With its templates counted where the figures stand, and harm to friends counted against it. */
export function prospectOf(
  setting: Setting,
  standing: Standing,
  roll: Roll,
  helps: boolean,
  rivalled = true,
): Prospect & { spreads: boolean } {
  const row = rowOf(setting, standing, roll, rivalled);
  const situation = situationOf(setting, standing, roll);
  const prospect = prospectFrom(roll.rule, summaryOf(row), helps, situation, askIn(setting.ruleset, situation));
  let spreads = false;
  for (const { effects, p } of row.outcomes) {
    for (const effect of effects) {
      if (effect.kind !== 'each') continue;
      spreads = true;
      const inner = areaHelps(effect.area, helps);
      const atOne = { ...roll, rule: effect.rule, args: effect.args, spills: false, facing: undefined };
      for (const [caught, chance] of caughtBy(setting, standing, roll, effect, false)) {
        for (const target of caught) {
          const { gain } = prospectOf(setting, standing, { ...atOne, target }, inner);
          prospect.gain += p * chance * effect.amount * ((target.side === roll.self.side) === inner ? gain : -gain);
        }
      }
    }
  }
  return { ...prospect, spreads };
}

/** Before it is known who will join in, a party's attack is weighed as if everyone did. */
export function presumedParty(standing: Standing, { by }: AttackPhase, side: SideIndex, speaker: number): Party {
  if (by === 'figure') return { side, places: alone(speaker) };
  const line = standing.sides[side];
  const { group } = line.fighters[speaker];
  const places =
    by === 'side'
      ? line.present
      : line.recall('fellows', group, () => line.present.filter((place) => line.fighters[place].group === group));
  return { side, places, speaker };
}

export const isInRange = ({ tolerance }: Setting, { range, minRange }: Weapon, distance: number): boolean =>
  distance <= upTo(range, tolerance) && distance >= shortOf(minRange, tolerance);

function aidRolls(setting: Setting, standing: Standing, { use, weapon }: Attack, self: Party): Roll[] {
  const { side, places } = self;
  const others = (): number[] =>
    standing.sides[side].runs.flatMap((run) => run.places.filter((place) => place !== places[0]).slice(0, 1));
  return [places[0], ...(weapon.range > 0 ? others() : [])]
    .sort((one, other) => one - other)
    .map((place): Roll => ({ rule: use.rule, weapon, self, target: { side, places: alone(place) } }))
    .filter((roll) => !use.when || valueIn(setting, standing, roll, use.when) !== 0);
}

/** For a figure that looks ahead: its passing statuses will be over, or it will have stepped up from a rear rank. */
interface Allowances {
  statusesOver?: boolean;
  anyRank?: boolean;
}

/** Every attack of some kinds that is allowed and worth making. A fight is made even if it is hopeless. */
export function choicesOf(
  setting: Setting,
  standing: Standing,
  phase: AttackPhase,
  kinds: AttackKind[],
  self: Party,
  { statusesOver = false, anyRank = false }: Allowances = {},
): Choice[] {
  const { ruleset, asked } = setting;
  const { profile, hands, exertion, block, row, file } =
    standing.sides[self.side].fighters[self.speaker ?? self.places[0]];
  const choices: Choice[] = [];
  for (const kind of kinds) {
    if (kind === 'melee' && block?.keepsFiles && !anyRank && !isInFiles(setting, standing, self.side, block, file))
      continue;
    for (const attack of attacksOf(ruleset, profile, phase, kind)) {
      const { use, weapon } = attack;
      if (hands & (1 << weapon.hand) || exertion > EXERTION[weapon.mayMove] || (asked && asked.key !== use.key))
        continue;
      if (kind !== 'melee' && !isInRange(setting, weapon, kind === 'aid' ? 0 : distanceOf(setting, standing, weapon)))
        continue;
      const rolls =
        kind === 'aid'
          ? aidRolls(setting, standing, attack, self)
          : [aim(setting, standing, phase, attack, self, statusesOver)];
      const ranks = block && !anyRank && kind !== 'aid' ? phase.ranks : undefined;
      for (const roll of rolls)
        if (roll && (!ranks || row + 1 <= valueIn(setting, standing, roll, ranks)))
          choices.push({ attack, roll, prospect: 0 });
    }
  }
  const rivalled = choices.length > 1;
  return choices.filter((choice) => {
    const { kind } = choice.attack;
    const insists = kind === 'melee' || asked !== undefined;
    if (insists && !rivalled) return true;
    const { gain, risk, spreads } = prospectOf(setting, standing, choice.roll, kind === 'aid', rivalled);
    choice.prospect = gain - risk;
    return insists || gain > (spreads ? ROUNDING : 0) || (kind === 'shoot' && risk > 0 && !spreads);
  });
}

/** All that one fighter may do now, in a phase. */
export function optionsOf(
  setting: Setting,
  standing: Standing,
  phase: AttackPhase,
  side: SideIndex,
  place: number,
  allowances?: Allowances,
): Choice[] {
  const { ruleset, asked } = setting;
  const fighter = asSeen(standing.sides[side].fighters[place]);
  if (fighter.exertion === EXERTION.spent || standing.sides[otherSide(side)].present.length === 0) return [];
  const engaged = isEngaged(setting, standing);
  if (!engaged && standing.sides[side].underway.fighting) return [];
  const kinds: AttackKind[] = !engaged ? ['shoot', 'aid'] : phase.melee.length > 0 ? ['melee'] : ['aid'];
  const open = kinds.filter((kind) => (!asked || asked.kind === kind) && !isBarred(ruleset, fighter, kind));
  return choicesOf(setting, standing, phase, open, presumedParty(standing, phase, side, place), allowances);
}

/** Promises that differ only by rounding are a tie, which goes to the first. */
export const bestOf = (choices: Choice[]): Choice | undefined =>
  choices[0] && choices.reduce((best, each) => (each.prospect <= best.prospect + ROUNDING ? best : each));
