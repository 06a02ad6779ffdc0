import { join } from 'node:path';
import { expect, test } from 'vitest';
import { present } from '../../../src/report/catalogue.ts';
import { brawlFile, PARTS } from '../../support/brawl.ts';
import { built, command, folderWith, workIn } from '../../support/command.ts';

const json = async (...args) => JSON.parse((await command(...args, '--json')).stdout);

test('the same seed gives the same bytes on any number of workers', async () => {
  const rules = join(folderWith({ 'game.yaml': brawlFile(PARTS, { budget: 40 }) }), 'game.yaml');
  const args = ['meta', rules, '--trials', '40', '--json'];
  const [threaded, here] = await Promise.all([built([...args, '--workers', '2']), command(...args, '--workers', '1')]);
  expect(JSON.parse(here.stdout).best.force).toMatch(/man/);
  expect(threaded.stdout).toBe(here.stdout);
});

test('price --against meta takes the edge off a bargain, and writes the prices that it measured', async () => {
  const parts = 'units: { man: { cost: 4 }, bargain: { cost: 3, skill: 2 }, hero: { cost: 8, skill: 1 } }';
  workIn({ 'game.yaml': brawlFile(parts, { budget: 24 }) });
  const plain = ['price', 'game.yaml', '--checks', 'none', '--tactics', 'rush', '--trials', '5000'];
  const result = await json(...plain, '--against', 'meta', '--out', 'new.yaml');
  const { meta, prices } = result;
  const inPlay = ({ usage }) => usage.filter(({ share }) => share > 0).map(({ name }) => name);
  expect([meta.before.best.force, inPlay(meta.before), meta.better]).toEqual([
    expect.stringContaining('bargain'),
    ['bargain'],
    true,
  ]);
  for (const [rules, { best }] of [
    ['game.yaml', meta.before],
    ['new.yaml', meta.after],
  ]) {
    const pasted = await json('skirmish', rules, best.force, '--against', 'field', ...best.flags);
    expect([pasted.forces.a.points, pasted.winRate]).toEqual([best.points, best.win]);
  }
  for (const { name, suggested } of prices) expect((await json('cost', 'new.yaml', name)).points).toBe(suggested);

  expect(present(result).findings[0]).toContain('are harder to break');
  const same = { ...result, meta: { ...meta, after: meta.before, better: false } };
  expect(present(same).findings[0]).toContain('are no harder to break');
  expect(present({ ...same, meta: { ...same.meta, worse: true } }).findings[0]).toContain('are easier to break');
});

test('price --against meta gives no verdict from a very short search, nor names free gear that does nothing', async () => {
  const parts = 'units: { man: { cost: 4 }, bargain: { cost: 3, skill: 2 } }\ngear: { plume: { cost: 0 } }';
  workIn({ 'game.yaml': brawlFile(parts, { budget: 12 }) });
  const result = await json('price', 'game.yaml', '--checks', 'none', '--trials', '500', '--against', 'meta');
  expect(result.meta).toMatchObject({ better: false, worse: false, brief: true });
  expect(result.meta.before.best.force).toBe('4 bargain');
  expect(present(result).findings[0]).toMatch(/too short to say.*A longer search/);
});
