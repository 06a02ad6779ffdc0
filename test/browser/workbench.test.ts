import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { deflateRawSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installedPath } from '../../src/engine/installation.ts';
import { HOSTILE, HOSTILE_FILES } from '../support/hostile.ts';
import { xlsxOf } from '../unit/ruleset/sheets/support.ts';
import { staying, useHost } from './set-up.ts';

const folder = mkdtempSync(join(tmpdir(), 'steelyard-'));
const javukchari = readFileSync(installedPath('rulesets', 'javukchari.yaml'), 'utf8');
const dearMen = javukchari.replace('man: { cost: 3', 'man: { cost: 6');
const [A, B] = ['18 man', '12 orc + shield'];
const host = useHost();
let [bench, page] = [];

async function steelyard(...words) {
  const options = { cwd: folder, env: { ...process.env, STEELYARD_BACKEND: 'wasm' }, maxBuffer: 1 << 26 };
  const line = [installedPath('dist', 'cli.js'), ...words, '--json'];
  const { command: _, ...result } = JSON.parse((await promisify(execFile)(process.execPath, line, options)).stdout);
  return result;
}

/** Its results, by the command line, from the zip that the page gives. */
async function runExperiment() {
  const files = unzipSync(await bench.download('Experiment (.zip)'));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return (await steelyard('run', 'experiment.yaml', '--out', 'run.json')).studies.map(({ result }) => result);
}

const follow = (fragment) => page.evaluate((packed) => location.assign(`#game=${packed}`), fragment);
const packed = (data) => deflateRawSync(JSON.stringify(data)).toString('base64url');
const linkTo = (text, values = {}, view = 'skirmish') =>
  packed({ format: 1, files: { main: 'a.yaml', documents: [{ name: 'a.yaml', text }] }, values, view });

beforeAll(async () => {
  bench = await staying(host);
  ({ page } = bench);
});

afterAll(() => rmSync(folder, { recursive: true }));

