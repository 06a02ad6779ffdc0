import { expect, test } from 'vitest';
import { prepareExperiment } from '../../../../src/studies/experiment/file.ts';
import { PRICE_METRICS } from '../../../../src/studies/price/metrics.ts';
import { faultsOf, file, placesOf, unmark } from '../../../support/faults.ts';
import { engine, findRuleFile } from '../../../support/game.ts';

const prepare = (text) => prepareExperiment({ name: 'test.yaml', text }, findRuleFile, { set: [] });
const run = (text) => prepare(file(`rules: javukchari\n${text}`))(engine);

async function judged(entry, expected, top = '') {
  const { studies } = await run(`${top}\nstudies: [{ ${entry}, expect: "${expected}" }]`);
  return studies[0].expectations[0];
}

const MIRROR = 'study: skirmish, a: 2 man, b: 2 man, trials: 400';

test.each([
  ['study: odds, roll: 2D6 >= 7', 'chance between 58% and 59%', 'met'],
  ['study: odds, roll: D6 >= 4', 'chance at least 50%', 'met'],
  ['study: odds, roll: D6 >= 4', 'chance above 50%', 'failed'],
  ['study: odds, roll: 2D6', 'Mean is at most 7', 'met'],
  ['study: odds, roll: 2D6', 'mean under 7', 'failed'],
  ['study: cost, force: 4 man + shield', 'points between 16 and 16', 'met'],
  ['study: cost, force: man + shield + two-handed', 'problems at most 0', 'failed'],
  ['study: duel, a: man, b: man', 'wins between 49% and 51%', 'met'],
  // A mirror match is even, and 400 trials tell it to about 5 either way.
  [MIRROR, 'wins between 35% and 65%', 'met'],
  [MIRROR, 'wins between 49% and 51%', 'unclear'],
  [MIRROR, 'wins over 65%', 'failed'],
])('%s: "%s" is %s', async (entry, expected, verdict) => {
  expect((await judged(entry, expected)).verdict).toBe(verdict);
});

test('one with no subject holds for each, and a subject may be written in any way', async () => {
  const entry = 'study: matrix, profiles: [man + shield + sling, man + aim=1 + save=9], budget: 20, trials: 200';
  const each = await judged(entry, 'wins above 50%');
  expect([each.verdict, each.checks.map(({ verdict }) => verdict)]).toEqual(['failed', ['failed', 'met']]);
  expect((await judged(entry, 'wins of Man + Sling + Shield below 50%')).verdict).toBe('met');
});

test('one of a comparison holds for each variant, or for the one that it names, or for the change', async () => {
  const top = 'forces: { band: 4 man }\nvariants: { men in armour: units.man.cost=5, few: force=man }';
  const entry = 'study: cost, force: Band, variants: [men in armour, few]';
  const found = async (expected) => (await judged(entry, expected, top)).checks.map(({ estimate }) => estimate.value);
  expect(await found('points above 0')).toEqual([12, 20, 3]);
  expect(await found('points in men in armour above 0')).toEqual([20]);
  expect(await found('change in points above -10')).toEqual([8, -9]);
  const swept = 'study: cost, force: "{n} man", sweep: n=1..2, variants: men in armour';
  const changes = await judged(swept, 'change in points in men in armour above 0', top);
  expect(changes.checks.map(({ estimate }) => estimate.value)).toEqual([2, 4]);
});

test('mispricing is the distance either way from the printed cost, as a share of it', () => {
  const price = (name, printed, value) => ({
    name,
    printed,
    verdict: 'unsure',
    fair: { value, low: value - 1, high: value + 1 },
  });
  const prices = [
    price('cheap', 4, 6),
    price('dear', 10, 7),
    price('fair', 5, 5.5),
    price('free', 0, 2),
    price('tied', 1, 9),
  ];
  const { read } = PRICE_METRICS.find(({ name }) => name === 'mispricing');
  expect(read({ prices, figure: 20, together: [{ names: ['tied'] }] })).toEqual([
    ['cheap', { value: 0.5, low: 0.25, high: 0.75 }],
    ['dear', { value: 0.3, low: 0.2, high: 0.4 }],
    ['fair', { value: 0.1, low: 0, high: 0.3 }],
    ['free', { value: 0.1, low: 0.05, high: 0.15 }],
    ['tied', null],
  ]);
});

