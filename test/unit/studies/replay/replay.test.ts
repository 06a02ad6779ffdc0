import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventsIn } from '../../../../src/engine/recording.ts';
import { bundledNames } from '../../../../src/library/node/files.ts';
import { renderHtml } from '../../../../src/report/formats/html.ts';
import { renderText } from '../../../../src/report/formats/terminal.ts';
import { game } from '../../../support/arena.ts';
import { command, folderWith } from '../../../support/command.ts';
import { bundled, study } from '../../../support/game.ts';

const javukchari = bundled('javukchari');
const SIDES = { a: '2 dwarf + crossbow, dwarf + shield', b: '4 orc' };

const eventsOf = ({ deployment, rounds }) => [deployment, ...rounds.map(({ events }) => events)].flatMap(eventsIn);

const countOf = (battle, side, ...kinds) =>
  eventsOf(battle).filter(({ kind, figure }) => kinds.includes(kind) && figure[0] === side).length;

const leftOf = (battle, side) => countOf(battle, side, 'stand') - countOf(battle, side, 'dead', 'fled', 'leaves');

async function replays(ruleset, options, trials) {
  const battles = [];
  for (let trial = 0; trial < trials; trial++)
    battles.push((await study('replay', ruleset, { ...options, trial })).battle);
  return battles;
}

/** Everything that a skirmish reports, counted again from the events of its replays. */
async function expectSameTally(ruleset, options, trials) {
  const whole = await study('skirmish', ruleset, { ...options, trials });
  const battles = await replays(ruleset, options, trials);
  const mean = (valueIn) => battles.reduce((sum, battle) => sum + Number(valueIn(battle)), 0) / trials;
  const spread = (valueIn) =>
    [...new Set(battles.map(valueIn))]
      .sort((a, b) => a - b)
      .map((value) => ({ value, p: mean((battle) => valueIn(battle) === value) }));
  // From 200 trials on, a skirmish's rates have their luck taken out.
  for (const verdict of trials < 200 ? ['a', 'b', 'bothDead', 'undecided'] : [])
    expect(mean((battle) => battle.verdict === verdict)).toBe(whole[verdict].value);
  for (const [key, side, enemy] of [
    ['a', 'A', 'B'],
    ['b', 'B', 'A'],
  ]) {
    expect(spread((battle) => leftOf(battle, side))).toEqual(whole.survivors[key].distribution);
    expect(mean((battle) => countOf(battle, side, 'dead'))).toBe(whole.dead[key]);
    expect(mean((battle) => countOf(battle, side, 'fled', 'leaves'))).toBe(whole.fled[key]);
    expect(mean(({ beaten }) => beaten.join() === enemy)).toBe(mean(({ verdict }) => verdict === key));
  }
  expect(spread(({ rounds }) => rounds.length)).toEqual(whole.rounds.distribution);
  const opener = ({ verdict, rounds }) => (verdict.length > 1 ? 0.5 : verdict === rounds[0].first.toLowerCase());
  expect(mean(opener)).toBeCloseTo(whole.firstPlayer.value, 12);
  return battles;
}

describe('replaying trials one by one gives the tally of running them together', () => {
  test.each([190, 800])('in %d trials', (trials) => expectSameTally(javukchari, { ...SIDES, seed: 5 }, trials));

  test('against the field', async () => {
    const battles = await expectSameTally(javukchari, { a: '5 dwarf', against: 'field', tactics: 'stand' }, 30);
    expect(new Set(battles.map(({ forces }) => forces.b)).size).toBeGreaterThan(10);
  });

  test('with groups that break', async () => {
    const sides = { a: '3 pikes-o, 3 shot-o', b: '2x (3 lancers-o)' };
    const battles = await expectSameTally(bundled('dbr-kiwi'), sides, 30);
    expect(battles.some((battle) => countOf(battle, 'A', 'leaves') > 0)).toBe(true);
  });
});