// One sitting: each test goes on from where the last left off.
describe('a designer at the workbench', () => {
  const results = {};

  test('sees estimates tighten to the very result of the command line', async () => {
    await bench.card('Javukchari').click();
    await bench.fill({ 'Side A': A, 'Side B': B, Trials: 2000 });
    await bench.settled();
    await page.evaluate(() => {
      window.ranges = new Set();
      const note = () => window.ranges.add(document.querySelector('.scores:not(.stale) .score span')?.textContent);
      const options = { subtree: true, characterData: true, attributes: true };
      new MutationObserver(note).observe(document.querySelector('.scores'), options);
    });
    await bench.fill({ Seed: 7 });
    await bench.settled();
    const ranges = (await page.evaluate(() => [...window.ranges])).filter(Boolean);
    const widths = ranges.map((range) => range.split('–').reduce((low, high) => Number.parseFloat(high) - low));
    expect(widths.length).toBeGreaterThan(1);
    expect(widths).toEqual(widths.toSorted((one, other) => other - one));
    expect(await bench.result()).toEqual(await steelyard('skirmish', 'javukchari', A, B, '--trials=2000', '--seed=7'));
    expect(host.asked.filter((name) => /highs|tfjs/.test(name))).toEqual([]);
  });

  test('makes a mistake, sees it marked, and mends it', async () => {
    const before = await bench.firstScore();
    await bench.retype('orc: {', 'orc: { cost: 4, move: 2, mihgt: 1, factions: [evil] }');
    expect(await bench.textOf('.cm-lintRange-error')).toBe('mihgt');
    expect(await bench.textOf('#study .failure')).toMatch(/Did you mean might/);
    await page.locator('.verdict.bad').waitFor();
    expect(await page.locator('.ed-total').count()).toBe(0);
    await bench.tab('Units and gear');
    expect(await bench.textOf('.as-table')).toMatch(/^The table will appear/);
    await bench.tab('Rule file');
    await bench.retype('orc: {', 'orc: { cost: 4, move: 2, might: 1, factions: [evil] }');
    await page.getByText('No mistakes').waitFor();
    expect(await bench.textOf('.ed-total')).toMatch(/54 \/ 100 pts\s+Legal/i);
    await bench.settled();
    expect(await page.locator('.cm-lintRange-error').count()).toBe(0);
    expect(await bench.firstScore()).toBe(before);
  });

  test('watches a battle of the same skirmish', async () => {
    await bench.tab('Replay');
    await bench.settled();
    expect(await bench.textOf('.replay .left')).toBe('A: 18 · B: 12');
    await page.setViewportSize({ width: 1280, height: 800 });
    onTestFinished(() => page.setViewportSize({ width: 1360, height: 860 }));
    const isInView = async (selector) => {
      const [part, bar] = await Promise.all(
        [selector, '#study .running'].map((each) => page.locator(each).boundingBox()),
      );
      return part.y >= bar.y + bar.height && part.y + part.height <= 800;
    };
    expect(await isInView('.replay .controls')).toBe(true);
    await page.locator('.replay .scrubber').press('End');
    for (const part of ['.controls', '.map', '.status', '.key:last-of-type'])
      expect(await isInView(`.replay ${part}`), part).toBe(true);
    expect(await bench.textOf('.replay .left')).toMatch(/: 0\b/);
  });

  test('pins a result, changes a cost in the table, and sees before and after', async () => {
    await bench.tab('Matrix');
    await bench.fill({ Profiles: 'man\norc', Trials: 200 });
    await bench.settled();
    const before = await bench.firstScore();
    await bench.button('Pin result').click();
    await bench.tab('Units and gear');
    await page.getByLabel(/^cost of man$/i).fill('6');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+z');
    expect(await bench.rules()).toBe(javukchari);
    await page.getByLabel(/^cost of man$/i).press('Control+Shift+z');
    await page.locator('.change', { hasText: '▼' }).waitFor();
    await bench.settled();
    expect(await bench.textOf('.change span')).toBe(`was ${before}`);
    expect(await bench.rules()).toBe(dearMen);
    results.matrix = await bench.result();
    await bench.button('Pinned report').click();
    await bench.reads(before);
  });

  test('reloads, and has lost nothing', async () => {
    await page.reload();
    await page.locator('.change', { hasText: '▼' }).waitFor();
    await bench.settled();
    expect(await bench.result()).toEqual(results.matrix);
    expect(await bench.textOf('.remarks')).toMatch(/same forces and options/);
    await bench.fill({ Trials: 100 });
    await page.locator('.remarks', { hasText: 'set up differently: trials was 200' }).waitFor();
    await bench.fill({ Trials: 200 });
    await bench.settled();
  });

  test('downloads the report, and an experiment that `run` reproduces', async () => {
    expect(String(await bench.download('Report (.html)'))).toMatch(/^<!doctype html>.*<svg.*<\/html>/s);
    const reproduced = await runExperiment();
    expect(reproduced.map(({ study }) => study)).toEqual(['skirmish', 'replay', 'matrix']);
    expect(reproduced[0]).toMatchObject({ seed: 7, trials: 2000, forces: { a: { points: 18 * 6 } } });
    expect(reproduced[2]).toEqual(results.matrix);
  });

  test('stops a long study', async () => {
    await bench.tab('Skirmish');
    await bench.fill({ Trials: 1e9 });
    await page.getByText('Rough estimate').waitFor();
    await bench.button('Stop').click();
    expect(await bench.textOf('.running p')).toMatch(/^Stopped, with a rough estimate/);
    expect(await bench.button('Pin result').isDisabled()).toBe(true);
    await bench.fill({ Trials: 100 });
    await bench.settled();
    expect(await bench.textOf('.remarks')).toMatch(/unequal: A costs 108 points/);
    expect(await bench.textOf('.ed-total')).toMatch(/108 \/ 100 pts\s+Over the usual budget/i);
  });

  test('prices the game, applies the prices, and undoes that', async () => {
    await bench.tab('Price');
    await bench.fill({ Trials: 1500, Checks: 'none' });
    await bench.settled();
    const { prices } = await bench.result();
    const { suggested } = prices.find(({ name }) => name === 'man');
    expect(suggested).toBeLessThan(6);
    await bench.button('Apply suggested prices').click();
    await bench.notice(`man 6 → ${suggested}`);
    const rules = await bench.rules();
    for (const { name, suggested: cost } of prices) expect(rules).toContain(`  ${name}: { cost: ${cost},`);
    await bench.button('Undo').click();
    expect(await bench.rules()).toBe(dearMen);
  });

  test('fits a number of the costs, applies it, and undoes that', async () => {
    await bench.fill({ Fit: 'units.man.cost' });
    await bench.settled();
    const [{ suggested }] = (await bench.result()).fit.numbers;
    expect(suggested).toBeLessThan(5);
    await bench.button('Apply suggested numbers').click();
    await bench.notice(`units.man.cost 6 → ${suggested}`);
    expect(await bench.rules()).toBe(dearMen.replace('man: { cost: 6,', `man: { cost: ${suggested},`));
    await bench.button('Undo').click();
    expect(await bench.rules()).toBe(dearMen);
    await bench.fill({ Fit: '' });
  });

  test('applies a formula, under which a cost follows as a stat is typed', async () => {
    await bench.page.getByRole('checkbox', { name: 'Formula' }).check();
    await bench.settled();
    const { units } = (await bench.result()).formula;
    const costOf = (unit) => units.find(({ name }) => name === unit).cost;
    await bench.button('Apply the formula').click();
    await bench.notice('Wrote the formula');
    expect(await bench.rules()).toContain('  man: { cost: formula,');
    await bench.page.getByRole('checkbox', { name: 'Formula' }).uncheck();
    await bench.tab('Cost');
    await bench.tab('Units and gear');
    const points = () => bench.page.getByLabel('Points of man').textContent().then(Number);
    await expect.poll(points).toBe(costOf('man'));
    const might = bench.page.getByLabel('might of man');
    await might.fill('1');
    await expect.poll(points).toBe(costOf('orc'));
    expect(costOf('orc')).toBeGreaterThan(costOf('man'));
    await might.press('Escape');
    await expect.poll(points).toBe(costOf('man'));
    for (const change of ['the change to Formula', 'the formula']) await bench.button(`Undo ${change}`).click();
    await bench.button('Undo the change to Formula').click();
    expect(await bench.rules()).toBe(dearMen);
  });

  test('drops in a spreadsheet', async () => {
    await bench.tab('Cost');
    await bench.drop('monsters.csv', 'name,cost,might\n"troll, cave",17,3\nogre,11,2\norc,9,1\n');
    await bench.button('Add the units').click();
    await bench.notice('2 added (troll, cave and ogre), 1 changed (orc)');
    await bench.fill({ Force: '3 ogre' });
    await bench.reads('33');
    await bench.button('Undo').click();
    expect(await bench.textOf('#study .failure')).toMatch(/ogre/);
    await bench.fill({ Force: '2 man' });
  });

  test('follows a link, which opens beside their own work', async () => {
    await bench.button('Share').click();
    await page.locator('dialog button:enabled', { hasText: 'Copy' }).waitFor();
    const link = await bench.field('Link').inputValue();
    await page.keyboard.press('Escape');
    await bench.tab('Rule file');
    // The editor draws only the lines that are in view.
    await page.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0));
    await bench.retype('name: Javukchari', 'name: Mine');
    await bench.games().getByText('Mine').waitFor();
    await page.goto('about:blank');
    await page.goto(link);
    await bench.notice('came from a link');
    expect(await bench.rules()).toBe(dearMen);
    await bench.tab('Skirmish');
    expect(await bench.field('Side B').inputValue()).toBe(B);
    await bench.games().click();
    await bench.card('Mine').click();
    expect(await bench.rules()).toBe(dearMen.replace('name: Javukchari', 'name: Mine'));
  });

  test.each([
    ['Windows-1252', 'Élan €', Buffer.from('format: 1\nextends: javukchari\nname: \xc9lan \x80\n', 'latin1')],
    ['UTF-16', 'Élan 竜', Buffer.from('\ufeffformat: 1\nextends: javukchari\nname: Élan 竜\n', 'utf16le')],
  ])('opens a rule file in %s', async (encoding, name, bytes) => {
    await bench.pick({ [`${encoding}.yaml`]: bytes });
    await expect.poll(() => page.locator('body').textContent(), { timeout: 20_000 }).toContain(name);
  });

  test('opens a game of several files, which `run` reproduces too', async () => {
    const rules = 'format: 1\nname: Monsters\nextends: javukchari\nunits: data/monsters.xlsx#Beasts\n';
    await bench.pick({ 'monsters.yaml': rules });
    await page.locator('#study .failure', { hasText: 'not among the open files' }).waitFor();
    const sheetOf = (name) => ({
      rows: [
        ['name', 'cost', 'might', 'move'],
        [name, 11, 2, 2],
      ],
    });
    await bench.pick({ 'monsters.xlsx': xlsxOf({ Heroes: sheetOf('paladin'), Birds: sheetOf('harpy') }) });
    await page.locator('#study .failure', { hasText: 'Heroes or Birds' }).waitFor();
    await bench.pick({ 'monsters.xlsx': xlsxOf({ Heroes: sheetOf('paladin'), Beasts: sheetOf('minotaur') }) });
    await page.getByText('No mistakes').waitFor();
    await bench.fill({ 'Side A': '3 minotaur', 'Side B': '9 man', Trials: 100 });
    await bench.settled();
    const { ruleset: _, ...shown } = await bench.result();
    expect((await runExperiment())[0]).toMatchObject(shown);
  });
});

