/** What a length comes to on average, for a fresh figure by itself. */
import { attempt } from '../../base/problems.ts';
import { type Ask, OPTION, type Rule } from '../../dice/program.ts';
import { ASPECTS } from '../built-in.ts';
import type { Ruleset, Unit } from '../model.ts';

export type Bearer = Pick<Unit, 'stats' | 'tags'>;
export type Rules = Pick<Ruleset, 'stats' | 'weaponStats' | 'rulebook' | 'tables' | 'turn'>;

export function askOfFresh({ stats, weaponStats, rulebook }: Rules, bearer: Bearer): Ask {
  return (asked) => {
    if (asked.kind === 'tag') return Number(asked.owner === 'self' && bearer.tags.has(asked.name));
    if (asked.kind === 'stat' && asked.owner === 'weapon') return weaponStats.get(asked.name)?.value ?? 0;
    if (asked.kind === 'stat') return bearer.stats.get(asked.name) ?? stats.get(asked.name)?.value ?? 0;
    if (asked.kind === 'line') return Number(asked.place === 0);
    if (asked.kind === 'global' && asked.name === 'aspect') return ASPECTS[0];
    if (asked.kind === 'global' && asked.name.startsWith(OPTION))
      return rulebook.vocabulary.options.get(asked.name.slice(OPTION.length))?.value ?? 0;
    return Number(
      'name' in asked && ['count', 'group-size', 'side-size', 'round', 'ranks', 'files'].includes(asked.name),
    );
  };
}

/** It is 0 if the rule can't be worked out for this figure. */
export function meanOf(rules: Rules, rule: Rule | undefined, bearer: Bearer): number {
  const outcomes = (rule && attempt([], () => rules.tables.row(rule, askOfFresh(rules, bearer)).outcomes)) ?? [];
  const mean = outcomes.reduce((sum, { value, p }) => sum + p * Number(value), 0);
  return Number.isFinite(mean) ? Number(mean.toPrecision(9)) : 0;
}

/** The longest, if the turn has several. */
export function meanMoveOf(rules: Rules, bearer: Bearer): number {
  const moves = (rules.turn?.phases ?? []).flatMap((phase) => (phase.kind === 'move' ? phase.move : []));
  return Math.max(0, ...moves.map((move) => meanOf(rules, move, bearer)));
}
