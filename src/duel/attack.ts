/** A phase of shooting, melee and aid. Blows fall on the front of the enemy's line. */
import type { Rule } from '../dice/program.ts';
import { hasMelee } from '../ruleset/attacks.ts';
import { turnOf } from '../ruleset/in-play.ts';
import type { AttackKind, AttackPhase } from '../ruleset/model.ts';
import { bestOf, type Choice, choicesOf, presumedParty } from './choices.ts';
import { resolve } from './effects.ts';
import { isTouching, rowOf, valueIn } from './roll.ts';
import {
  andThen,
  change,
  closeRanks,
  EXERTION,
  type Fighter,
  isBarred,
  livingOn,
  type Mix,
  otherSide,
  type Setting,
  type SideIndex,
  type Standing,
  sure,
} from './standing.ts';
import { playReactions } from './tests.ts';

export const isEngaged = (setting: Setting, standing: Standing): boolean =>
  isTouching(setting, standing) && hasMelee(turnOf(setting.ruleset));

function optionsOf(setting: Setting, standing: Standing, phase: AttackPhase, side: SideIndex, place: number): Choice[] {
  const fighter = standing.sides[side][place];
  const engaged = isEngaged(setting, standing);
  const kinds: AttackKind[] = !engaged ? ['shoot', 'aid'] : phase.melee.length > 0 ? ['melee'] : ['aid'];
  if (fighter.exertion === EXERTION.spent || livingOn(standing, otherSide(side)).length === 0) return [];
  return kinds
    .filter((kind) => !isBarred(setting.ruleset, fighter, kind))
    .flatMap((kind) => choicesOf(setting, standing, phase, kind, presumedParty(standing, phase, side, place)));
}

/** The party that makes the lead's attack: everyone who would roll on the very same table, with the hand each uses. */
function gather(setting: Setting, seen: Standing, phase: AttackPhase, { attack, roll }: Choice): Map<number, number> {
  const { side, places } = roll.self;
  const hands = new Map([[places[0], attack.weapon.hand]]);
  const row = rowOf(setting, seen, roll);
  for (const place of places.slice(1)) {
    const { bouts, rank } = seen.sides[side][place];
    if (bouts === 0 || rank !== seen.sides[side][places[0]].rank) continue;
    const options = optionsOf(setting, seen, phase, side, place);
    const rivals = (one: Choice): Choice[] =>
      options.filter((other) => phase.weapons === 'best' || other.attack.weapon.hand === one.attack.weapon.hand);
    const alike = options.find(
      (one) => rowOf(setting, seen, one.roll) === row && rivals(one).every(({ promise }) => promise <= one.promise),
    );
    if (alike) hands.set(place, alike.attack.weapon.hand);
  }
  return hands;
}

/** One fighter's next attack, or the end of its present bout. `seen` is the state that its rules read. */
function strike(
  setting: Setting,
  standing: Standing,
  seen: Standing,
  phase: AttackPhase,
  side: SideIndex,
  place: number,
): Mix {
  const best = bestOf(optionsOf(setting, seen, phase, side, place));
  const party = best ? gather(setting, seen, phase, best) : new Map([[place, 0]]);
  const used = ({ bouts, hands }: Fighter, at: number): Partial<Fighter> =>
    best && phase.weapons === 'all'
      ? { hands: hands | (1 << (party.get(at) as number)) }
      : { bouts: bouts - 1, hands: 0 };
  const line = standing.sides[side].map((fighter, at) =>
    party.has(at) ? { ...fighter, ...used(fighter, at) } : fighter,
  );
  const after = { ...standing, sides: standing.sides.with(side, line) as Standing['sides'] };
  if (!best) return sure(after);
  const { target } = best.roll;
  const whole = phase.at !== 'figure' ? livingOn(seen, target.side) : target.places;
  const self = { side, places: [...party.keys()].sort((a, b) => a - b) };
  return resolve(setting, after, { ...best.roll, self, target: { ...target, places: whole } }, seen);
}

