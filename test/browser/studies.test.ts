/** Factions, playtests and hand-outs, as a designer comes to them. */
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { unpackBackup, unpackLink } from '../../src/workbench/threads/links.ts';
import { staying, useHost } from './set-up.ts';

const LOG = 'Player A,A,Player B,B,Winner\n<b>Zelda</b>,"6 man, 2 elf",Bob,7 orc,Bob\n<b>Zelda</b>,9 man,Bob,7 orc,A\n';
const host = useHost();
let bench = null;

beforeAll(async () => {
  bench = await staying(host);
  await bench.open('Javukchari');
});

test('the factions are set against each other', async () => {
  await bench.tab('Factions');
  await bench.fill({ Trials: 200, Budget: 40 });
  await bench.field('Ordinary').check();
  await bench.reads('With ordinary lists');
  expect((await bench.result()).cells.map(({ a }) => a)).toEqual(['evil', 'good']);
});

test('a log is opened and read, and goes into a backup and an experiment but not a link', async () => {
  await bench.tab('Playtests');
  await bench.fill({ Trials: 50, Next: 1 });
  const choosing = bench.page.waitForEvent('filechooser');
  await bench.button('Open a log…').click();
  await (await choosing).setFiles({ name: 'games.csv', mimeType: 'text/csv', buffer: Buffer.from(LOG) });
  await bench.reads('2 real games');
  expect(await bench.page.locator('.report td', { hasText: '<b>Zelda</b>' }).count()).toBe(1);
  const { values } = unpackLink((await bench.link()).split('#game=')[1]);
  expect([values['playtests.trials'], JSON.stringify(values).includes('Zelda')]).toEqual(['50', false]);
  expect(unpackBackup(String(await bench.download('Backup (.steelyard)'))).values['playtests.sheet']).toBe(LOG);
  expect(strFromU8(unzipSync(await bench.download('Experiment (.zip)'))['playtests.csv'])).toBe(LOG);
});

test('there is a card for each unit, and an edit shows under what changed', async () => {
  await bench.tab('Handout');
  await bench.settled();
  expect(await bench.page.locator('.unit-card').count()).toBe(4);
  expect(String(await bench.download('Text (.md)'))).toContain('| dwarf |');
  await bench.tab('Changes');
  await bench.button('Start from the rules as they are now').click();
  await bench.reads('Nothing has changed');
  await bench.fill({ Since: 'extends: javukchari\nunits: { elf: { cost: 9 } }' });
  await bench.reads('Cheaper: elf');
});
