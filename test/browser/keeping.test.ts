import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { serveFolder } from './local-host.ts';
import { arriving, troubles, useBrowser } from './set-up.ts';

const rulesOf = (name) => `format: 1\nname: ${name}\nextends: javukchari\nunits: army.csv\n`;
const armyAt = (cost) => `name,cost,might,move\nogre,${cost},2,2\n`;

useBrowser();

const serving = (port = '0', rules = 'rules.yaml') =>
  serveFolder({ 'rules.yaml': rulesOf('Mine'), 'army.csv': armyAt(11) }, rules, port);

const sitting = async (folder) => (await arriving(folder)).ready();

const ogre = ({ page }) => page.getByLabel(/^cost of ogre$/i);
const kept = ({ page }) => page.evaluate(() => Object.values(localStorage).join());

test("a link's game replaces no file unasked, and makes only those that it uses", async () => {
  const folder = await serving();
  const bench = await sitting(folder);
  const texts = { 'rules.yaml': rulesOf('Theirs').replace('army', 'horde'), 'horde.csv': armyAt(5), 'extra.csv': 'a' };
  const documents = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const link = { format: 1, files: { main: 'rules.yaml', documents }, values: {}, view: 'cost' };
  await bench.page.goto(`${folder.address}#game=${deflateRawSync(JSON.stringify(link)).toString('base64url')}`);
  await bench.games().getByText('Theirs').waitFor();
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
  await bench.rename('Copied');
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
  await bench.rename('Older');
  await expect.poll(() => kept(bench), { timeout: 30_000 }).toContain('name: Older');
  // This is all that a tab learns of a write that its own has replaced.
  await bench.page.evaluate(() => {
    const key = `steelyard.work.${localStorage.getItem('steelyard.last')}`;
    const work = JSON.parse(localStorage.getItem(key).replace('name: Older', 'name: Newer'));
    const newValue = JSON.stringify({
      ...work,
      history: undefined,
      lineage: ['newer', ...work.lineage],
      changedAt: work.changedAt + 1,
    });
    dispatchEvent(new StorageEvent('storage', { key, newValue }));
  });
  expect(await kept(bench)).toContain('name: Newer');
  await bench.games().getByText('Newer').waitFor();
});

test('both versions are kept when two tabs change the rules, and neither has seen the other', async () => {
  const bench = await sitting(await serving());
  const key = await bench.page.evaluate(() => `steelyard.work.${localStorage.getItem('steelyard.last')}`);
  const keptText = () => bench.page.evaluate((key) => localStorage.getItem(key), key);
  for (const [ours, theirs, lateness] of [
    ['Early', 'Late', 1],
    ['Second', 'First', -1],
  ]) {
    const start = JSON.parse(await keptText());
    await bench.rename(ours);
    await expect.poll(keptText, { timeout: 30_000 }).toContain(`name: ${ours}`);
    const files = JSON.parse(JSON.stringify(start.files).replace(/name: \w+/, `name: ${theirs}`));
    const changedAt = JSON.parse(await keptText()).changedAt + lateness;
    const newValue = JSON.stringify({ ...start, files, changedAt, lineage: [theirs, ...start.lineage] });
    await bench.page.evaluate(
      (news) => {
        localStorage.setItem(news.key, news.newValue);
        dispatchEvent(new StorageEvent('storage', news));
      },
      { key, newValue },
    );
    await bench.notice('kept as a copy');
    await bench.button('Dismiss').click();
    const later = lateness > 0 ? theirs : ours;
    await expect.poll(async () => JSON.parse(await keptText()).name, { timeout: 30_000 }).toBe(later);
    await bench.games().getByText(later).waitFor();
    for (const name of [ours, theirs]) expect(await kept(bench)).toContain(`name: ${name}`);
  }
});

test('a tab that missed the news takes up newer rules, or keeps both versions', async () => {
  const one = await sitting(await serving());
  await one.page
    .context()
    .addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  const deaf = await one.anotherTab();
  const renameElsewhere = async (name) => {
    await one.rename(name);
    await expect.poll(() => kept(deaf), { timeout: 30_000 }).toContain(`name: ${name}`);
  };
  await renameElsewhere('Newer');
  await deaf.tab('Odds');
  await deaf.games().getByText('Newer').waitFor();
  await renameElsewhere('Newest');
  await deaf.rename('Rival');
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
  await bench.rename('Precious');
  await bench.games().click();
  await bench.card('Javukchari').click();
  await bench.games().click();
  expect(await warns()).toBe(true);
  expect(await bench.card('Precious').innerText()).toContain('not keeping it');
  await bench.card('Precious').click();
  expect(await bench.rules()).toContain('name: Precious');
});

test("one folder's work is not given to another at the same address", async () => {
  const first = await serving();
  const bench = await sitting(first);
  await bench.fill({ Force: '7 ogre' });
  await bench.rename('Unsaved');
  first.server.kill();
  await once(first.server, 'exit');
  await serving(new URL(first.address).port);
  await bench.page.reload();
  await bench.ready();
  expect(await bench.rules()).toContain('name: Mine');
  expect(await bench.field('Force').inputValue()).not.toBe('7 ogre');
  await bench.games().click();
  expect(await bench.card('Unsaved').count()).toBe(1);
  // The page may have looked for changes on disk while its own server was away.
  expect(troubles.splice(0).filter((trouble) => !trouble.startsWith('Failed to load resource'))).toEqual([]);
});
