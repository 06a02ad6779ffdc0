/** The words for an imbalance, and for what the battles of a study of prices went on. */
import { type Estimate, scaledBy } from '../../../stats/intervals.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import { amountInWords, counted } from '../../text/numbers.ts';
import { sentences } from '../../text/phrases.ts';

export const splitOf = ({ value }: Estimate): string =>
  `${Math.round(50 + 100 * value)}–${100 - Math.round(50 + 100 * value)}`;

export const gapInWords = (gap: Estimate): string => amountInWords(scaledBy(gap, 100));

export const oldCostsOf = ({ field }: PriceResult): string =>
  field.basis === 'points' ? 'the printed costs' : 'equal numbers';

/** It follows the number of pairs that were fitted to. */
export const effortInWords = ({ tooFew }: PriceResult): string =>
  sentences(
    tooFew !== undefined &&
      `That is more than the ${counted(tooFew, 'trial')} asked for, which are too few for a sound fit.`,
    'The other battles found where to start, and tested the answer.',
  );
