import { describe, expect, it } from 'vitest';
import { addInto, emptyTally } from '../../../src/engine/tally.ts';
import { boardFor, game, matchUp } from '../../support/arena.ts';
import { bundled, study } from '../../support/game.ts';

const gun = (rule, more = {}) => ({ cost: 10, weapon: { rule, range: 60 }, ...more });

/** Everybody stands still and shoots for one round. */
const range = (rules, units, { phases = undefined, scenario = {}, ...rest } = {}) =>
  game({
    stats: { life: 1 },
    wounds: { stat: 'life' },
    units: { ox: { cost: 6 }, giant: { cost: 60, life: 4 }, ...units },
    rules,
    phases: phases ?? [{ shoot: Object.keys(rules) }],
    scenario: { rounds: 1, ...scenario },
    ...rest,
  });

async function traded(ruleset, a, b, options = {}) {
  const { traded } = await study('skirmish', ruleset, { a, b, tactics: 'hold', trials: 8, ...options });
  const entries = [...traded.a, ...traded.b].map(({ removed, lost, ...rest }) => [
    rest.profile,
    { ...rest, removed: removed.value, lost: lost.value, spread: removed.high - removed.value },
  ]);
  return Object.fromEntries(entries);
}

describe('points traded', () => {
  it('are what the odds give: a kill one time in three removes a third of the cost', async () => {
    const ruleset = range({ shot: 'if D6 >= 5: kill target' }, { archer: gun('shot') });
    const { archer, ox } = await traded(ruleset, 'archer', '2 ox', { trials: 4000 });
    expect(archer.spread).toBeCloseTo((1.96 * 6 * Math.sqrt(2 / 9)) / Math.sqrt(4000), 2);
    expect(Math.abs(archer.removed - 2)).toBeLessThan(2 * archer.spread);
    expect(archer.idle).toBeCloseTo(1 - archer.removed / 6, 9);
    expect(ox).toMatchObject({ cost: 12, figures: 2, lost: archer.removed, removed: 0, idle: 1 });
  });

  const wounders = { jab: 'wound target', slam: 'wound target by 3' };
  const pair = { jabber: gun('jab'), slammer: gun('slam') };

  it('share a kill by the wounds that each dealt', async () => {
    const { jabber, slammer, giant } = await traded(range(wounders, pair), 'jabber, slammer', 'giant');
    expect([jabber.removed, slammer.removed, giant.lost]).toEqual([15, 45, 60]);
    expect(slammer.victims).toEqual([{ profile: 'giant', points: 45, figures: 0.75 }]);
  });

  it('give nothing for overkill, and keep wounds on survivors apart', async () => {
    expect((await traded(range(wounders, pair), 'slammer', 'ox')).slammer).toMatchObject({ removed: 6, damaged: 0 });
    const { slammer, giant } = await traded(range(wounders, pair), 'slammer', 'giant');
    expect([slammer.removed, slammer.damaged, slammer.idle, giant.lost]).toEqual([0, 45, 0, 0]);
  });

  it('take back wounds that are healed', async () => {
    const phases = [{ shoot: 'slam' }, { test: 'mend' }];
    const ruleset = range({ ...wounders, mend: 'heal self' }, pair, { phases, turn: { order: 'phases' } });
    expect((await traded(ruleset, 'slammer', 'giant')).slammer.damaged).toBe(30);
  });

  it('give a rout the wounds that were left', async () => {
    const phases = [{ shoot: 'jab' }, { shoot: 'scare' }];
    const ruleset = range(
      { jab: 'wound target', scare: 'rout target' },
      { jabber: gun('jab'), ghost: gun('scare') },
      { phases },
    );
    const { jabber, ghost } = await traded(ruleset, 'jabber, ghost', 'giant');
    expect([jabber.removed, ghost.removed]).toEqual([15, 45]);
  });

  it.each([
    ['a break point', { turn: { break_points: { group: '25%' } } }],
    ['a reaction', { turn: { reactions: [{ after: 'casualty', rule: 'panic', by: 'group' }] } }],
    ['a test', { phases: [{ shoot: 'shot' }, { test: 'nerve', by: 'group' }], turn: { order: 'phases' } }],
  ])('credit those who flee by %s to whoever harmed them, and not to the nearest enemy', async (_, options) => {
    const rules = {
      shot: 'kill target',
      panic: 'rout group of self',
      nerve: 'if self is beast and self.count < 4: rout group of self',
    };
    const units = { archer: gun('shot'), cow: { cost: 6, tags: 'beast' } };
    const ruleset = range(rules, units, { phases: [{ shoot: 'shot' }], ...options });
    const { archer, ox, cow } = await traded(ruleset, 'archer, 6 ox', '4 cow');
    expect([archer.removed, ox.removed, cow.lost]).toEqual([24, 0, 24]);
  });

  it('credit all that a template catches, but nobody with friendly fire or a misfire', async () => {
    const rules = {
      bomb: 'for each figure within 50 of target: slay',
      slay: 'kill target',
      burst: 'kill self\nkill target',
    };
    const units = { bomber: gun('bomb'), gunner: gun('burst'), cow: { cost: 7 } };
    const ruleset = range(rules, units, { phases: [{ shoot: ['bomb', 'burst'] }] });
    const { bomber, ox, cow } = await traded(ruleset, 'bomber, cow', '30 ox');
    expect([bomber.removed, ox.removed, cow.lost]).toEqual([180, 0, 7]);
    const { gunner, giant } = await traded(ruleset, 'gunner', 'giant');
    expect([gunner.removed, gunner.lost, giant.removed]).toEqual([60, 10, 0]);
  });

  it.each([false, true])('credit the winner of an opposed blow, with simultaneous %s', async (simultaneous) => {
    const rules = { fight: 'if self is doomed: kill self\nelse: kill target' };
    const phases = [{ melee: 'fight', simultaneous }];
    const ruleset = range(rules, { fool: { cost: 9, tags: 'doomed' } }, { phases, scenario: { gap: 1 } });
    expect((await traded(ruleset, 'fool', 'ox')).ox).toMatchObject({ removed: 9, idle: 0 });
  });

  it('share a roll alike among those who make it together', async () => {
    const phases = [{ shoot: 'shot', by: 'group' }];
    const ruleset = range({ shot: 'kill target' }, { archer: gun('shot'), slinger: gun('shot') }, { phases });
    const { archer, slinger } = await traded(ruleset, '(3 archer, slinger)', 'giant');
    expect([archer.removed, slinger.removed]).toEqual([45, 15]);
  });

  it('do not call a figure idle that only pinned an enemy', async () => {
    const options = { statuses: { pinned: { bars: 'move' } } };
    const { archer, ox } = await traded(
      range({ pin: 'give target pinned' }, { archer: gun('pin') }, options),
      'archer',
      'ox',
    );
    expect([archer.idle, ox.idle]).toEqual([0, 1]);
  });

  const race = (rule) =>
    game({
      stats: { speed: 3 },
      units: {
        man: { cost: 4 },
        truck: { cost: 20, speed: 15, base: [2, 3], transports: 5, holds: false },
        sniper: { cost: 9, weapon: { rule: 'sure', range: 90 } },
        ox: { cost: 1 },
      },
      rules: { sure: rule },
      phases: [{ move: 'self.speed', by: 'group' }, { shoot: 'sure' }],
      scenario: {
        table: [30, 72],
        gap: 60,
        rounds: 3,
        objectives: [{ at: [15, 36], radius: 3 }],
        score: 'self.objectives',
      },
    });

  it('count a body as holding an objective, and the transport that took it there as doing something', async () => {
    const { man, truck, ox } = await traded(race('kill target'), '5 man, truck', 'ox', { tactics: 'rush,hold' });
    expect([man, truck, ox].map(({ held, idle }) => [held, idle])).toEqual([
      [1, 0],
      [0, 0],
      [0, 1],
    ]);
  });

  it('credit riders who are lost with their transport to whoever removed it', async () => {
    const { sniper } = await traded(race('rout target'), '3 man, truck', 'sniper', { tactics: 'rush,hold' });
    expect(sniper.victims.map(({ profile, points }) => [profile, points])).toEqual([
      ['truck', 20],
      ['man', 12],
    ]);
  });

  it('count figures in a game with no costs, and take any name', async () => {
    const units = { constructor: { weapon: { rule: 'shot', range: 60 } }, ox: {} };
    const ruleset = game({
      units,
      rules: { shot: 'kill target' },
      phases: [{ shoot: 'shot' }],
      scenario: { rounds: 2 },
    });
    expect((await traded(ruleset, 'constructor', '3 ox')).constructor).toMatchObject({ cost: 1, removed: 2 });
  });

  it('give the field an entry for each unit, and account for every loss', async () => {
    const options = { a: '6 man, 3 elf + long-bow', against: 'field', trials: 100 };
    const { traded, dead } = await study('skirmish', bundled('javukchari'), options);
    const total = (trades, of) => trades.reduce((sum, trade) => sum + of(trade), 0);
    expect(traded.b.every(({ profile }) => !profile.includes('+'))).toBe(true);
    expect(total(traded.a, ({ removed }) => removed.value)).toBeCloseTo(
      total(traded.b, ({ lost }) => lost.value),
      9,
    );
    expect(total(traded.b, ({ victims }) => total(victims, ({ figures }) => figures))).toBeCloseTo(dead.a, 9);
  });

  it('are the same however the battles are cut up, and change no battle', () => {
    const ruleset = bundled('javukchari');
    const [board, plain] = [boardFor(ruleset), matchUp(ruleset, '6 man, 3 elf + long-bow', '9 orc', 'auto')];
    const kept = { ...plain, accounts: ['profiles', 'profiles'] };
    const whole = board.play(kept, 1, 0, 60);
    const parts = [
      [41, 19],
      [0, 1],
      [1, 40],
    ].map(([first, trials]) => board.play(kept, 1, first, trials));
    expect(parts.reduce(addInto, emptyTally())).toEqual(whole);
    const sides = whole.sides.map(({ ledger: _, ...side }) => side);
    expect(board.play(plain, 1, 0, 60)).toEqual({ ...whole, sides, accounted: undefined });
  });
});
