import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { logOf } from '../../../bench/playtest-logs.ts';
import { present } from '../../../src/report/catalogue.ts';
import { textOfForce } from '../../../src/ruleset/forces/force.ts';
import { randomFrom } from '../../../src/stats/random.ts';
import { STUDIES } from '../../../src/studies/catalogue.ts';
import { readField } from '../../../src/studies/field/field.ts';
import { listsOf } from '../../../src/studies/field/rates.ts';
import { locatorOf, readPlay } from '../../../src/studies/options.ts';
import { command, workIn } from '../../support/command.ts';
import { bundled, engine } from '../../support/game.ts';
import { openerOf } from '../../support/logs.ts';
import { counting, DOUBLED } from '../../unit/studies/missions/games.ts';

const game = bundled('javukchari');
const AS_THE_SCRIPT = { scenario: ['benchmark'], tactics: 'stand' };
const lists = listsOf(readPlay(game, AS_THE_SCRIPT, locatorOf(AS_THE_SCRIPT)), readField(game, {}, locatorOf({})));
const pairs = Array.from({ length: 300 }, () => lists.pair());

function ask(name, text, options, ruleset = game) {
  return STUDIES.find((each) => each.name === name).prepare(
    ruleset,
    options,
    locatorOf(options),
    openerOf(text),
  )(engine);
}
const playtests = (text, more = {}) =>
  ask('playtests', text, { sheet: 'log.csv', trials: 30, next: 0, ...AS_THE_SCRIPT, ...more });
const realIn = ({ adjustments }) => adjustments.filter(({ real }) => real);

describe('on games that the one-game script played', () => {
  test('nothing is flagged, and the simulation beats a coin', async () => {
    const result = await playtests(logOf(pairs, randomFrom(1)));
    expect(realIn(result)).toEqual([]);
    expect(result.brier.gain.low).toBeGreaterThan(0);
    const missed = result.log.map(({ winner, predicted }) => ({ a: 1, draw: 0.5, b: 0 })[winner] - predicted);
    expect(result.brier.simulated).toBeCloseTo(missed.reduce((sum, miss) => sum + miss ** 2, 0) / 300, 9);
  });

  test('a unit with a third more figures is found, and its price rises', async () => {
    const text = logOf(pairs, randomFrom(2), 'orc');
    const [orc, ...others] = realIn(await playtests(text));
    expect([orc.name, others]).toEqual(['orc', []]);
    expect(Math.abs(orc.change.value / orc.figure - 1 / 3)).toBeLessThan(0.15);
    const { prices, playtests: blend } = await ask('price', text, {
      playtests: 'log.csv',
      trials: 4000,
      ...AS_THE_SCRIPT,
    });
    const place = prices.findIndex(({ name }) => name === 'orc');
    expect(prices[place].fair.value / blend.items[place].simulated.value).toBeGreaterThan(1.15);
    expect(blend.items[place].weight).toBeGreaterThan(0.9);
  });

  test('twelve games change no printed cost that the simulation keeps and the blend allows', async () => {
    const options = { playtests: 'log.csv', trials: 1000, step: 0.01, ...AS_THE_SCRIPT };
    const { prices, playtests: blend } = await ask('price', logOf(pairs.slice(0, 12), randomFrom(3)), options);
    const nudged = prices.filter(({ printed, fair }, place) => {
      const { suggested, simulated } = blend.items[place];
      const isAllowed = fair.low <= printed && printed <= fair.high;
      return suggested === printed && isAllowed && Math.abs(fair.value - simulated.value) > 0.005;
    });
    expect(nudged.length).toBeGreaterThan(0);
    expect(nudged.map(({ suggested }) => suggested)).toEqual(nudged.map(({ printed }) => printed));
  });

  test('twelve games are said to show little, and close games are proposed', async () => {
    const result = await playtests(logOf(pairs.slice(0, 12), randomFrom(3), 'orc'), { next: 2, trials: 60 });
    expect(present(result).findings.join()).toContain('so few games would miss even a large fault');
    expect(result.next.map(({ predicted }) => Math.abs(predicted.value - 0.5) < 0.35)).toEqual([true, true]);
  });

  test("a player's wins with one army are put down to the player", async () => {
    const hasOrcs = (force) => textOfForce(force).includes('orc');
    const mixed = pairs.filter(([a, b]) => hasOrcs(a) !== hasOrcs(b));
    const random = randomFrom(4);
    const rows = logOf(mixed, random)
      .split('\n')
      .slice(1)
      .map((row, place) => {
        const side = hasOrcs(mixed[place][0]) ? 'A' : 'B';
        return `${random() < 0.6 ? row.replace(/\w+$/, side) : row},${side === 'A' ? 'Ace,Bo' : 'Bo,Ace'}`;
      });
    const result = await playtests(['A,B,Winner,Player A,Player B', ...rows].join('\n'));
    expect([realIn(result), result.players[0].name]).toEqual([[], 'Ace']);
  });
});

test('units that always appear together are named together', async () => {
  const others = pairs.filter((forces) => !/dwarf|sling/.test(forces.map(textOfForce).join()));
  const result = await playtests(logOf(others, randomFrom(5)) + '\n12 dwarf + sling,30 man,A'.repeat(30));
  expect(realIn(result).map(({ name, together }) => [name, together])).toEqual([
    ['dwarf', ['sling']],
    ['sling', ['dwarf']],
  ]);
});

test('each side plays the role that the log gives it', async () => {
  const text = 'A,B,Attacker,Winner\n9 cheap,6 cheap,A,B\n9 cheap,6 cheap,B,A\n20 cheap,6 cheap,A,B';
  const { log, surprises } = await ask(
    'playtests',
    text,
    { sheet: 'log.csv', trials: 50, next: 0 },
    counting({ raid: DOUBLED }),
  );
  expect([log.map(({ predicted }) => Math.round(predicted)), surprises.rows]).toEqual([[0, 1, 1], [4]]);
});

test("an experiment finds the log beside it, knows its own forces, and doesn't reuse the result of an older log", async () => {
  const experiment =
    'format: 1\nname: X\nrules: javukchari\nforces: { wall: 5 man }\nstudies: [{ study: playtests, sheet: log.csv, trials: 10, next: 0 }]';
  workIn({ 'x.yaml': experiment, 'log.csv': 'A,B,Winner\nWall,4 orc,wall' });
  const winner = async () =>
    JSON.parse((await command('run', 'x.yaml', '--json')).stdout).studies[0].result.log[0].winner;
  expect(await winner()).toBe('a');
  writeFileSync('log.csv', 'A,B,Winner\nWall,4 orc,B');
  expect(await winner()).toBe('b');
});
