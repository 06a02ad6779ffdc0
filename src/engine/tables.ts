/** Writes outcome tables into the kernel. Each table, and each list of effects, is written only once. */

import { getOrMake, numbered } from '../base/maps.ts';
import type { AreaEffect, Effect } from '../dice/effects.ts';
import type { Evaluation, Outcome } from '../dice/exact/evaluate.ts';
import type { Rule } from '../dice/program.ts';
import { outcomesOnce } from '../dice/volleys/volleys.ts';
import { contentsOf } from '../dice/walk.ts';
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

const hasAreas = (rule: Rule): boolean => contentsOf(rule).deeds.some(({ kind }) => kind === 'each');

export class Tables<Action extends Roller> {
  /** By the ids of their tables. */
  readonly evaluations: Evaluation[] = [];
  readonly events: string[];
  private readonly subjects = new Map<string, number>();
  private readonly byOwner = new Map<Rule | number, Written>();
  private readonly byKind: Written[] = [];
  /** The table of each outcome that a fresh roll has had, by the kind of action and the outcome's key. */
  private readonly drawn = new Map<string, Pointer>();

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
      const outcomes = outcomesOnce(evaluation);
      table = { table: this.newTable(evaluation, outcomes, action), summary: summaryOf(outcomes) };
      tables.set(evaluation, table);
    }
    return table;
  }

  /** A table with just the one outcome. */
  tableOfRoll({ key, ...outcome }: Outcome & { key: string }, action: Action): Pointer {
    return getOrMake(this.drawn, `${action.kind} ${key}`, () =>
      this.newTable({ outcomes: [outcome], cutOff: 0 }, [outcome], action),
    );
  }

  /** All the actions of a rule share what is written, unless it has an area or is a check, which go by their kind. */
  private writtenFor({ rule, kind, check }: Action): Written {
    this.byKind[kind] ??= getOrMake(this.byOwner, check || hasAreas(rule) ? kind : rule, nothingWritten);
    return this.byKind[kind];
  }

  private newTable(evaluation: Evaluation, outcomes: Outcome[], action: Action): Pointer {
    const { kernel } = this;
    const { chains } = this.writtenFor(action);
    const newChain = (effects: Effect[]): Chain => this.newChain(effects, action);
    const sampled = evaluation.sampled !== undefined;
    const values: number[] = [];
    const chances: number[] = [];
    const firsts: Pointer[] = [];
    const table = {
      id: this.evaluations.push(evaluation) - 1,
      count: outcomes.length,
      values: 0,
      effects: 0,
      chances: 0,
      mean: 0,
      sampled,
      // A fresh roll may do what the estimate never did.
      hasEffects: sampled,
      spills: sampled,
      hasArea: false,
    };
    for (const outcome of outcomes) {
      const value = action.check ? resultOfCheck(action.check, outcome) : (outcome.value as number);
      const chain = chains.get(outcome.effects) ?? getOrMake(chains, outcome.effects, newChain);
      values.push(value);
      chances.push(outcome.p);
      firsts.push(chain.first);
      table.mean += outcome.p * value;
      table.hasEffects ||= chain.first !== 0;
      table.spills ||= chain.spills;
      table.hasArea ||= chain.hasArea;
    }
    table.values = kernel.numbers('f32', values);
    table.effects = kernel.list(firsts);
    table.chances = kernel.numbers('f32', chances);
    return kernel.make('Table', table, thresholdsOf(chances));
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
    return { first, spills, hasArea: outcome.some(({ kind }) => kind === 'each') };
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
