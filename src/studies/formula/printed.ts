/** A fitted formula in the designer's words: its tables and sums, and a worked example. */

import { nameKey } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import {
  isFactor,
  type Piece,
  placeOf,
  Role,
  readingsOf,
  slopeOf,
  WEAPONS,
  WHOLE_FIGURE,
} from '../../stats/formula/model.ts';
import type { Rounded } from '../../stats/formula/rounding.ts';
import { wordInRule } from '../check/unused.ts';
import { costsOf } from './expressions.ts';
import type { Feature } from './features.ts';
import type { Kinds } from './kinds.ts';
import type { Extra, Factor, PointsFormula, Scope, Working } from './result.ts';
import { tablesOfCosts } from './rules-text.ts';

const SCOPES = new Map<number, Scope>([
  [Role.body, 'figure'],
  [Role.melee, 'melee'],
  [Role.ranged, 'ranged'],
  [WEAPONS, 'weapons'],
  [WHOLE_FIGURE, 'all'],
]);
/** Between fractions, a row starts this far above the end of the last. */
const LEAST_GAP = 0.01;

const neat = (number: number): number => Number(number.toPrecision(8));

const wordOf = ({ rulebook }: Ruleset, value: number | string): string =>
  typeof value === 'string' ? (rulebook.vocabulary.words.get(value) ?? value) : textOfValue(value);

/** A row takes every value above the last row's. Only sizes of group run on, since no others were played beyond the ends. */
function headingOf({ values, type, key, owner }: Feature, first: number, last: number): string {
  const [before, most] = [values[first - 1], values[last]].map(Number);
  const gap = values.every((value) => value === Infinity || Number.isInteger(value)) ? 1 : LEAST_GAP;
  const fromOne = type === 'size' || (owner === 'weapon' && key === 'range');
  const least = first > 0 ? tidy(before + gap) : fromOne ? gap : Number(values[0]);
  if (most === Infinity || (type === 'size' && last === values.length - 1)) return `${numeralOf(least)}+`;
  return least === most ? numeralOf(most) : `${numeralOf(least)} to ${numeralOf(most)}`;
}

function rowsOf(ruleset: Ruleset, feature: Feature, amounts: number[]): { heading: string; times: number }[] {
  const named = (times: number, at: number) => ({ heading: wordOf(ruleset, feature.values[at]), times });
  if (!feature.ordered) return amounts.map(named).sort((a, b) => a.times - b.times);
  const firsts = [...amounts.keys()].filter((at) => amounts[at] !== amounts[at - 1]);
  return firsts.map((first, row) => ({
    heading: headingOf(feature, first, (firsts[row + 1] ?? amounts.length) - 1),
    times: amounts[first],
  }));
}

/** Gives each table a name that nothing else has, but a table of the formula that this one replaces. */
function tableNamer(ruleset: Ruleset): (feature: Feature, on: Scope) => string {
  const { names, vocabulary } = ruleset.rulebook;
  const taken = new Set(
    [names, vocabulary.options, vocabulary.tables, vocabulary.words].flatMap((map) => [...map.keys()]),
  );
  for (const name of tablesOfCosts(ruleset)) taken.delete(nameKey(name));
  return ({ name }, on) => {
    const stem = wordInRule(name)?.toLowerCase();
    let table = `${stem}_cost`;
    if (taken.has(nameKey(table))) table = `${stem}_${on}_cost`;
    while (taken.has(nameKey(table))) table = `new_${table}`;
    taken.add(nameKey(table));
    return table;
  };
}

/** In the order of the game's own stats, without any that rounding has made idle. */
function piecesOf({ pieces }: Rounded, features: Feature[]): Piece[] {
  const isIdle = (piece: Piece): boolean =>
    isFactor(piece) && readingsOf(piece, features).every(({ amount }) => neat(amount) === 1);
  return pieces.filter((piece) => !isIdle(piece)).sort((a, b) => a.scale - b.scale || b.roles - a.roles);
}

