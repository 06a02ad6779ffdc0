// Run where the package is installed, beside what its command wrote. It must print nothing, and end by itself.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { compare, InputError, render, report, roll, study } from 'steelyard';

const surroundings = () => ({
  // Zod adds its registries as it loads, in any program that uses it.
  globals: Reflect.ownKeys(globalThis).filter((key) => !String(key).startsWith('__zod_')),
  handlers: process.eventNames().map((name) => [name, process.listenerCount(name)]),
  // As a checksum, so that a failure puts no secret in a log.
  env: createHash('sha256').update(JSON.stringify(process.env)).digest('hex'),
  threads: process.report.getReport().workers.length,
});

function saved(path) {
  const { command: _, seal: __, ...result } = JSON.parse(readFileSync(path, 'utf8'));
  return result;
}

const before = surroundings();

const overlapping = await Promise.all([
  report('javukchari', { trials: 4, field: 'budget=20', workers: 2 }),
  study('price', 'yags-war', { trials: 4, checks: 'none', workers: 1 }),
]);
assert.deepEqual(overlapping, [saved('report.json'), saved('price.json')]);
assert.match(await render(await roll('3D6'), 'html'), /<svg/);
for (const [game, force, points] of [
  ['dark-sector', '(captain, 5 troopers)', 55 + 5 * 24],
  ['regiments', '(captain, 10 spearman)', 50 + 10 * 6],
  ['platoon', '(officer, 5 rifleman), truck', 30 + 5 * 10 + 30],
]) {
  const cost = await study('cost', game, { force });
  assert.deepEqual([cost.points, cost.legal], [points, true]);
}

const endless = { a: '9 man', b: '9 orc', trials: 1e12, workers: 2 };
const onProgress = ({ done }) => assert.equal(done, 0, 'seen enough');
await assert.rejects(study('skirmish', 'javukchari', { ...endless, onProgress }), /seen enough/);

// Exact duels never give their thread a rest, and these would take many minutes.
const sweep = ['units.man.cost=1..30', 'units.orc.cost=1..30'];
const signal = AbortSignal.timeout(1000);
await assert.rejects(compare('duel', 'javukchari', { a: '9 man', b: '9 orc', sweep, signal }), {
  name: 'TimeoutError',
});
await assert.rejects(study('skirmish', 'javukchari', { a: 'man', b: 'ork' }), InputError);

assert.deepEqual(surroundings(), before);
