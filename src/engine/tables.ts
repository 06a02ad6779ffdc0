/** Writes outcome tables into the kernel. Each table, and each list of effects, is written only once. */

import { getOrMake, numbered } from '../base/maps.ts';
import type { AreaEffect, Effect } from '../dice/effects.ts';
import type { Evaluation, Outcome } from '../dice/exact/evaluate.ts';
import type { Rule } from '../dice/program.ts';
import { columnsOf } from '../dice/volleys/volleys.ts';
import { hasAreas } from '../dice/walk.ts';
import { Deed, Extent, Role } from '../kernel/layout/codes.ts';
import type { Check, Ruleset } from '../ruleset/model.ts';
import { onceIn, subjectOf, toldBy } from '../ruleset/play/once.ts';
import { resultOfCheck, type Summary, summaryOf } from '../ruleset/play/prospect.ts';
import { trackerOf } from '../ruleset/play/situation.ts';
import { codeOf, type Kernel, type Pointer } from './kernel.ts';

/** The action that a table is for. */
interface Roller {
  rule: Rule;
  kind: number;
  check?: Check;
}

/** An outcome's effects, as the kernel has them. */
interface Chain {
  first: Pointer;
  spills: boolean;
  hasArea: boolean;
}

interface Table {
  table: Pointer;
  summary: Summary;
}

interface Written {
  tables: Map<Evaluation, Table>;
  chains: Map<Effect[], Chain>;
}

const nothingWritten = (): Written => ({ tables: new Map(), chains: new Map() });

/** A signed die of 32 bits above the nth gives a later outcome than the nth. They are padded to whole vectors. */
function thresholdsOf(chances: number[]): number[] {
  const thresholds: number[] = [];
  const length = Math.max(8, (chances.length + 4) & ~3);
  for (let index = 0, below = 0; index < length; index++) {
    below = index >= chances.length - 1 ? 1 : below + chances[index];
    thresholds.push(Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Math.round(below * 2 ** 32) - 2 ** 31 - 1)));
  }
  return thresholds;
}

/** Whether they reach past the first figure of the struck line. */
function reachPastFirst(effects: Effect[]): boolean {
  let reached = 0;
  for (const effect of effects) {
    if (!('who' in effect) || effect.who.role !== 'target') continue;
    if (effect.who.place) return true;
    reached += effect.kind === 'kill' ? effect.amount : Number(effect.kind === 'wound');
  }
  return reached > 1;
}

export class Tables<Action extends Roller> {
  /** By the ids of their tables. */
  readonly evaluations: Evaluation[] = [];
  readonly events: string[];
  private readonly subjects = new Map<string, number>();
  private readonly byOwner = new Map<Rule | number, Written>();
  private readonly byKind: Written[] = [];
  /** The table of each outcome that a fresh roll has had, by the kind of action and the outcome's key. */
  private readonly drawn = new Map<string, Pointer>();
  private blank = { count: 0, at: 0 };

  constructor(
    private readonly kernel: Kernel,
    private readonly ruleset: Ruleset,
    private readonly areaOf: (effect: AreaEffect, action: Action) => Pointer,
  ) {
    this.events = [...ruleset.rulebook.events.values()];
  }

  tableOf(evaluation: Evaluation, action: Action): Table {
    const { tables } = this.writtenFor(action);
    let table = tables.get(evaluation);
    if (!table) {
      table = { table: this.newTable(evaluation, action), summary: summaryOf(evaluation) };
      tables.set(evaluation, table);
    }
    return table;
  }

  /** A table with just the one outcome. */
  tableOfRoll({ key, ...outcome }: Outcome & { key: string }, action: Action): Pointer {
    return getOrMake(this.drawn, `${action.kind} ${key}`, () =>
      this.newTable({ outcomes: [outcome], cutOff: 0 }, action),
    );
  }

