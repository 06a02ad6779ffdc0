/** Results as one page that needs no network. The same result always gives the same bytes. */
import type { Report } from '../../studies/experiment/run.ts';
import {
  ABOUT,
  assumptionsOf,
  COMMAND,
  factsOf,
  generalWarnings,
  type Recorded,
  splitWarnings,
  titleOf,
} from '../about.ts';
import { isReport, openingOf, type Result, sectionsOf } from '../catalogue.ts';
import { MOST_SHRINKING, WIDTHS } from '../charts/theme.ts';
import { expectationsOf } from '../expectations.ts';
import type { Advice, Chart, Exhibit, Opening, Section } from '../presentation.ts';
import { escaped } from '../text/escape.ts';
import { sentences, totalsOf } from '../text/phrases.ts';
import { element, prose, textIn } from './markup.ts';
import { notesHtml } from './notes.ts';
import { SCRIPT } from './page-script.ts';
import { STYLE } from './page-style.ts';
import { drawSvg, sizeOf } from './svg.ts';
import { tableHtml } from './table-html.ts';

const LONG_TITLE = 60;

const itemOf = (text: string): string => textIn('li', text);
const bullets = (items: string[]): string => element('ul', items.map(itemOf));

const findingsHtml = (findings: string[]): string =>
  findings.length === 1 ? textIn('p', findings[0]) : bullets(findings);

const quiet = (text?: string): string => textIn('p', text, 'quiet');

/** A warning of several lines quotes a file, with carets that must stay under their place. */
function warningHtml(warning: string): string {
  const [message, ...quoted] = warning.split('\n');
  const markup = [prose(message), ...quoted.map(escaped)].join('\n');
  return element('p', `<b>Warning:</b> ${markup}`, `alert warning${quoted.length > 0 ? ' located' : ''}`);
}

const caveatHtml = (caveat?: string): string =>
  caveat ? element('p', `<b>Caveat:</b> ${prose(caveat)}`, 'alert') : '';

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

async function exhibitHtml(exhibit: Exhibit, level = 'h3'): Promise<string> {
  const { title, findings = [], note, charts = [], widget, legend, tableShown } = exhibit;
  const table = tableHtml(exhibit);
  const drawn = widget?.().html ?? element('div', await Promise.all(charts.map(chartHtml)), 'charts');
  if (tableShown) return element('div', [textIn(level, title), drawn, quiet(legend), table, quiet(note)], 'exhibit');
  const explained = quiet(sentences(note, legend));
  const body = drawn
    ? [drawn, explained, element('details', ['<summary>Show as a table</summary>', table])]
    : [table, explained];
  return element('div', [textIn(level, title), findingsHtml(findings), ...body], 'exhibit');
}

async function sectionHtml(section: Section, index: number, heading: string): Promise<string> {
  const { subtitle, notes, findings, caveat, warnings, exhibits, method } = section;
  const parts = [
    heading,
    quiet(subtitle),
    element('div', notesHtml(notes ?? '', 3), 'notes'),
    findingsHtml(findings),
    caveatHtml(caveat),
    ...warnings.map(warningHtml),
    ...(await Promise.all(exhibits.map((exhibit) => exhibitHtml(exhibit)))),
    textIn('p', method, 'quiet method'),
  ];
  return `<section id="study-${index + 1}">\n${parts.filter(Boolean).join('\n')}\n</section>`;
}

function aboutHtml(result: Recorded): string[] {
  const facts = factsOf(result).map(
    ([term, fact]) => textIn('dt', term) + textIn('dd', fact, term === COMMAND ? 'command' : ''),
  );
  const assumptions = assumptionsOf(result);
  return [
    element('dl', facts),
    assumptions.length > 0 ? `<h3>What the rule file assumes</h3>\n${bullets(assumptions)}` : '',
  ];
}

