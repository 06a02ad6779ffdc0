/** A game is built with the forms alone. Each test goes on from the one before. */
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { staying, useHost } from './set-up.ts';

const UNITS = 'Name,Cost,Move,Fight,Luck\norc,4,6,4+,0\nelf,6,6,3+,1\n';
const host = useHost();
let [bench, page] = [];

beforeAll(async () => {
  bench = await staying(host);
  ({ page } = bench);
  await bench.pick({ 'raid.csv': UNITS });
  await bench.button('Start the game').click();
});

const says = (words) => page.locator('.rules-pane').getByText(words).first().waitFor();

test('a game from a sheet opens on its mechanics, whose odds follow the typing', async () => {
  await says('The target dies 50.00%');
  await says(/No rule reads luck/i);
  await bench.field('Faces of the die').fill('10');
  await says('The target dies 70.00%');
  await page.keyboard.press('Enter');
  await bench.field('To save').selectOption('need');
  await says('33.3% are saved');
  await bench.button('Use these mechanics').click();
  await bench.field('Side A').waitFor();
  await bench.fill({ Trials: 50 });
  await bench.reads(/orc \(A\) against \d+ elf/);
  expect(await bench.rules()).toContain('fight_hits: D10 >= self.fight');
});

test('a rename is followed by the forces, a removal says what it will do, and Undo takes back each', async () => {
  await bench.tab('Units and gear');
  await bench.button('orc').click();
  await page.keyboard.type('uruk\n');
  await bench.reads(/uruk \(A\)/);
  await page.getByRole('button', { name: /^Stats/ }).click();
  await bench.button('save').click();
  await bench.button('Remove…').click();
  expect(await bench.textOf('dialog')).toContain('fight_saved: target.save will become 5');
  await bench.button('Remove').click();
  await bench.button('Undo removing save').click();
  expect(await bench.rules()).toMatch(/uruk: .*D6 >= target\.save/s);
  await bench.button('Undo renaming orc').click();
  await bench.reads(/orc \(A\)/);
});

test('a pinned figure follows a rename', async () => {
  await page.getByRole('button', { name: /^Units/ }).click();
  await bench.tab('Matrix');
  await bench.fill({ Profiles: 'orc\nelf', Trials: 50 });
  await bench.settled();
  await bench.button('Pin result').click();
  await bench.button('orc').click();
  await page.keyboard.type('uruk\n');
  await page
    .locator('.score', { hasText: /uruk.*no change/ })
    .first()
    .waitFor();
  expect(await bench.textOf('.remarks')).toContain('same forces and options');
  await bench.button('Undo renaming orc').click();
  await page
    .locator('.score', { hasText: /orc.*no change/ })
    .first()
    .waitFor();
  await bench.tab('Skirmish');
});

test('a copy has the changes that were typed, and the original has not', async () => {
  await bench.button('elf').click();
  await bench.field('Name').fill('elf lord');
  await bench.field('Tags').fill('noble');
  await bench.button('Make a copy with these changes').click();
  await page.getByRole('dialog').getByText('The unit elf lord').waitFor();
  await bench.button('Done').click();
  const { units } = parse(await bench.rules());
  expect([units.elf.tags, units['elf lord']]).toEqual([undefined, { ...units.elf, tags: 'noble' }]);
});

test('a mission is laid out by pointer and by keyboard', async () => {
  const piece = (name) => page.getByRole('button', { name });
  await bench.tab('Missions');
  await bench.button('Add an objective').click();
  const { x, y, width } = await piece('Objective 1, 18 across and 18 up, radius 3').boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + 1.5 * width, y + width / 2);
  await page.mouse.up();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Shift+ArrowRight');
  await piece('Objective 1, 24 across and 19 up, radius 4').waitFor();
  await bench.field('How it is won').selectOption('hold');
  await piece(/^Zone of defender/).waitFor();
  await bench.reads('plays attacker');
  expect(await bench.rules()).toContain('- { at: [24, 19], radius: 4 }');
});

test('no form is wider than a phone', async () => {
  await page.setViewportSize({ width: 390, height: 700 });
  for (const tab of ['Units and gear', 'Mechanics', 'Missions']) {
    await bench.tab(tab);
    const spills = await page
      .locator('html, .as-table, .ed-body')
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
    expect(spills).toBe(0);
  }
});

test('a table says how many of its columns are out of view, and turns to them', async () => {
  await page.setViewportSize({ width: 320, height: 700 });
  await bench.tab('Units and gear');
  await bench.field('Empty columns').check();
  await page.getByRole('button', { name: /^\d more columns? →$/ }).click();
  await page.getByRole('button', { name: /^← \d more columns?$/ }).waitFor();
  await page.setViewportSize({ width: 1900, height: 700 });
  await page.locator('.ed-more').waitFor({ state: 'detached' });
});
