import type { Ruleset } from '../../ruleset/model.ts';
import { section } from '../../ruleset/read/validate.ts';
import { type Metric, WIN_RATE } from '../metrics.ts';
import { defineStudy } from '../study.ts';
import { type FactionsOptions, factionsShape, planFactions } from './plan.ts';
import type { FactionsResult } from './result.ts';
import { factionsOf } from './rosters.ts';

const pairsOf = (ruleset: Ruleset): string[] =>
  factionsOf(ruleset).flatMap((a, _, all) => all.filter((b) => b !== a).map((b) => `${a} against ${b}`));

const METRICS: Metric<FactionsResult, FactionsOptions>[] = [
  {
    name: 'wins',
    ...WIN_RATE,
    subjects: factionsOf,
    read: ({ factions }) => factions.map(({ name, win }) => [name, win]),
  },
  {
    name: 'best',
    ...WIN_RATE,
    words: 'win rate of the best list',
    applies: (_, { ordinary }) => !ordinary,
    subjects: factionsOf,
    read: ({ best }) => best?.factions.map(({ name, win }) => [name, win]) ?? [],
  },
  {
    name: 'pairing',
    ...WIN_RATE,
    onRequest: true,
    subjects: pairsOf,
    read: ({ cells }) => cells.map(({ a, b, win }) => [`${a} against ${b}`, win]),
  },
  {
    name: 'handicap',
    words: 'even budget',
    share: true,
    unbounded: true,
    onRequest: true,
    subjects: factionsOf,
    read: ({ factions }) => factions.map(({ name, budget }) => [name, budget]),
  },
];

export const factions = defineStudy({
  name: 'factions',
  summary: 'are the factions even, and what would make them so?',
  arguments: [],
  examples: ['factions javukchari', 'factions javukchari --ordinary --budget 50 --precision 1%'],
  schema: section(factionsShape),
  forces: ['best', 'list'],
  playsMix: true,
  metrics: METRICS,
  prepare(ruleset, options, locate) {
    const plan = planFactions(ruleset, options, locate);
    return async (engine): Promise<FactionsResult> => (await import('./run.ts')).runFactions(engine, plan);
  },
});
