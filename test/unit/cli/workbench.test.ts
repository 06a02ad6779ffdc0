import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openerOf } from '../../../src/cli/workbench/browser.ts';
import { GameFolder } from '../../../src/cli/workbench/folder.ts';
import { serve } from '../../../src/cli/workbench/server.ts';
import { installedPath } from '../../../src/engine/installation.ts';
import { openLocal } from '../../../src/workbench/keeping/local.ts';
import { folderWith, workIn } from '../../support/command.ts';
import { file } from '../../support/faults.ts';

const GAME = file('units: { man: {} }');
const SECRET = file('units: { secret: {} }');

/** A game's folder, with another game just outside it. */
function gameWith(files = {}) {
  const outer = folderWith({ 'secret.yaml': SECRET, 'secret.csv': 'Name,Cost\nsecret,1' });
  const at = (...parts) => join(outer, 'game', ...parts);
  for (const folder of ['sub', '.git']) mkdirSync(at(folder), { recursive: true });
  for (const [name, text] of Object.entries({ 'rules.yaml': GAME, ...files })) writeFileSync(at(name), text);
  return { at, read: (name) => readFileSync(at(name), 'utf8') };
}

async function serving(rules) {
  const site = folderWith({ 'index.html': '<head></head>', 'kernel.wasm': '' });
  const { server, address } = await serve(new GameFolder(rules), [0], site);
  onTestFinished(() => void server.close());
  const { port, origin } = new URL(address);
  const send = (path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const options = { host: '127.0.0.1', port, path, headers, method: body ? 'POST' : 'GET', agent: false };
      request(options, async (response) => {
        resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join('') });
      })
        .on('error', reject)
        .end(body);
    });
  return { server, site, port, send, own: { origin, 'content-type': 'application/json' } };
}

/** The page's own side of it. */
async function localTo(rules) {
  const { send, own } = await serving(rules);
  const [, content] = /<meta name="steelyard-local" content="(\w+)">/.exec((await send('/')).text);
  vi.stubGlobal('document', { querySelector: () => ({ content }) });
  vi.stubGlobal('fetch', async (path, { body }) => new Response((await send(path, own, body)).text));
  onTestFinished(() => void vi.unstubAllGlobals());
  return openLocal();
}

const only = (name, text) => ({ main: name, documents: [{ name, text }] });

describe('the server', () => {
  test('listens on loopback, and serves the site and nothing else', async () => {
    const { server, send } = await serving(gameWith().at('rules.yaml'));
    expect(server.address().address).toBe('127.0.0.1');
    expect((await send('/?a')).text).toContain('<meta name="steelyard-local"');
    expect((await send('/kernel.wasm')).headers['content-type']).toBe('application/wasm');
    for (const path of ['/rules.yaml', '/../secret.yaml', '/%2e%2e/secret.yaml', '//kernel.wasm', '/%'])
      expect((await send(path)).status, path).toBe(404);
  });

  test('refuses other hosts and origins', async () => {
    const game = gameWith();
    const { send, own, port } = await serving(game.at('rules.yaml'));
    const body = JSON.stringify({ edits: [{ name: 'rules.yaml', text: SECRET, before: GAME }] });
    const strangers = [
      { ...own, host: `other.test:${port}` },
      { ...own, host: `other.test:${port}`, origin: `http://other.test:${port}` },
      { ...own, host: '127.0.0.1' },
      { ...own, origin: 'http://other.test' },
      { ...own, origin: 'http://127.0.0.1' },
      { ...own, origin: 'null' },
    ];
    for (const headers of strangers) expect((await send('/', headers)).status).toBe(403);
    for (const headers of [
      ...strangers,
      { ...own, 'content-type': 'text/plain' },
      { 'content-type': 'application/json' },
    ])
      expect((await send('/local/save', headers, body)).status).toBe(403);
    expect((await send('/local/start', own)).status).toBe(405);
    for (const faulty of ['{', '{"edits":1}']) expect((await send('/local/save', own, faulty)).status).toBe(400);
    expect(game.read('rules.yaml')).toBe(GAME);
    await send('/local/save', { ...own, host: `localhost:${port}`, origin: `http://localhost:${port}` }, body);
    expect(game.read('rules.yaml')).toBe(SECRET);
  });

  test('says that a port is in use, or takes the next', async () => {
    const rules = gameWith().at('rules.yaml');
    const { port, site } = await serving(rules);
    await expect(serve(new GameFolder(rules), [Number(port)], site)).rejects.toThrow(`Port ${port} is in use`);
    const { server, address } = await serve(new GameFolder(rules), [Number(port), 0], site);
    server.close();
    expect(new URL(address).port).not.toBe(port);
  });
});

