import { Resvg } from '@resvg/resvg-js';
import { beforeAll, describe, expect, test } from 'vitest';
import { render } from '../../../src/cli/output/render.ts';
import { sectionsOf } from '../../../src/report/catalogue.ts';
import { drawSvg } from '../../../src/report/formats/svg.ts';
import { renderText } from '../../../src/report/formats/terminal.ts';
import { readSaved } from '../../../src/report/saved.ts';
import { STUDIES } from '../../../src/studies/catalogue.ts';
import { prepareExperiment } from '../../../src/studies/experiment/file.ts';
import { faultsOf } from '../../support/faults.ts';
import { engine } from '../../support/game.ts';
import { HOSTILE, HOSTILE_FILES } from '../../support/hostile.ts';
import { htmlOfMarkdown, rowsOfCsv, textOfMarkup } from '../../unit/report/readers.ts';

const documentOf = (name) => ({ name, text: HOSTILE_FILES[name] });
let whole = null;
beforeAll(async () => {
  whole = await prepareExperiment(documentOf('studies.yaml'), documentOf, { set: [] })(engine);
}, 60_000);

function textOfSvg(svg) {
  expect(
    new Resvg(svg.replace(/<(\/?)text\b/g, '<$1desc'), { font: { loadSystemFonts: false } }).width,
  ).toBeGreaterThan(0);
  return textOfMarkup(svg.replace(/<title>[^<]*/g, ''));
}

const READERS = {
  html: textOfMarkup,
  md: (text) => textOfMarkup(htmlOfMarkdown(text)),
  svg: textOfSvg,
  'vl.json': async (text) => textOfMarkup(await drawSvg(JSON.parse(text))),
  json: (text) => JSON.stringify(JSON.parse(text)),
  csv(text) {
    const cells = rowsOfCsv(text).flat();
    expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && !Number.isFinite(Number(cell)))).toEqual([]);
    return cells.join('\n');
  },
};

/** Each value that has no parts, as its holder and its key. Only the first item of a list is looked into. */
const leavesOf = (holder) =>
  Object.entries(holder)
    .slice(0, Array.isArray(holder) ? 1 : undefined)
    .flatMap(([key, value]) => (typeof value === 'object' && value !== null ? leavesOf(value) : [[holder, key]]));

const isAccepted = (saved) => faultsOf(() => readSaved(saved, 'saved.json')).length === 0;

/** They are the only markup that a presenter writes for itself. */
const widgetsOf = (result) =>
  sectionsOf(result).flatMap(({ exhibits }) => exhibits.flatMap(({ widget }) => widget?.().html ?? []));

describe.each([...STUDIES.map(({ name }) => name), 'compare'])('%s', (study) => {
  function results() {
    const found = whole.studies.map(({ result }) => result).filter((result) => result.study === study);
    expect(found, 'Add this study to test/support/hostile.ts').not.toEqual([]);
    return found;
  }

  test.each(Object.keys(READERS))('has every hostile name as text in .%s', async (format) => {
    let text = '';
    if (['handout', 'changes'].includes(study) && ['svg', 'vl.json'].includes(format))
      return expect(render(results()[0], format, 'out')).rejects.toThrow(/chart/);
    for (const result of results())
      text += await READERS[format]((await render(result, format, `out.${format}`)).whole);
    for (const name of HOSTILE) expect(text).toContain(name);
  });

  test('has them in the terminal, and in no field or expression of a chart', () => {
    for (const name of HOSTILE) expect(results().map(renderText).join()).toContain(name);
    const charts = results()
      .flatMap(sectionsOf)
      .flatMap(({ exhibits }) =>
        exhibits.flatMap(({ charts = [] }) => charts.flatMap(({ spec, narrow }) => [spec, narrow])),
      );
    expect(JSON.stringify(charts, (key, value) => (key === 'data' ? undefined : value))).not.toMatch(
      /alert|__proto__|a\.b|竜/,
    );
  });

  test('is the same once saved; and with any value gone or made markup, it is refused or still sound', () => {
    const saved = JSON.parse(JSON.stringify(results()[0]));
    const shown = (result) =>
      JSON.stringify(sectionsOf(result), (key, value) => (key === 'widget' ? value?.().html : value));
    expect(shown(readSaved(saved, 'saved.json'))).toBe(shown(results()[0]));
    // A skirmish's typical battles are replays, which have a turn of their own.
    if (study === 'skirmish') delete saved.typical;
    const moves = widgetsOf(saved).length > 0;
    for (const [holder, key] of leavesOf(saved)) {
      const before = holder[key];
      holder[key] = undefined;
      if (isAccepted(saved)) expect(renderText(saved), key).not.toMatch(/NaN|undefined/);
      holder[key] = '"\'><img src=x>';
      if (moves && isAccepted(saved)) expect(widgetsOf(saved).join(), key).not.toContain('<img');
      holder[key] = before;
    }
  });
});

test('a table in Markdown keeps each name in a cell of its own', async () => {
  const { result } = whole.studies.find((each) => each.result.study === 'price');
  const html = htmlOfMarkdown((await render(result, 'md', 'out.md')).whole);
  expect([...html.matchAll(/<tr>\n<td>(.*)<\/td>/g)].map(([, cell]) => textOfMarkup(cell))).toEqual(
    expect.arrayContaining(HOSTILE),
  );
});