describe('the log', () => {
  test('gives the exact odds, which the dice bear out', async () => {
    const ruleset = game({
      rules: { fight: 'let roll = D6\nif roll >= 5: kill target\nif roll = 1: kill self' },
      phases: [{ melee: 'fight' }],
      scenario: { gap: 0 },
    });
    expect(renderText(await study('replay', ruleset, { a: 'man', b: 'man' }))).toContain('33% kill, 17% self killed');
    for (const battle of await replays(ruleset, { a: 'man', b: 'man' }, 20)) {
      const [roll, { figure }] = eventsOf(battle).slice(-2);
      const deeds = roll.came.map((place) => Object.keys(battle.rolls[roll.roll].odds)[place]);
      expect(deeds).toEqual([figure === roll.target ? 'kill' : 'self kill']);
    }
  });

  test('puts each simultaneous death after the blow that caused it', async () => {
    const ruleset = game({
      rules: { fight: 'if D6 >= 4: kill target' },
      phases: [{ melee: 'fight', acts: 'both', simultaneous: true }],
      scenario: { gap: 0 },
    });
    for (const battle of await replays(ruleset, { a: '4 man', b: '4 man', tactics: 'hold' }, 20)) {
      const events = eventsOf(battle);
      const deaths = events.flatMap(({ kind, figure }, index) =>
        kind === 'dead' ? [[figure, events[index - 1]]] : [],
      );
      expect(deaths.length).toBeGreaterThan(0);
      for (const [target, blow] of deaths) expect(blow).toMatchObject({ kind: 'roll', target, came: [0] });
    }
  });

  test('names the whole of a party', async () => {
    const ruleset = game({
      rules: { fight: 'if D6 <= self.count: kill target' },
      phases: [{ melee: 'fight', by: 'group' }],
      scenario: { gap: 0 },
    });
    const text = renderText(await study('replay', ruleset, { a: '3 man', b: '3 man' }));
    expect(text).toMatch(/man [AB]1–3 fight man [AB]\d +50% kill/);
  });
});

describe('a typical battle', () => {
  test('is the one that replay gives for its trial and for its ending', async () => {
    const { typical } = await study('skirmish', javukchari, { ...SIDES, trials: 300 });
    for (const side of ['a', 'b']) {
      expect(typical[side].verdict).toBe(side);
      expect((await study('replay', javukchari, { ...SIDES, trial: typical[side].trial })).battle).toEqual(
        typical[side],
      );
      expect((await study('replay', javukchari, { ...SIDES, typical: side })).battle).toEqual(typical[side]);
    }
  });

  const duel = (rule, rest = {}) =>
    game({
      stats: { skill: 0 },
      rules: { fight: rule },
      phases: [{ melee: 'fight', ...rest }],
      scenario: { gap: 0, rounds: 60 },
    });

  test('is of the median length', async () => {
    const [ruleset, sides] = [duel('if D10 = 1: kill target'), { a: 'man', b: 'man' }];
    const wins = (await replays(ruleset, sides, 50)).filter(({ verdict }) => verdict === 'a');
    const lengths = wins.map(({ length }) => length).sort((a, b) => a - b);
    expect((await study('replay', ruleset, { ...sides, typical: 'a' })).battle.length).toBe(
      lengths[lengths.length >> 1],
    );
  });

  test('is found however rare the win, and said to be missing if there was none', async () => {
    const ruleset = duel('if D1000 <= self.skill: kill target');
    const rare = await study('skirmish', ruleset, { a: 'man + skill=1000', b: 'man + skill=1', trials: 20_000 });
    expect(rare.typical.b).toMatchObject({ verdict: 'b' });
    expect(rare.typical.b.trial).toBeGreaterThan(200);
    const hopeless = { a: 'man + skill=1000', b: 'man' };
    const never = await study('skirmish', ruleset, { ...hopeless, trials: 50 });
    expect(renderText(never).replaceAll('\n', ' ')).toMatch(/--trial \d+ for A\. B never won/);
    await expect(study('replay', ruleset, { ...hopeless, typical: 'b' })).rejects.toThrow('is a win for B');
  });

  test('may be a draw', async () => {
    const ruleset = duel('if D6 >= 4: kill target', { acts: 'both', simultaneous: true });
    expect((await study('replay', ruleset, { a: 'man', b: 'man', typical: 'draw' })).battle.verdict).toBe('bothDead');
  });
});

