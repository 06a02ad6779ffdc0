/** Unlike weapons roll apart, but make one attack: what that has done already, and what waits for its end. */
import type { Effect } from '../../dice/effects.ts';
import { tidy } from '../../dice/operators.ts';
import { onceIn, subjectOf, toldBy } from '../../ruleset/play/once.ts';
import { NOTHING_UNDERWAY, type Waiting } from '../state/line.ts';
import { type Standing, withLine, withLines, withUnderway } from '../state/standing.ts';
import { attackOf, type Roll } from './roll.ts';

function waitingOf({ sides }: Standing, roll: Roll, effect: Effect, mark: string): Waiting {
  const role = 'who' in effect ? effect.who.role : 'target';
  const { side, places } = roll[role];
  const { fighters, living } = sides[side];
  const extent = 'who' in effect ? effect.who.extent : 'group';
  const isSingle = extent === 'first' || (extent === 'party' && role === 'target' && !roll.facing);
  const isPart = isSingle || (extent === 'party' && role === 'self');
  return {
    ...{ mark, effect, group: fighters[places[0]].group },
    ranks: isPart ? [...new Set((isSingle ? [places[0]] : places).map((place) => fighters[place].rank))] : undefined,
    living: isSingle ? living.length : undefined,
  };
}

/** Gives the effects that an outcome of a roll has now, and the state that remembers the rest of what it says. */
export function joinAttack(standing: Standing, roll: Roll, outcome: Effect[]): [Standing, Effect[]] {
  const [once, attack, { side }] = [onceIn(roll.rule), attackOf(standing, roll), roll.target];
  const { totals, tests, effects } = toldBy(outcome);
  const { underway } = standing.sides[side];
  const markOf = (subject?: string): string => `${attack} ${subject}`;
  const isOnce = (effect: Effect): boolean => once.has(subjectOf(effect) ?? '');
  const fresh = effects.filter(
    ({ effect, waits }) => !(waits || isOnce(effect)) || !underway.spared.includes(markOf(subjectOf(effect))),
  );
  const now = fresh.flatMap(({ effect, waits }) => (waits && roll.once === 'early' ? [] : effect));
  const given = now.filter(isOnce).map((effect) => markOf(subjectOf(effect)));
  const settled = [...given, ...tests.map(markOf)];
  const waiting = underway.waiting.filter(({ mark }) => !settled.includes(mark));
  // Outcomes that differ only in what nobody will ask again would make more states.
  if (roll.once === 'last') return [withUnderway(standing, side, { spared: [], totals: {}, waiting }), now];
  for (const subject of tests.filter((each) => !underway.spared.includes(markOf(each)))) {
    const own = fresh.filter(({ effect, waits }) => waits && subjectOf(effect) === subject);
    waiting.push(
      { mark: markOf(subject) },
      ...own.map(({ effect }) => waitingOf(standing, roll, effect, markOf(subject))),
    );
  }
  const changes = {
    spared: [...new Set([...underway.spared, ...given])].sort(),
    totals: { ...underway.totals, ...Object.fromEntries(totals.map(([index, total]) => [markOf(`${index}`), total])) },
    waiting,
  };
  return [withUnderway(standing, side, changes), now];
}

/** Once a group's attack is over, each body that it has pushed gives ground, unless none of it is left. */
export function landPushes(standing: Standing): Standing {
  let after = standing;
  for (const side of [0, 1] as const) {
    const { underway, living } = standing.sides[side];
    if (underway.push === 0) continue;
    const gap = tidy(after.gap + (living.length > 0 ? underway.push : 0));
    after = { ...withUnderway(after, side, { push: 0 }), gap };
  }
  return after;
}

export function endAttacks(standing: Standing): Standing {
  const [a, b] = standing.sides.map((line) => line.during(NOTHING_UNDERWAY));
  return a === standing.sides[0] ? withLine(standing, 1, b) : withLines(standing, a, b);
}