describe('opening', () => {
  test('gives a game with what it extends and their sheets, and lists only games', async () => {
    const game = gameWith({
      'rules.yaml': file('extends: sub/base\ngear: missing.csv'),
      'sub/base.yml': file('extends: javukchari\nunits: ../army.csv'),
      'army.csv': 'Name,Cost\r\na,1',
      'test.yaml': file('studies: []'),
      'compose.yaml': 'services: {}',
      '.git/hidden.yaml': GAME,
    });
    symlinkSync(game.at('..', 'secret.yaml'), game.at('link.yaml'));
    const local = await localTo(game.at('rules.yaml'));
    expect(local.files.documents.map(({ name }) => name)).toEqual(['rules.yaml', 'sub/base.yml', 'army.csv']);
    expect(await local.list()).toEqual(['rules.yaml', 'sub/base.yml']);
  });

  test('gives a faulty game, to be mended', () => {
    const game = gameWith({
      'rules.yaml': 'extends: base # c\nunits: army.csv\ngear: {',
      'base.yaml': GAME,
      'army.csv': '',
    });
    const { documents } = new GameFolder(game.at('rules.yaml')).start();
    expect(documents.map(({ name }) => name)).toEqual(['rules.yaml', 'army.csv', 'base.yaml']);
  });

  test.each([
    'extends: ../secret',
    'extends: OUTER/secret.yaml',
    'extends: up/secret.yaml',
    'units: ..\\secret.csv',
    'units: up/secret.csv',
    'tables: { t: ../secret.xlsx }',
  ])('refuses `%s`', (line) => {
    const game = gameWith();
    writeFileSync(game.at('rules.yaml'), file(line.replace('OUTER', game.at('..'))));
    symlinkSync(game.at('..'), game.at('up'));
    expect(() => new GameFolder(game.at('rules.yaml'))).toThrow("outside the game's folder");
  });
});

