/** Results as GitHub's Markdown, with each chart an SVG file in a folder beside it. */
import type { Report } from '../../studies/experiment/run.ts';
import { ABOUT, assumptionsOf, COMMAND, factsOf, generalWarnings, type Recorded, splitWarnings } from '../about.ts';
import { isReport, openingOf, sectionsOf } from '../catalogue.ts';
import { expectationsOf } from '../expectations.ts';
import type { Advice, Exhibit, Opening, Section } from '../presentation.ts';
import { type Table, textOfTable } from '../tables/table.ts';
import { asLine, codeBlock, codeSpan, escaped, escapedMarkdown, markdownTable } from '../text/escape.ts';
import { sentences, totalsOf } from '../text/phrases.ts';
import { captionsOf, type Figure, figuresOf, type Rendering } from './chart-files.ts';
import { notesMarkdown } from './notes.ts';
import { chartFile } from './picture.ts';

type Blocks = (string | undefined)[];
type Images = (exhibit: Exhibit) => string;

/** Messages set names and keys in backticks. */
const prose = (text: string, code = codeSpan): string =>
  text
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((piece, index) => (index % 2 === 1 ? code(piece) : escapedMarkdown(piece)))
    .join('');

const paragraph = (text?: string): string | undefined => text && asLine(prose(text));
const bullets = (items: string[]): string => items.map((item) => `- ${paragraph(item)}`).join('\n');
const findingsMarkdown = (findings: string[]): string | undefined =>
  findings.length === 1 ? paragraph(findings[0]) : bullets(findings);
const heading = (level: number, text?: string): string | undefined =>
  text && `${'#'.repeat(level)} ${escapedMarkdown(text).trim()}`;
const alert = (kind: string, text?: string): string | undefined => text && `> **${kind}:** ${prose(text)}`;

function warningBlocks(warning: string): Blocks {
  const [message, ...quoted] = warning.split('\n');
  return [alert('Warning', message), quoted.length > 0 ? codeBlock(quoted.join('\n')) : ''];
}

function tableMarkdown(table: Table): string | undefined {
  const { columns, rows } = textOfTable(table);
  if (columns.length === 0) return undefined;
  const cellOf = (cell: string): string => prose(cell, (code) => codeSpan(code).replaceAll('|', '\\|'));
  return markdownTable(
    [columns.map(({ head }) => head), ...rows].map((row) => row.map(cellOf)),
    columns.map(({ align }) => align),
  );
}

function exhibitBlocks(exhibit: Exhibit, level: number, images: Images): Blocks {
  const { title, findings = [], note, legend, tableShown } = exhibit;
  const [drawn, table] = [images(exhibit), tableMarkdown(exhibit)];
  if (!drawn) return [heading(level, title), findingsMarkdown(findings), table, paragraph(note)];
  if (tableShown) return [heading(level, title), drawn, paragraph(legend), table, paragraph(note)];
  const folded = ['<details><summary>Show as a table</summary>', table, '</details>'];
  return [heading(level, title), findingsMarkdown(findings), drawn, paragraph(sentences(note, legend)), ...folded];
}

function sectionBlocks(section: Section, level: number, images: Images): Blocks {
  const { title, subtitle, notes, findings, caveat, warnings, exhibits, method } = section;
  return [
    heading(level, title),
    paragraph(subtitle),
    notes && notesMarkdown(notes, level + 1),
    // A list of findings would run on from a list that ends the notes.
    notes && findings.length > 1 ? '<!-- -->' : '',
    findingsMarkdown(findings),
    alert('Caveat', caveat),
    ...warnings.flatMap(warningBlocks),
    ...exhibits.flatMap((exhibit) => exhibitBlocks(exhibit, level + 1, images)),
    paragraph(method),
  ];
}

/** As GitHub makes them. */
const anchorOf = (title: string): string =>
  title
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{Nd}\s_-]/gu, '')
    .replace(/\s/g, '-');

