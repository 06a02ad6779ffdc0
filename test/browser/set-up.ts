/** The browser that the files of one run share, since Firefox takes seconds to start, and the workbench's pages in it. */
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { hostWorkbench } from './static-host.ts';
import { visit } from './workbench-page.ts';

const sharing = test.extend({
  running: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads what a fixture needs from this pattern.
    async ({}, use) => {
      const launched = await launchBrowser();
      await use(launched);
      await launched.close();
    },
    { scope: 'worker' },
  ],
});

export let browser = null;

/** What `visit` gathers. Any that is left when a test ends fails it. */
export const troubles = [];

/** For the top of a file. Its pages are closed when it ends. */
export function useBrowser() {
  sharing.beforeAll(({ running }) => {
    browser = running;
  });
  afterEach(() => expect(troubles.splice(0)).toEqual([]));
  afterAll(() => Promise.all(browser.contexts().map((context) => context.close())));
}

/** The same, with a web host that has the workbench. It is filled in before the file's own hooks run. */
export function useHost(headers = {}) {
  const host = {};
  beforeAll(async () => void Object.assign(host, await hostWorkbench(headers)));
  afterAll(() => host.close());
  useBrowser();
  return host;
}

/** A new visitor, who stays until the file ends. */
export const staying = ({ address }, screen) => visit(browser, address, troubles, screen);

/** One who leaves when the test ends. */
export async function arriving(host, screen) {
  const bench = await staying(host, screen);
  onTestFinished(() => bench.page.context().close());
  return bench;
}
