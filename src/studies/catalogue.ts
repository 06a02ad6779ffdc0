/** Every study. The command line and experiment files are both made from this list. */

import type * as z from 'zod';
import { cost } from './cost.ts';
import { curve } from './curve/curve.ts';
import { duel } from './duel.ts';
import { factions } from './factions/factions.ts';
import { changes } from './handout/changes.ts';
import { handout } from './handout/handout.ts';
import { loadouts } from './loadouts.ts';
import { matrix } from './matrix.ts';
import { meta } from './meta/meta.ts';
import { odds } from './odds/odds.ts';
import type { RollOdds } from './odds/values.ts';
import { playtests } from './playtests/playtests.ts';
import { price } from './playtests/priced.ts';
import { replay } from './replay/replay.ts';
import { skirmish } from './skirmish/skirmish.ts';
import type { Header, Study } from './study.ts';
import { tournament } from './tournament/tournament.ts';

export type ResultOf<One extends KnownStudy> = Awaited<ReturnType<ReturnType<One['prepare']>>>;
export type StudyResult = ResultOf<KnownStudy> | (RollOdds & Header<'odds'>);

export type AnyStudy = Study<z.ZodObject, StudyResult>;

const KNOWN = [
  odds,
  cost,
  duel,
  skirmish,
  replay,
  matrix,
  loadouts,
  curve,
  price,
  meta,
  factions,
  tournament,
  playtests,
  handout,
  changes,
] as const;

/** Any one of them with its own options and result, from which the library takes its types. */
export type KnownStudy = (typeof KNOWN)[number];

export const STUDIES: AnyStudy[] = [...KNOWN];
