/** Nothing private leaves the page, and nothing of the user's is lost in it. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { built, folderWith } from '../support/command.ts';
import { partsOf, STYLES, serial, xlsxOf, zipOf } from '../unit/ruleset/sheets/support.ts';
import { serveFolder } from './local-host.ts';
import { arriving, useHost } from './set-up.ts';

const RULES = '# My comment\nformat: 1\nname: Mine\nextends: javukchari\nunits: army.csv\n';
const ARMY = 'name,cost,might,move\nogre,11,2,2\n';
const FILES = { 'rules.yaml': RULES, 'army.csv': ARMY };
/** `Рыцарь` in Windows-1251, as Latin-1 spells those bytes. */
const KNIGHT = '\xd0\xfb\xf6\xe0\xf0\xfc';
const SLOWLY = { timeout: 30_000 };
const host = useHost();

async function picking(files) {
  const bench = await arriving(host);
  await bench.pick(files);
  return bench.ready();
}

const fromTemplate = (bench) => bench.open('Hit, wound and save');

async function inFolder(files) {
  const folder = await serveFolder(files);
  return [await (await arriving(folder)).ready(), folder];
}

const cell = ({ page }, label) => page.getByLabel(label, { exact: true });

async function setCell(bench, label, value) {
  await bench.tab('Units and gear');
  await cell(bench, label).fill(value);
  await bench.page.keyboard.press('Enter');
}

const shows = (bench, label, value) => expect.poll(() => cell(bench, label).inputValue(), SLOWLY).toBe(value);

test('a link or a download holds only what the game reads', async () => {
  const Units = {
    rows: [
      ['name', 'cost', 'Notes'],
      ['ogre', 11, 'SECRET note'],
      ['# SECRET unit', 5],
    ],
  };
  const bench = await picking({
    'rules.yaml': `${RULES.replace('army.csv', 'book.xlsx#Units')}gear: kit.md#Kit\n`,
    'book.xlsx': xlsxOf({
      Units,
      Payroll: {
        rows: [
          ['name', 'pay'],
          ['PRIVATE', 9],
        ],
      },
    }),
    'kit.md': '# Kit\n|Name|Cost|\n|-|-|\n|club|1|\n\n# SECRET plans\n|Name|Cost|\n|-|-|\n|gun|1|\n',
    'spare.csv': 'name,cost\nPRIVATE,1\n',
  });
  await bench.fill({ Force: '2 ogre + club' });
  await bench.reads('24');
  const link = await bench.link();
  const given = [
    inflateRawSync(Buffer.from(link.split('#game=')[1], 'base64url')),
    ...Object.values(unzipSync(await bench.download('Experiment (.zip)'))),
  ];
  for (const words of ['Rule file (.yaml)', 'Report (.html)', 'Data (.json)']) given.push(await bench.download(words));
  for (const bytes of given) expect(Buffer.from(bytes).toString()).not.toMatch(/SECRET|PRIVATE|Payroll|spare/);
  expect(String(await bench.download('Backup (.steelyard)'))).not.toMatch(/PRIVATE|Payroll|spare/);

  const visitor = await arriving({ address: link });
  await visitor.reads('24');
  expect(await visitor.rules()).toContain('# My comment');
});

