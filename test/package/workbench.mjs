// Starts the installed command, given as the argument, and uses it as its page would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const args = ['workbench', 'javukchari', '--port', '0', '--no-open'];
const server = spawn(process.argv[2], args, { stdio: ['ignore', 'pipe', 'inherit'], timeout: 60_000 });
try {
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? assert.fail('It printed no address.');
  const page = await (await fetch(origin)).text();
  assert.match(page, /steelyard-local/);
  const linked = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
  const [, stamp] = /page\.(\w+)\.js/.exec(page);
  for (const name of [...linked, `study.${stamp}.js`])
    assert.equal((await fetch(`${origin}/${name}`)).status, 200, name);
  await WebAssembly.compileStreaming(fetch(`${origin}/kernel.${stamp}.wasm`));

  const ask = async (action, body) => {
    const headers = { origin, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/local/${action}`, { method: 'POST', headers, body: JSON.stringify(body) });
    return (await response.json()).result;
  };
  const [{ text }] = (await ask('start', {})).documents;
  assert.deepEqual(await ask('save', { edits: [{ name: 'mine.yaml', text, before: null }] }), []);
  assert.match(readFileSync('mine.yaml', 'utf8'), /^name: Javukchari/m);
} finally {
  server.kill();
}