  /** All the actions of a rule share what is written, unless it has an area or is a check, which go by their kind. */
  private writtenFor({ rule, kind, check }: Action): Written {
    this.byKind[kind] ??= getOrMake(this.byOwner, check || hasAreas(rule) ? kind : rule, nothingWritten);
    return this.byKind[kind];
  }

  private newTable(evaluation: Evaluation, action: Action): Pointer {
    const { kernel } = this;
    const { chains } = this.writtenFor(action);
    const { effects, chances, values: given } = columnsOf(evaluation);
    const { check } = action;
    const values = check
      ? evaluation.outcomes.map((outcome) => resultOfCheck(check, outcome))
      : (given as number[] | undefined);
    const sampled = evaluation.sampled !== undefined;
    const firsts: Pointer[] = [];
    // A fresh roll may do what the estimate never did.
    let [hasEffects, spills, hasArea, mean] = [sampled, sampled, false, 0];
    for (let place = 0; place < chances.length; place++) {
      const chain = chains.get(effects[place]) ?? this.newChain(effects[place], action);
      firsts.push(chain.first);
      if (values) mean += chances[place] * values[place];
      hasEffects ||= chain.first !== 0;
      spills ||= chain.spills;
      hasArea ||= chain.hasArea;
    }
    const table = {
      id: this.evaluations.push(evaluation) - 1,
      count: chances.length,
      values: values ? kernel.numbers('f32', values) : this.zeros(chances.length),
      effects: kernel.list(firsts),
      chances: kernel.numbers('f32', chances),
      mean,
      sampled,
      hasEffects,
      spills,
      hasArea,
    };
    return kernel.make('Table', table, thresholdsOf(chances));
  }

  /** At least so many. All the tables that give no value share them. */
  private zeros(count: number): Pointer {
    if (count > this.blank.count) this.blank = { count: 2 * count, at: this.kernel.exports.allocate(8 * count) };
    return this.blank.at;
  }

  private newChain(outcome: Effect[], action: Action): Chain {
    const { kernel } = this;
    const { effects, totals, tests } = toldBy(outcome);
    const messages = [
      ...totals.map(([index, amount]) => ({ deed: Deed.Total, index, amount })),
      ...tests.map((subject) => ({ deed: Deed.Test, subject: this.bitOf(subject) })),
    ];
    const last = messages.reduce((next, fields) => kernel.make('Effect', { ...fields, role: Role.Target, next }), 0);
    const first = effects.reduceRight((next, { effect, waits }) => {
      const [made, subject = ''] = [this.effectOf(effect, action, next), subjectOf(effect)];
      const once = subject !== '' && onceIn(action.rule).has(subject);
      if (once || waits) kernel.write('Effect', made, { once, waits, subject: this.bitOf(subject) });
      return made;
    }, last);
    const spills = reachPastFirst(outcome);
    if (spills) kernel.write('Effect', first, { spills });
    const chain = { first, spills, hasArea: outcome.some(({ kind }) => kind === 'each') };
    this.writtenFor(action).chains.set(outcome, chain);
    return chain;
  }

  private bitOf(subject: string): number {
    return 1 << Math.min(31, numbered(this.subjects, subject));
  }

  private effectOf(effect: Effect, action: Action, next: Pointer): Pointer {
    const { kernel } = this;
    const deed = codeOf(Deed, effect.kind);
    if (effect.kind === 'note')
      return kernel.make('Effect', { deed, role: Role.Target, next, index: this.events.indexOf(effect.name) });
    const { amount } = effect;
    if (effect.kind === 'each')
      return kernel.make('Effect', { deed, role: Role.Target, next, amount, area: this.areaOf(effect, action) });
    const { role, extent, place = 0 } = effect.who;
    const kind = effect.kind === 'status' ? 'status' : 'counter';
    return kernel.make('Effect', {
      deed,
      role: codeOf(Role, role),
      next,
      amount,
      extent: codeOf(Extent, extent),
      index: 'name' in effect ? trackerOf(this.ruleset, { kind, name: effect.name }) : -1,
      place,
    });
  }
}
