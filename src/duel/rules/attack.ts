/** A phase of shooting, melee and aid, one roll at a time. */
import { memoized } from '../../base/maps.ts';
import { tidy } from '../../dice/operators.ts';
import type { Deed, Rule } from '../../dice/program.ts';
import { contentsOf, fallsOn } from '../../dice/walk.ts';
import type { AttackPhase, Use } from '../../ruleset/model.ts';
import { turnOf } from '../../ruleset/play/in-play.ts';
import { onceIn } from '../../ruleset/play/once.ts';
import { alone, type Line, type Places, type Run } from '../state/line.ts';
import {
  branch,
  change,
  closeRanks,
  type Mix,
  otherSide,
  type Setting,
  type SideIndex,
  type Standing,
  type Successors,
  sure,
  untilDone,
  type Weighted,
  withLine,
  withLines,
} from '../state/standing.ts';
import { bestOf, isEngaged, optionsOf } from './choices.ts';
import { landTests, resolve } from './effects.ts';
import { frontOf, shareOf } from './foes.ts';
import { endAttacks, landPushes } from './once.ts';
import { gather, type Joiners } from './parties.ts';
import { isTouching, type Roll, valueIn } from './roll.ts';
import { likeTargets } from './targets.ts';

export interface Striker {
  side: SideIndex;
  place: number;
  /** Its place in the strike order. */
  order: number;
}

/** What can be told of a phase from its rules alone. */
interface Traits {
  /** Like figures may then choose differently. */
  readsFoes: boolean;
  /** Its rolls change nothing but the enemy's line. */
  onlyStrikes: boolean;
}

const traitsOf = memoized((phase: AttackPhase): Traits => {
  const uses: Use[] = [...phase.shoot, ...phase.melee, ...phase.aid];
  const rules = [phase.order, phase.ranks, ...uses.flatMap(({ rule, when }) => [rule, when])].flatMap(
    (rule) => rule ?? [],
  );
  const contents = rules.map(contentsOf);
  const isStray = (deed: Deed): boolean => deed.kind === 'each' || deed.kind === 'push' || fallsOn('self', deed);
  const strays = contents.some(({ deeds }) => deeds.some(isStray));
  return {
    readsFoes: contents.some(({ questions }) => questions.some((asked) => 'name' in asked && asked.name === 'foes')),
    onlyStrikes: phase.aid.length === 0 && !strays,
  };
});

/** Whether it comes to the same, whichever side is the active one. */
export const isEven = (phase: AttackPhase): boolean =>
  phase.acts === 'both' && phase.simultaneous && traitsOf(phase).onlyStrikes;

/** Of the highest in the strike order: any that is part-way through its weapons, or else the lowest in rank. −1 if none. */
const nextIn = (line: Line): number =>
  line.recall('striker', 0, () => {
    const waiting = line.runs.filter(({ fighter }) => fighter.bouts > 0);
    const highest = Math.max(...waiting.map(({ fighter }) => fighter.order));
    const first = waiting.filter(({ fighter }) => fighter.order === highest);
    const lowest = (): Run | undefined => first.sort((one, other) => one.fighter.rank - other.fighter.rank)[0];
    return (first.find(({ fighter }) => fighter.hands > 0) ?? lowest())?.places[0] ?? -1;
  });

function strikerOn({ sides }: Standing, side: SideIndex): Striker | undefined {
  const place = nextIn(sides[side]);
  return place < 0 ? undefined : { side, place, order: sides[side].fighters[place].order };
}

/** At an equal place in the order, the active side goes first. */
export function nextStriker(standing: Standing, active: SideIndex): Striker | undefined {
  const [ours, theirs] = [strikerOn(standing, active), strikerOn(standing, otherSide(active))];
  return theirs && (!ours || theirs.order > ours.order) ? theirs : ours;
}

/** The roll that a fighter makes next, with all who join in it. */
type Plan = [Roll, Joiners[]];
function planOf(setting: Setting, standing: Standing, phase: AttackPhase, { side, place }: Striker): Plan | undefined {
  const best = bestOf(optionsOf(setting, standing, phase, side, place));
  if (!best) return undefined;
  const joiners = gather(setting, standing, phase, best);
  return [{ ...best.roll, self: { side, places: standing.sides[side].placesOf(joiners) } }, joiners];
}