describe('--from', () => {
  const json = async (...args) => {
    const { status, stdout, stderr } = await command(...args, '--json');
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const fileOf = (result) => join(folderWith({ 'saved.json': JSON.stringify(result) }), 'saved.json');
  const FLAGS = ['--seed', '9', '--scenario', 'benchmark', '--tactics', 'rush,stand', '--set', 'units.man.move=3'];

  test.each([
    [['3 man', '3 orc']],
    [['3 man, orc', '3 orc, elf']],
    [['5 man', '--against', 'field', '--field', 'gear=90%, missile=10%, profiles=2']],
    [['5 man', '--against', 'field', '--list', '4 orc, elf', '--list', '5 dwarf', '--field', 'tolerance=20%']],
  ])('plays %j as it was saved', async (sides) => {
    const file = fileOf(await json('skirmish', 'javukchari', ...sides, ...FLAGS, '--trials', '9'));
    const typed = await json('replay', 'javukchari', ...sides, ...FLAGS, '--trial', '8');
    const saved = await json('replay', 'javukchari', '--from', file, '--trial', '8');
    expect(saved).toEqual({ ...typed, command: saved.command });
  });

  test('takes a skirmish of a report by its number, and an experiment can hold a replay', async () => {
    const entries = [
      ['replay', '2 man'],
      ['skirmish', '3 man'],
      ['skirmish', '4 man'],
    ];
    const studies = entries.map(([study, a]) => ({ study, a, b: 'orc' }));
    const folder = folderWith({
      'test.yaml': JSON.stringify({ format: 1, name: 'T', rules: 'javukchari', trials: 5, studies }),
    });
    const file = join(folder, 'report.json');
    const report = await json('run', join(folder, 'test.yaml'), '--out', file);
    expect(report.studies[0].result.battle.forces.a).toBe('2 man');
    expect((await json('replay', 'javukchari', '--from', file, '--number', '3')).battle.forces.a).toBe('4 man');
    for (const choice of [[], ['--number', '1']])
      expect((await command('replay', 'javukchari', '--from', file, ...choice)).stderr).toMatch(
        /--number`: `2` or `3`/,
      );
  });

  test('refuses whatever would not be the same battle', async () => {
    const saved = await json('skirmish', 'javukchari', 'man', 'orc', '--trials', '9');
    const file = fileOf(saved);
    const damaged = fileOf(saved);
    writeFileSync(damaged, readFileSync(file, 'utf8').slice(0, 99));
    for (const [args, message] of [
      [['javukchari', '--from', fileOf({ ...saved, engine: '0.0.1' })], 'played by Steelyard 0.0.1'],
      [['yags-war', '--from', file], 'played under other rules'],
      [['javukchari', '--from', fileOf({ ...saved, seed: 'x' })], 'damaged at `seed`'],
      [['javukchari', '--from', fileOf({ ...saved, study: 'duel' })], 'holds no skirmish'],
      [['javukchari', '--from', damaged], 'not a result in JSON'],
      [['javukchari', '--from', file, '--trial', '9'], 'has trials 0 to 8'],
      [['javukchari', '--from', file, '--seed', '2'], 'Leave out `--seed`'],
      [['javukchari', '--from', file, '--set', 'units.man.move=3'], 'Leave out `--set`'],
      [['javukchari', 'man', '--from', file], 'Leave out the sides'],
      [['javukchari'], 'Give the two sides'],
      [['javukchari', 'man', 'orc', '--trial', '1', '--typical', 'a'], 'not both'],
    ])
      expect(await command('replay', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test('names stay text', async () => {
  const names = ['<script>alert(1)</script>', '=1+1', 'a.b[0]', 'a|b', '__proto__', '竜騎兵', "it's; A1"];
  const ruleset = game({
    units: Object.fromEntries(names.map((name) => [name, {}])),
    rules: { fight: 'if D6 >= 4: kill target' },
    phases: [{ move: '6' }, { melee: 'fight' }],
    terrain: { '<i>bog': { size: [9, 3] } },
    scenario: { terrain: [{ kinds: '<i>bog', at: [20, 20] }] },
  });
  const force = names.map((name) => `"${name}"`).join(', ');
  const result = JSON.parse(JSON.stringify(await study('replay', ruleset, { a: force, b: force })));
  for (const name of names) expect(renderText(result)).toContain(`${name} A`);
  const html = await renderHtml(result);
  expect(html).not.toMatch(/<script>alert|<i>/);
  const [, film] = /data-film='([^']*)'/.exec(html);
  expect(JSON.parse(film).frames[1].caption).toMatch(/&lt;script&gt;alert\(1\)&lt;\/script&gt; [AB]\d/);
});

const TRANSCRIPTS = {
  'dark-sector': ['(captain, 5 troopers)', '3 runners'],
  'dbr-kiwi': ['2 pikes-o, 2 shot-o', '3 lancers-o, light-horse-o'],
  'indian-mutiny': ['(3 highlander + enfield, unit-leader + enfield)', '4 recruit + musket'],
  javukchari: ['2 dwarf + shield, dwarf + crossbow', '3 orc, orc + short-bow'],
  'old-soldiers': ['3 gun-man', '4 arrow-man'],
  'old-soldiers-stands': ['2 stand', '2 stand'],
  platoon: ['5 rifleman, truck', '3 machine-gunner'],
  regiments: ['5 knight', '3 troll, chariot'],
  'small-units': ['2 class-d, class-d + fireball', '3 class-d + bow'],
  squads: ['(4 trooper, trooper + machine-gun)', '3 brute'],
  warband: ['captain + sword + pistol, poacher + bow', '3 skeleton + sword'],
  'yags-war': ['3 fyrdman + spear + shield', '3 fyrdman + axe + shield'],
};

test.each(bundledNames('rulesets'))('%s plays as its transcript says', async (name) => {
  const [a, b] = TRANSCRIPTS[name];
  const saved = JSON.stringify(await study('replay', bundled(name), { a, b }));
  await expect(renderText(JSON.parse(saved))).toMatchFileSnapshot(`transcripts/${name}.txt`);
});
