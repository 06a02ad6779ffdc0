/** Files that are given as sheets, but are something else. Each is named for what it is. */
import { refuse } from '../../base/problems.ts';

const SAMPLE = 4_000;
const AS_ROWS =
  'Put its units in a spreadsheet, a row for each under a row of headings, and save that as .xlsx or .csv.';
const BATTLESCRIBE = `is a BattleScribe file, which Steelyard can't read. ${AS_ROWS}`;

const KINDS: [start: RegExp, fault: string][] = [
  [/^\s*[<{][\s\S]*battlescribe(?:Version|\.net\/schema)/i, BATTLESCRIBE],
  [/^\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*"[^"\n]*"\s*[,\]])/, `is written as JSON, and is not a sheet. ${AS_ROWS}`],
  [/^\s*<\?xml(?![\s\S]*<html)/i, `is written as XML, and is not a sheet. ${AS_ROWS}`],
  [/^(?:%PDF|\{\\rtf)/, 'is not a sheet. Save it as .xlsx or .csv.'],
];

/** Its first two lines start with a key. A sheet may have such lines too, but it also has rows of cells, with no key before them. */
const YAML = /^(?:(?:#.*|---| *)\n)*[^\n,;|\t:]+:(?: .*)?\n(?:(?:#.*| *)\n)* *(?:- |[^\n,;|\t:]+:(?: |$))/m;
const ROW = /^[^\s#:-][^\n:]*[,;|\t]/m;

export function checkNotForeign(file: string, text: string): void {
  const start = text.slice(0, SAMPLE);
  if (text.includes('\0')) refuse(`${file} is not a sheet. Save it as .xlsx or .csv.`);
  for (const [pattern, fault] of KINDS) if (pattern.test(start)) refuse(`${file} ${fault}`);
  if ((/\.ya?ml$/i.test(file) || YAML.exec(start)?.index === 0) && !ROW.test(start)) {
    const advice = 'If it is a rule file, give it as the rules, or name it under `extends`. If not:';
    refuse(`${file} is written as YAML, and is not a sheet. ${advice} ${AS_ROWS.replace('Put', 'put')}`);
  }
}

export function checkZipNotForeign(file: string, start: string): void {
  if (/\.(catz|gstz|rosz|bsr)$/i.test(file)) refuse(`${file} ${BATTLESCRIBE}`);
  if (start.includes('opendocument') || /\.(numbers|xlsb)$/i.test(file))
    refuse(`${file} is a kind of workbook that can't be read. Save it as .xlsx or .csv.`);
}