const endBout = (standing: Standing, side: SideIndex, places: Places): Standing =>
  change(standing, side, places, 'bout', ({ bouts, order }) => ({
    bouts: bouts - 1,
    hands: 0,
    order: bouts > 1 ? order : 0,
  }));

/** Marks those who have made a roll. */
function spent(standing: Standing, phase: AttackPhase, side: SideIndex, joiners: Joiners[]): Standing {
  let after = standing;
  for (const { places, attack } of joiners) {
    const { hand } = attack.weapon;
    after =
      phase.weapons === 'all'
        ? change(after, side, places, `hand ${hand}`, ({ hands }) => ({ hands: hands | (1 << hand) }))
        : endBout(after, side, places);
  }
  return after;
}

/** Ends the bout of a fighter that has nothing more to do, and of its like if the same must go for them. */
function pass(setting: Setting, standing: Standing, phase: AttackPhase, { side, place }: Striker): Standing {
  const singly = phase.by === 'figure' && traitsOf(phase).readsFoes && isTouching(setting, standing);
  const run = singly ? undefined : standing.sides[side].runs.find(({ places }) => places[0] === place);
  return endBout(standing, side, run?.places ?? alone(place));
}

function strike(setting: Setting, standing: Standing, phase: AttackPhase, striker: Striker): Mix {
  const plan = planOf(setting, standing, phase, striker);
  if (!plan) return sure(pass(setting, standing, phase, striker));
  const [roll, joiners] = plan;
  setting.struck?.();
  const { side, places } = roll.target;
  const after = spent(standing, phase, striker.side, joiners);
  roll.inConcert = phase.by !== 'figure';
  if (phase.by === 'group' && onceIn(joiners[0].attack.use.rule).size > 0)
    roll.once = strikerOn(after, striker.side) ? 'early' : 'last';
  const line = standing.sides[side];
  if (!phase.simultaneous || roll.facing || side === striker.side || line.fighters.length === 1)
    return resolve(setting, after, roll, standing);
  return branch(setting, likeTargets(line, places[0]), (foe) => {
    const marked = change(after, side, foe, 'aimed', ({ aimed }) => ({ aimed: aimed + 1 }));
    return resolve(setting, marked, { ...roll, target: { side, places: foe } }, standing);
  });
}

const remembered = (line: Line): Line =>
  line.recall('before', 0, () => line.changed(line.present, (before) => ({ before })));

/** A line once the simultaneous blows at one place in the order have all landed. */
const landed = (line: Line, step: number): Line =>
  line.recall('landed', step, () => {
    const done = { bouts: 0, hands: 0, order: 0 };
    const changes = ({ order }: Line['fighters'][number]) => ({
      before: undefined,
      aimed: 0,
      ...(order === step && done),
    });
    return line.changed(line.present, changes).closed;
  });

/** Where neither side's blows can change the other's, each side's are worked out once, and not after each of the other's. */
function strikeTogether(
  setting: Setting,
  standing: Standing,
  phase: AttackPhase,
  { side, order }: Striker,
): Successors {
  const start = withLines(standing, remembered(standing.sides[0]), remembered(standing.sides[1]));
  const strikerAt = (now: Standing, by: SideIndex): Striker | undefined => {
    const striker = strikerOn(now, by);
    return striker?.order === order ? striker : undefined;
  };
  const blowsOf = (...sides: SideIndex[]): Mix =>
    untilDone(setting, start, (now) => {
      for (const by of sides) {
        const striker = strikerAt(now, by);
        if (striker) return strike(setting, now, phase, striker);
      }
    }).map(([end, p]) => [landTests(setting, end), p]);
  const enemy = otherSide(side);
  if (setting.dice || !traitsOf(phase).onlyStrikes || !strikerAt(start, enemy)) {
    return blowsOf(side, enemy).map(([now, p]) => {
      const parted = { ...now, gap: tidy(now.gap + now.pushed), pushed: 0 };
      return [withLines(parted, landed(now.sides[0], order), landed(now.sides[1], order)), p];
    });
  }
  const linesOf = (struck: SideIndex): Weighted<Line>[] => {
    const chances = new Map<Line, number>();
    for (const [{ sides }, p] of blowsOf(otherSide(struck))) {
      const line = landed(sides[struck], order);
      chances.set(line, (chances.get(line) ?? 0) + p);
    }
    return [...chances];
  };
  return { standing, lines: [linesOf(0), linesOf(1)] };
}

