/** A sweep gives one thing each of several values: `NAME=8..16`, `NAME=1..3 step 0.5` or `NAME=rush, hold`. */
import { nameKey } from '../../base/names.ts';
import { partOf, piecesOf, quote, refuse, type Source, wholeOf } from '../../base/problems.ts';
import { checkNumeral, numeralOf } from '../../ruleset/read/numerals.ts';
import { sourcesOf } from '../options.ts';
import { type Preparer, rewritten, type Setup } from '../setup.ts';
import { optionNamed, withChanges } from './variants.ts';

export type Value = number | string;

export interface Sweep {
  name: string;
  source: Source;
  count: number;
  /** Numbers rise. They are not listed, since there may be too many. */
  valueAt: (index: number) => Value;
  /** The most decimal places that were written. Absent unless every value is a number. */
  decimals?: number;
}

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\s*(?:\.\.\.?|…|to\s)\s*(${NUMBER})(?:\s+step\s+(${NUMBER}))?$`, 'i');
/** With no step given, the finest of these that gives no more than so many values. */
const USUAL_STEPS = [1, 2, 5];
const USUAL_VALUES = 13;
/** Rules change at whole numbers, so up to this many are all tried. */
const WHOLE_VALUES = 30;
const MOST_DECIMALS = 6;

const decimalsIn = (texts: string[]): number => Math.max(...texts.map((text) => text.split('.')[1]?.length ?? 0));

function usualStep(span: number, decimals: number): number {
  if (decimals === 0 && span <= WHOLE_VALUES) return 1;
  for (let scale = 10 ** -decimals; ; scale *= 10) {
    const step = USUAL_STEPS.find((each) => span / (each * scale) < USUAL_VALUES);
    if (step) return step * scale;
  }
}

function readRange(written: string[], source: Source): Pick<Sweep, 'count' | 'valueAt' | 'decimals'> {
  for (const text of written) checkNumeral(text, wholeOf(source));
  const decimals = decimalsIn(written);
  const [from, to] = written.map(Number);
  if (decimals > MOST_DECIMALS || Math.abs(from) + Math.abs(to) > 1e12)
    refuse(`Use numbers of at most 12 digits, and ${MOST_DECIMALS} decimal places.`, source);
  if (!(from < to)) refuse('Put the lower number first, as in `8..16`.', source);
  const step = written[2] === undefined ? usualStep(to - from, decimals) : Number(written[2]);
  if (!(step > 0)) refuse('The step must be more than 0.', source);
  // With no step given, the values between the ends are round ones. Either way, both ends are tried.
  const start = written[2] === undefined ? step * Math.floor(from / step + 1e-9) : from;
  const count = Math.ceil((to - start) / step - 1e-9) + 1;
  const valueAt = (index: number): number => Math.max(from, Math.min(to, start + index * step));
  return { count, decimals, valueAt: (index) => Number(valueAt(index).toFixed(decimals)) };
}

export function readSweep(source: Source): Sweep {
  const equals = source.text.indexOf('=');
  const usage =
    'Write NAME=FROM..TO, as in `gear.shield.cost=1..3 step 0.5`, or list the values, as in `tactics=rush, hold`.';
  const [name, values] = [source.text.slice(0, Math.max(0, equals)).trim(), partOf(source, equals + 1)];
  if (name === '') refuse(usage, source);
  const range = RANGE.exec(values.text.replaceAll('−', '-'));
  if (range) return { name, source, ...readRange(range.slice(1).filter(Boolean), values) };
  const texts = piecesOf(values, ',').map(({ text }) => text);
  if (texts.length < 2 || texts.some((text) => text === '' || /\d\s*\.\.+\s*\d/.test(text))) refuse(usage, values);
  const numeric = texts.every((text) => new RegExp(`^${NUMBER}$`).test(text));
  if (numeric && /\d,\d/.test(values.text) && /,\s/.test(values.text))
    refuse('Write decimals with a point, as in `0.5, 1.5`.', values);
  for (const text of texts) checkNumeral(text, wholeOf(values));
  const listed = numeric ? texts.map(Number).sort((a, b) => a - b) : texts;
  if (new Set<Value>(listed).size < listed.length) refuse('A value is listed twice. Remove one.', values);
  const decimals = numeric ? decimalsIn(texts) : undefined;
  return { name, source, count: listed.length, valueAt: (index) => listed[index], decimals };
}

const BLANK = /\{([^{}:]+)\}/g;

const hasBlank = (setup: Setup, name: string): boolean =>
  [...setup.set, ...Object.keys(setup.options).flatMap((key) => sourcesOf(setup, key))].some(({ text }) =>
    [...text.matchAll(BLANK)].some(([, inner]) => nameKey(inner) === nameKey(name)),
  );

/** Its name stands in braces somewhere in the setup, as in `{n} man`; or else it is what a variant could change. */
export function withValue(setup: Setup, { name, source }: Sweep, value: Value, preparer: Preparer): Setup {
  const within = (text: string, at: Source): Source => ({
    text,
    document: at.document,
    locate: (offset) => at.locate(Math.min(offset, at.text.length - 1)),
  });
  const written = typeof value === 'number' ? numeralOf(value) : value;
  if (!hasBlank(setup, name)) {
    if (!name.includes('.') && nameKey(name) !== 'rules' && !optionNamed(setup, name)) {
      const blank = `{${name}}`;
      refuse(
        `Nothing here is called ${quote(name)}. Sweep a path such as \`gear.shield.cost\`, or an option of ${quote(setup.study.name)}; or write ${quote(blank)} where the value goes, as in ${quote(`"${blank} archer"`)}.`,
        source,
      );
    }
    return withChanges(setup, [within(`${name}=${written}`, source)], preparer);
  }
  const filled = (at: Source): Source => {
    const text = at.text.replace(BLANK, (blank, inner) => (nameKey(inner) === nameKey(name) ? written : blank));
    return text === at.text ? at : within(text, at);
  };
  return preparer.withNamedForces({
    ...rewritten(setup, Object.keys(setup.options), filled),
    set: setup.set.map(filled),
  });
}
