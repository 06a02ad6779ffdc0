import { section } from '../../ruleset/read/validate.ts';
import type { Metric } from '../metrics.ts';
import { defineStudy } from '../study.ts';
import { isAnswering, type MetaOptions, metaShape, planMeta } from './plan.ts';
import type { MetaResult } from './result.ts';

const METRICS: Metric<MetaResult, MetaOptions>[] = [
  {
    name: 'wins',
    words: 'win rate of the best list',
    share: true,
    read: ({ best, against }) => (against === undefined ? best.winAtBudget : best.versus),
  },
  {
    name: 'exploitability',
    words: 'exploitability of the equilibrium',
    share: true,
    applies: (ruleset, options) => !isAnswering(ruleset, options),
    read: ({ exploitability }) => exploitability ?? [],
  },
];

export const meta = defineStudy({
  name: 'meta',
  summary: 'what is the most broken list, and what will nobody take?',
  arguments: [],
  examples: [
    'meta javukchari --budget 100 --pool "20 orc + shield"',
    'meta javukchari --against "5 elf + long-bow + shield"',
  ],
  schema: section(metaShape),
  forces: ['against', 'pool', 'list'],
  playsMix: true,
  metrics: METRICS,
  prepare(ruleset, options, locate) {
    const plan = planMeta(ruleset, options, locate);
    return async (engine): Promise<MetaResult> => (await import('./run.ts')).runMeta(engine, plan);
  },
});