describe('saving', () => {
  test('two games from one template are two files, each named for its game', async () => {
    const [bench, folder] = await inFolder(FILES);
    for (const name of ['Border Raid', 'Sea War']) {
      await bench.games().click();
      await fromTemplate(bench);
      await bench.rename(name);
      await bench.button('Save').click();
      await bench.button('Saved').waitFor();
    }
    expect([folder.read('border-raid.yaml'), folder.read('sea-war.yaml')]).toEqual(
      ['Border Raid', 'Sea War'].map((name) => expect.stringContaining(`name: ${name}`)),
    );
    // Undoing an edit from before the save leaves the game in its own file.
    await bench.page.keyboard.press('Control+z');
    await bench.games().getByText('Sea War').waitFor({ state: 'detached' });
    await bench.page.keyboard.press('Control+s');
    await expect.poll(() => folder.read('sea-war.yaml'), SLOWLY).not.toContain('Sea War');

    await bench.games().click();
    await fromTemplate(bench);
    await bench.rename('Border Raid');
    await bench.button('Save').click();
    expect(await bench.field('File name').inputValue()).toBe('border-raid-2');
    await bench.field('File name').fill('rules');
    await bench.button('Save the new game').click();
    await bench.page.getByText('The folder already has').waitFor();
    expect(folder.read('rules.yaml')).toBe(RULES);
  });

  test('Save as leaves the first game, and its sheet, as they were', async () => {
    const [bench, folder] = await inFolder(FILES);
    await setCell(bench, 'cost of ogre', '20');
    await bench.button('Save as…').click();
    await bench.field('File name').fill('Dear');
    await bench.button('Save the new game').click();
    await bench.button('Saved').waitFor();
    expect(Object.fromEntries(readdirSync(folder.cwd).map((name) => [name, folder.read(name)]))).toEqual({
      ...FILES,
      'dear.yaml': RULES.replace('army', 'dear-army'),
      'dear-army.csv': ARMY.replace('11', '20'),
    });
  });

  test('a sheet in another code page keeps its bytes, whether or not its encoding is chosen', async () => {
    const army = (cost) => `name,cost\r\n${KNIGHT},${cost}\r\nogre,3\n`;
    const [bench, folder] = await inFolder({ 'rules.yaml': RULES, 'army.csv': Buffer.from(army(9), 'latin1') });
    expect(await bench.textOf('.verdict')).toContain('another encoding');
    await setCell(bench, `cost of ${KNIGHT}`, '10');
    await bench.button('Save').click();
    await expect.poll(() => folder.read('army.csv', 'latin1'), SLOWLY).toBe(army(10));
    await bench.button('Saved').waitFor();
    await bench.field('Encoding').selectOption('windows-1251');
    await setCell(bench, 'cost of Рыцарь', '12');
    await bench.page.reload();
    await bench.button('Save').click();
    await expect.poll(() => folder.read('army.csv', 'latin1'), SLOWLY).toBe(army(12));
    await bench.tab('Units and gear');
    await shows(bench, 'cost of Рыцарь', '12');
  });

  test('a change on disk is followed, unless that would lose an edit', async () => {
    const [bench, folder] = await inFolder(FILES);
    const write = (cost) => writeFileSync(join(folder.cwd, 'army.csv'), ARMY.replace('11', cost));
    await bench.rename('Edited');
    await bench.tab('Units and gear');
    write('30');
    await bench.notice('army.csv changed on disk');
    await shows(bench, 'cost of ogre', '30');
    expect(await bench.games().innerText()).toContain('Edited');
    await setCell(bench, 'cost of ogre', '40');
    write('50');
    await bench.notice('edits here that are not saved');
    await shows(bench, 'cost of ogre', '40');
    await bench.button('Open the version on disk').click();
    await bench.notice('kept as a copy');
    await bench.tab('Units and gear');
    await shows(bench, 'cost of ogre', '50');
    rmSync(join(folder.cwd, 'army.csv'));
    await bench.notice('no longer in the folder');
    await bench.button('Save').click();
    await bench.button('Saved').waitFor();
    expect(folder.read('army.csv')).toBe(ARMY.replace('11', '50'));
  });
});

