/** Whether `auto` plays well enough to price by: against each fixed tactic, and with a weapon that it didn't pay for. */
import type { Engine } from '../src/engine/batches.ts';
import { Pool } from '../src/engine/pool.ts';
import { TACTICS, type Tactic } from '../src/ruleset/built-in.ts';
import { type Force, forceOf } from '../src/ruleset/forces/force.ts';
import type { Gear } from '../src/ruleset/model.ts';
import { scenarioOf } from '../src/ruleset/play/in-play.ts';
import { meanOf } from '../src/stats/clusters.ts';
import type { Estimate } from '../src/stats/intervals.ts';
import { randomFrom } from '../src/stats/random.ts';
import { NO_SLOT, readField } from '../src/studies/field/field.ts';
import { Kits } from '../src/studies/field/kits.ts';
import { Lists, printedPricing } from '../src/studies/field/lists.ts';
import { type Pair, playPairs } from '../src/studies/field/pairs.ts';
import { bundled } from '../test/support/game.ts';
import { check } from './results.ts';

const SEED = 7;
const TRIALS = 2;
const LEAST_SCORE = 0.49;
const MOST_LOSS = 0.01;
const MOST_ROUNDS = 30;
const MOST_DRAWN = 0.1;

/** How many pairs of lists meet each tactic, and how many at a time are given each weapon. */
const GAMES: [name: string, pairs: number, armed: number][] = [
  ['javukchari', 2_000, 1_000],
  ['warband', 2_000, 1_000],
  ['squads', 1_500, 100],
  ['yags-war', 2_000, 1_000],
  ['small-units', 3_000, 1_000],
  ['old-soldiers', 3_000, 0],
  ['old-soldiers-stands', 3_000, 0],
  ['indian-mutiny', 2_000, 400],
  ['dbr-kiwi', 600, 0],
];

type Play = (pairs: Pair[], tactics: [Tactic, Tactic]) => Promise<{ scores: number[]; drawn: number }>;

const percent = (share: number): string => (100 * share).toFixed(1);
const withInterval = ({ value, low, high }: Estimate): string =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`;

/** The force with the weapon on every figure that may take it, or nothing if none may. */
function armedWith(kits: Kits, force: Force, weapon: Gear): Force | undefined {
  const groups = force.map((group) =>
    group.map(({ profile, count }) => {
      const addition = kits.additions(profile, weapon.slots[0] ?? NO_SLOT).find(([gear]) => gear === weapon);
      return { profile: addition?.[1] ?? profile, count };
    }),
  );
  const before = force.flat();
  return groups.flat().some(({ profile }, index) => profile !== before[index].profile) ? forceOf(groups) : undefined;
}

/** Each tactic has each list once, on the same dice, so a tactic scores exactly a half against itself. */
async function meetTactics(play: Play, pairs: Pair[]): Promise<void> {
  for (const tactic of TACTICS.filter((each) => each !== 'auto')) {
    const [there, back] = await Promise.all([play(pairs, ['auto', tactic]), play(pairs, [tactic, 'auto'])]);
    const score = meanOf(
      there.scores.map((first, index) => (first + 1 - back.scores[index]) / 2),
      0.5,
    );
    check(`  against ${tactic}`, withInterval(score), [score.value >= LEAST_SCORE, `at least ${percent(LEAST_SCORE)}`]);
  }
}

/** Plays fresh pairs with and without the weapon, until the interval is clear of the bound or the rounds run out. */
async function gainFrom(play: Play, draw: () => Pair[], kits: Kits, weapon: Gear): Promise<Estimate | undefined> {
  const changes: number[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pairs = draw().flatMap((pair) => {
      const force = armedWith(kits, pair.forces[0], weapon);
      return force ? [[pair, { ...pair, forces: [force, pair.forces[1]] }] as Pair[]] : [];
    });
    if (pairs.length === 0) continue;
    const [bare, armed] = await Promise.all(
      [0, 1].map((side) =>
        play(
          pairs.map((both) => both[side]),
          ['auto', 'auto'],
        ),
      ),
    );
    changes.push(...armed.scores.map((score, index) => score - bare.scores[index]));
    const { low, high } = meanOf(changes, 1);
    if (low > -MOST_LOSS || high < -MOST_LOSS) break;
  }
  return changes.length > 0 ? meanOf(changes, 1) : undefined;
}

async function giveWeapons(play: Play, draw: () => Pair[], kits: Kits, weapons: Gear[]): Promise<void> {
  let worst: [Gear, Estimate] | undefined;
  for (const weapon of weapons) {
    const change = await gainFrom(play, draw, kits, weapon);
    if (change && (!worst || change.value < worst[1].value)) worst = [weapon, change];
  }
  if (!worst) return;
  const [{ name }, change] = worst;
  check('  least gain from a free weapon', `${withInterval(change)}, ${name}`, [
    change.value >= -MOST_LOSS,
    `at least ${percent(-MOST_LOSS)}`,
  ]);
}

async function measure(engine: Engine, [name, count, armed]: (typeof GAMES)[number]): Promise<void> {
  const ruleset = bundled(name);
  const scenario = scenarioOf(ruleset);
  const field = readField(ruleset, {}, () => ({ name, text: '' }));
  const lists = new Lists({ ruleset, scenario, field, pricing: printedPricing(ruleset), random: randomFrom(SEED) });
  let dice = 0;
  const draw = (length: number): Pair[] => Array.from({ length }, () => ({ forces: lists.pair(), dice: dice++ }));
  const pairs = draw(count);
  const play: Play = async (some, tactics) => {
    const results = await playPairs(
      engine,
      { ruleset, scenario, tactics, seed: SEED },
      some.length,
      (pair) => some[pair],
      TRIALS,
      name,
    );
    const drawn = results.reduce((sum, { draws }) => sum + draws, 0) / (TRIALS * some.length);
    return { scores: results.map(({ score, trials }) => score / trials), drawn };
  };
  console.log(`${name}, in percent`);
  await meetTactics(play, pairs);
  const { drawn } = await play(pairs, ['auto', 'auto']);
  check('  drawn against itself', percent(drawn), [drawn <= MOST_DRAWN, `at most ${percent(MOST_DRAWN)}`]);
  const missiles = [...ruleset.gear.values()].filter(({ weapons }) =>
    weapons.some(({ range, ranges }) => range !== undefined || ranges.length > 0),
  );
  await giveWeapons(play, () => draw(armed), new Kits(ruleset, scenario), missiles);
}

export async function tactics(): Promise<void> {
  const runner = new Pool();
  try {
    for (const game of GAMES) await measure({ runner }, game);
  } finally {
    await runner.close();
  }
}
