/** The effects that a group's attack has once, however many kinds of weapon roll for it. */
import { memoized } from '../../base/maps.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Deed, Rule, Statement } from '../../dice/program.ts';

/** Effects of one kind on one counter or status share a subject. Harm, and whatever falls on the roller, has none. */
export function subjectOf(effect: Effect | Deed): string | undefined {
  if (!('who' in effect) || effect.who.role !== 'target') return undefined;
  if (effect.kind === 'push' || effect.kind === 'rout') return effect.kind;
  if (effect.kind === 'add') return `counter ${effect.name}`;
  return effect.kind === 'give' || effect.kind === 'status' ? `status ${effect.name}` : undefined;
}

/**
 * By subject. One that is `given` is left out of later rolls once it has happened. One that is `tested` hangs on a roll
 * for the whole attack, so it is left out once an earlier roll has done anything to the target.
 */
export type Once = Map<string, 'given' | 'tested'>;

export const onceIn = memoized((rule: Rule): Once => {
  const once: Once = new Map();
  const repeated = new Set<string>();
  const visit = (body: Statement[], inLoop: boolean): void => {
    for (const statement of body) {
      if (statement.kind === 'repeat') visit(statement.body, true);
      else if (statement.kind === 'run') visit(statement.rule.body, inLoop);
      else if (statement.kind === 'if')
        visit([...statement.branches.flatMap((branch) => branch.body), ...statement.otherwise], inLoop);
      const subject = statement.kind === 'effect' && subjectOf(statement.deed);
      if (!subject) continue;
      const varies = statement.deed.kind === 'add' && statement.operands.some(({ kind }) => kind !== 'constant');
      if (inLoop || varies) repeated.add(subject);
      else once.set(subject, 'given');
    }
  };
  visit(rule.body, false);
  for (const subject of repeated) once.delete(subject);
  return once;
});
