/** Results as one page that needs no network. The same result always gives the same bytes. */
import { assumptionsOf, COMMAND, factsOf, generalWarnings, type Recorded, titleOf } from '../about.ts';
import { isReport, openingOf, type Result, type Section, sectionsOf } from '../catalogue.ts';
import { MOST_SHRINKING, WIDTHS } from '../charts/theme.ts';
import { expectationsOf } from '../expectations.ts';
import type { Chart, Exhibit } from '../presentation.ts';
import { type Table, textOfTable } from '../tables/table.ts';
import { escaped } from '../text/escape.ts';
import { sentences, totalsOf } from '../text/phrases.ts';
import { notesHtml } from './notes.ts';
import { STYLE } from './page-style.ts';
import { drawSvg, sizeOf } from './svg.ts';
import { TOOLTIPS } from './tooltips.ts';

const LONG_TITLE = 60;

/** Messages set names and keys in backticks. */
const prose = (text: string): string => escaped(text).replace(/`([^`\n]+)`/g, '<code>$1</code>');

/** `inner` is markup already. An element with nothing in it is left out. */
function element(name: string, inner: string | string[], classes = ''): string {
  const markup = typeof inner === 'string' ? inner : inner.filter(Boolean).join('\n');
  return markup && `<${name}${classes && ` class="${classes}"`}>${markup}</${name}>`;
}

const textIn = (name: string, text: string | undefined, classes = ''): string =>
  element(name, (name === 'p' || name === 'li' ? prose : escaped)(text?.trim() ?? ''), classes);

const itemOf = (text: string): string => textIn('li', text);
const bullets = (items: string[]): string => element('ul', items.map(itemOf));

const quiet = (text?: string): string => textIn('p', text, 'quiet');

/** A warning of several lines quotes a file, with carets that must stay under their place. */
function warningHtml(warning: string): string {
  const [message, ...quoted] = warning.split('\n');
  const markup = [prose(message), ...quoted.map(escaped)].join('\n');
  return element('p', `<b>Warning:</b> ${markup}`, `alert warning${quoted.length > 0 ? ' located' : ''}`);
}

const caveatHtml = (caveat?: string): string =>
  caveat ? element('p', `<b>Caveat:</b> ${prose(caveat)}`, 'alert') : '';

/** On a phone a cell may wrap, but not inside an interval. */
const cellHtml = (cell: string): string =>
  prose(cell).replace(/\([\d.,]+–[\d.,]+%?\)$/, '<span class="whole">$&</span>');

function tableHtml(table: Table): string {
  const { columns, rows } = textOfTable(table);
  const rowOf = (name: string, cells: string[]): string => {
    const opening = (column: number): string => `<${name}${columns[column].align === 'right' ? ' class="right"' : ''}>`;
    return `<tr>${cells.map((cell, column) => `${opening(column)}${cellHtml(cell)}</${name}>`).join('')}</tr>`;
  };
  const heads = columns.map(({ head }) => head);
  const body = rows.map((row) => rowOf('td', row));
  return element('div', element('table', [element('thead', rowOf('th', heads)), element('tbody', body)]), 'scroll');
}

async function drawingHtml(spec: Chart['spec'], room: number, classes: string): Promise<string> {
  const svg = await drawSvg(spec);
  const oversize = sizeOf(svg).width > room * MOST_SHRINKING;
  return element('div', svg, `${classes}${oversize ? ' scroll oversize' : ''}`.trim());
}

async function chartHtml({ title, subtitle, spec, narrow }: Chart): Promise<string> {
  const parts = [
    element('figcaption', [textIn('b', title), textIn('span', subtitle, 'quiet')]),
    await drawingHtml(spec, WIDTHS.wide, narrow ? 'wide' : ''),
    narrow ? await drawingHtml(narrow, WIDTHS.narrow, 'narrow') : '',
  ];
  return element('figure', parts, title && !narrow ? 'titled' : '');
}

async function exhibitHtml(exhibit: Exhibit): Promise<string> {
  const { title, note, charts = [], widget, legend, tableShown } = exhibit;
  const table = tableHtml(exhibit);
  const drawn = widget?.().html ?? element('div', await Promise.all(charts.map(chartHtml)), 'charts');
  if (tableShown)
    return element('div', [textIn('h3', title), drawn, quiet(legend), table, quiet(note)], 'exhibit takeaway');
  const explained = quiet(sentences(note, legend));
  const body = drawn
    ? [drawn, explained, element('details', ['<summary>Show as a table</summary>', table])]
    : [table, explained];
  return element('div', [textIn('h3', title), ...body], 'exhibit');
}

async function sectionHtml(section: Section, index: number, heading: string): Promise<string> {
  const { subtitle, notes, findings, caveat, warnings, exhibits, method } = section;
  const parts = [
    heading,
    quiet(subtitle),
    element('div', notesHtml(notes ?? '', 3), 'notes'),
    findings.length === 1 ? textIn('p', findings[0]) : bullets(findings),
    caveatHtml(caveat),
    ...warnings.map(warningHtml),
    ...(await Promise.all(exhibits.map(exhibitHtml))),
    textIn('p', method, 'quiet method'),
  ];
  return `<section id="study-${index + 1}">\n${parts.filter(Boolean).join('\n')}\n</section>`;
}

function footerHtml(result: Recorded): string {
  const facts = factsOf(result).map(
    ([term, fact]) => textIn('dt', term) + textIn('dd', fact, term === COMMAND ? 'command' : ''),
  );
  const assumptions = assumptionsOf(result);
  return element('footer', [
    '<h2>About these results</h2>',
    element('dl', facts),
    assumptions.length > 0 ? `<h3>What the rule file assumes</h3>\n${bullets(assumptions)}` : '',
  ]);
}

function titleHtml(result: Result, title: string): string {
  const game = textIn('p', 'ruleset' in result ? result.ruleset.name : undefined, 'game');
  return game + textIn('h1', title, title.length > LONG_TITLE ? 'long' : '');
}

async function bodyHtml(result: Result, sections: Section[]): Promise<string> {
  if (!isReport(result))
    return element('main', await sectionHtml(sections[0], 0, titleHtml(result, sections[0].title)));
  const links = sections.map(({ title }, index) => `<li><a href="#study-${index + 1}">${escaped(title)}</a></li>`);
  const [opening, expectations] = [openingOf(result), expectationsOf(result)];
  const header = element('header', [
    titleHtml(result, result.name),
    element('div', notesHtml(result.notes ?? '', 2), 'notes'),
    opening ? `<h2>Findings</h2>\n${bullets(opening.findings)}` : '',
    caveatHtml(opening?.caveat),
    expectations ? await exhibitHtml(expectations) : '',
    quiet(totalsOf(result)),
    ...generalWarnings(result, sections).map(warningHtml),
    element('nav', ['<h3>Contents</h3>', element('ol', links)]),
  ]);
  const drawn = sections.map((section, index) =>
    sectionHtml(section, index, textIn('h2', `${index + 1}. ${section.title}`)),
  );
  return `${header}\n${element('main', await Promise.all(drawn))}`;
}

async function hashOf(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return `'sha256-${btoa(String.fromCharCode(...digest))}'`;
}

/** Allows the page's own style sheet and script, and nothing else. */
const policy = async (style: string, script: string): Promise<string> =>
  `default-src 'none'; style-src ${await hashOf(style)}; script-src ${await hashOf(script)}; base-uri 'none'; form-action 'none'`;

/** What is inside a report's `<body>`, for a page that brings the styles and scripts itself. */
export const renderBody = async (result: Recorded, sections = sectionsOf(result)): Promise<string> =>
  `${await bodyHtml(result, sections)}\n${footerHtml(result)}`;

export async function renderHtml(result: Recorded): Promise<string> {
  const sections = sectionsOf(result);
  const widgets = sections.flatMap(({ exhibits }) => exhibits.flatMap(({ widget }) => widget?.() ?? []));
  const style = STYLE + [...new Set(widgets.map((widget) => widget.style))].join('');
  const script = [TOOLTIPS, ...new Set(widgets.map((widget) => widget.script))].join('\n');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${await policy(style, script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${textIn('title', titleOf(result, sections))}
<style>${style}</style>
</head>
<body>
${await renderBody(result, sections)}
${element('script', script)}
</body>
</html>
`;
}
