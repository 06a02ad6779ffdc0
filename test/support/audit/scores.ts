/** Checks who holds each objective, and the scores that follow. */
import { questionsIn } from '../../../src/dice/walk.ts';
import { askIn } from '../../../src/ruleset/play/situation.ts';

/** The sides that may have an objective, with `undefined` for neither, however the close calls are settled. */
function holdersOf(field, index) {
  const { held } = field.scenario;
  const [ours, theirs] = [0, 1].map((side) => field.countsOn(index, side));
  const nobody = held === 'seized' ? field.holders[index] : undefined;
  const holderWith = (a, b) => (a === b || (held !== 'by-most' && a > 0 && b > 0) ? nobody : Number(b > a));
  const upTo = ([least, most]) => Array.from({ length: most - least + 1 }, (_, more) => least + more);
  return upTo(ours).flatMap((a) => upTo(theirs).map((b) => holderWith(a, b)));
}

/** It is not a number if the rule reads what the log can't tell, such as the stats of whoever speaks for a side. */
function scoreOf(field, rule, side) {
  if (!rule) return 0;
  const isOfSide = ({ kind, name }) =>
    kind === 'global' || (kind === 'state' && /^(objectives|points-lost|role)/.test(name));
  const roles = { self: { side }, target: { side: 1 - side } };
  const live = (asked) =>
    asked.name === 'objectives'
      ? field.holders.filter((holder) => holder === roles[asked.owner].side).length
      : field.answer(asked, roles);
  if (field.round === 0 || !questionsIn([rule]).every((asked) => isOfSide(asked) && live(asked) !== undefined))
    return Number.NaN;
  const { outcomes } = field.ruleset.tables.row(
    rule,
    askIn(field.ruleset, { live, options: field.scenario.rolls.options }),
  );
  return outcomes[0].value;
}

export function* auditScores(field, event) {
  const { scenario } = field;
  if (event.kind === 'standing') {
    for (const [index, holder] of event.holders.entries())
      if (!holdersOf(field, index).includes(holder)) yield `gives objective ${index} to ${'AB'[holder] ?? 'nobody'}`;
    field.holders = event.holders;
  }
  for (const side of [0, 1]) {
    const rule = event.kind === 'end' ? (scenario.roles?.[side].score ?? scenario.score) : scenario.scoreEachRound;
    const due = field.scores[side] + scoreOf(field, rule, side);
    if (Math.abs(event.scores[side] - due) > 1e-3 * Math.max(1, due))
      yield `gives side ${'AB'[side]} a score of ${event.scores[side]}, not ${due}`;
  }
  field.scores = event.scores;
}