/** One roll or, if they are simultaneous, all of those at one place in the order. */
export function playStrike(setting: Setting, standing: Standing, phase: AttackPhase, striker: Striker): Successors {
  if (phase.simultaneous) return strikeTogether(setting, standing, phase, striker);
  return strike(setting, standing, phase, striker).map(([after, p]) => [closeRanks(after), p]);
}

function enlistSide(setting: Setting, standing: Standing, phase: AttackPhase, side: SideIndex): Standing {
  const line = standing.sides[side];
  const [ours, theirs] = [frontOf(line), frontOf(standing.sides[otherSide(side)])];
  const engaged = isEngaged(setting, standing);
  const foes = phase.against === 'each' && theirs > ours && engaged ? theirs : ours;
  // A figure's place in the strike order is that of the attack it would make as the phase starts.
  const orders = (phase.order ? line.runs : []).map(({ places }) => {
    const best = bestOf(optionsOf(setting, standing, phase, side, places[0], { anyRank: true }));
    return best && valueIn(setting, standing, best.roll, phase.order as Rule);
  });
  const enlisted = line.recall(foes, `enlist ${orders.length} ${orders}`, () => {
    // In a formation, the odd foes go to the last to strike.
    const turns = line.present.toSorted((one, other) =>
      setting.formed ? line.fighters[one].rank - line.fighters[other].rank : 0,
    );
    const boutsAt = (place: number): number => (foes === ours ? 1 : shareOf(turns.indexOf(place) % ours, ours, foes));
    return line.with(
      line.runs.flatMap(({ fighter, places }, index) => {
        const order = phase.order ? orders[index] : 0;
        if (order === undefined) return places.map(() => fighter);
        const [fewer, more] = [0, ours - 1].map((place) =>
          line.like(fighter, { bouts: shareOf(place, ours, foes), order }),
        );
        return places.map((place) => (boutsAt(place) === fewer.bouts ? fewer : more));
      }),
    );
  });
  const fighting = setting.formed && engaged && phase.melee.length > 0 && phase.shoot.length + phase.aid.length > 0;
  return withLine(standing, side, fighting ? enlisted.during({ ...enlisted.underway, fighting }) : enlisted);
}

/** Gives each fighter its bouts, and its place in the order. */
export function enlist(setting: Setting, standing: Standing, phase: AttackPhase, active: SideIndex): Standing {
  const ours = enlistSide(setting, standing, phase, active);
  // When one group is active, only the enemies that it is fighting answer it.
  const answered =
    phase.acts === 'both' && (turnOf(setting.ruleset).order !== 'groups' || isTouching(setting, standing));
  return closeRanks(answered ? enlistSide(setting, ours, phase, otherSide(active)) : ours);
}

/** What waited for the end of a group's attack, or of its blows at one place in the order. */
export const endStep = (setting: Setting, standing: Standing): Standing =>
  landPushes(closeRanks(landTests(setting, standing)));

/** The first side's whole part in a phase, with no answer from the second. Nobody reacts. */
export const playAttacks = (setting: Setting, standing: Standing, phase: AttackPhase): Mix =>
  untilDone(setting, closeRanks(enlistSide(setting, standing, phase, 0)), (now) => {
    const striker = strikerOn(now, 0);
    const onward = (after: Standing): Standing => {
      const next = strikerOn(after, 0);
      return next?.order === striker?.order ? after : endStep(setting, after);
    };
    return striker && (playStrike(setting, now, phase, striker) as Mix).map(([after, p]) => [onward(after), p]);
  }).map(([end, p]) => [endAttacks(end), p]);

/** The rolls that the first side would make in a phase if none of them had any effect, each with its rule as written and the line that it reads. */
export function rollsOf(setting: Setting, standing: Standing, phase: AttackPhase): [Roll, Joiners[], Standing][] {
  const rolls: [Roll, Joiners[], Standing][] = [];
  let now = closeRanks(enlistSide(setting, standing, phase, 0));
  for (let striker = strikerOn(now, 0); striker; striker = strikerOn(now, 0)) {
    const plan = planOf(setting, now, phase, striker);
    if (plan) rolls.push([{ ...plan[0], rule: plan[1][0].attack.use.rule }, plan[1], now]);
    now = closeRanks(plan ? spent(now, phase, 0, plan[1]) : pass(setting, now, phase, striker));
  }
  return rolls;
}
