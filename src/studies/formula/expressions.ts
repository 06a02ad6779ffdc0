/** A formula in the rule language. */

import { numeralOf } from '../../ruleset/read/numerals.ts';
import { wordInRule } from '../check/unused.ts';
import type { Extra, Factor, PointsFormula, Scope, Subject } from './result.ts';

type Sums = Omit<PointsFormula, 'costs' | 'numbers'>;

const statOf = ({ owner, name }: Subject): string =>
  owner === 'group' ? 'self.count' : `${owner}.${wordInRule(name)}`;

const testOf = (subject: Subject & { form: 'tag' | 'truth' }): string =>
  subject.form === 'truth' ? statOf(subject) : `${subject.owner} is "${subject.name}"`;

/** `stat` and `times` are how the stat and multiplication are written. */
export function lineInWords({ constant, slope }: Factor & { form: 'line' }, stat: string, times: string): string {
  const term = Math.abs(slope) === 1 ? stat : `${numeralOf(Math.abs(slope))} ${times} ${stat}`;
  if (constant <= 0 && slope > 0) return constant === 0 ? term : `${term} - ${numeralOf(-constant)}`;
  return `${numeralOf(constant)} ${slope < 0 ? '-' : '+'} ${term}`;
}

function factorText(factor: Factor): string {
  if (factor.form === 'table') return `${factor.table}[${statOf(factor)}]`;
  if (factor.form === 'line') return `(${lineInWords(factor, statOf(factor), '*')})`;
  return `(if ${testOf(factor)} then ${numeralOf(factor.times)} else 1)`;
}

function extraText(extra: Extra): string {
  const points = numeralOf(extra.points);
  if (extra.form === 'fixed') return points;
  if (!('from' in extra)) return `(if ${testOf(extra)} then ${points} else 0)`;
  const [stat, from] = [statOf(extra), numeralOf(Math.abs(extra.from))];
  if (extra.form === 'down') return `${points} * (${numeralOf(extra.from)} - ${stat})`;
  return extra.from === 0 ? `${points} * ${stat}` : `${points} * (${stat} ${extra.from < 0 ? '+' : '-'} ${from})`;
}

/** `otherwise` is what it comes to for a figure that doesn't shoot. */
const forShooters = ({ onlyWith }: Pick<Subject, 'onlyWith'>, text: string, otherwise: number): string =>
  onlyWith ? `(if self.${wordInRule(onlyWith)} > 0 then ${text} else ${otherwise})` : text;

export function costsOf({ figure, extras, melee, ranged, factors, fee }: Sums): PointsFormula['costs'] {
  const times = (points: string | number, ...scopes: Scope[]): string => {
    const own = scopes.flatMap((scope) => factors.filter(({ on, owner }) => on === scope && owner !== 'group'));
    return [
      typeof points === 'number' ? numeralOf(points) : points,
      ...own.map((factor) => forShooters(factor, factorText(factor), 1)),
    ].join(' * ');
  };
  const added = extras.map((extra) => forShooters(extra.form === 'fixed' ? {} : extra, extraText(extra), 0));
  const own = [times(figure, 'figure'), ...added].join(' + ');
  const isScaled = factors.some(({ on, owner }) => on === 'all' && owner !== 'group');
  const arms =
    melee !== undefined && ranged !== undefined
      ? `(if weapon.range > 0 then ${times(ranged, 'ranged')} else ${times(melee, 'melee')})`
      : (melee ?? ranged);
  const ofGroup = [
    ...factors.filter(({ owner }) => owner === 'group').map((size) => `self.cost * (${factorText(size)} - 1)`),
    ...(fee === undefined ? [] : [numeralOf(fee)]),
  ];
  return {
    figure: times(extras.length > 0 && isScaled ? `(${own})` : own, 'all'),
    weapon: arms === undefined ? undefined : times(arms, 'weapons', 'all'),
    group: ofGroup.join(' + ') || undefined,
  };
}
