/** Variants side by side: what each changed, and who gained and lost. */
import { type Estimate, scaledBy } from '../../../stats/intervals.ts';
import type { CompareResult, VariantResult } from '../../../studies/compare/result.ts';
import { type DotRow, dotChart } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Body, Chart, Exhibit } from '../../presentation.ts';
import { capitalized, changeInWords, changeOf, counted, inFull, levelOf } from '../../text/numbers.ts';
import { firstFew, listOf, sentences } from '../../text/phrases.ts';
import {
  axisOf,
  byMeasure,
  exhibitOfRows,
  figureOf,
  headingOf,
  noteOnChanges,
  type Row,
  rowsOf,
  verdictOf,
  wordsOf,
} from './tables.ts';

type Changed = Row & { change: Estimate; before: NonNullable<Row['before']> };

const MOST_NAMED = 6;

const isChanged = (row: Row): row is Changed => row.change !== undefined;
const byChange = (a: Row, b: Row): number => (b.change?.value ?? 0) - (a.change?.value ?? 0);

const wasAndNow = ({ before, estimate, kind }: Changed): string[] =>
  [before.estimate, estimate].map((each, _, both) => levelOf(each, kind.share, both).value);

function movement(row: Changed): string {
  const { change, real, kind } = row;
  const [was, now] = wasAndNow(row);
  if (real)
    return `the ${wordsOf(row)} ${change.value > 0 ? 'rises' : 'falls'} from ${was} to ${now}: a change of ${changeInWords(change, kind.share)}.`;
  if (change.low === change.high) return `the ${wordsOf(row)} stays exactly the same, at ${now}.`;
  return `the ${wordsOf(row)} shows no clear change from ${was}: ${changeInWords(change, kind.share)}.`;
}

/** The largest first. */
function named(rows: Changed[], nameOf: (row: Changed) => string): string {
  const sorted = rows.toSorted((a, b) => Math.abs(b.change.value) - Math.abs(a.change.value));
  const each = sorted.map((row) => `${nameOf(row)} (${changeOf(row.change, row.kind.share).value})`);
  return listOf(firstFew(each, MOST_NAMED));
}

function winnersAndLosers(rows: Changed[]): string {
  const { words, share, gains } = rows[0].kind;
  const [up, down] = [1, -1].map((sign) => rows.filter(({ change, real }) => real && Math.sign(change.value) === sign));
  const rest = rows.length - up.length - down.length;
  const exact = rows.every(({ change, real }) => real || change.low === change.high);
  if (rest === rows.length) return exact ? `every ${words} stays exactly the same.` : `no ${words} clearly changes.`;
  return sentences(
    `changes in ${words}${share ? ', in percentage points' : ''}.`,
    up.length > 0 && `${gains ? 'Gained' : 'Up'}: ${named(up, ({ of }) => of ?? '')}.`,
    down.length > 0 && `${gains ? 'Lost' : 'Down'}: ${named(down, ({ of }) => of ?? '')}.`,
    rest > 0 && `${exact ? 'No change' : 'No clear change'} in ${counted(rest, 'other')}.`,
  );
}

function findingOf(variant: VariantResult, rows: Row[], main: string): string {
  const own = rows.filter((row) => row.variant === variant).filter(isChanged);
  const leading = own.filter(({ metric }) => metric === main);
  const others = own.filter(({ metric, real }) => metric !== main && real);
  const [first] = leading;
  const sides = first?.real && first.of === undefined && first.kind.gains;
  return sentences(
    `${variant.name}:`,
    leading.length > 1
      ? winnersAndLosers(leading)
      : first
        ? movement(first)
        : 'it has none of the same figures to compare.',
    sides && (first.change.value > 0 ? 'A gains and B loses.' : 'B gains and A loses.'),
    others.length > 0 && `Also changed: ${named(others, wordsOf)}.`,
  );
}

const LOOKS = {
  first: { name: 'Unchanged', colour: COLOURS.ink, shape: 'square' },
  up: { name: 'Surely up', colour: COLOURS.a, shape: 'triangle-up' },
  down: { name: 'Surely down', colour: COLOURS.b, shape: 'triangle-down' },
  unclear: { name: 'No clear change', colour: COLOURS.neutral, shape: 'circle' },
};

