/** The few figures of a result that are shown at once, and that a pin keeps. They are those that `compare` reads. */
import * as z from 'zod';
import type { Result } from '../../library/types.ts';
import { byTheUnit } from '../../report/studies/price/by-the-unit.ts';
import { capitalized } from '../../report/text/numbers.ts';
import { STUDIES } from '../../studies/catalogue.ts';
import { readingsOf } from '../../studies/metrics.ts';

export const scoreSchema = z.object({
  label: z.string(),
  share: z.boolean(),
  estimate: z.object({ value: z.number(), low: z.number(), high: z.number() }),
  /** The version that played it. Early pins have none. */
  engine: z.string().optional(),
});

export type Score = z.output<typeof scoreSchema>;

const MOST_SCORES = 200;

export function scoresOf(result: Result): Score[] {
  if (result.study === 'compare') {
    return result.variants.slice(0, MOST_SCORES).flatMap(({ name, measures: [first] }) => {
      const metric = result.metrics.find((each) => each.name === first?.metric);
      if (!metric) return [];
      const label = `${capitalized(name)}: ${metric.words}${first.of === undefined ? '' : ` of ${first.of}`}`;
      return { label, share: metric.share, estimate: first.estimate, engine: result.engine };
    });
  }
  const metrics = STUDIES.find(({ name }) => name === result.study)?.metrics ?? [];
  // The sentences beside them give prices for a whole unit, and name it so.
  const shown = result.study === 'price' ? byTheUnit(result) : result;
  const scores = metrics
    .filter(({ onRequest }) => !onRequest || result.study === 'odds')
    .flatMap((metric) =>
      readingsOf([metric], shown as never).map(({ of, estimate: { value, low, high } }) => ({
        label: capitalized(of === undefined ? metric.words : `${metric.words} of ${of}`),
        share: metric.share === true,
        estimate: { value, low, high },
        engine: result.engine,
      })),
    );
  return scores.filter((score) => scoreSchema.safeParse(score).success).slice(0, MOST_SCORES);
}
