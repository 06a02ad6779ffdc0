import { expect, onTestFinished, test } from 'vitest';
import { eventsIn } from '../../src/engine/recording.ts';
import { renderHtml } from '../../src/report/formats/html.ts';
import { game } from '../support/arena.ts';
import { inFirefox } from '../support/browser.ts';
import { bundled, study } from '../support/game.ts';
import { browser, useBrowser } from './set-up.ts';

useBrowser();

const skirmish = await study('skirmish', bundled('javukchari'), { a: '5 dwarf + crossbow', b: '9 orc', trials: 200 });

/** The test fails if the page logs an error, opens a dialog or asks for anything. */
async function open(result, options = {}, change = (html) => html) {
  const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
  const faults = [];
  page.on('console', (message) => faults.push(message.text()));
  for (const event of ['pageerror', 'dialog', 'request']) page.on(event, (cause) => faults.push(`${event} ${cause}`));
  await page.setContent(change(await renderHtml(result)));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return [page, page.locator('.replay').first(), page.locator('.replay').last()];
}

const captionOf = (map) => map.locator('.caption').textContent();
const stepOf = async (map) => Number(await map.locator('.scrubber').inputValue());

test('the keys step through a battle to its recorded end, and leave the other map alone', async () => {
  const [, map, other] = await open(skirmish);
  const press = (key) => map.locator('.window').press(key);
  await press('ArrowRight');
  expect(await captionOf(map)).toMatch(/^Round 1: /);
  await press('PageDown');
  expect(await captionOf(map)).toMatch(/^Round 2: /);
  await press('End');
  expect(await captionOf(map)).toMatch(/^A wins/);
  const events = skirmish.typical.a.rounds.flatMap((round) => eventsIn(round.events));
  const dead = await map.locator('.map [data-fate="dead"] title').allTextContents();
  expect(dead.map((title) => title.split(':')[0]).sort()).toEqual(
    events.flatMap(({ kind, figure }) => (kind === 'dead' ? figure : [])).sort(),
  );
  expect(await captionOf(other)).toBe('The sides deploy.');
  await press('Home');
  expect(await map.locator('.map [data-fate=""]').count()).toBe(14);
});

test('it plays, pauses and scrubs, and a moment looks the same however it is reached', async () => {
  const [page, map] = await open(skirmish);
  await page.clock.install();
  await map.getByText('Play', { exact: true }).click();
  await page.clock.runFor(2500);
  await map.getByText('Pause').click();
  const [step, drawn] = [await stepOf(map), await map.locator('.map').innerHTML()];
  expect(step).toBeGreaterThanOrEqual(3);
  await page.clock.runFor(5000);
  expect(await stepOf(map)).toBe(step);
  await map.locator('.scrubber').fill(String(step + 1));
  expect(await map.locator('.map').innerHTML()).not.toBe(drawn);
  await map.getByLabel('Step back').click();
  expect(await map.locator('.map').innerHTML()).toBe(drawn);
  await map.getByText('Play', { exact: true }).click();
  await page.clock.runFor(120_000);
  expect([await captionOf(map), await map.locator('.play').textContent()]).toEqual([
    expect.stringMatching(/^A wins/),
    'Play',
  ]);
});

test('without script, and in print, it is a still of the fighting with no controls', async () => {
  const [, plain] = await open(skirmish, {}, (html) => html.replace(/<script>.*?<\/script>/gs, ''));
  const [page, printed] = await open(skirmish);
  // A test can't ask Firefox for the styles of print, so there they are turned on in the sheet itself.
  if (!inFirefox) await page.emulateMedia({ media: 'print' });
  else
    await page.evaluate(() => {
      for (const { cssRules } of document.styleSheets)
        for (const { media } of cssRules) if (media?.mediaText === 'print') media.mediaText = 'all';
    });
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  expect(await captionOf(printed)).toBe(await captionOf(plain));
  for (const map of [plain, printed]) {
    expect(await map.locator('.controls').isVisible()).toBe(false);
    expect(await map.locator('.strikes line').count()).toBeGreaterThan(0);
  }
});

