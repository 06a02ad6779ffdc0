/** Whether `auto` plays well enough to price by: against each fixed tactic, overruled for one profile, and with a gift. */
import type { Engine } from '../src/engine/batches.ts';
import { Pool } from '../src/engine/pool.ts';
import { TACTICS } from '../src/ruleset/built-in.ts';
import { type Force, forceOf, sizeOfGroup } from '../src/ruleset/forces/force.ts';
import type { Gear, Ruleset } from '../src/ruleset/model.ts';
import { meanOf } from '../src/stats/clusters.ts';
import type { Estimate } from '../src/stats/intervals.ts';
import { NO_SLOT } from '../src/studies/field/field.ts';
import { Kits } from '../src/studies/field/kits.ts';
import type { Pair } from '../src/studies/field/pairs.ts';
import { findExploits } from './exploits.ts';
import { Field, percent, withInterval } from './field.ts';
import { check } from './results.ts';

const SEED = 7;
const TRIALS = 2;
const LEAST_SCORE = 0.49;
const MOST_LOSS = 0.01;
const MOST_ROUNDS = 30;
const MOST_DRAWN = 0.1;

/** How many pairs of lists meet each tactic, how many at a time are given each gift, and how many are searched for exploits. */
const GAMES: [name: string, pairs: number, gifted: number, searched: number][] = [
  ['javukchari', 2_000, 1_000, 100],
  ['warband', 2_000, 1_000, 100],
  ['squads', 1_500, 100, 60],
  ['yags-war', 2_000, 1_000, 100],
  ['small-units', 3_000, 1_000, 100],
  ['old-soldiers', 3_000, 1_000, 30],
  ['old-soldiers-stands', 3_000, 1_000, 10],
  ['indian-mutiny', 1_000, 200, 40],
  ['dbr-kiwi', 400, 100, 30],
  ['dark-sector', 200, 40, 16],
  ['regiments', 300, 60, 20],
  ['platoon/patrol', 300, 60, 20],
  ['platoon/assault', 300, 60, 20],
  ['platoon/race', 300, 60, 20],
  ['dbr-kiwi/attack', 200, 60, 16],
  ['small-units/siege', 1_000, 300, 40],
  ['old-soldiers/hill', 1_000, 300, 30],
];

/** A force with something that it didn't pay for, or nothing if it can't be given that. */
type Gift = [name: string, give: (force: Force) => Force | undefined];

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

/**
 * A weapon that takes the place of a carried one is no gift, so each such is freed from its slot. It loses its cost too,
 * which the enemy would score in a mission of points for kills.
 */
function withoutSwaps({ units, gear }: Ruleset): string[] {
  const carried = [...units.values()].flatMap(({ carries }) => carries.flatMap((key) => gear.get(key) ?? []));
  return [...gear.values()]
    .filter((piece) => !carried.includes(piece) && carried.some(({ slots }) => slots.includes(piece.slots[0])))
    .flatMap(({ name }) => [`gear.${name}.slot=[]`, `gear.${name}.cost=0`]);
}

/** It joins the first group that has room for it. */
function withFigure(force: Force): Force | undefined {
  const host = force.find((group) => group.every(({ profile }) => sizeOfGroup(group) < profile.unit.mostInGroup));
  const commonest = host?.reduce((one, other) => (other.count > one.count ? other : one));
  return commonest && forceOf(force.map((group) => (group === host ? [...group, { ...commonest, count: 1 }] : group)));
}

/** Each tactic has each list once, on the same dice, so a tactic scores exactly a half against itself. */
async function meetTactics(engine: Engine, field: Field, pairs: Pair[]): Promise<void> {
  for (const tactic of TACTICS.filter((each) => each !== 'auto')) {
    const [there, back] = await Promise.all([
      field.play(engine, pairs, TRIALS, ['auto', tactic]),
      field.play(engine, pairs, TRIALS, [tactic, 'auto']),
    ]);
    const score = meanOf(
      there.scores.map((first, index) => (first + 1 - back.scores[index]) / 2),
      0.5,
    );
    check(`  against ${tactic}`, withInterval(score), [score.value >= LEAST_SCORE, `at least ${percent(LEAST_SCORE)}`]);
  }
}

/** Plays fresh pairs with and without a gift, until the interval is clear of the bound or the rounds run out. */
async function gainFrom(engine: Engine, field: Field, count: number, [, give]: Gift): Promise<Estimate | undefined> {
  const changes: number[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pairs = field.draw(count).flatMap((pair) => {
      const force = give(pair.forces[0]);
      return force ? [[pair, { ...pair, forces: [force, pair.forces[1]] }] as Pair[]] : [];
    });
    if (pairs.length === 0) continue;
    const [bare, gifted] = await Promise.all(
      [0, 1].map((side) =>
        field.play(
          engine,
          pairs.map((both) => both[side]),
          TRIALS,
        ),
      ),
    );
    changes.push(...gifted.scores.map((score, index) => score - bare.scores[index]));
    const { low, high } = meanOf(changes, 1);
    if (low > -MOST_LOSS || high < -MOST_LOSS) break;
  }
  return changes.length > 0 ? meanOf(changes, 1) : undefined;
}

async function offerGifts(engine: Engine, field: Field, count: number, kind: string, gifts: Gift[]): Promise<void> {
  let worst: [string, Estimate] | undefined;
  for (const gift of gifts) {
    const change = await gainFrom(engine, field, count, gift);
    if (change && (!worst || change.value < worst[1].value)) worst = [gift[0], change];
  }
  if (!worst) return;
  const [name, change] = worst;
  check(`  least gain from a free ${kind}`, [withInterval(change), name].filter(Boolean).join(', '), [
    change.value >= -MOST_LOSS,
    `at least ${percent(-MOST_LOSS)}`,
  ]);
}

async function measure(engine: Engine, [name, count, gifted, searched]: (typeof GAMES)[number]): Promise<void> {
  const field = new Field(name, SEED);
  const pairs = field.draw(count);
  console.log(`${name}, in percent`);
  await meetTactics(engine, field, pairs);
  const { drawn } = await field.play(engine, pairs, TRIALS);
  check('  drawn against itself', percent(drawn), [drawn <= MOST_DRAWN, `at most ${percent(MOST_DRAWN)}`]);
  await findExploits(engine, field, searched);
  const armoury = new Field(name, SEED, withoutSwaps(field.ruleset));
  const kits = new Kits(armoury.ruleset, armoury.scenario);
  const weapons = [...armoury.ruleset.gear.values()]
    .filter(({ weapons }) => weapons.some(({ range, ranges }) => range !== undefined || ranges.length > 0))
    .map((weapon): Gift => [weapon.name, (force) => armedWith(kits, force, weapon)]);
  await offerGifts(engine, armoury, gifted, 'weapon', weapons);
  await offerGifts(engine, field, gifted, 'figure', [['', withFigure]]);
}

/** `GAMES` in the environment names some of the games. */
export async function tactics(): Promise<void> {
  const runner = new Pool();
  const named = process.env.GAMES?.split(' ');
  try {
    for (const game of GAMES.filter(([name]) => named?.includes(name) ?? true)) await measure({ runner }, game);
  } finally {
    await runner.close();
  }
}
