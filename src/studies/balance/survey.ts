/** Points traded by each unit, in battles between random lists. */
import { getOrMake } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { type Engine, type Order, playAsMade } from '../../engine/batches.ts';
import { type Account, byName, type Ledger } from '../../engine/ledger.ts';
import { addInto, type Tally } from '../../engine/tally.ts';
import { Most } from '../../kernel/layout/codes.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { around, type Estimate } from '../../stats/intervals.ts';
import { randomFromWord } from '../../stats/random.ts';
import { diceFor, forcesIn, pairingOf } from '../field/pairs.ts';
import { waysOf } from '../missions/mix.ts';
import { gameFor, posted } from '../missions/orders.ts';
import type { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { victimsOf } from '../skirmish/trades.ts';
import type { UnitTrade } from './result.ts';

export const SURVEY_TRIALS = 4;
/** Past every stage of the prices and of the roles. */
export const SURVEY_STAGE = 3_000;
/** With fewer, the spread between pairs says too little of how sure a rate is. */
const FEWEST_PAIRS = 5;

/** One sum over another, with an account for each pair of lists, since the battles of a pair are not independent. */
function perPoint(accounts: Account[], amountOf: (account: Account) => number): Estimate {
  const total = (of: (account: Account) => number): number => accounts.reduce((sum, account) => sum + of(account), 0);
  const cost = total((account) => account.cost);
  const value = total(amountOf) / cost;
  const squares = total((account) => (amountOf(account) - value * account.cost) ** 2);
  const rate = around(value, Math.sqrt((squares * accounts.length) / (accounts.length - 1)) / cost);
  return { ...rate, low: Math.max(0, rate.low) };
}

function tradesIn(ledgers: Ledger[], hasObjectives: (pair: number) => boolean): UnitTrade[] {
  const units = new Map<string, [Account, boolean][]>();
  for (const [pair, ledger] of ledgers.entries())
    for (const [unit, account] of byName(ledger)) getOrMake(units, unit, () => []).push([account, hasObjectives(pair)]);
  const trades = [...units].flatMap(([unit, entries]): UnitTrade[] => {
    const accounts = entries.map(([account]) => account);
    const all = accounts.reduce((sum, account) => addInto(sum, account), {} as Account);
    if (accounts.length < FEWEST_PAIRS || all.cost === 0) return [];
    const contesting = entries.reduce((sum, [{ fielded }, counts]) => sum + (counts ? fielded : 0), 0);
    const lost = perPoint(accounts, (account) => account.lost[0]);
    return [
      {
        unit,
        removed: perPoint(accounts, ({ removed }) => removed[0]),
        lost: { ...lost, high: Math.min(1, lost.high) },
        damaged: all.damaged / all.cost,
        victims: victimsOf(all, all.cost / Most.Parts),
        idle: all.idle / all.fielded,
        held: contesting > 0 ? all.held / contesting : undefined,
      },
    ];
  });
  return trades.sort((a, b) => b.removed.value - a.removed.value || byText(a.unit, b.unit));
}

/** A unit that costs nothing, or that hardly any list has, is left out. */
export async function surveyTrades(
  engine: Engine,
  play: Play,
  sizer: Sizer,
  count: number,
  draw: () => [Force, Force],
): Promise<UnitTrade[]> {
  const ledgers = Array.from({ length: count }, (): Ledger => ({}));
  const waysFor = (pair: number) => waysOf(play.postings, diceFor(SURVEY_STAGE, pair));
  const make = (pair: number): Order[] => {
    const [forces, ways, dice] = [draw(), waysFor(pair), diceFor(SURVEY_STAGE, pair)];
    const [random, trials] = [randomFromWord(dice), SURVEY_TRIALS / ways.length];
    const receive = ({ sides }: Tally): void => {
      for (const { ledger = {} } of sides) addInto(ledgers[pair], ledger);
    };
    return ways.map((posting, way) => {
      const fielded = play.postings.length > 1 ? forcesIn([sizer, sizer], forces, posting, random) : forces;
      const run = { firstTrial: dice * SURVEY_TRIALS + way * trials, trials, receive };
      return posted({ ...pairingOf(play, ...fielded), ...run, accounts: ['units', 'units'] }, posting);
    });
  };
  await playAsMade(engine, 'points traded', gameFor(play), play.seed, { count, trials: SURVEY_TRIALS, make });
  return tradesIn(ledgers, (pair) => waysFor(pair)[0].scenario.objectives.length > 0);
}
