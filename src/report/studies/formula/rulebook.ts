/** A formula as a rulebook would print it: numbered steps, small tables and a worked example. */
import { lineInWords } from '../../../studies/formula/expressions.ts';
import type { Extra, Factor, MeasuredFormula, Scope, Subject, Working } from '../../../studies/formula/result.ts';
import type { Exhibit } from '../../presentation.ts';
import { plainCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { capitalized, plain } from '../../text/numbers.ts';

/** A terminal has room for this many columns of a table. */
const MOST_ACROSS = 9;
const DIGITS = 4;

const exact = (number: number): string => plain(number, DIGITS);
const pointsOf = (number: number): string => `${exact(number)} ${number === 1 ? 'point' : 'points'}`;

export const subjectOf = ({ owner, name }: Subject): string => (owner === 'weapon' ? `weapon ${name}` : name);

/** Tells apart two tables of one stat. */
function tableName(factor: Factor, all: Factor[]): string {
  const isShared = all.some(
    (other) => other !== factor && other.form === 'table' && subjectOf(other) === subjectOf(factor),
  );
  return isShared ? `${subjectOf(factor)} (${factor.on})` : subjectOf(factor);
}

const conditionOf = ({ owner, name }: Subject): string =>
  `if the ${owner === 'weapon' ? 'weapon' : 'figure'} counts as ${name}`;

function factorInWords(factor: Factor, all: Factor[]): string {
  if (factor.form === 'table') return `× the ${tableName(factor, all)} table`;
  if (factor.form === 'line') return `× (${lineInWords(factor, subjectOf(factor), '×')})`;
  return `× ${exact(factor.times)} ${conditionOf(factor)}`;
}

function extraInWords(extra: Extra): string {
  if (extra.form === 'fixed') return `+ ${pointsOf(extra.points)}`;
  if (!('from' in extra)) return `+ ${exact(extra.points)} ${conditionOf(extra)}`;
  const beyond =
    extra.form === 'down' ? ` below ${exact(extra.from)}` : extra.from ? ` above ${exact(extra.from)}` : '';
  return `+ ${exact(extra.points)} for each point of ${extra.name}${beyond}`;
}

const limitOf = (term: Factor | Extra): string =>
  term.form !== 'fixed' && term.onlyWith ? `, if its ${term.onlyWith} is above 0` : '';

function stepsOf({ figure, extras, melee, ranged, factors, fee, step }: MeasuredFormula): string[][] {
  const times = (...scopes: Scope[]): string[] =>
    factors
      .filter(({ on, owner }) => scopes.includes(on) && owner !== 'group')
      .map((factor) => factorInWords(factor, factors) + limitOf(factor));
  const weapon = (points: number | undefined, scope: Scope): string[] =>
    points === undefined ? [] : [pointsOf(points), ...times(scope, 'weapons')];
  const hasBoth = melee !== undefined && ranged !== undefined;
  const sizes = factors.filter(({ owner }) => owner === 'group').map((size) => factorInWords(size, factors));
  const steps: [string, string[]][] = [
    ['Start a figure at', [pointsOf(figure), ...times('figure')]],
    ['Add', extras.map((extra) => extraInWords(extra) + limitOf(extra))],
    [`Add, for each weapon${hasBoth ? ' with no range' : ''}`, weapon(melee, 'melee')],
    [`Add, for each weapon${hasBoth ? ' with a range' : ''}`, weapon(ranged, 'ranged')],
    ['Multiply the total', times('all')],
    ['Round', [`to the nearest ${exact(step)}`]],
    ["Add up a group's members", [...sizes, ...(fee === undefined ? [] : [`+ ${pointsOf(fee)}`])]],
  ];
  return steps
    .filter(([, lines]) => lines.length > 0)
    .flatMap(([what, lines], at) => lines.map((line, place) => [place === 0 ? `${at + 1}. ${what}` : '', line]));
}

function tableOf(factor: Factor & { form: 'table' }, all: Factor[], suffix: string): Exhibit {
  const [name, { rows }] = [tableName(factor, all), factor];
  const title = `The ${name} table${suffix}`;
  const cells = rows.map(({ times }) => plainCell(times, DIGITS));
  const head = left(capitalized(subjectOf(factor)));
  return rows.length > MOST_ACROSS
    ? { title, columns: [head, right('Times')], rows: rows.map(({ heading }, at) => [heading, cells[at]]) }
    : { title, columns: [head, ...rows.map(({ heading }) => right(heading))], rows: [['Times', ...cells]] };
}

const PARTS: Record<Working['of'], string> = { figure: 'The figure', extras: 'Added', weapon: '', all: 'In all' };

function exampleOf({ example: { profile, workings, cost, group } }: MeasuredFormula, suffix: string): Exhibit {
  const rows = workings.map(({ of, name, points, factors, comesTo }) => [
    name ?? PARTS[of],
    of === 'all' && factors.length === 0
      ? workings
          .slice(0, -1)
          .map((part) => plain(part.comesTo, 2))
          .join(' + ')
      : [plain(points, 2), ...factors.map(({ reads, times }) => `${exact(times)} (${reads})`)].join(' × '),
    plainCell(comesTo, 2),
  ]);
  return {
    title: `Example${suffix}: ${profile}`,
    columns: [left('Part'), left('Working'), right('Points')],
    rows: [
      ...rows,
      ['Rounded', '', plainCell(cost, DIGITS)],
      ...(group
        ? [
            [
              `A group of ${group.size}`,
              `${group.size} × ${exact(cost)}, and then the last step`,
              plainCell(group.cost, 2),
            ],
          ]
        : []),
    ],
  };
}

/** `suffix` tells its tables from those of another formula. */
export function rulebookOf(formula: MeasuredFormula, title: string, note?: string, suffix = ''): Exhibit[] {
  const { factors } = formula;
  return [
    { title, columns: [left('Step'), left('Points')], rows: stepsOf(formula), note },
    ...factors.flatMap((factor) => (factor.form === 'table' ? tableOf(factor, factors, suffix) : [])),
    exampleOf(formula, suffix),
  ];
}
