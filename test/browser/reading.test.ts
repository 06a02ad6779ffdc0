import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { missingLetters } from '../../src/cli/output/png.ts';
import { inFirefox } from '../support/browser.ts';
import { built, folderWith } from '../support/command.ts';
import { HOSTILE, HOSTILE_FILES } from '../support/hostile.ts';
import { measure, open, SCREENS } from './page.ts';
import { browser, useBrowser } from './set-up.ts';

useBrowser();

async function written(args, formats, files = {}) {
  const folder = folderWith(files);
  const { status, stderr } = await built([...args, ...formats.flatMap((each) => ['--out', `out.${each}`])], folder);
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain('No font');
  return (...names) => join(folder, ...names);
}

test('hostile names are only text, in a page and in a picture', async () => {
  const path = await written(['run', 'studies.yaml'], ['html', 'svg'], HOSTILE_FILES);
  for (const [name, drawings, screen] of [
    ['out.html', '.charts svg', SCREENS.desktop],
    ['out.html', '.charts svg', SCREENS.phone],
    ['out.svg', 'svg', SCREENS.desktop],
  ]) {
    const { page, troubles } = await open(browser, path(name), screen);
    expect(await page.locator('text').allTextContents()).toEqual(expect.arrayContaining(HOSTILE));
    expect((await page.evaluate(measure, drawings)).faults).toEqual([]);
    expect(troubles).toEqual([]);
  }
});

test('a PNG draws letters that its own font lacks', async () => {
  expect([false, true].map((system) => missingLetters([...'é竜騎兵'], system))).toEqual([[...'竜騎兵'], []]);
  // Were they drawn as boxes or left out, the order of the letters would make no difference.
  const pictures = [];
  for (const name of ['竜騎兵', '兵騎竜']) {
    const { command: _, ...result } = JSON.parse((await built(['cost', 'javukchari', 'man', '--json'])).stdout);
    const path = await written(['render', 'saved.json'], ['png'], {
      'saved.json': JSON.stringify({ ...result, force: name }),
    });
    pictures.push(readFileSync(path('out.png')));
    const { page } = await open(browser, path('out.png'));
    expect(await page.evaluate(() => document.images[0].naturalWidth)).toBeGreaterThan(1000);
  }
  expect(pictures[0].equals(pictures[1])).toBe(false);
});

/** Playwright's own tap does nothing in Firefox. */
function tap(page, x, y) {
  if (!inFirefox) return page.touchscreen.tap(x, y);
  const lift = (at) =>
    document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new PointerEvent('pointerup', at));
  return page.evaluate(lift, { clientX: x, clientY: y, pointerType: 'touch', bubbles: true });
}

test('a tooltip comes to a mouse, and to a finger that only lands near its mark', async () => {
  const path = await written(['odds', '2D6'], ['html']);
  for (const [name, screen] of Object.entries(SCREENS)) {
    const { page, troubles } = await open(browser, path('out.html'), screen);
    const pointAt = (x, y) => (screen.hasTouch ? tap(page, x, y) : page.mouse.move(x, y));
    const { x, y, width } = await page.locator('[aria-label^="Result 12:"]:visible').boundingBox();
    await pointAt(x + width - 1, y - 10);
    const tip = page.getByRole('tooltip');
    expect(await tip.textContent(), name).toBe('Result 12: 2.78%');
    const box = await tip.boundingBox();
    expect(box.x + box.width, name).toBeLessThanOrEqual(screen.viewport.width);
    await pointAt(5, 5);
    expect([await tip.isVisible(), troubles], name).toEqual([false, []]);
  }
});

test("Markdown's charts are on white, for a dark page", async () => {
  const path = await written(['odds', '2D6'], ['md']);
  const { page, troubles } = await open(browser, path('out-md', readdirSync(path('out-md'))[0]));
  const behind = await page.evaluate(() => getComputedStyle(document.elementFromPoint(2, 2)).fill);
  expect([behind, troubles]).toEqual(['rgb(255, 255, 255)', []]);
  expect(await page.evaluate(measure, 'svg')).toEqual({ drawn: 1, faults: [] });
});
