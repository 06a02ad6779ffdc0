import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Board } from '../../../../src/engine/board.ts';
import { installedPath } from '../../../../src/engine/installation.ts';
import { addInto } from '../../../../src/engine/tally.ts';
import { rounded } from '../../../../src/library/prepare.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { durationInWords } from '../../../../src/studies/compare/comparison.ts';
import { built, command, folderWith } from '../../../support/command.ts';
import { file } from '../../../support/faults.ts';
import { bundled, force, kernel, study } from '../../../support/game.ts';
import { covers, shareOf } from '../../../support/synthetic.ts';

async function compare(...args) {
  const { status, stdout, stderr } = await command('compare', ...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const SMALL = ['--field', 'budget=15, tolerance=15%'];
const changesIn = ({ variants }) => variants.slice(1).flatMap(({ measures }) => measures);

/** One blow each, at the same time. Side A wins the game with chance a(1 − b), and a draw is anything but one survivor. */
const BLOWS = file(`stats: { need: 4 }
units: { red: { cost: 1 }, blue: { cost: 1 } }
rules:
  strike: |
    if D20 >= self.need: kill target
turn: { order: phases, phases: [{ melee: strike, acts: both, simultaneous: true }] }
scenarios: { standard: { gap: 0, rounds: 1 } }`);

const blows = () => join(folderWith({ 'blows.yaml': BLOWS }), 'blows.yaml');

test('a block holds just the trials whose number falls in it', () => {
  const game = bundled('javukchari');
  const board = new Board(kernel, game, scenarioOf(game));
  const matchUp = { forces: [force(game, '3 man'), force(game, '2 orc + shield')], tactics: ['rush', 'rush'] };
  const { blocks } = board.play(matchUp, 7, 2 ** 40 + 100, 300, true);
  const alone = {};
  for (let trial = 100; trial < 400; trial++) {
    const { sides, rounds, ...verdicts } = board.play(matchUp, 7, 2 ** 40 + trial, 1);
    const left = sides.map(({ survivors }) => survivors.indexOf(1));
    addInto(alone, { [trial % 128]: { ...verdicts, rounds: rounds.indexOf(1), left, scores: [0, 0] } });
  }
  expect(blocks).toEqual(alone);
});

test.each([
  ['odds', 'melee', 'man', 'orc'],
  ['cost', '3 man'],
  ['duel', 'man', 'orc'],
  ['duel', 'man', 'orc', '--trials', '3000'],
  ['skirmish', '3 man', '2 orc', '--trials', '300'],
  ['skirmish', '5 man', '--against', 'field', '--trials', '100', '--field', 'tolerance=15%'],
  ['matrix', 'man', 'orc', 'elf', '--budget', '15', '--trials', '100'],
  ['loadouts', 'man', 'none', 'shield', '--trials', '100', ...SMALL],
  ['curve', 'man', '--against', 'orc', '--budget', '20', '--trials', '200', '--show', 'cost,efficiency'],
  ['price', '--trials', '600', '--checks', 'none', ...SMALL],
])('comparing a ruleset with a copy of itself gives exactly zero: %s %s', async (name, ...args) => {
  const copy = join(
    folderWith({ 'copy.yaml': readFileSync(installedPath('rulesets', 'javukchari.yaml')) }),
    'copy.yaml',
  );
  const changes = changesIn(await compare(name, 'javukchari', ...args, '--variant', copy));
  expect(changes.length).toBeGreaterThan(0);
  for (const { change, real } of changes) expect([change, real]).toEqual([{ value: 0, low: 0, high: 0 }, false]);
});

test('a change that touches nobody in the battle moves no trial', async () => {
  const result = await compare(
    'skirmish',
    'javukchari',
    '3 man',
    '2 orc',
    '--set',
    'units.elf.aim=3',
    '--trials',
    '500',
  );
  expect(changesIn(result).map(({ change }) => change.value)).toEqual([0, 0, 0, 0, 0, 0]);
});

test('each variant gives what its own command would', async () => {
  const { variants } = await compare(
    ...['skirmish', 'javukchari', '3 man', '2 orc', '--trials', '400', '--set', 'units.man.save=1'],
    ...['--variant', 'Both: units.orc.might=2; tactics=hold,rush; b=3 orc'],
  );
  const options = { a: '3 man', b: '3 orc', trials: 400, tactics: 'hold,rush' };
  const alone = await study('skirmish', bundled('javukchari', 'units.man.save=1', 'units.orc.might=2'), options);
  expect([variants[1].name, variants[1].measures[0].estimate]).toEqual(['Both', rounded(alone.winRate)]);
});

test('paired intervals hold the true change about 95 times in 100, and are as narrow as pairing allows', async () => {
  // Subtracting luck would explain all of one blow. So here a blow only stuns, and a second roll kills half of the stunned.
  const stuns = file(`stats: { need: 4 }
statuses: { stunned: {} }
units: { red: { cost: 1 }, blue: { cost: 1 } }
rules:
  strike: |
    if D20 >= self.need: give target stunned
  finish: |
    if D2 = 1 and target is stunned: kill target
turn:
  order: phases
  phases: [{ melee: strike, acts: both, simultaneous: true }, { melee: finish, acts: both, simultaneous: true }]
scenarios: { standard: { gap: 0, rounds: 1 } }`);
  // The score is (1 + a − b) / 2, so a blow that lands on five more faces in twenty adds 1/16.
  const rules = join(folderWith({ 'stuns.yaml': stuns }), 'stuns.yaml');
  const changes = [];
  for (let seed = 0; seed < 150; seed++) {
    const args = [rules, 'red', 'blue', '--variant', 'units.red.need=6', '--trials', '1500', '--measure', 'wins'];
    const set = ['--set', 'stats.need=11'];
    changes.push(changesIn(await compare('skirmish', ...args, ...set, '--seed', String(seed)))[0].change);
  }
  expect(shareOf(changes.map((change) => covers(change, 1 / 16)))).toBeGreaterThan(0.9);
  const spread = Math.sqrt(changes.reduce((sum, { value }) => sum + (value - 1 / 16) ** 2, 0) / changes.length);
  const claimed = changes.reduce((sum, { low, high }) => sum + (high - low) / (2 * 1.98), 0) / changes.length;
  expect(claimed / spread).toBeGreaterThan(0.85);
  expect(claimed / spread).toBeLessThan(1.25);
});

test('of many changes that are only luck, some fall outside their intervals and none is called real', async () => {
  const result = await compare('skirmish', blows(), 'red', 'blue', '--sweep', 'seed=1..100 step 1', '--trials', '300');
  const changes = changesIn(result);
  expect(result.comparisons).toBe(99);
  expect(changes.some(({ change }) => !covers(change, 0))).toBe(true);
  expect(changes.filter(({ real }) => real)).toEqual([]);
});

test('a precision is for the change, so shared dice stop sooner', async () => {
  const args = [
    blows(),
    'red',
    'blue',
    '--set',
    'stats.need=11',
    '--variant',
    'units.red.need=10',
    '--precision',
    '0.5%',
  ];
  const { variants } = await compare('skirmish', ...args);
  const { low, high } = variants[1].measures[0].change;
  expect(high - low).toBeLessThanOrEqual(0.01);
  // Each score has a variance of 1/8, so separate dice would take 2 × (1/8) × (1.96 / 0.005)² trials.
  expect(variants[1].trials).toBeLessThan(38_416 / 3);
});

test('a variant replaces a list, but only the setting that it names', async () => {
  const curve = ['curve', 'javukchari', 'man', '--show', 'efficiency', '--against', 'orc', '--variant', 'against=elf'];
  expect((await compare(...curve)).variants[1].measures.map(({ of }) => of)).toEqual(['man against elf']);
  const shot = ['odds', 'javukchari', 'shoot', 'man + sling', '--given', 'distance=1', '--given', 'target.cover=1'];
  // At medium range and into cover it needs a 5, and then beats a D6 in 15 rolls of 36.
  const { variants } = await compare(...shot, '--variant', 'given=distance=8');
  expect(variants[1].measures[0].estimate.value).toBeCloseTo((2 / 6) * (15 / 36), 12);
});

test('it says who gained and who lost', async () => {
  const args = [
    'matrix',
    'javukchari',
    'man',
    'orc',
    'elf',
    '--budget',
    '30',
    '--trials',
    '500',
    '--set',
    'units.elf.cost=3',
  ];
  expect((await command('compare', ...args)).stdout.replaceAll('\n', ' ')).toMatch(
    /Gained: elf \(\+\d+\)\. Lost: \w+ \(-\d+\) and \w+ /,
  );
});

describe('a sweep', () => {
  const strike = (...args) => compare('odds', blows(), 'strike', 'red', 'blue', ...args);
  const valuesOf = async (sweep) =>
    (await compare('cost', blows(), 'red', '--sweep', `units.red.cost=${sweep}`)).sweeps[0].values;

  test.each([
    ['1..4', [1, 2, 3, 4]],
    ['3..45', [3, 5, 10, 15, 20, 25, 30, 35, 40, 45]],
    ['0.1..0.4', [0.1, 0.2, 0.3, 0.4]],
    ['1..2 step 0.3', [1, 1.3, 1.6, 1.9, 2]],
    ['0 to 100', [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]],
    ['5, 1, 2.5', [1, 2.5, 5]],
  ])('of %s has the values %j', async (sweep, values) => {
    expect(await valuesOf(sweep)).toEqual(values);
  });

  test('of two values covers their grid, in forces as well as rules', async () => {
    const { variants } = await compare(
      'cost',
      blows(),
      '{n} red',
      '--sweep',
      'n=2..4',
      '--sweep',
      'units.red.cost=5, 7',
    );
    expect(variants.map(({ at, measures }) => [...at, measures[0].estimate.value])).toEqual(
      [2, 3, 4].flatMap((count) => [5, 7].map((cost) => [count, cost, count * cost])),
    );
  });

  test('finds the value that reaches a target, between those that it started with', async () => {
    const { solve } = await strike('--sweep', 'units.red.need=1..19 step 9', '--solve', '0.35');
    expect(solve.solutions).toMatchObject([{ value: 14, reached: true, before: 13, after: 15 }]);
  });

  test('does not take luck for a miss of the target', async () => {
    const args = [blows(), 'red', 'blue', '--sweep', 'seed=1..80 step 1', '--solve', '50%', '--trials', '300'];
    const { solve, variants } = await compare('skirmish', ...args);
    expect(variants.some(({ measures }) => !covers(measures[0].estimate, 0.5))).toBe(true);
    expect(solve.solutions).toMatchObject([{ reached: true, before: null, after: null }]);
  });

  test('keeps what it found if the values in between mean nothing', async () => {
    const { solve } = await compare('cost', blows(), '{n} red', '--sweep', 'n=1.0..4.0 step 1', '--solve', '2.4');
    expect(solve.solutions).toMatchObject([{ value: 2, reached: false, before: 2, after: 3 }]);
  });

  test('under variants, sets each against the baseline at the same value, and solves for each', async () => {
    const args = [blows(), '{n} red', '--variant', 'Dear: units.red.cost=3', '--sweep', 'n=1, 20', '--solve', '12'];
    const { variants, solve } = await compare('cost', ...args);
    expect(solve.solutions.map(({ variant, value }) => [variant, value])).toEqual([
      ['as written', 12],
      ['Dear', 4],
    ]);
    for (const { variant, at, measures } of variants)
      expect(measures[0].change?.value).toBe(variant === 'Dear' ? 2 * at[0] : undefined);
    expect((await command('compare', 'cost', ...args)).stdout).toMatch(
      /Dear: the cost is higher at every value, most of all at 20: \+40/,
    );
  });

  test('takes a bare roll', async () => {
    const { variants } = await compare('odds', 'D6 >= {need}', '--sweep', 'need=4, 6');
    expect(variants.map(({ measures }) => measures[0].estimate.value)).toEqual([
      expect.closeTo(1 / 2),
      expect.closeTo(1 / 6),
    ]);
  });

  test('does not give what is swept as how it was all played', async () => {
    const args = [blows(), 'red', 'blue', '--set', 'units.red.need={k}', '--sweep', 'k=1, 2', '--sweep', 'seed=1, 2'];
    const said = (await command('compare', 'skirmish', ...args, '--trials', '50')).stdout.replace(/\s+/g, ' ');
    expect(said).toMatch(/seed as swept.*with --set units.red.need=\{k\}/);
    expect(said).not.toContain('same dice');
  });

  test('says when the measure jumps past the target, or never comes to it', async () => {
    expect((await strike('--sweep', 'units.red.need=1..20 step 4', '--solve', '0.33')).solve.solutions).toMatchObject([
      { value: 14, reached: false, before: 14, after: 15 },
    ]);
    const args = ['odds', blows(), 'strike', 'red', '--sweep', 'units.red.need=1..5', '--solve', '0.5'];
    expect((await command('compare', ...args)).stdout).toMatch(
      /never reaches 0.5 in this sweep. The nearest is 0.8, at\sunits.red.need=5/,
    );
  });

  test.each([
    [
      ['--sweep', 'units.red.need=1..1000000 step 1'],
      /has 1,000,000 points, and would take about [\d,]+ \w+\. The limit is 1,000/,
    ],
    [
      ['--sweep', 'units.red.need=1..20 step 1', '--minutes', '0.0000001'],
      /has 20 points, and would take about \d+ \w+\..*`minutes`/,
    ],
  ])('that is too large says how long it would take: %j', async (args, message) => {
    const { status, stderr } = await command('compare', 'skirmish', blows(), 'red', 'blue', ...args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('gives a time in the unit that suits it', () => {
    expect([40, 600, 7200, 864_000, 1e9].map(durationInWords)).toEqual([
      '40 seconds',
      '10 minutes',
      '2 hours',
      '10 days',
      '32 years',
    ]);
  });
});

test.each([
  [[], /nothing to compare/],
  [['--variant', 'tactic=rush'], /`tactic` is not an option of `skirmish`. Did you mean `tactics`/],
  [['--variant', 'Big: gear.sheld.cost=2'], /--variant:1:6 {2}In `Big`: The rules have no `gear.sheld`/],
  [['--variant', 'units.man.save=1, units.man.aim=1'], /Put `;` between/],
  [['--variant', 'trials=lots'], /`trials` must be a number/],
  [['--variant', 'nowhere.yaml'], /neither a file nor/],
  [['--variant', 'a=elf', '--variant', 'a=elf'], /Two variants have this name/],
  [['--variant', 'a=elf', '--solve', '50%'], /only for a sweep/],
  [['--variant', 'a=elf', '--sweep', 'seed=1..2', '--sweep', 'trials=1..2'], /sweep one value/],
  [['--variant', 'a=elf', '--measure', 'kills'], /`kills` is not something that this `skirmish` measures/],
  [['--variant', 'a=elf', '--measure', 'survivors of C'], /has no `C`/],
  [['--sweep', 'n=1..3'], /Nothing here is called `n`/],
  [['--sweep', 'units.man.move=3..1'], /lower number first/],
  [['--sweep', 'units.man.move=1,5, 2,5'], /decimals with a point/],
  [['--sweep', 'scenario=standard, nowhere'], /At `scenario=nowhere`: `nowhere` is not a scenario/],
  [['--sweep', 'tactics=rush, hold', '--solve', '50%'], /one sweep, of numbers/],
  [['--sweep', 'units.man.move=1..3', '--solve', '50'], /needs a percentage/],
  [['--sweep', 'units.man.move=1..3', '--measure', 'survivors', '--solve', '1'], /such as `survivors of A`/],
])('%j is refused', async (args, message) => {
  const { status, stdout, stderr } = await command('compare', 'skirmish', 'javukchari', 'man', 'orc', ...args);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
});

test('the same seed gives the same bytes on any number of workers', async () => {
  const args = [
    'compare',
    'skirmish',
    'javukchari',
    '4 man',
    '3 orc',
    '--set',
    'units.man.save=1',
    '--precision',
    '2%',
    '--json',
  ];
  const [alone, pooled] = [await command(...args), await built([...args, '--workers', '3'])];
  expect([pooled.status, pooled.stdout]).toEqual([0, alone.stdout]);
});
