/** Where a result came from, and how to get it again. Every format that has room says this. */
import { isReport, type Result, sectionsOf } from './catalogue.ts';
import type { Section } from './presentation.ts';
import { changesIn, commandLine } from './text/command-line.ts';
import { counted } from './text/numbers.ts';
import { wordsIn } from './text/wrap.ts';

/** `command` is what followed `steelyard`, a word to an item, so that it is quoted here and never by a saved file. */
export type Recorded = Result & { command?: string[] };

export const ABOUT = 'About these results';
export const COMMAND = 'Command';
const WARNING_WORDS = 150;

export const titleOf = (result: Result, sections = sectionsOf(result)): string =>
  isReport(result) ? result.name : sections[0].title;

/** The first value, then each study that has another. */
function withExceptions(usual: string | undefined, each: (string | undefined)[]): string | undefined {
  const others = each.flatMap((own, index) =>
    own === undefined || own === usual ? [] : `${own} in study ${index + 1}`,
  );
  return usual && [usual, ...others].join('; ');
}

const studiesOf = (result: Result) => (isReport(result) ? result.studies.map((study) => study.result) : [result]);
const rulesOf = (result: Result) => ('ruleset' in result ? result.ruleset : undefined);

export function factsOf(result: Recorded): [term: string, fact: string][] {
  const [ruleset, studies] = [rulesOf(result), studiesOf(result)];
  const seeds = studies.map((study) => ('seed' in study ? String(study.seed) : undefined));
  const hashes = studies.map((study) => rulesOf(study)?.hash);
  const facts: [string, string | undefined][] = [
    ['Rules', ruleset?.name],
    ['Changes', changesIn(result.command, ruleset?.set).join(' ')],
    ['Credit', ruleset?.credit],
    ['Ruleset hash', withExceptions(ruleset?.hash, hashes)],
    ['Seed', withExceptions(seeds.find(Boolean), seeds)],
    ['Engine', `Steelyard ${result.engine}`],
    [COMMAND, result.command && commandLine(result.command)],
  ];
  return facts.filter((each): each is [string, string] => Boolean(each[1]));
}

export const assumptionsOf = (result: Result): string[] => [
  ...new Set([result, ...studiesOf(result)].flatMap((each) => rulesOf(each)?.assumptions ?? [])),
];

/** Those that no section gives. */
export const generalWarnings = (result: Result, sections: Section[]): string[] =>
  [...new Set(result.warnings)].filter((warning) => !sections.some(({ warnings }) => warnings.includes(warning)));

/** As many warnings as a first page has room for, with a word on any others; and those others. */
export function splitWarnings(warnings: string[]): [shown: string[], rest: string[]] {
  let count = 0;
  while (count < warnings.length && wordsIn(warnings.slice(0, count + 1).join(' ')) <= WARNING_WORDS) count++;
  const rest = warnings.slice(count);
  const pointer = `See "${ABOUT}" for ${counted(rest.length, count > 0 ? 'more warning' : 'warning')}.`;
  return [[...warnings.slice(0, count), ...(rest.length > 0 ? [pointer] : [])], rest];
}
