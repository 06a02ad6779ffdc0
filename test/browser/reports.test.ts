import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installedPath } from '../../src/engine/installation.ts';
import { partsOf } from '../../src/report/catalogue.ts';
import { launchBrowser } from '../support/browser.ts';
import { built, folderWith } from '../support/command.ts';
import { CROWD, CROWD_STUDIES } from './crowd.ts';
import { measure, open, SCREENS } from './page.ts';

const FEW = ['--trials', '24'];
/** With so few trials an expectation may fail, or be too close to call. */
const FINISHED = [0, 1, 3];
/** What is inside the margins of A4. */
const PAPER = { width: 688, height: 1017 };
const CHARTS = '.charts svg';

let [chromium, firefox] = [];
beforeAll(async () => {
  [chromium, firefox] = await Promise.all([false, true].map((isFirefox) => launchBrowser(isFirefox)));
});
afterAll(() => Promise.all([chromium?.close(), firefox?.close()]));

/** Two run at once, a core each, so each needs its own test's `expect`. */
async function checkReport({ expect, onTestFinished }, browsers, args, files = {}) {
  const folder = folderWith(files, onTestFinished);
  const { status, stderr } = await built([...args, '--workers', '1', '--out', 'out.html', '--out', 'out.json'], folder);
  expect(FINISHED, stderr).toContain(status);
  const exhibits = partsOf(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8'))).flatMap(
    (section) => section.exhibits,
  );
  const drawn = exhibits.flatMap(({ widget, charts = [] }) => (widget ? [] : charts)).length;
  const moving = exhibits.filter(({ widget }) => widget).length;
  expect(drawn + moving).toBeGreaterThan(0);
  for (const browser of browsers) await checkPage(expect, browser, join(folder, 'out.html'), drawn, moving);
}

async function checkPage(expect, browser, path, drawn, moving) {
  const { page, troubles } = await open(browser, path);
  await page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = true;
  });
  expect(await page.locator('.exhibit:not(:has(.charts)):has(svg:visible)').count()).toBe(moving);
  for (const [name, { viewport }] of Object.entries(SCREENS)) {
    await page.setViewportSize(viewport);
    expect.soft(await page.evaluate(measure, CHARTS), name).toEqual({ drawn, faults: [] });
  }
  if (browser === chromium) await checkPrint(expect, page, drawn);
  await page.close();
  expect(troubles).toEqual([]);
}

/** Firefox has no command by which a test can ask for the styles of print. */
async function checkPrint(expect, page, drawn) {
  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = false;
  });
  expect.soft(await page.evaluate(measure, CHARTS), 'print').toEqual({ drawn, faults: [] });
}

const experiments = readdirSync(installedPath('experiments'), { recursive: true }).filter((name) =>
  name.endsWith('.yaml'),
);

test.concurrent('a balance report draws every chart, with every label clear', (context) =>
  checkReport(context, [chromium, firefox], ['report', 'javukchari', '--trials', '60']));

test.concurrent('so does a game of 60 units', (context) =>
  checkReport(context, [chromium, firefox], ['run', 'studies.yaml'], {
    'crowd.yaml': CROWD,
    'studies.yaml': CROWD_STUDIES,
  }));

test.concurrent.for(experiments)('so does %s', (name, context) =>
  checkReport(context, [chromium], ['run', installedPath('experiments', name), ...FEW]),
);

test.each(['Chromium', 'Firefox'])('the checks find each kind of fault in %s', async (name) => {
  const browser = name === 'Firefox' ? firefox : chromium;
  const texts = [
    '<text y="20">first</text><text x="10" y="24">second</text>',
    '<text x="180" y="20">outside</text><text y="90" font-size="5">tiny</text>',
    '<g transform="translate(80,50) rotate(40)"><text>leaning</text><text x="14" y="18">beside</text></g>',
  ];
  const html = `<div class="charts"><svg width="200" height="120">${texts.join('')}</svg></div><img src="absent.png">`;
  const { page, troubles } = await open(browser, join(folderWith({ 'bad.html': html }), 'bad.html'));
  expect((await page.evaluate(measure, CHARTS)).faults.map((fault) => fault.slice(9)).sort()).toEqual([
    '"first" overlaps "second"',
    '"outside" is clipped',
    '"tiny" is only 5.0 px',
    'nothing is drawn',
  ]);
  // Firefox tells a test of no request for a file on disk.
  if (browser === chromium) expect(troubles).toContainEqual(expect.stringMatching(/^request: .*absent.png/));
});
