/** The rough versions of a study that are shown while it runs. Each is the same study, with fewer trials. */
import { playShape } from '../../studies/options.ts';
import type { Question } from '../studies/questions.ts';

interface Draft {
  options: Record<string, unknown>;
  /** It is played on the study's own thread, which never waits for a cancelled job. */
  instant: boolean;
  /** It leaves out what is only for show. */
  plain: boolean;
}

/** The trials of each study's first draft, and about how many it plays if it is not told. */
const SIZES = new Map([
  ['skirmish', [60, 20_000]],
  ['matrix', [40, 4_000]],
  ['loadouts', [30, 2_000]],
  ['curve', [40, 3_000]],
  ['price', [8_000, 60_000]],
]);

const GROWTH = 8;
/** A draft is worth its time only if the study is this many times as large. */
const LEAST_SAVING = 4;

export function draftsOf({ kind, study = '', options }: Question): Draft[] {
  const [first, usual] = SIZES.get(study) ?? [];
  if (first === undefined || options.solve !== undefined) return [];
  const precision = playShape.precision.safeParse(options.precision).data;
  // A win rate's half-width is at most about one over the root of its trials.
  const target = playShape.trials.safeParse(options.trials).data ?? (precision ? precision ** -2 : usual);
  const single = kind === 'study' && study === 'skirmish';
  const drafts: Draft[] = [];
  for (let trials = first; trials * LEAST_SAVING <= target; trials *= GROWTH) {
    drafts.push({
      options: {
        trials,
        precision: undefined,
        ...(study === 'price' && { checks: 'none', against: undefined, stats: undefined }),
      },
      instant: single && trials === first,
      plain: single,
    });
  }
  return drafts;
}
