/** The editors within the page, as `steelyard workbench` serves it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveFolder } from './local-host.ts';
import { SCREENS } from './page.ts';
import { arriving, useBrowser } from './set-up.ts';

const HOSTILE = '<img src=x onerror=alert(1)>';
const GAME = `format: 1
name: Test
stats: { aim: 0, armour: 0 }
units:
  man: { cost: 3, aim: 1 } # the yardstick
  archer: { cost: 4, like: man }
  "${HOSTILE}": { cost: 1 }
gear:
  shield: { cost: 1, slot: hand, add: { armour: 1 } }
  axe: { cost: 2, slot: hand }
  bow: { cost: 2, weapon: { rule: fight, range: 12 } }
rules:
  fight: |
    if D6 + self.aim > 4: kill target
`;
const SLOWLY = { timeout: 20_000 };

useBrowser();

async function open(files, screen = SCREENS.desktop) {
  const { address, cwd: folder } = await serveFolder(files);
  const bench = await arriving({ address }, screen);
  const { page } = bench;
  await bench.tab('Cost');
  await page.locator('.ed-force').first().waitFor();
  const saved = async (name) => {
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    return readFileSync(join(folder, name), 'utf8');
  };
  return { page, folder, saved };
}

const styleOf = (locator, property) => locator.evaluate((node, key) => getComputedStyle(node)[key], property);
const isFocused = (locator) => locator.evaluate((node) => node.matches(':focus'));

test('the text and the table edit one file, by keyboard', async () => {
  const { page, folder, saved } = await open({ 'rules.yaml': GAME.replaceAll('\n', '\r\n') });
  const { keyboard } = page;
  const text = page.getByRole('textbox', { name: 'Rule file' });
  expect(await styleOf(page.locator('.rule-effect', { hasText: 'kill' }), 'fontWeight')).toBe('700');

  await page.locator('.cm-line', { hasText: 'kill target' }).click();
  await keyboard.press('End');
  await keyboard.type('\nif target.arm');
  await expect.poll(() => page.locator('.cm-completionLabel').allTextContents(), SLOWLY).toEqual(['armour']);
  await expect.poll(() => page.locator('.cm-lintRange-error').count(), SLOWLY).toBeGreaterThan(0);
  // CodeMirror takes no completion in the moment after it appears.
  await page.waitForTimeout(100);
  await keyboard.press('Tab');
  await keyboard.type(' > self.ami: stop');
  await expect
    .poll(async () => (await page.locator('.cm-lintRange-error').allTextContents()).join(''), SLOWLY)
    .toBe('self.ami');
  for (const _ of 'mi: stop') await keyboard.press('Backspace');
  await keyboard.type('im: stop');
  await page.getByText('No mistakes').waitFor();
  await page.locator('.cm-line', { hasText: 'name: Test' }).click();
  await keyboard.press('Tab');
  expect(await isFocused(text)).toBe(false);

  await page.getByRole('tab', { name: 'Units and gear' }).click();
  const cell = (name) => page.getByLabel(name, { exact: true });
  await cell('aim of man').fill('high');
  await keyboard.press('Enter');
  await page.getByText('The aim of man is unchanged').waitFor();
  await cell('aim of man').fill('2');
  await keyboard.press('Enter');
  expect([await isFocused(cell('aim of archer')), await cell('aim of archer').inputValue()]).toEqual([true, '1']);
  await page.getByRole('button', { name: 'Change them all' }).click();
  await expect.poll(() => cell('aim of archer').inputValue(), SLOWLY).toBe('2');
  await cell(`cost of ${HOSTILE}`).fill('7');
  await keyboard.press('Tab');

  // The cursor is still where it was left, and the table's last edit can be undone.
  await page.getByRole('tab', { name: 'Rule file' }).click();
  await text.focus();
  await keyboard.type('!');
  await page.getByText('name: Test!').first().waitFor();
  await page.locator('.cm-line', { hasText: 'cost: 7' }).waitFor();
  for (const _ of [1, 2]) await keyboard.press('Control+z');
  const wanted = `${GAME.replace('aim: 1', 'aim: 2')}    if target.armour > self.aim: stop\n`;
  expect(await saved('rules.yaml')).toBe(wanted.replaceAll('\n', '\r\n'));

  await text.press('Control+Shift+z');
  writeFileSync(join(folder, 'rules.yaml'), GAME);
  await keyboard.press('Control+s');
  await page.getByRole('dialog').getByText('rules.yaml').waitFor();
  expect(readFileSync(join(folder, 'rules.yaml'), 'utf8')).toBe(GAME);
});

test('a force is picked or typed, on a phone', async () => {
  const { page } = await open({ 'rules.yaml': GAME }, SCREENS.phone);
  const builder = page.locator('.ed-force').first();
  const [typed, button] = [builder.locator('textarea'), (name) => builder.getByRole('button', { name })];
  const shown = async () => [await typed.inputValue(), await builder.getByRole('status').textContent()];
  const press = async (...names) => {
    for (const name of names) await button(name).click();
  };
  await typed.fill('');
  await press(/^Add a unit/, /^man/, 'More man', 'Add gear to man', /^shield/, 'More groups of man');
  expect(await shown()).toEqual(['2x (2 man + shield)', '4 figures 16 pts Legal']);
  await press('Add gear to man');
  expect(await builder.locator('.barred').allTextContents()).toEqual(['shield 1', 'axe 2']);
  await press(/^axe/, /^Mix a unit/, /^<img/);
  expect(await shown()).toEqual([`2x (2 man + axe + shield, "${HOSTILE}")`, '6 figures 26 pts Not legal']);
  await builder.getByText('slot, which holds 1').waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    SCREENS.phone.viewport.width,
  );

  await typed.fill('3 archr');
  await builder.getByText('Did you mean archer?').waitFor();
  await typed.fill('3 archer + aim=2 + bow, man');
  await press('Take bow from archer', 'Remove man');
  expect(await shown()).toEqual(['3 archer + aim=2', '3 figures 12 pts Legal']);
  expect(await isFocused(button(/^Add a unit/))).toBe(true);
});

test('one of 2,000 units in a sheet is found and changed', async () => {
  const rows = Array.from({ length: 2_000 }, (_, index) => `unit ${index},${1 + (index % 9)},"a, note"\r\n`);
  const army = `Name,Points,Notes\r\n${rows.join('')}`;
  const { page, saved } = await open({ 'rules.yaml': 'format: 1\nname: Many\nunits: army.csv\n', 'army.csv': army });
  await page.getByRole('tab', { name: 'Units and gear' }).click();
  await page.getByText('1–50 of 2,000').waitFor();
  await page.locator('.ed-roster').getByRole('searchbox').fill('unit 1800');
  await page.getByLabel('cost of unit 1800').fill('42');
  await page.keyboard.press('Enter');
  expect(await saved('army.csv')).toBe(army.replace('unit 1800,1,', 'unit 1800,42,'));
});
