/** Unlike weapons roll apart, but make one attack: what that has done already, and what waits for its end. */
import type { Effect } from '../../dice/effects.ts';
import type { Outcome } from '../../dice/exact/evaluate.ts';
import { tidy } from '../../dice/operators.ts';
import { onceIn, subjectOf } from '../../ruleset/play/once.ts';
import { NOTHING_UNDERWAY } from '../state/line.ts';
import { type Standing, withLine, withLines, withUnderway } from '../state/standing.ts';
import type { Roll } from './roll.ts';

/** Gives the effects that an outcome of a roll still has, and the state that remembers them. `row` is all its outcomes. */
export function sparing(standing: Standing, roll: Roll, row: Outcome[]): (effects: Effect[]) => [Standing, Effect[]] {
  const once = onceIn(roll.rule);
  const groups = [roll.self, roll.target].map(({ side, places }) => standing.sides[side].fighters[places[0]].group);
  const markOf = (effect: Effect): string => `${roll.self.side} ${groups} ${subjectOf(effect)}`;
  const kindOf = (effect: Effect): string | undefined => once.get(subjectOf(effect) ?? '');
  const { side } = roll.target;
  const { spared } = standing.sides[side].underway;
  const tests = row.flatMap(({ effects }) => effects).filter((effect) => kindOf(effect) === 'tested');
  const tested = [...new Set(tests.map(markOf))];
  return (effects) => {
    const kept = effects.filter((effect) => !kindOf(effect) || !spared.includes(markOf(effect)));
    // Outcomes that differ only in what nobody will ask again would make more states.
    if (roll.once === 'last') return [withUnderway(standing, side, { spared: [] }), kept];
    if (effects.every((effect) => 'who' in effect && effect.who.role === 'self')) return [standing, kept];
    const marks = new Set([...spared, ...tested, ...effects.filter(kindOf).map(markOf)]);
    return [withUnderway(standing, side, { spared: [...marks].sort() }), kept];
  };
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
