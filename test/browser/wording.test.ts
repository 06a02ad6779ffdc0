/** The page says one thing, in its own words, on any host. */
import { beforeAll, expect, test } from 'vitest';
import { staying, useHost } from './set-up.ts';

const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const host = useHost(ISOLATED);
let bench = null;

beforeAll(async () => {
  bench = await staying(host);
  await bench.open('Javukchari');
});

test('a force is legal, or is not, by its form and its report alike', async () => {
  await bench.tab('Cost');
  await bench.fill({ Force: '25 dwarf' });
  await bench.reads('over the game');
  await bench.reads('It is legal');
  expect(await bench.textOf('.ed-badge')).toMatch(/Over the usual budget/i);
  expect(await bench.page.locator('.report li, .report p').getByText('--budget').count()).toBe(0);
  await bench.fill({ Budget: 100 });
  await bench.reads('It is not legal');
  expect(await bench.textOf('.ed-badge')).toMatch(/not legal/i);
});

test('an empty side is asked for by its label', async () => {
  await bench.tab('Duel');
  await bench.fill({ 'Side A': '' });
  await bench.page.locator('#study .failure', { hasText: 'Side A is empty' }).waitFor();
});

test('a count can be swept, with no variant left over from the example', async () => {
  await bench.tab('Skirmish');
  await bench.fill({ Trials: 100 });
  await bench.tab('Compare');
  await bench.fill({ Sweep: 'n=5,30', 'Side B': '{n} orc' });
  await bench.settled();
  expect(await bench.field('Variant').inputValue()).toBe('');
  expect((await bench.result()).variants.length).toBe(2);
  await bench.fill({ Sweep: 'units.orc.cost=3,6', 'Side B': '40 orc', Solve: '50%' });
  await bench.reads("A cost doesn't change a battle");
});

test('a link that is too long for chat says so, and the file is offered', async () => {
  await bench.button('Share').click();
  await bench.page.getByText('too long for some chat programs').waitFor();
  const [file] = await Promise.all([
    bench.page.waitForEvent('download'),
    bench.button('Download the rule file').click(),
  ]);
  expect(file.suggestedFilename()).toBe('javukchari.yaml');
  await bench.page.keyboard.press('Escape');
});

test('the sides of a duel are not held to the rules for an army', async () => {
  await bench.page.goBack();
  await bench.page.locator('.card', { hasText: /^Squads(?! and)/ }).click();
  await bench.tab('Duel');
  await bench.settled();
  expect(await bench.page.getByText(/not legal/i).count()).toBe(0);
});

test('a Spanish sheet comes to a price list, on a cross-origin isolated host whose files all have the checksum of the build', async () => {
  expect(await bench.page.evaluate(() => crossOriginIsolated)).toBe(true);
  await bench.page.goBack();
  await bench.pick({ 'lista.csv': 'Unidad;Puntos;M;HA;F;R;H\nLancero;10;6;4+;3;3;1\nOgro;10;6;3+;4;4;2\n' });
  for (const step of ['Start the game', 'Use these mechanics', 'Find fair prices']) await bench.button(step).click();
  await bench.fill({ Trials: 1500, Checks: 'none' });
  await bench.settled();
  const [lancer, ogre] = (await bench.result()).prices;
  expect(ogre.fair.value).toBeGreaterThan(1.5 * lancer.fair.value);
  const stamps = host.asked
    .filter((name) => name !== 'index.html')
    .map((name) => /\.([\da-f]{10})\.\w+$/.exec(name)?.[1]);
  expect([...new Set(stamps)]).toEqual([expect.any(String)]);
});
