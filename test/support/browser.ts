/** A headless browser: Firefox in the project `firefox`, and otherwise Chromium. `FIREFOX` or `CHROMIUM` may give its path. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/**
 * Firefox opens a panel for each download, and asks whether storage may last. Either would take the keyboard from the page,
 * and a test has no hand to close them.
 */
const PREFERENCES = {
  'browser.download.alwaysOpenPanel': false,
  'dom.storageManager.prompt.testing': true,
  'dom.storageManager.prompt.testing.allow': false,
  'browser.cache.disk.enable': false,
};

export const inFirefox = process.env.TEST_BROWSER === 'firefox';

function pathOf(browser, names) {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[browser.toUpperCase()] ?? onPath.find(existsSync);
  if (!path) throw new Error(`These tests need ${browser}. Install it, or set ${browser.toUpperCase()} to its path.`);
  return path;
}

/** That channel drives an ordinary Firefox, by WebDriver BiDi. Playwright's usual one needs a build that it has patched. */
async function launchFirefox() {
  const executablePath = pathOf('Firefox', ['firefox', 'firefox-esr']);
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs: PREFERENCES });
  // Playwright sets each context's colour scheme with a command that Firefox 157 still lacks, and has no option not to.
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, ...rest) =>
    method === 'emulation.setMediaFeaturesOverride' ? {} : send(method, ...rest);
  // It also passes over a download that has no id, as one that a page makes for itself has in Firefox 153.
  const transport = session.connection._transport;
  const receive = transport.onmessage;
  transport.onmessage = (message) => {
    if (/^browsingContext\.download/.test(message.method)) message.params.download ??= message.params.url;
    receive(message);
  };
  return browser;
}

export function launchBrowser(isFirefox = inFirefox) {
  if (isFirefox) return launchFirefox();
  const executablePath = pathOf('Chromium', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: QUIET });
}