describe('a sheet that is dropped', () => {
  test('is added, though a comment has its name, and so is a second of that name', async () => {
    const bench = await fromTemplate(await arriving(host));
    for (const name of ['ogre', 'troll']) {
      await bench.drop('units.csv', `name,cost\n${name},7\n`);
      await bench.button('Add the units').click();
      await bench.notice(`1 added (${name})`);
    }
    await bench.fill({ Force: '2 ogre, 3 troll' });
    await bench.reads('35');
  });

  test('takes the place of the one that the rules name only if nothing is lost, or by choice', async () => {
    const bench = await picking(FILES);
    await bench.tab('Units and gear');
    await bench.drop('army.csv', ARMY.replace('11', '12'));
    await bench.notice('Took in army.csv: 1 changed (ogre)');
    await bench.drop('army.csv', 'name,cost\nogre,13\n');
    expect(await bench.card('Replace the old one instead').innerText()).toContain('ogre would lose values');
    await bench.button('Add the units').click();
    await shows(bench, 'cost of ogre', '13');
    await shows(bench, 'might of ogre', '2');
    await bench.drop('army.csv', 'name,cost\ntroll,5\n');
    await bench.button('Add the units').click();
    await shows(bench, 'cost of troll', '5');
    await shows(bench, 'cost of ogre', '13');
    await bench.drop('army.csv', 'name,cost\nimp,1\n');
    await bench.card('Replace the old one instead').click();
    await bench.notice('1 removed (ogre)');
  });

  test('has its columns matched, and a doubtful one waits for an answer that the command line then follows', async () => {
    const bench = await arriving(host);
    await bench.open('Opposed rolls');
    const sheet = 'Einheit;Punkte;M;WS;Glück;Seite\nSpeer;8;5;4+;1;12\nRitter;20;9;3+;2;13\nSumme;28\n';
    await bench.drop('liste.csv', sheet);
    const doubt = bench.page.getByRole('group', { name: 'Doubt about WS' });
    expect(await doubt.innerText()).toMatch(/4\+.*a higher fight is better/s);
    expect(await bench.button('Add the units').isDisabled()).toBe(true);
    await doubt.getByText('Make it a new stat').click();
    await bench.field('Glück is read as').selectOption('armour');
    await bench.button('Add the units').click();
    await bench.notice('2 added (Speer and Ritter)');
    const folder = folderWith({ 'rules.yaml': await bench.rules(), 'neu.csv': sheet.replace(';20;9', ';25;8') });
    const { units } = JSON.parse((await built(['check', 'rules.yaml', '--units', 'neu.csv', '--json'], folder)).stdout);
    const stats = Object.fromEntries(units.at(-1).stats.map(({ name, value }) => [name, value]));
    expect(stats).toMatchObject({ move: 8, fight: 0, ws: 3, armour: 2 });
  });

  test('is read as it looks, or has its faults told; and a file that is no sheet is named for what it is', async () => {
    const bench = await arriving(host);
    for (const [name, text, kind] of [
      ['a.cat', '<?xml version="1.0"?>\n<catalogue battleScribeVersion="2.03"/>', 'BattleScribe'],
      ['a.json', '[{"name": "orc", "cost": 5}]', 'JSON'],
      ['a.txt', 'units:\n  orc: { cost: 5, move: 3 }\n', 'YAML'],
    ]) {
      await bench.pick({ [name]: text });
      await bench.notice(kind);
    }
    const rows = [
      ['#Name', 'Cost', 'Move', 'Attacks', 'Save', 'Range', 'Special rules'],
      ['ogre', 20, '20+"', { v: 6, s: STYLES.plus }, '-', null, 'Fear, Large'],
      ['knight', 15, 8, 1, '3+'],
      ['blank', null, 6, 1, '4+'],
      ['pending', { f: 'B2*2' }, 6, 1, '4+'],
      ['struck', 'STRUCK', 6, 1, '4+'],
      ['dated', 5, 6, 1, '4+', { v: serial('2026-06-12'), s: STYLES.dayAndMonth }],
    ];
    const parts = partsOf({ Units: { rows } });
    parts['xl/styles.xml'] = parts['xl/styles.xml'].replace('0&quot;+ days&quot;', '&quot;D&quot;0');
    const runs = '<r><rPr><strike/></rPr><t>12</t></r><r><t>10</t></r>';
    parts['xl/sharedStrings.xml'] = parts['xl/sharedStrings.xml'].replace('<t>STRUCK</t>', runs);
    await bench.pick({ 'army.xlsx': zipOf(parts) });
    for (const [row, fault] of Object.entries({
      blank: 'no cost',
      pending: 'worked out',
      struck: 'struck',
      dated: 'date',
    })) {
      const told = bench.page.locator('.fault', { has: bench.button(`Leave out ${row}`) }).first();
      expect(await told.innerText()).toContain(fault);
      await told.getByRole('button').click();
    }
    await bench.button('Start the game').click();
    const { stats, units } = parse(await bench.rules());
    expect([stats.save, units.ogre]).toEqual(['never', { cost: 20, move: 20, attacks: 'D6', tags: ['Fear', 'Large'] }]);
  });

  test('has its warnings shown, and may be in any encoding', async () => {
    const bench = await picking({ ...FILES, 'army.csv': 'name,cost,notes\nogre,12,5\n' });
    expect(await bench.textOf('.verdict')).toMatch(/warning.*as in 12\.5/s);
    await bench.pick({ 'more.csv': Buffer.from(`name,cost,notes\n${KNIGHT},7,5\n`, 'latin1') });
    await bench.page.getByRole('dialog').getByLabel('Encoding').selectOption('windows-1251');
    await bench.page.getByRole('cell', { name: 'Рыцарь' }).waitFor();
    await bench.button('Add the units').click();
    await bench.notice(/1 added \(Рыцарь\).*as in 7\.5/s);
  });
});