const lookOf = ({ change, real }: Row): Series =>
  change ? (real ? LOOKS[change.value > 0 ? 'up' : 'down'] : LOOKS.unclear) : LOOKS.first;

function changeChart(rows: Changed[], peers: Changed[]): Chart {
  const { kind } = rows[0];
  const scale = kind.share ? 100 : 1;
  const dots = rows.map((row): DotRow => {
    const { change, of = '' } = row;
    const [was, now] = wasAndNow(row);
    const tip = `${row.variant.name}: ${wordsOf(row)} ${was} to ${now}, ${changeInWords(change, kind.share)}; ${verdictOf(row)}`;
    return { label: of, text: `${was} → ${now}`, dots: [{ ...scaledBy(change, scale), tip, series: lookOf(row) }] };
  });
  const covers = peers.flatMap(({ change }) => [change.low * scale, change.high * scale]);
  const title = kind.share ? 'Change in percentage points' : 'Change';
  return dotChart(dots, { title, format: ',.4~f', reference: 0, covers, series: Object.values(LOOKS) });
}

/** One figure in every variant, the first among them. */
function levelChart(rows: Row[]): Chart {
  const { kind } = rows[0];
  const dots = rows.map((row): DotRow => {
    const { estimate, change, variant } = row;
    const level = levelOf(estimate, kind.share, [rows[0].estimate]);
    const tip = `${variant.name}: ${inFull(level)}${change ? `; a change of ${changeInWords(change, kind.share)}` : ''}`;
    const text = change ? `${level.value} (${changeOf(change, kind.share).value})` : level.value;
    return { label: variant.name, text, dots: [{ ...estimate, tip, series: lookOf(row) }] };
  });
  return dotChart(dots, { ...axisOf(kind), series: Object.values(LOOKS) });
}

/** A chart for each variant if there are several subjects, and otherwise one chart of all the variants. */
function metricExhibit(rows: Row[], first: string): Exhibit {
  const measures = byMeasure(rows);
  const variants = [...new Set(rows.filter(isChanged).map(({ variant }) => variant))];
  const ranked = variants.map((variant) => rows.filter((row) => row.variant === variant).sort(byChange));
  const sorted =
    variants.length === 1 ? measures.toSorted((a, b) => byChange(a[a.length - 1], b[b.length - 1])) : measures;
  const charts =
    measures.length > 1
      ? ranked.map((own) => ({
          ...changeChart(own.filter(isChanged), rows.filter(isChanged)),
          title: own[0].variant.name,
        }))
      : [levelChart(rows)];
  return {
    title: headingOf(rows),
    ...exhibitOfRows(sorted.flat()),
    note: noteOnChanges(rows, first),
    charts,
  };
}

export function presentVariants(result: CompareResult): Body {
  const { variants, metrics } = result;
  const [rows, first] = [rowsOf(result), variants[0].name];
  const [main, ...rest] = metrics.map((kind) => rows.filter((row) => row.kind === kind));
  // What is nothing in every variant, such as draws where there are none, tells the reader nothing.
  const others = byMeasure(rest.flat())
    .filter((own) => own.some(({ estimate }) => estimate.value !== 0))
    .flat();
  const [leading] = byMeasure(main);
  const opening = byMeasure(main).length === 1 && leading[0].variant === variants[0] && leading[0];
  return {
    findings: [
      opening && `${capitalized(first)}: the ${wordsOf(opening)} is ${figureOf(opening)}.`,
      ...variants.slice(1).map((variant) => findingOf(variant, rows, metrics[0].name)),
    ],
    exhibits: [
      main.some(isChanged)
        ? metricExhibit(main, first)
        : main.length > 0 && { ...exhibitOfRows(main), terminalRows: undefined },
      others.length > 0 && { title: 'Other measures', ...exhibitOfRows(others), note: noteOnChanges(others, first) },
    ],
  };
}
