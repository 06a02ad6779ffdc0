/** A ruleset's tables for skirmishes. The rows of the rules that an edit didn't touch are kept from the version before it. */
import { getOrMake } from '../../base/maps.ts';
import { InputError } from '../../base/problems.ts';
import type { Evaluation } from '../../dice/exact/evaluate.ts';
import { Forms } from '../../dice/form.ts';
import type { Ask, Rule, Value } from '../../dice/program.ts';
import { hasAreas } from '../../dice/walk.ts';
import { OutcomeTables } from './outcome-tables.ts';

/** A battle needs hundreds of rows of a rule, so rolling it afresh is quicker than working out one that takes longer. */
const STEPS_IN_BATTLE = 6_000_000;
/** Past either of these, the next version of a game starts afresh, so that memory stays level. */
const MOST = { rows: 200_000, rules: 1_000 };

/** What several rulesets have worked out between them. */
export class SharedRows {
  readonly tables = new OutcomeTables(STEPS_IN_BATTLE);
  private readonly forms = new Forms();
  private readonly firsts = new Map<number, Rule>();

  get isFull(): boolean {
    return this.firsts.size > MOST.rules || this.tables.size > MOST.rows;
  }

  /** The first rule that was asked about of all those that do the same. */
  twinOf(rule: Rule): Rule {
    return getOrMake(this.firsts, this.forms.numberOf(rule), () => rule);
  }
}

export class BattleTables extends OutcomeTables {
  constructor(private readonly shared?: SharedRows) {
    super(STEPS_IN_BATTLE);
  }

  override row(rule: Rule, ask: Ask, args: Value[] = []): Evaluation {
    // An outcome knows an area's rule only by its name, which may mean something else in another ruleset.
    if (!this.shared || hasAreas(rule)) return super.row(rule, ask, args);
    const twin = this.shared.twinOf(rule);
    try {
      return this.shared.tables.row(twin, ask, args);
    } catch (error) {
      if (twin === rule || !(error instanceof InputError)) throw error;
      // The fault must point at this ruleset's own text.
      return super.row(rule, ask, args);
    }
  }
}