function titleHtml(result: Result, title: string): string {
  const game = textIn('p', 'ruleset' in result ? result.ruleset.name : undefined, 'game');
  return game + textIn('h1', title, title.length > LONG_TITLE ? 'long' : '');
}

async function bodyHtml(result: Result, sections: Section[]): Promise<string> {
  if (!isReport(result))
    return element('main', await sectionHtml(sections[0], 0, titleHtml(result, sections[0].title)));
  const links = sections.map(({ title }, index) => `<li><a href="#study-${index + 1}">${escaped(title)}</a></li>`);
  const expectations = expectationsOf(result);
  const header = element('header', [
    titleHtml(result, result.name),
    element('div', notesHtml(result.notes ?? '', 2), 'notes'),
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

const adviceHtml = ({ action, evidence, effect }: Advice): string =>
  element('li', [textIn('p', action, 'action'), textIn('p', evidence), textIn('p', effect, 'effect')]);

const fold = (title: string, inner: string[]): string =>
  element('details', [element('summary', textIn('h2', title)), ...inner], 'fold');

/** One page of findings, and then every section folded under its title. */
async function foldedHtml(report: Report & Recorded, opening: Opening, sections: Section[]): Promise<string> {
  const [warnings, rest] = splitWarnings(generalWarnings(report, sections));
  const header = element(
    'header',
    [
      textIn('h1', report.name, report.name.length > LONG_TITLE ? 'long' : ''),
      ...opening.findings.map((finding) => textIn('p', finding, 'lead')),
      opening.advice.length > 0 ? textIn('h2', opening.title) : '',
      element('ol', opening.advice.map(adviceHtml), 'advice'),
      textIn('p', opening.outcome),
      caveatHtml(opening.caveat),
      ...warnings.map(warningHtml),
      ...(await Promise.all(opening.exhibits.map((exhibit) => exhibitHtml(exhibit, 'h2')))),
      quiet(opening.method),
    ],
    'opening',
  );
  const folds = sections.map(async (section, index) =>
    fold(`${index + 1}. ${section.title}`, [await sectionHtml(section, index, '')]),
  );
  const about = fold(ABOUT, [quiet(totalsOf(report)), ...rest.map(warningHtml), ...aboutHtml(report)]);
  const main = element('main', [textIn('h2', 'The details', 'details'), ...(await Promise.all(folds))]);
  return `${header}\n${main}\n${element('footer', about, 'folded')}`;
}

async function hashOf(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return `'sha256-${btoa(String.fromCharCode(...digest))}'`;
}

/** Allows the page's own style sheet and script, and nothing else. */
const policy = async (style: string, script: string): Promise<string> =>
  `default-src 'none'; style-src ${await hashOf(style)}; script-src ${await hashOf(script)}; base-uri 'none'; form-action 'none'`;

/** What is inside a report's `<body>`, for a page that brings the styles and scripts itself. */
export async function renderBody(result: Recorded, sections = sectionsOf(result)): Promise<string> {
  const opening = openingOf(result);
  if (opening && isReport(result)) return foldedHtml(result, opening, sections);
  const isForPlayers = result.study === 'handout' || result.study === 'changes';
  const smallPrint = factsOf(result).flatMap(([term, fact]) => (term === COMMAND ? [] : `${term}: ${fact}`));
  const imprint = isForPlayers ? `${textIn('p', smallPrint.join(' · '), 'imprint')}\n` : '';
  return `${imprint}${await bodyHtml(result, sections)}\n${element('footer', [textIn('h2', ABOUT), ...aboutHtml(result)])}`;
}

export async function renderHtml(result: Recorded): Promise<string> {
  const sections = sectionsOf(result);
  const widgets = sections.flatMap(({ exhibits }) => exhibits.flatMap(({ widget }) => widget?.() ?? []));
  const style = STYLE + [...new Set(widgets.map((widget) => widget.style))].join('');
  const script = [SCRIPT, ...new Set(widgets.map((widget) => widget.script))].join('\n');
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
