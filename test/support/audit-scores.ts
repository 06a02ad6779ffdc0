/** Checks the scores of a battle of formations, in which each holds one objective at most. */
import { questionsIn } from '../../src/dice/walk.ts';

/** The objectives that each side holds, for each way of settling the close calls. */
function holdingsOf(field) {
  const { objectives, held } = field.scenario;
  let ways = [[objectives.map(() => 0), objectives.map(() => 0)]];
  for (const formation of field.standing()) {
    const join = (way, objective) =>
      way.map((counts, side) =>
        counts.map((count, index) =>
          side === formation.side && index === objective ? count + field.membersOf(formation).length : count,
        ),
      );
    ways = field.objectivesOf(formation).flatMap((objective) => ways.map((way) => join(way, objective)));
  }
  const holds = (ours, theirs) => ours > theirs && (theirs === 0 || held !== 'alone');
  return ways.map((way) =>
    [0, 1].map((side) => way[side].filter((ours, index) => holds(ours, way[1 - side][index])).length),
  );
}

/** It is not a number if the rule reads more than objectives and the round. */
function scoreOf(field, rule, side, holding) {
  const isKnown = ({ kind, name }) => ['state objectives', 'global round'].includes(`${kind} ${name}`);
  if (!questionsIn([rule]).every(isKnown)) return Number.NaN;
  const ask = ({ name, owner }) => (name === 'round' ? field.round : holding[owner === 'self' ? side : 1 - side]);
  return field.ruleset.tables.row(rule, ask).outcomes.reduce((sum, { p, value }) => sum + p * value, 0);
}

/** The least and the most that each side can have scored. */
export class Scores {
  bounds = [
    [0, 0],
    [0, 0],
  ];

  add(field, rule) {
    if (!rule) return;
    const holdings = holdingsOf(field);
    this.bounds = this.bounds.map(([least, most], side) => {
      const scores = holdings.map((holding) => scoreOf(field, rule, side, holding));
      return [least + Math.min(...scores), most + Math.max(...scores)];
    });
  }

  *audit(scores) {
    for (const [side, [least, most]] of this.bounds.entries())
      if (scores[side] < least - 1e-3 || scores[side] > most + 1e-3)
        yield `gives side ${'AB'[side]} a score of ${scores[side]}, not ${least}`;
  }
}