describe('a stranger', () => {
  test('has their names shown as text in every study, on a phone, by keyboard', async () => {
    await page.setViewportSize({ width: 375, height: 700 });
    onTestFinished(() => page.setViewportSize({ width: 1360, height: 860 }));
    const game = HOSTILE_FILES['game.yaml']
      .replace(/^name:.*/m, 'name: <img src=x onerror=alert(1)>')
      .replaceAll('cost: 3,', `cost: 3, factions: ["${HOSTILE[0]}", "${HOSTILE[1]}"],`);
    const few = ['skirmish', 'matrix', 'loadouts', 'curve', 'meta', 'factions', 'playtests', 'tournament', 'report'];
    const [one, other] = HOSTILE.map((name) => `"${name}"`);
    const values = {
      ...Object.fromEntries(few.map((study) => [`${study}.trials`, '8'])),
      ...Object.fromEntries(['skirmish.a', 'duel.a', 'odds.self', 'cost.force'].map((id) => [id, one])),
      ...{ 'skirmish.b': other, 'duel.b': other, 'loadouts.unit': one, 'curve.profiles': one, 'curve.against': other },
      ...{ 'odds.rule': 'hit', 'price.trials': '600', 'price.checks': 'none', 'meta.budget': '3' },
      ...{ 'tournament.tournament': 'swiss', 'tournament.entrants': `${one}: ${one}\n${other}: ${other}` },
      'compare.variant': `${HOSTILE[0]}: seed=2`,
      ...{ 'playtests.sheet': HOSTILE_FILES['log.csv'], 'playtests.next': '0', 'changes.since': 'javukchari' },
    };
    await follow(linkTo(game, values));
    await bench.notice('came from a link');
    const tabs = page.getByRole('tablist', { name: 'Study', exact: true }).getByRole('tab');
    await tabs.first().focus();
    const names = await tabs.allInnerTexts();
    expect(names).toEqual(expect.arrayContaining(['Meta', 'Tournament', 'Compare', 'Report', 'Check']));
    for (const name of names) {
      expect(await page.locator(':focus[aria-selected=true]').innerText()).toBe(name);
      await bench.settled();
      expect(await page.locator('.report footer').first().textContent(), name).toContain('<img src=x');
      const prose = await page.locator('.report :is(p, li, figcaption):not(footer *)').allInnerTexts();
      expect(
        prose.filter((text) => /(^|\s)--[a-z]/.test(text) && !text.includes('steelyard ')),
        name,
      ).toEqual([]);
      expect(await page.locator('main script, main img').count(), name).toBe(0);
      expect(await page.locator('#study').evaluate((pane) => pane.scrollWidth - pane.clientWidth), name).toBe(0);
      if (name !== names.at(-1)) await page.keyboard.press('ArrowRight');
    }
  });

  test.each([
    ['that unpacks to 50 MB', () => linkTo('#'.repeat(5e7)), 'unpacks to over 1 MB'],
    ['that is cut short', () => linkTo(javukchari).slice(0, 500), 'damaged'],
    ['with an option that there is not', () => linkTo(javukchari, { 'skirmish.out': 'x' }), 'does not know'],
  ])('has a link %s refused, and the open game stays', async (_, link, words) => {
    const title = await page.title();
    await follow(link());
    await bench.notice(words);
    expect(await page.title()).toBe(title);
  });

  test("can't hang the page with rules that are very slow to play", async () => {
    const units = Array.from({ length: 70 }, (_, index) => `  u${index}: { cost: 1, might: ${index} }`);
    const slow = javukchari
      .replace('units:\n', `units:\n${units.join('\n')}\n`)
      .replace('D6 + strength > D6 + save', '(300 + strength)D20 > 3500 + save');
    const force = units.map((_, index) => `u${index}`).join(', ');
    await page.clock.install();
    await follow(linkTo(slow, { 'skirmish.a': force, 'skirmish.b': force }));
    await bench.notice('came from a link');
    await page.getByText('No mistakes').waitFor();
    await bench.button('Stop').waitFor();
    await page.clock.fastForward('02:01');
    expect(await bench.textOf('#study .failure')).toMatch(/no further in two minutes/);
    await bench.tab('Cost');
    await bench.fill({ Force: '7 u1' });
    await bench.settled();
    expect(await bench.firstScore()).toBe('7');
  });
});