/**
 * What a simultaneous striker sees: the step's start, less what it has since spent of its own counters. Against a
 * group it sees who has fallen, so that blows are spread along the line.
 */
function viewFrom({ ruleset }: Setting, start: Standing, now: Standing, side: SideIndex): Standing {
  const own = change(start, side, 'all', ({ trackers, bouts, hands }, place) => {
    const current = now.sides[side][place];
    const struck = current.bouts !== bouts || current.hands !== hands;
    const kept = trackers.map((value, index) =>
      struck && ruleset.trackers[index].kind === 'counter' ? current.trackers[index] : value,
    );
    return { bouts: current.bouts, hands: current.hands, trackers: kept };
  });
  const enemy = otherSide(side);
  if (start.sides[enemy].length === 1 || livingOn(now, enemy).length === 0) return own;
  return change(own, enemy, 'all', (_, place) => ({ wounds: now.sides[enemy][place].wounds }));
}

function playStep(
  setting: Setting,
  start: Standing,
  phase: AttackPhase,
  side: SideIndex,
  rank: number,
  from: Mix,
): Mix {
  const next = (standing: Standing): number =>
    standing.sides[side].findIndex(
      (fighter, place) =>
        fighter.bouts > 0 &&
        fighter.rank === rank &&
        (phase.simultaneous ? start : standing).sides[side][place].wounds > 0,
    );
  let mix = from;
  while (mix.some(([standing]) => next(standing) >= 0)) {
    mix = andThen(setting, mix, (now) => {
      const place = next(now);
      if (place < 0) return sure(now);
      if (phase.simultaneous) return strike(setting, now, viewFrom(setting, start, now, side), phase, side, place);
      return strike(setting, now, now, phase, side, place).map(([after, p]) => [closeRanks(after), p]);
    });
  }
  return mix;
}

/** Gives each fighter its bouts, and its place in the order. Foes are shared out evenly. */
function enlist(setting: Setting, standing: Standing, phase: AttackPhase, side: SideIndex): Standing {
  const [ours, theirs] = [standing.sides[side].length, standing.sides[otherSide(side)].length];
  const each = phase.against === 'each' && isEngaged(setting, standing);
  return change(standing, side, 'all', (_, place) => {
    const bouts = each ? Math.max(1, Math.floor(theirs / ours) + Number(place < theirs % ours)) : 1;
    if (!phase.order) return { bouts };
    const best = bestOf(optionsOf(setting, standing, phase, side, place));
    return best ? { bouts, rank: valueIn(setting, standing, best.roll, phase.order as Rule) } : {};
  });
}

export function playAttacks(setting: Setting, standing: Standing, phase: AttackPhase, active: SideIndex): Mix {
  // When one group is active, only the enemies that it is fighting answer it.
  const answered =
    phase.acts === 'both' && (turnOf(setting.ruleset).order !== 'groups' || isTouching(setting, standing));
  const sides = answered ? [active, otherSide(active)] : [active];
  const enlisted = sides.reduce((now, side) => enlist(setting, now, phase, side), standing);
  const ranks = new Set(enlisted.sides.flat().flatMap(({ bouts, rank }) => (bouts > 0 ? [rank] : [])));
  let mix = sure(enlisted);
  for (const rank of [...ranks].sort((a, b) => b - a)) {
    const reacting = (from: Mix): Mix => andThen(setting, from, (now) => playReactions(setting, closeRanks(now)));
    mix = andThen(setting, mix, (start) =>
      reacting(
        sides.reduce(
          (from, side) => playStep(setting, start, phase, side, rank, phase.simultaneous ? from : reacting(from)),
          sure(start),
        ),
      ),
    );
  }
  return mix.map(([now, p]) => [
    sides.reduce((each, side) => change(each, side, 'all', () => ({ bouts: 0, hands: 0, rank: 0 })), now),
    p,
  ]);
}