test('one history undoes every kind of edit, after its notice has gone and after a reload', async () => {
  const bench = await picking({ 'rules.yaml': 'format: 1\nname: Mine\nextends: javukchari\n' });
  const versions = [await bench.rules()];
  await bench.rename('Typed');
  versions.push(await bench.rules());
  await setCell(bench, 'cost of man', '6');
  versions.push(await bench.rules());
  await bench.drop('more.csv', 'name,cost\norc,9\n');
  await bench.button('Add the units').click();
  versions.push(await bench.rules());
  await bench.tab('Price');
  await bench.fill({ Trials: 1500, Checks: 'none' });
  await bench.settled();
  await bench.button('Apply suggested prices').click();
  await bench.button('Dismiss').click();
  const applied = await bench.rules();
  await bench.tab('Cost');
  await bench.page.reload();

  await bench.button('Undo the suggested prices').click();
  expect(await bench.rules()).toBe(versions.pop());
  for (const field of ['Checks', 'Trials']) await bench.button(`Undo the change to ${field}`).click();
  expect(await bench.field('Trials').inputValue()).toBe('');
  await bench.tab('Cost');
  for (const version of versions.reverse()) {
    await bench.page.keyboard.press('Control+z');
    expect(await bench.rules()).toBe(version);
  }
  for (let step = 0; step < 6; step++) await bench.page.keyboard.press('Control+y');
  expect(await bench.rules()).toBe(applied);
});

test('a link and a stored game of 0.3.0 open whole', async () => {
  const { link, stored } = JSON.parse(readFileSync(new URL('released.json', import.meta.url), 'utf8'));
  const bench = await arriving({ address: `${host.address}#${link}` });
  await bench.reads('2 figures for 24 points');
  const other = await arriving(host);
  await other.page.evaluate((items) => Object.assign(localStorage, items), stored);
  await other.page.reload();
  await other.reads('2 figures for 24 points');
  await other.button('Unpin').waitFor();
  // The workbook's other sheet is still there to be named.
  await other.retype('units:', 'units: b.xlsx#Other');
  await other.fill({ Force: '7 imp' });
  await other.reads('7 figures for 7 points');
});

test('Back goes from a game to the list of them, and Forward returns', async () => {
  const bench = await fromTemplate(await arriving(host));
  await bench.rename('Kept');
  await bench.page.goBack();
  await bench.card('Kept').waitFor();
  await bench.page.goForward();
  await bench.games().getByText('Kept').waitFor();
});

test('work that is only in the browser asks for lasting storage, and has a backup that restores it', async () => {
  const bench = await arriving(host);
  await bench.page.evaluate(() => {
    navigator.storage.persist = async () => (window.asked = true);
  });
  await fromTemplate(bench);
  expect(await bench.page.evaluate(() => window.asked)).toBeUndefined();
  await bench.rename('Only Here');
  await bench.fill({ Force: '7 brute' });
  await bench.page.getByText('Kept in this browser', { exact: true }).waitFor();
  const [file] = await Promise.all([bench.page.waitForEvent('download'), bench.button('Back up').click()]);
  expect(file.suggestedFilename()).toBe('only-here.steelyard');
  const elsewhere = await picking({ 'a.steelyard': Buffer.concat(await (await file.createReadStream()).toArray()) });
  expect([await elsewhere.rules(), await elsewhere.field('Force').inputValue()]).toEqual([
    await bench.rules(),
    '7 brute',
  ]);
});
