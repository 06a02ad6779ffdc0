import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { serveFolder } from './local-host.ts';
import { visit } from './workbench-page.ts';

const rulesOf = (name) => `format: 1\nname: ${name}\nextends: javukchari\nunits: army.csv\n`;
const armyAt = (cost) => `name,cost,might,move\nogre,${cost},2,2\n`;
const troubles = [];
let browser = null;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterEach(() => expect(troubles.splice(0)).toEqual([]));
afterAll(() => browser?.close());

const serving = (port = '0', rules = 'rules.yaml') =>
  serveFolder({ 'rules.yaml': rulesOf('Mine'), 'army.csv': armyAt(11) }, rules, port);

async function sitting({ address }) {
  const bench = await visit(browser, address, troubles);
  onTestFinished(() => bench.page.context().close());
  await bench.tab('Cost');
  await bench.page.getByText('No mistakes').waitFor();
  return bench;
}

const games = ({ page }) => page.getByTitle('Choose another game');
const ogre = ({ page }) => page.getByLabel(/^cost of ogre$/i);
const kept = ({ page }) => page.evaluate(() => Object.values(localStorage).join());

async function rename(bench, name) {
  await bench.retype(/^name:/, `name: ${name}`);
  await games(bench).getByText(name).waitFor();
}

test("a link's game replaces no file unasked, and makes only those that it uses", async () => {
  const folder = await serving();
  const bench = await sitting(folder);
  const texts = { 'rules.yaml': rulesOf('Theirs').replace('army', 'horde'), 'horde.csv': armyAt(5), 'extra.csv': 'a' };
  const documents = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const link = { format: 1, files: { main: 'rules.yaml', documents }, values: {}, view: 'cost' };
  await bench.page.goto(`${folder.address}#game=${deflateRawSync(JSON.stringify(link)).toString('base64url')}`);
  await games(bench).getByText('Theirs').waitFor();
  await bench.button('Save').click();
  await bench.card('Overwrite it with mine').waitFor();
  expect(folder.read('rules.yaml')).toBe(rulesOf('Mine'));
  await bench.card('Overwrite it with mine').click();
  await bench.button('Saved').waitFor();
  expect(await bench.textOf('.notice')).toMatch(/Saved rules.yaml, horde.csv in the folder. Left out extra.csv/);
  expect(readdirSync(folder.cwd)).toEqual(['army.csv', 'horde.csv', 'rules.yaml']);
});

test('a bundled game is saved as a copy', async () => {
  const folder = await serving('0', 'javukchari');
  const bench = await sitting(folder);
  await rename(bench, 'Copied');
  await bench.page.reload();
  await bench.button('Save').click();
  await bench.button('Saved').waitFor();
  expect(folder.read('copied.yaml')).toContain('name: Copied');
});

test('a cell that is still being typed in is saved from either of two tabs, and outlasts a reload', async () => {
  const folder = await serving();
  const one = await sitting(folder);
  const other = await one.anotherTab();
  for (const [bench, before, cost] of [
    [one, '11', '99'],
    [other, '99', '11'],
  ]) {
    await bench.tab('Units and gear');
    await expect.poll(() => ogre(bench).inputValue(), { timeout: 30_000 }).toBe(before);
    await bench.page.locator('[aria-disabled=true]', { hasText: 'Save' }).waitFor();
    await ogre(bench).fill(cost);
    await bench.page.keyboard.press('Control+s');
    await bench.button('Saved').waitFor();
    expect(folder.read('army.csv')).toBe(armyAt(cost));
  }
  await ogre(other).fill('42');
  await other.page.reload();
  await other.tab('Units and gear');
  expect(await ogre(other).inputValue()).toBe('42');
});

test('an edit is put back when two tabs write at once, and the older work lands last', async () => {
  const bench = await sitting(await serving());
  await rename(bench, 'Older');
  await expect.poll(() => kept(bench), { timeout: 30_000 }).toContain('name: Older');
  // This is all that a tab learns of a write that its own has replaced.
  await bench.page.evaluate(() => {
    const key = `steelyard.work.${localStorage.getItem('steelyard.last')}`;
    const work = JSON.parse(localStorage.getItem(key).replace('name: Older', 'name: Newer'));
    const newValue = JSON.stringify({ ...work, history: undefined, changedAt: work.changedAt + 1 });
    dispatchEvent(new StorageEvent('storage', { key, newValue }));
  });
  expect(await kept(bench)).toContain('name: Newer');
  await games(bench).getByText('Newer').waitFor();
});

test('a tab that missed the news takes up newer rules, or keeps both versions', async () => {
  const one = await sitting(await serving());
  await one.page
    .context()
    .addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  const deaf = await one.anotherTab();
  const renameElsewhere = async (name) => {
    await rename(one, name);
    await expect.poll(() => kept(deaf), { timeout: 30_000 }).toContain(`name: ${name}`);
  };
  await renameElsewhere('Newer');
  await deaf.tab('Odds');
  await games(deaf).getByText('Newer').waitFor();
  await renameElsewhere('Newest');
  await rename(deaf, 'Rival');
  await deaf.page.locator('.notice', { hasText: 'also changed in another tab' }).waitFor();
  expect((await kept(deaf)).match(/name: (Newest|Rival)/g)).toEqual(
    expect.arrayContaining(['name: Newest', 'name: Rival']),
  );
});

test('work that the browser has no room for is held while another game is open, with a warning on leaving', async () => {
  const bench = await sitting(await serving());
  const warns = () => bench.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await warns()).toBe(false);
  await bench.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await rename(bench, 'Precious');
  await games(bench).click();
  await bench.card('Javukchari').click();
  await games(bench).click();
  expect(await warns()).toBe(true);
  expect(await bench.card('Precious').innerText()).toContain('not keeping it');
  await bench.card('Precious').click();
  expect(await bench.rules()).toContain('name: Precious');
});

test("one folder's work is not given to another at the same address", async () => {
  const first = await serving();
  const bench = await sitting(first);
  await bench.fill({ Force: '7 ogre' });
  await rename(bench, 'Unsaved');
  first.server.kill();
  await once(first.server, 'exit');
  await serving(new URL(first.address).port);
  await bench.page.reload();
  await bench.tab('Cost');
  await bench.page.getByText('No mistakes').waitFor();
  expect(await bench.rules()).toContain('name: Mine');
  expect(await bench.field('Force').inputValue()).not.toBe('7 ogre');
  await games(bench).click();
  expect(await bench.card('Unsaved').count()).toBe(1);
  // The page may have looked for changes on disk while its own server was away.
  expect(troubles.splice(0).filter((trouble) => !trouble.startsWith('Failed to load resource'))).toEqual([]);
});