test('ninety a side fit a phone, and can be enlarged and numbered', async () => {
  const result = await study('replay', bundled('dbr-kiwi'), {
    a: '3x (10 pikes-o, 20 shot-o)',
    b: '3x (30 lancers-o)',
  });
  const [page, map] = await open(result, { viewport: { width: 360, height: 700 } });
  const figure = map.locator('.map .figure').first();
  const { width } = await figure.boundingBox();
  expect(await map.locator('.map .figure').count()).toBe(180);
  await map.getByText('Zoom').click();
  expect((await figure.boundingBox()).width).toBeGreaterThan(2 * width);
  await map.getByText('Numbers').click();
  expect([await figure.locator('.number').isVisible(), await figure.locator('.letter').isVisible()]).toEqual([
    true,
    false,
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test('those who hide look so, and those who flee are counted, on a map that fits a laptop', async () => {
  const ruleset = game({
    units: { ogre: {}, scout: { hides: { within: 2 } } },
    rules: { fight: 'if self is ogre: kill target' },
    phases: [
      { move: 12, by: 'group' },
      { melee: 'fight', by: 'group' },
    ],
    turn: { break_points: { group: 0.05 } },
  });
  const result = await study('replay', ruleset, { a: 'ogre', b: '12 scout', tactics: 'rush,hold' });
  const [, map] = await open(result, { viewport: { width: 1280, height: 800 } });
  const fillOf = (side) =>
    map
      .locator(`.map .figure.side-${side} .base`)
      .first()
      .evaluate((base) => getComputedStyle(base).fill);
  expect([await fillOf('A'), await fillOf('B')]).toEqual([
    expect.not.stringContaining('255, 255'),
    'rgb(255, 255, 255)',
  ]);
  await map.locator('.window').press('End');
  expect(await map.locator('.left').textContent()).toBe('A: 1 · B: 0 left, 11 fled');
  const { y, height } = await map.boundingBox();
  expect([y >= 0, y + height <= 801]).toEqual([true, true]);
});

test('names stay text', async () => {
  const name = "</script><img src=x onerror='alert(1)'>";
  const ruleset = game({
    units: { [name]: {} },
    rules: { fight: 'kill target' },
    phases: [{ move: '6' }, { melee: 'fight' }],
  });
  const [page, map] = await open(await study('replay', ruleset, { a: `"${name}"`, b: `"${name}"` }));
  await map.getByLabel('Step forward').click();
  expect(await captionOf(map)).toContain(name);
  expect(await map.locator('.key').first().textContent()).toContain(name);
  expect(await page.locator('img').count()).toBe(0);
});

test('units turn with their fronts, and a moment of theirs looks the same however it is reached', async () => {
  const ruleset = game({
    units: { spear: { files: 3, base: [1, 2] }, wall: { base: [20, 1], tactic: 'hold' } },
    rules: { fight: 'repeat self.count: if D6 >= 4: kill target' },
    phases: [
      { move: 14, by: 'group' },
      { melee: 'fight', by: 'group' },
    ],
    scenario: { gap: 2 },
  });
  const result = await study('replay', ruleset, { a: '6 spear, wall', b: '6 spear', tactics: 'rush,hold' });
  const [, map] = await open(result);
  const front = map.locator('.map .body .front').first();
  const isAcross = async () => (await front.boundingBox()).width > (await front.boundingBox()).height;
  const deployed = await map.locator('.map').innerHTML();
  expect(await isAcross()).toBe(true);
  await map.getByLabel('Step forward').click();
  expect(await captionOf(map)).toContain("into the flank of B's 6 spear");
  expect([await isAcross(), await map.locator('.map .arrow').count()]).toEqual([false, 1]);
  await map.locator('.window').press('End');
  await map.locator('.window').press('Home');
  expect(await map.locator('.map').innerHTML()).toBe(deployed);
});