test('the command saves the game, and asks before it overwrites a change on disk', async () => {
  const path = join(folder, 'mine.yaml');
  writeFileSync(path, javukchari);
  const line = [installedPath('dist', 'cli.js'), 'workbench', path, '--port', '0', '--no-open'];
  const server = spawn(process.execPath, line);
  onTestFinished(() => void server.kill());
  await page.context().close();
  const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  bench = await staying({ address });
  ({ page } = bench);
  await bench.tab('Cost');
  const rename = (name) => bench.retype(/^name:/, `name: ${name}`);
  const named = (name) => javukchari.replace('name: Javukchari', `name: ${name}`);

  await rename('Saved');
  await page.keyboard.press('Control+s');
  await bench.button('Saved').waitFor();
  expect(readFileSync(path, 'utf8')).toBe(named('Saved'));

  // From here on an edit waits a minute to be kept, so it is still waiting when its work is replaced.
  await page.evaluate(() => {
    const wait = setTimeout;
    window.setTimeout = (then, ms) => wait(then, ms === 400 ? 60_000 : ms);
  });
  await page.evaluate(() => dispatchEvent(new Event('pageshow')));
  await rename('Ours');
  await bench.games().getByText('Ours').waitFor();
  writeFileSync(path, named('Theirs'));
  await bench.button('Save').click();
  await bench.card('Open the version on disk').click();
  await bench.notice('kept as a copy');
  expect([await bench.rules(), readFileSync(path, 'utf8')]).toEqual([named('Theirs'), named('Theirs')]);
  await bench.games().getByText('Theirs').waitFor();

  await bench.games().click();
  await bench.card('Ours').first().waitFor();
  expect(await bench.card('Ours').count()).toBe(1);
  await bench.card('Ours').click();
  await bench.button('Save').click();
  await bench.card('Overwrite it with mine').waitFor();
  expect(readFileSync(path, 'utf8')).toBe(named('Theirs'));
  await bench.card('Overwrite it with mine').click();
  await bench.button('Saved').waitFor();
  expect(readFileSync(path, 'utf8')).toBe(named('Ours'));
});
