/** Works the workbench as a user would. */
import { readFileSync } from 'node:fs';

const SETTLED = '#study[data-state=done] .report:not(.stale), #study[data-state=failed]';

/**
 * `troubles` gathers errors, dialogs, requests off the origin, and breaches of the page's policy, which forbids those.
 * Requests are only watched: to hold each for a verdict is slow, and in Firefox a worker's may be lost.
 */
export async function visit(browser, address, troubles, screen = { viewport: { width: 1360, height: 860 } }) {
  const context = await browser.newContext(screen);
  const { origin } = new URL(address);
  const foreign = (url) => new URL(url).origin !== origin;
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && troubles.push(message.text()));
  context.on('weberror', (fault) => troubles.push(fault.error().message));
  context.on('dialog', (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on('request', (request) => foreign(request.url()) && troubles.push(`request: ${request.url()}`));
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => console.error(violatedDirective)),
  );
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(address);
  return new Workbench(page);
}

class Workbench {
  constructor(page) {
    this.page = page;
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  tab = (name) => this.page.getByRole('tab', { name, exact: true }).click();
  textOf = (selector) => this.page.locator(selector).first().innerText();
  firstScore = () => this.textOf('.score .value');
  card = (name) => this.page.locator('.card', { has: this.page.getByText(name, { exact: true }) });
  games = () => this.page.getByTitle('Choose another game');
  /** Waits for some words in the result that is up to date. */
  reads = (words) => this.page.locator('[data-state=done] .report:not(.stale)').getByText(words).first().waitFor();

  /** Turns to the quickest study, and waits until the rules have been read. */
  async ready() {
    await this.tab('Cost');
    await this.page.getByText('No mistakes').waitFor();
    return this;
  }

  async open(game) {
    await this.card(game).click();
    return this.ready();
  }

  async rename(name) {
    await this.retype(/^name:/, `name: ${name}`);
    await this.games().getByText(name).waitFor();
  }

  async anotherTab() {
    const page = await this.page.context().newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(this.page.url());
    await page.getByText('No mistakes').waitFor();
    return new Workbench(page);
  }

  async settled() {
    await this.page.locator(SETTLED).waitFor({ state: 'attached', timeout: 180_000 });
    const failure = this.page.locator('#study .failure');
    if (await failure.count()) throw new Error(await failure.innerText());
  }

  async fill(options) {
    for (const name of Object.keys(options).slice(0, 1)) await this.field(name).waitFor({ state: 'attached' });
    const closed = this.page.locator('.form > details:not([open]) > summary');
    if (await closed.count()) await closed.click();
    for (const [name, value] of Object.entries(options)) await this.field(name).fill(String(value));
  }

  /** Types over the line that has these words. */
  async retype(words, line) {
    await this.page.locator('.cm-line', { hasText: words }).click();
    await this.page.keyboard.press('End');
    await this.page.keyboard.press('Shift+Home');
    await this.page.keyboard.press('Delete');
    await this.page.keyboard.insertText(line);
  }

  /** `files` has the contents of each, by its name. */
  pick = (files) =>
    this.page
      .locator('input[type=file]')
      .first()
      .setInputFiles(
        Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
      );

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.locator('main').dispatchEvent('drop', { dataTransfer });
  }

  async download(words) {
    await this.button('Download').click();
    const arrival = this.page.waitForEvent('download');
    await this.button(words).click();
    const file = await Promise.race([
      arrival,
      this.textOf('dialog .failure').then((failure) => Promise.reject(new Error(failure))),
    ]);
    await this.page.keyboard.press('Escape');
    const bytes = readFileSync(await file.path());
    // Or Firefox would give the next of that name a number.
    await file.delete();
    return bytes;
  }

  async link() {
    await this.button('Share').click();
    await this.page.locator('dialog button:enabled', { hasText: 'Copy' }).waitFor();
    const link = await this.field('Link').inputValue();
    await this.page.keyboard.press('Escape');
    return link;
  }

  notice = (words) => this.page.locator('.notice', { hasText: words }).waitFor();
  result = async () => JSON.parse(await this.download('Data (.json)'));
  rules = async () => String(await this.download('Rule file (.yaml)'));
}