test('nothing is read or written outside the folder, or that is not part of a game', async () => {
  const game = gameWith({ 'compose.yaml': 'services: {}', 'run.sh': 'true', '.git/hidden.yaml': GAME });
  const links = { up: '..', 'link.yaml': '../secret.yaml', 'loose.yaml': '../new.yaml', 'script.csv': 'run.sh' };
  for (const [name, target] of Object.entries(links)) symlinkSync(game.at(target), game.at(name));
  const local = await localTo(game.at('rules.yaml'));
  const outside = [
    '../secret.yaml',
    'sub/../../new.yaml',
    '..\\secret.yaml',
    game.at('..', 'secret.yaml'),
    'up/secret.yaml',
    'up/new.yaml',
  ];
  for (const name of [
    ...outside,
    ...Object.keys(links),
    'compose.yaml',
    'run.sh',
    'new.sh',
    '.git/hidden.yaml',
    '',
    'a\0.yaml',
  ]) {
    await expect(local.open(name), name).rejects.toThrow(/can't open|Can't open|not a rule file|There is no/);
    await expect(local.save(only(name, GAME)), name).rejects.toThrow(/can't save/i);
  }
  expect(readdirSync(game.at('..'))).toEqual(['game', 'secret.csv', 'secret.yaml']);
  expect(['../secret.yaml', 'compose.yaml', 'run.sh'].map(game.read)).toEqual([SECRET, 'services: {}', 'true']);
});

describe('saving', () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

  test.each([
    ['a\nb\n', 'é\nb\nc\n'],
    ['a\r\nb\r\n', 'é\r\nb\r\nc\r\n'],
    ['\ufeffa\r\nb', '\ufeffé\r\nb\r\nc\r\n'],
    [utf16('a\r\nb'), utf16('é\r\nb\r\nc\r\n')],
    [Buffer.from('è\nb', 'latin1'), Buffer.from('é\nb\nc\n', 'latin1')],
    ['a\nb\r\nd\n', 'é\nb\r\nc\n'],
  ])('keeps the form of %j, and replaces the file in one step', async (before, after) => {
    const path = gameWith({ 'rules.yaml': before }).at('rules.yaml');
    chmodSync(path, 0o640);
    const { ino, mode } = statSync(path);
    const local = await localTo(path);
    expect(await local.save(only('rules.yaml', 'é\nb\nc\n'), local.files)).toEqual({ saved: ['rules.yaml'] });
    expect([readFileSync(path), statSync(path).mode]).toEqual([Buffer.from(after), mode]);
    expect(statSync(path).ino).not.toBe(ino);
  });

  test.each([
    ['read as it is', 'shift_jis', '97b38b5295ba'],
    ['read as Western', undefined, '97b38b5295ba'],
    ['with a character that has two spellings', 'shift_jis', 'ed40'],
    ['with bytes that mean nothing', 'windows-1253', 'c1aad2'],
  ])('keeps the bytes of a line that was not edited, %s', async (_, encoding, hex) => {
    const bytesWith = (last) => Buffer.concat([Buffer.from('# '), Buffer.from(hex, 'hex'), Buffer.from(`\n${last}\n`)]);
    const path = gameWith({ 'rules.yaml': bytesWith('old') }).at('rules.yaml');
    const local = await localTo(path);
    const opened = await local.open('rules.yaml', encoding);
    const ending = (last) => ({
      ...opened,
      documents: opened.documents.map((each) => ({ ...each, text: each.text.replace('old', last) })),
    });
    await expect(local.save(ending('🎲'), opened)).rejects.toThrow('which has no `🎲`');
    await local.save(ending('new'), opened);
    expect(readFileSync(path)).toEqual(bytesWith('new'));
  });

  test('overwrites a change on disk only once it has been shown', async () => {
    const game = gameWith({ 'rules.yaml': file('units: army.csv'), 'army.csv': 'old' });
    const local = await localTo(game.at('rules.yaml'));
    const mine = { main: 'rules.yaml', documents: local.files.documents.map(({ name }) => ({ name, text: 'mine' })) };
    let seen = [];
    for (const [name, text] of [
      ['army.csv', 'theirs'],
      ['army.csv', 'theirs again'],
      ['rules.yaml', GAME],
    ]) {
      writeFileSync(game.at(name), text);
      seen = (await local.save(mine, local.files, seen)).conflict;
      expect(seen).toContainEqual({ name, text });
      expect([game.read('rules.yaml'), game.read('army.csv')]).not.toContain('mine');
    }
    expect(await local.save(mine, local.files, seen)).toEqual({ saved: ['rules.yaml', 'army.csv'] });
    expect([game.read('rules.yaml'), game.read('army.csv')]).toEqual(['mine', 'mine']);
    rmSync(game.at('rules.yaml'));
    expect(await local.save(mine, mine)).toEqual({ conflict: [{ name: 'rules.yaml', text: null }] });
  });

  test('a game from elsewhere asks before it replaces one of its name', async () => {
    const game = gameWith();
    const [local, other] = [await localTo(game.at('rules.yaml')), only('rules.yaml', SECRET)];
    const { conflict } = await local.save(other);
    expect([conflict, game.read('rules.yaml')]).toEqual([[{ name: 'rules.yaml', text: GAME }], GAME]);
    await local.save(other, undefined, conflict);
    expect(game.read('rules.yaml')).toBe(SECRET);
  });

  test("a page from another folder can't open or save in this one", async () => {
    const [game, other] = [gameWith(), new GameFolder(gameWith().at('rules.yaml'))];
    const { send, own } = await serving(game.at('rules.yaml'));
    const body = JSON.stringify({ edits: [{ name: 'rules.yaml', text: SECRET, before: GAME }] });
    for (const action of ['start', 'save'])
      expect((await send(`/local/${action}?${other.id}`, own, body)).status).toBe(409);
    expect(game.read('rules.yaml')).toBe(GAME);
    expect(new GameFolder(join(other.path, 'rules.yaml')).id).toBe(other.id);
  });

  test('writes none if one fails, and leaves nothing behind', async () => {
    const game = gameWith();
    const local = await localTo(game.at('rules.yaml'));
    const documents = ['rules.yaml', 'nowhere/army.csv'].map((name) => ({ name, text: 'new' }));
    await expect(local.save({ main: 'rules.yaml', documents }, local.files)).rejects.toThrow(
      "Can't save nowhere/army.csv",
    );
    expect([game.read('rules.yaml'), readdirSync(game.at())]).toEqual([GAME, ['.git', 'rules.yaml', 'sub']]);
  });

  test('a bundled game makes a copy, but not over a file that is there', async () => {
    workIn({ 'squads.yaml': GAME });
    const local = await localTo('javukchari');
    expect(await local.save(local.files)).toEqual({ saved: ['javukchari.yaml'] });
    expect(readFileSync('javukchari.yaml')).toEqual(readFileSync(installedPath('rulesets', 'javukchari.yaml')));
    expect(await local.save(only('squads.yaml', SECRET))).toEqual({ conflict: [{ name: 'squads.yaml', text: GAME }] });
  });

  test('among the bundled games is refused', () => {
    workIn({});
    process.chdir(installedPath('rulesets'));
    const edit = { name: 'javukchari.yaml', text: 'new', before: 'stale, so that nothing could be written' };
    expect(() => new GameFolder('javukchari').save([edit])).toThrow('read-only');
  });
});

test('the browser is opened by a program that takes the address as it is', () => {
  const address = 'http://127.0.0.1:7420/';
  expect(['linux', 'darwin', 'win32'].map((system) => openerOf(address, system))).toEqual([
    ['xdg-open', [address]],
    ['open', [address]],
    [expect.stringMatching(/^\w:\\.*\\rundll32\.exe$/), ['url.dll,FileProtocolHandler', address]],
  ]);
});
