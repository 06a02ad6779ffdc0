import { createHash } from 'node:crypto';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { sourceOf } from '../../../src/base/problems.ts';
import { sectionsOf } from '../../../src/report/catalogue.ts';
import { renderHtml } from '../../../src/report/formats/html.ts';
import { renderText } from '../../../src/report/formats/terminal.ts';
import { oddsOfRoll } from '../../../src/studies/odds/values.ts';
import { bundled, study } from '../../support/game.ts';
import { withoutScript } from './readers.ts';
import {
  cost,
  curve,
  curveOf,
  effects,
  estimate,
  exactDuel,
  matrix,
  report,
  simulatedDuel,
  skirmish,
  withRules,
} from './sample-results.ts';

const HOSTILE = ['<script>alert(1)</script>', '__proto__', 'a.b[0]', 'a|b', '竜騎兵', '"><b x=\'$&1.23456'];
const CAVEAT = 'The combat is a stand-in.';
const BROKEN = /NaN|undefined|Infinity|\bnull\b|\[object/;

const decoded = (markup) =>
  markup.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&quot;', '"').replaceAll('&amp;', '&');
const textsIn = (html, tag) =>
  [...html.matchAll(new RegExp(`<${tag}(?: [^>]*)?>([^<]*)</${tag}>`, 'g'))].map(([, text]) => decoded(text));

const warned = vi.spyOn(console, 'warn');
const failed = vi.spyOn(console, 'error');
afterEach(() => expect([...warned.mock.calls, ...failed.mock.calls]).toEqual([]));

describe('a report of every study, with hostile names', () => {
  const battles = [
    matrix(0.2, HOSTILE),
    curve([curveOf(HOSTILE[0], estimate(5.6, 0.2))]),
    simulatedDuel(0.6, HOSTILE),
    { ...skirmish(60, 30, 100, HOSTILE), warnings: ['Side A is <not> legal.'] },
  ].map((result) => withRules(result, { caveat: CAVEAT }));
  const whole = report([...battles, cost(HOSTILE), withRules(effects(HOSTILE), { hash: 'def456' })]);
  let html = '';
  let sections = [];
  beforeAll(async () => {
    html = await renderHtml(whole);
    sections = html.split('<section').slice(1);
  }, 60_000);

  test('names come out as text, in charts, tables and the terminal', () => {
    for (const name of HOSTILE) {
      expect(textsIn(sections[0], 'text')).toContain(name);
      expect(textsIn(sections[0], 'td')).toContain(name);
      expect(renderText(battles[0])).toContain(name);
    }
    expect(withoutScript(html)).not.toMatch(/<script|<b x/);
    expect(withoutScript(html)).not.toMatch(BROKEN);
  });

  test('a name is only ever a value in a chart, never a field or an expression', () => {
    const charts = sectionsOf(whole).flatMap(({ exhibits }) => exhibits.flatMap(({ charts = [] }) => charts));
    const specs = charts.map(({ spec, narrow }) => [spec, narrow]);
    expect(JSON.stringify(specs)).toContain('a.b[0]');
    expect(JSON.stringify(specs, (key, value) => (key === 'data' ? undefined : value))).not.toMatch(
      /alert|__proto__|a\.b|竜/,
    );
  });

  test('the page refers to nothing outside itself, and its policy allows only its own style sheet', () => {
    expect(html).not.toMatch(/https?:|url\(|@import|\s(src|style|on\w+)=|href="[^#]|<(link|img|iframe)/);
    const style = /<style>(.*)<\/style>/s.exec(html)[1];
    const hash = createHash('sha256').update(style).digest('base64');
    expect(html).toContain(`content="default-src 'none'; style-src 'sha256-${hash}';`);
  });

  test('the contents link to every section, and each has its notes', () => {
    expect(textsIn(html, 'a')).toEqual(whole.studies.map(({ title }) => title));
    for (const [index, section] of sections.entries()) {
      expect(html).toContain(`href="#${/id="(.*?)"/.exec(section)[1]}"`);
      expect(section).toContain(`Note ${index + 1}.`);
    }
  });

  test('the page says where its figures came from', () => {
    const facts = ['Before the reprint.', '1,234,567 skirmishes', 'Steelyard 9.8.7', 'abc123', 'def456 in study 6'];
    for (const fact of [...facts, 'By the Pike Society.', 'Ties do nothing.']) expect(html).toContain(fact);
    for (const section of sections.slice(0, 4)) expect(section).toContain('seed 42. Scenario: ford. Tactics: rush.');
  });

  test('the caveat is with every battle result in both formats, and a warning is with its study', () => {
    expect(sections.map((section) => section.includes(CAVEAT))).toEqual([true, true, true, true, false, false]);
    for (const battle of battles) expect(renderText(battle)).toContain(CAVEAT);
    expect(renderText(whole).split(CAVEAT)).toHaveLength(5);
    expect(sections[3]).toContain('Side A is &lt;not&gt; legal.');
  });

  test('every chart has a table behind it', () => {
    const charted = html.split('class="exhibit"').filter((exhibit) => exhibit.includes('<svg'));
    expect(charted).toHaveLength(10);
    for (const exhibit of charted) expect(exhibit).toMatch(/<\/svg>.*<table/s);
  });

  test('marks have tooltips, and the printed cost and exact odds are labelled', () => {
    expect(textsIn(sections[0], 'title')).toContainEqual(expect.stringContaining('a|b against a.b[0]: wins 70%'));
    expect(textsIn(sections[1], 'title')).toContain('Breaks even at 5.6 (5.4–5.8)');
    expect(textsIn(sections[1], 'text')).toContain('printed 5');
    expect(textsIn(sections[2], 'tspan')).toContain('60.00%');
  });

  test('a winning square is blue and a losing one orange', () => {
    const blueOverRed = (rate) => {
      const [, red, blue] = new RegExp(`fill="rgb\\((\\d+), \\d+, (\\d+)\\)"[^>]*><title>[^<]*wins ${rate}`).exec(html);
      return blue - red;
    };
    expect(blueOverRed('70%')).toBeGreaterThan(0);
    expect(blueOverRed('30%')).toBeLessThan(0);
  });
});

test('one study is a page of one section, with the same bytes each time and after a trip through JSON', async () => {
  const result = exactDuel(5, 7, 12);
  const html = await renderHtml(result);
  expect(html.match(/<section|<nav|<h1/g)).toEqual(['<section', '<h1']);
  expect(await renderHtml(JSON.parse(JSON.stringify(result)))).toBe(html);
});

const once = (name, options) => () => study(name, bundled('javukchari'), { trials: 1, tactics: 'hold', ...options });

test.each([
  ['a roll with one result', () => oddsOfRoll(sourceOf('roll', '3'))],
  ['a duel of one trial', once('duel', { a: 'man', b: 'orc' })],
  ['a duel that nobody can win', once('duel', { a: 'man', b: 'orc', distance: 9, trials: undefined })],
  ['one drawn skirmish', once('skirmish', { a: 'man', b: 'orc' })],
  ['a matrix of draws', once('matrix', { profiles: ['man', 'orc'], budget: 16 })],
  ['a curve with no break-even', once('curve', { profiles: ['man'], against: ['orc'], budget: 16 })],
])('%s has no broken number in either format', async (_, play) => {
  const result = await play();
  const html = await renderHtml(result);
  expect(html).toContain('<svg');
  expect(withoutScript(html) + renderText(result)).not.toMatch(BROKEN);
});
