/** Whether more of a stat is better or worse, found by trying the rules with more and with less. */
import { nameKey } from '../../base/names.ts';
import { attempt, type Problem, problem, quote } from '../../base/problems.ts';
import type { Ask, Rule } from '../../dice/program.ts';
import { questionsIn } from '../../dice/walk.ts';
import type { Ruleset } from '../model.ts';
import { rollsInSheets } from '../read/source.ts';
import type { Better, StatRef } from '../sheets/guess/fit.ts';
import { attackPhasesOf } from './attacks.ts';
import { askOfFresh } from './means.ts';
import { summaryOf } from './prospect.ts';

const MOST_RULES = 8;
const NOISE = 1e-9;

/** The harm that a roll does to its target, less the harm to the roller. */
function netHarm({ tables }: Ruleset, rule: Rule, ask: Ask): number | undefined {
  return attempt([], () => {
    const { self, target } = summaryOf(tables.row(rule, ask));
    return target.removed + target.wounds - self.removed - self.wounds;
  });
}

/** Nothing, if no attack or test shows it, or they disagree. */
export function betterOf(ruleset: Ruleset, { name, ofWeapon }: StatRef): Better | undefined {
  const [key, { turn }] = [nameKey(name), ruleset];
  const usual = (ofWeapon ? ruleset.weaponStats : ruleset.stats).get(key)?.value;
  if (!turn || typeof usual !== 'number') return undefined;
  if (!ofWeapon && ruleset.wounds?.stat === key) return 'higher';
  const uses = [
    ...attackPhasesOf(turn).flatMap(({ shoot, melee }) => [...shoot, ...melee]),
    ...turn.phases.flatMap((phase) => (phase.kind === 'test' ? phase.tests : [])),
    ...turn.reactions,
  ];
  const rules = [...new Set(uses.map(({ rule }) => rule))].filter((rule) =>
    questionsIn([rule]).some((asked) => asked.kind === 'stat' && asked.name === key),
  );
  const fresh = askOfFresh(ruleset, { stats: new Map(), tags: new Set() });
  const middle = Number.isFinite(usual) ? usual : 4;
  const signs = new Set<number>();
  for (const rule of rules.slice(0, MOST_RULES)) {
    for (const owner of ofWeapon ? ['weapon'] : ['self', 'target']) {
      const [less, same, more] = [-1, 0, 1].map((step) =>
        netHarm(ruleset, rule, (asked) => {
          if (asked.kind === 'stat' && asked.owner === owner && asked.name === key) return middle + step;
          const isOne = asked.kind === 'within' || ('name' in asked && ['band', 'wounds-left'].includes(asked.name));
          return isOne ? 1 : fresh(asked);
        }),
      );
      const gain = ((more ?? same ?? 0) - (less ?? same ?? more ?? 0)) * (owner === 'target' ? -1 : 1);
      if (same !== undefined && Math.abs(gain) > NOISE) signs.add(Math.sign(gain));
    }
  }
  return signs.size === 1 ? (signs.has(1) ? 'higher' : 'lower') : undefined;
}

/** A sheet's `3+` is read as 3, so where higher is better its best units would be its worst. */
export function findBackwardRolls(ruleset: Ruleset): Problem[] {
  return rollsInSheets(ruleset.source).flatMap(({ stat, span }) => {
    if (betterOf(ruleset, stat) !== 'higher') return [];
    const [name, roll] = [quote(stat.name), quote(span.source.text)];
    const advice = `If it is the roll that an enemy needs, write the default of ${name} with a plus too. If not, match the column to another stat.`;
    return problem(
      `${roll} is a roll, but in these rules a higher ${name} is better, so it may be read backwards. ${advice}`,
      span,
    );
  });
}