function bodyBlocks(result: Recorded, sections: Section[], images: Images): Blocks {
  if (!isReport(result)) return sectionBlocks(sections[0], 1, images);
  const numbered = sections.map((section, index) => ({ ...section, title: `${index + 1}. ${section.title}` }));
  const links = sections.map(
    ({ title }, index) => `${index + 1}. [${escapedMarkdown(title)}](#${anchorOf(numbered[index].title)})`,
  );
  const expectations = expectationsOf(result);
  return [
    heading(1, result.name),
    result.notes && notesMarkdown(result.notes, 2),
    ...(expectations ? exhibitBlocks(expectations, 2, images) : []),
    paragraph(totalsOf(result)),
    ...generalWarnings(result, sections).flatMap(warningBlocks),
    heading(2, 'Contents'),
    links.join('\n'),
    ...numbered.flatMap((section) => sectionBlocks(section, 2, images)),
  ];
}

function aboutBlocks(result: Recorded): Blocks {
  const [facts, assumptions] = [factsOf(result), assumptionsOf(result)];
  const command = facts.find(([term]) => term === COMMAND);
  return [
    facts.flatMap(([term, fact]) => (term === COMMAND ? [] : `- ${term}: ${escapedMarkdown(fact)}`)).join('\n'),
    ...(command ? ['To reproduce them:', codeBlock(command[1], 'sh')] : []),
    ...(assumptions.length > 0 ? [heading(3, 'What the rule file assumes'), bullets(assumptions)] : []),
  ];
}

const adviceMarkdown = ({ action, evidence, effect }: Advice, place: number): string =>
  `${place + 1}. **${prose(action).trim()}** ${prose(sentences(evidence, effect))}`;

/** A summary is HTML, in which Markdown is not read. */
const fold = (title: string, inner: Blocks): Blocks => [
  `<details><summary><b>${escaped(title).replaceAll('\n', ' ')}</b></summary>`,
  ...inner,
  '</details>',
];

/** One page of findings, and then every section folded under its title. */
function foldedBlocks(report: Report & Recorded, opening: Opening, sections: Section[], images: Images): Blocks {
  const [warnings, rest] = splitWarnings(generalWarnings(report, sections));
  return [
    heading(1, report.name),
    ...opening.findings.map(paragraph),
    opening.advice.length > 0 ? heading(2, opening.title) : '',
    opening.advice.map(adviceMarkdown).join('\n'),
    paragraph(opening.outcome),
    alert('Caveat', opening.caveat),
    ...warnings.flatMap(warningBlocks),
    ...opening.exhibits.flatMap((exhibit) => exhibitBlocks(exhibit, 2, images)),
    paragraph(opening.method),
    heading(2, 'The details'),
    ...sections.flatMap((section, index) =>
      fold(`${index + 1}. ${section.title}`, sectionBlocks({ ...section, title: '' }, 2, images)),
    ),
    ...fold(ABOUT, [paragraph(totalsOf(report)), ...rest.flatMap(warningBlocks), ...aboutBlocks(report)]),
  ];
}

/** `folder` is the name of the one that the charts will be put in. */
export async function renderMarkdown(result: Recorded, folder: string): Promise<Rendering> {
  const [opening, sections] = [openingOf(result), sectionsOf(result)];
  const figures = figuresOf(opening ? [opening, ...sections] : sections);
  const described = (figure: Figure): string => captionsOf(figure).join(': ');
  const address = encodeURIComponent(folder).replaceAll('(', '%28').replaceAll(')', '%29');
  const images: Images = (exhibit) =>
    figures
      .filter((figure) => figure.exhibit === exhibit)
      .map((figure) => `![${escapedMarkdown(described(figure))}](${address}/${figure.name}.svg)`)
      .join('\n');
  const parts = new Map<string, string>();
  for (const figure of figures) parts.set(figure.name, await chartFile(figure.chart, described(figure)));
  const blocks =
    opening && isReport(result)
      ? foldedBlocks(result, opening, sections, images)
      : [...bodyBlocks(result, sections, images), heading(2, ABOUT), ...aboutBlocks(result)];
  return { whole: `${blocks.filter(Boolean).join('\n\n')}\n`, parts };
}
