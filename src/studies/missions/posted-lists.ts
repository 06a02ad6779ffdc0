/** Lists of the field, of which only those are drawn that can play every role at its points. */
import { InputError, quote, refuse } from '../../base/problems.ts';
import { type Force, textOfForce } from '../../ruleset/forces/force.ts';
import { type Drawing, Lists } from '../field/lists.ts';
import type { Posting } from './mix.ts';
import { Sizer } from './sizes.ts';

/** No drawn list comes up often, so what one misses its points by is only noise. */
const TOLERANCE = 0.03;

export class PostedLists extends Lists {
  readonly sizer: Sizer;
  /** The latest list that was passed over, and why. */
  private miss?: string;

  constructor(drawing: Drawing, postings: Posting[]) {
    super(drawing);
    this.sizer = new Sizer(drawing.ruleset, postings, { pricing: drawing.pricing, tolerance: TOLERANCE });
  }

  override draw(budget: number, tolerance?: number): Force | undefined {
    const list = super.draw(budget, tolerance);
    const miss = list && this.sizer.missOf(list);
    if (!miss) return list;
    this.miss = `${quote(textOfForce(list))} ${miss}`;
    return undefined;
  }

  override insist<T>(attempt: (budget: number) => T | undefined, subject?: string): T {
    this.miss = undefined;
    try {
      return super.insist(attempt, subject);
    } catch (error) {
      if (!(error instanceof InputError) || this.miss === undefined) throw error;
      refuse(
        `No list of the field could play every role. For example, ${this.miss}. Change the role's \`points\` or \`zone\`, or the size of the field, as in \`--field small\` or \`--field large\`.`,
      );
    }
  }
}