export function printedFormula(ruleset: Ruleset, features: Feature[], rounded: Rounded, step: number): PointsFormula {
  const [pieces, tableFor] = [piecesOf(rounded, features), tableNamer(ruleset)];
  const pointsOf = ({ values }: Piece): number => neat(rounded.body * Math.exp(values[0]));
  const factorOf = (piece: Piece): Factor => {
    const feature = features[piece.scale];
    const { owner, name, onlyWith } = feature;
    const common = { owner, name, onlyWith, on: SCOPES.get(piece.roles) as Scope };
    const amounts = readingsOf(piece, features).map(({ amount }) => neat(amount));
    if (feature.type === 'tag' || feature.type === 'truth') return { ...common, form: feature.type, times: amounts[1] };
    if (piece.form === 'table')
      return { ...common, form: 'table', table: tableFor(feature, common.on), rows: rowsOf(ruleset, feature, amounts) };
    const slope = neat(slopeOf(feature, piece.values[0]));
    return { ...common, form: 'line', constant: tidy(1 - slope * feature.levels[feature.usual]), slope };
  };
  const extraOf = (piece: Piece): Extra => {
    const points = pointsOf(piece);
    if (piece.form !== 'up' && piece.form !== 'down') return { form: 'fixed', points };
    const { owner, name, onlyWith, type, levels } = features[piece.scale];
    if (type === 'tag' || type === 'truth') return { form: type, owner, name, onlyWith, points };
    return {
      form: piece.form,
      owner,
      name,
      onlyWith,
      points,
      from: levels[piece.form === 'up' ? 0 : levels.length - 1],
    };
  };
  const [melee, ranged, fee] = [Role.melee, Role.ranged, Role.fee].map(
    (role) => pieces.filter(({ form, roles }) => form === 'fixed' && roles === role).map(pointsOf)[0],
  );
  const factors = pieces.filter(isFactor).map(factorOf);
  const extras = pieces.filter((piece) => piece.roles === Role.extras).map(extraOf);
  const inTables = factors.flatMap((factor) => (factor.form === 'table' ? factor.rows.slice(2) : []));
  const formula = { figure: rounded.body, extras, melee, ranged, factors, fee, step };
  return { ...formula, numbers: 1 + pieces.length + inTables.length, costs: costsOf(formula) };
}

/** How the formula comes to the cost of one figure, before it is rounded. */
export function workingsOf(ruleset: Ruleset, kinds: Kinds, rounded: Rounded, profile: Profile): Working[] {
  const { features } = kinds;
  const pieces = piecesOf(rounded, features);
  const parts = kinds.partsOf(profile).map((part) => ({ ...part, kind: 0 }));
  const read = (some: Piece[], at: number): Working['factors'] =>
    some.flatMap((piece) => {
      const [place, feature] = [placeOf(piece, parts[at]), features[piece.scale]];
      if (place < 0 || (place === 0 && (feature?.type === 'tag' || feature?.type === 'truth'))) return [];
      const shown = feature && feature.type !== 'tag' && feature.type !== 'truth';
      const reads = shown ? `${feature.name} ${wordOf(ruleset, feature.values[place])}` : (feature?.name ?? '');
      return { reads, times: neat(readingsOf(piece, features)[place].amount) };
    });
  const working = (of: Working['of'], points: number, factors: Working['factors']): Working => ({
    ...{ of, points: neat(points), factors },
    comesTo: neat(factors.reduce((product, { times }) => product * times, points)),
  });
  const [overall, own] = [true, false].map((all) =>
    pieces.filter((piece) => isFactor(piece) && (piece.roles === WHOLE_FIGURE) === all),
  );
  const adds = pieces.filter((piece) => !isFactor(piece));
  const lines = parts.map((_, at) => {
    const points = rounded.body * read(adds, at).reduce((sum, { times }) => sum + times, Number(at === 0));
    const of = (['figure', 'extras'] as const)[at] ?? 'weapon';
    return { ...working(of, points, read(own, at)), name: profile.weapons[at - 2]?.name };
  });
  const sum = lines.reduce((total, { comesTo }) => total + comesTo, 0);
  return [...lines.filter(({ points }) => points > 0), working('all', sum, read(overall, 0))];
}
