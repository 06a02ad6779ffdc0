/** Prices a step in each stat, by giving half of all profiles +1 in one of them. */
import { problemsOf, quote } from '../../base/problems.ts';
import type { Answer } from '../../dice/program.ts';
import { questionsIn } from '../../dice/walk.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset, ScenarioMix } from '../../ruleset/model.ts';
import { rulesInPlay, rulesOfParts, turnOf } from '../../ruleset/play/in-play.ts';
import { addValues } from '../../ruleset/stat-values.ts';
import type { Fit } from '../../stats/price-model.ts';
import { pick } from '../field/kits.ts';
import type { Condition, PriceFitter, Prices } from './fitter.ts';
import { type Item, Items, stepKey } from './items.ts';

const PROBE_PAIRS = 60;

/** Those that hold a number and make a difference in a battle. */
function statsInPlay(ruleset: Ruleset, mix: ScenarioMix): string[] {
  const turn = turnOf(ruleset);
  const weapons = [...ruleset.units.values(), ...ruleset.gear.values()].flatMap((part) => part.weapons);
  const uses = turn.phases.flatMap((phase) => (phase.kind === 'attack' ? [...phase.shoot, ...phase.aid] : []));
  const beforehand = [...weapons, ...uses].map(({ range }) => range).concat(ruleset.trackers.map(({ start }) => start));
  const asked = questionsIn([
    ...mix.flatMap(({ scenario }) => rulesInPlay(turn, scenario)),
    ...rulesOfParts(ruleset),
    ...beforehand,
  ]);
  const read = new Set(
    asked.map((each) =>
      each.kind === 'stat' && each.owner !== 'weapon' ? each.name : each.kind === 'crowd' && each.crowd.stat,
    ),
  );
  return [...ruleset.stats].flatMap(([key, { type }]) =>
    type === 'number' && (read.has(key) || key === ruleset.wounds?.stat) ? [key] : [],
  );
}

function stepping(ruleset: Ruleset, condition: Condition, stats: string[], share: number): Condition {
  const stepped = ({ unit, gear, stats: own, typedTactic }: Profile, stat: string): Profile =>
    profileOf(ruleset, unit, gear, new Map([[stat, addValues(own.get(stat) as Answer, 1)]]), typedTactic);
  return {
    ...condition,
    vary: (profile, random) => (random() < share ? stepped(profile, pick(stats, random)) : profile),
  };
}

function withSteps(fitter: PriceFitter, stats: string[]): PriceFitter {
  const { ruleset, census } = fitter;
  const steps = stats.map(
    (stat): Item => ({ key: stepKey(stat), name: ruleset.stats.get(stat)?.name ?? stat, kind: 'stat' }),
  );
  return fitter.withCensus({
    ...census,
    items: new Items([...census.items.all, ...steps]),
    printed: [...census.printed, ...stats.map(() => 0)],
  });
}

interface StatSteps {
  /** Its prices are those of the units and gear, and then those of the steps. */
  fit: Fit;
  names: string[];
  trials: number;
}

/** A stat that the rules can't take a step higher, as at the end of a table, is left out with a warning. */
export async function priceSteps(
  fitter: PriceFitter,
  condition: Condition,
  from: Prices,
  typical: number[],
  rounds: number[],
  warnings: string[],
): Promise<StatSteps | undefined> {
  const { ruleset } = fitter;
  const padded = (values: number[], stats: string[]): number[] => [...values, ...stats.map(() => 0)];
  const stats: string[] = [];
  for (const stat of statsInPlay(ruleset, condition.play.mix)) {
    try {
      const start = { ...from, prices: padded(from.prices, [stat]) };
      await withSteps(fitter, [stat]).gather(stepping(ruleset, condition, [stat], 1), start, PROBE_PAIRS, 'stats');
      stats.push(stat);
    } catch (error) {
      warnings.push(`A step in ${quote(stat)} could not be priced. ${problemsOf(error)[0].message}`);
    }
  }
  if (stats.length === 0) return undefined;
  const wider = withSteps(fitter, stats);
  const start = { ...from, prices: padded(from.prices, stats) };
  const varied = stepping(ruleset, condition, stats, 0.5);
  const [fit] = await wider.settle(varied, start, rounds, 'stats', padded(typical, stats));
  return { fit, names: wider.census.items.all.slice(from.prices.length).map(({ name }) => name), trials: wider.trials };
}