test("a report's verdict is its worst, and it has none without expectations", async () => {
  const roll = (expected) => `{ study: odds, roll: D6, expect: mean ${expected} }`;
  const unclear = `{ ${MIRROR}, expect: wins above 50% }`;
  const verdictOf = async (...entries) => (await run(`studies: [${entries.join(', ')}]`)).verdict;
  expect(await verdictOf('{ study: odds, roll: D6 }')).toBeUndefined();
  expect(await verdictOf(roll('above 3'), unclear)).toBe('unclear');
  expect(await verdictOf(unclear, roll('above 4'))).toBe('failed');
});

test.each([
  [
    'in its expectations',
    `studies:
  - study: skirmish
    a: man
    b: orc
    expect:
      - »it should be fair
      - »wnis above 40%
      - »wins above 40
      - »draws below 0.5
      - »rounds above 4%
      - »wins between 60% and 40%
      - »wins of elf above 4%
      - »score above 1
      - »change in wins above 0%
  - { study: matrix, expect: »wins of troll above 40% }
  - { study: price, pin: man=9, expect: »mispricing below 15% }
  - { study: duel, a: man, b: orc, sweep: units.man.save=0..2, expect: [»draws below 1%, »wins in tall above 1%] }`,
  ],
  [
    'in its forces and variants',
    `forces: { good: 3 »dwraf, idle: 2 »orcc, »man: 3 man }
variants: { dear: »gear.sheld.cost=2, unused: »units.mann.cost=1, old: »nowhere.yaml }
studies:
  - { study: skirmish, a: good, b: orc }
  - { study: duel, a: elf, b: orc, variants: [dear, old, »daer] }
  - { study: duel, a: elf, b: orc, variants: { far: distance=»far } }
  - { study: duel, a: elf, b: orc, sweep: »n=1..3 }
  - { study: duel, a: elf, b: orc, rules: »nowhere }
  - { study: »compare }
  - { study: »skirmish, a: 5 elf, against: field, field: budget=1 }
  - { study: »loadouts, unit: elf, field: budget=1 }
  - { study: odds, roll: 2D6 + »foo }`,
  ],
])('every mistake %s is reported before anything is played', (_, marked) => {
  const [text, places] = unmark(file(`rules: javukchari\n${marked}`), 'test.yaml');
  const faults = faultsOf(() => prepare(text));
  expect(placesOf(faults), faults.join('\n')).toEqual(places);
});

test('a misspelt name of a force is not taken for a unit, and a misspelt variant is one mistake', () => {
  const text = `rules: javukchari
forces: { orcs: 4 orc }
variants: { weak: units.orc.might=0 }
studies:
  - { study: cost, force: orks }
  - { study: cost, force: orcs, variants: [week, force=man], expect: points in weak above 1 }`;
  expect(faultsOf(() => prepare(file(text)))).toEqual([
    expect.stringMatching(/not a unit or a named force. Did you mean `orcs`/),
    expect.stringMatching(/Did you mean `weak`/),
  ]);
});

test('a sweep that is too large is refused before the studies ahead of it are played', async () => {
  const work = prepare(
    file(`rules: javukchari
studies:
  - { study: skirmish, a: man, b: orc }
  - { study: cost, force: man, sweep: units.man.cost=1..5000 step 1 }`),
  );
  const runner = { width: 1, perform: () => expect.unreachable() };
  await expect(work({ runner })).rejects.toThrow(/test.yaml:6:\d+ {2}This sweep has 5,000 points/);
});
