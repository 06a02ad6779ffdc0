import { cpus } from 'node:os';
import { armies } from './armies.ts';
import { duels } from './duels.ts';
import { first } from './first.ts';
import { formula } from './formula.ts';
import { gains } from './gains.ts';
import { games } from './games.ts';
import { jobs, reports, workers } from './jobs.ts';
import { limits, roster } from './limits.ts';
import { luck } from './luck.ts';
import { meta } from './meta.ts';
import { pairing } from './pairing.ts';
import { playtests } from './playtests.ts';
import { coverage, fit, planted, prices } from './prices.ts';
import { queue } from './queue.ts';
import { ratios } from './ratios.ts';
import { scale } from './scale.ts';
import { start } from './start.ts';
import { tactics } from './tactics.ts';
import { tune } from './tune.ts';
import { units } from './units.ts';
import { workbench } from './workbench.ts';

const BENCHMARKS = {
  ratios,
  scale,
  start,
  games,
  units,
  armies,
  first,
  duels,
  jobs,
  reports,
  gains,
  workers,
  prices,
  formula,
  planted,
  fit,
  coverage,
  tactics,
  pairing,
  luck,
  limits,
  roster,
  meta,
  playtests,
  queue,
  workbench,
};

/** This is run only if it is named. */
const TASKS = { ...BENCHMARKS, tune };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  if (!Object.hasOwn(TASKS, name)) throw new Error(`Choose from ${Object.keys(TASKS).join(', ')}.`);
  console.log(`\n${name}`);
  await TASKS[name as keyof typeof TASKS]();
}
