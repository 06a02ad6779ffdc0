/** Compiles each use of a rule into a kernel action, and fills its rows when a battle first needs them. */

import type { AreaEffect, Effect } from '../dice/effects.ts';
import type { Evaluation, Outcome } from '../dice/exact/evaluate.ts';
import type { Owner, Question, Rule, Value } from '../dice/program.ts';
import { rollOnce } from '../dice/sample.ts';
import { contentsOf, withAreaRules } from '../dice/walk.ts';
import { Bits, Deed, Drift, Extent, Picks, Role, Shape } from '../kernel/layout/codes.ts';
import { type Profile, readFrom, type Weapon } from '../ruleset/forces/profile.ts';
import type { AttackPhase, Check, Ruleset } from '../ruleset/model.ts';
import { formAgainstLine, readsCommonest, readsTargetTrackers } from '../ruleset/play/line.ts';
import { onceIn, subjectOf } from '../ruleset/play/once.ts';
import { certainValue, tablesInBattle } from '../ruleset/play/outcome-tables.ts';
import { areaHelps, prospectOfOutcomes, resultOfCheck } from '../ruleset/play/prospect.ts';
import { readsDistance, readsTarget, type Situation } from '../ruleset/play/situation.ts';
import { textOfValue } from '../ruleset/stat-values.ts';
import { randomFromWord } from '../stats/random.ts';
import type { Records } from './boundary.generated.ts';
import { codeOf, type Kernel, type Pointer } from './kernel.ts';
import { type Reading, Sensors } from './sensors.ts';

export interface ActionSpec {
  rule: Rule;
  args?: Value[];
  profile: Profile;
  weapon: Weapon;
  /** What the rule is for, as the battle log names it. */
  purpose: string;
  helps?: boolean;
  inParty?: boolean;
  /** For an attack: whom it falls on. With `figure-first`, spare hits go on down the group. */
  strikes?: AttackPhase['at'] | 'figure-first';
  /** It must not depend on dice. */
  certain?: boolean;
  check?: Check;
}

type Compiled = ActionSpec & { kind: number; reading: Reading };

type Fixed = Question & { kind: 'stat' | 'tag' };

const fixedQuestions = (rules: Rule[], owners: Owner[]): Fixed[] =>
  rules
    .flatMap((rule) => contentsOf(rule).questions)
    .filter((asked): asked is Fixed => (asked.kind === 'stat' || asked.kind === 'tag') && owners.includes(asked.owner));

const readsBand = (rule: Rule): boolean =>
  contentsOf(rule).questions.some((asked) => asked.kind === 'global' && asked.name === 'band');

const picksOwn = (rule: Rule): boolean =>
  contentsOf(rule).deeds.some(
    (deed) =>
      'who' in deed &&
      deed.who.role === 'self' &&
      (deed.who.extent === 'first' || ['kill', 'wound', 'heal'].includes(deed.kind)),
  );

function numbered<T>(numbers: Map<T, number>, key: T): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) as number;
}

/** A signed die of 32 bits above the nth gives a later outcome than the nth. They are padded to whole vectors. */
function thresholdsOf(chances: number[]): number[] {
  let below = 0;
  return Array.from({ length: Math.max(8, (chances.length + 4) & ~3) }, (_, index) => {
    below = index >= chances.length - 1 ? 1 : below + chances[index];
    return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Math.round(below * 2 ** 32) - 2 ** 31 - 1));
  });
}

const hasArea = ({ outcomes }: Evaluation): boolean =>
  outcomes.some(({ effects }) => effects.some(({ kind }) => kind === 'each'));

/** Whether it reaches past the first figure of the struck line. */
function reachesPastFirst({ effects }: Outcome): boolean {
  let reached = 0;
  for (const effect of effects) {
    if (!('who' in effect) || effect.who.role !== 'target') continue;
    if (effect.who.place) return true;
    reached += effect.kind === 'kill' ? effect.amount : Number(effect.kind === 'wound');
  }
  return reached > 1;
}

export class Actions {
  readonly sensors: Sensors;
  readonly specs: Compiled[] = [];
  readonly evaluations: Evaluation[] = [];
  readonly events: string[];
  private readonly ofTargets: Fixed[];
  private readonly rules = new Map<Rule, number>();
  private readonly subjects = new Map<string, number>();
  private readonly kinds = new Map<string, number>();
  private readonly targetKinds = new Map<string, number>();
  private readonly tables = new Map<Evaluation, Pointer>();
  /** Those that depend on the kind of action as well. */
  private readonly tablesByKind: Map<Evaluation, Pointer>[] = [];
  /** The table of each outcome that a fresh roll has had, by the kind of action and the outcome's key. */
  private readonly drawn = new Map<string, Pointer>();
  private readonly areaActions = new Map<string, Pointer>();

  constructor(
    private readonly kernel: Kernel,
    private readonly ruleset: Ruleset,
    rules: Rule[],
    private readonly tolerance: number,
    /** By their ids in the kernel. */
    private readonly profiles: Profile[],
  ) {
    this.sensors = new Sensors(kernel, ruleset, rules);
    this.ofTargets = fixedQuestions(rules, ['target']);
    this.events = [...ruleset.rulebook.events.values()];
  }

  /** A kind has 16 bits in a row's key. */
  get kindsUsed(): number {
    return Math.max(this.kinds.size, this.targetKinds.size);
  }

  /** Profiles that no rule can tell apart as targets share their rows. */
  targetKindOf(profile: Profile): number {
    const answers = this.ofTargets.map((asked) => textOfValue(readFrom(profile, asked)));
    return numbered(this.targetKinds, JSON.stringify([profile.wounds, answers]));
  }

  /** `fields` are those of its record that don't follow from its rule. */
  add(spec: ActionSpec, fields: Partial<Records['Action']> = {}): Pointer {
    const { rule, helps = false, inParty = false } = spec;
    const contents = contentsOf(rule);
    const reading = this.sensors.readingOf(rule, inParty);
    const kind = this.kindOf(spec);
    const readsProfile = contents.deeds.length > 0 || fixedQuestions([rule], ['target']).length > 0;
    const spills = spec.strikes === 'figure-first';
    return this.kernel.make('Action', {
      id: this.specs.push({ ...spec, kind, reading }) - 1,
      ...{ kind, helps, spills, bitsMask: reading.bitsMask, sensors: reading.sensors },
      cuts: [Infinity, Infinity, Infinity, Infinity],
      targetMask: readsProfile ? 0xffff : 0,
      readsTarget: readsTarget(contents),
      readsDistance: readsDistance(contents),
      settled: !readsTarget(contents) && reading.covers.size === 0,
      looks: !spec.strikes && (reading.bitsMask & (Bits.Cover | (Bits.Cover << 16))) !== 0,
      strikesGroup: spills || spec.strikes === 'group',
      readsCommonest: spills && readsCommonest(this.ruleset, rule),
      readsTrackers: readsTargetTrackers(rule),
      picksOwn: picksOwn(rule),
      ...fields,
    });
  }

  fillRow(row: Pointer, action: number, target: Profile, distance: number): void {
    const spec = this.specs[action];
    let [near, far] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    const situation = this.situationOf(spec, target, (limit) => {
      if (distance <= limit) far = Math.min(far, limit);
      else near = Math.max(near, limit);
      return distance <= limit;
    });
    const [rule, ask] = formAgainstLine(this.ruleset, spec.rule, situation);
    const evaluation = tablesInBattle(this.ruleset).row(rule, ask, spec.args);
    if (spec.certain) certainValue(rule, evaluation);
    const { gain, risk, harm } = prospectOfOutcomes(rule, evaluation.outcomes, spec.helps ?? false, situation, ask);
    this.kernel.write('Row', row, { table: this.tableOf(evaluation, spec), near, far, gain, risk, harm });
  }

  /** An estimated table would give every battle the same error, which no interval would show. So each roll is made anew. */
  rollAfresh(action: number, target: Profile, distance: number, die: number): Pointer {
    const spec = this.specs[action];
    const situation = this.situationOf(spec, target, (limit) => distance <= limit);
    const { key, ...outcome } = rollOnce(
      ...formAgainstLine(this.ruleset, spec.rule, situation),
      randomFromWord(die),
      spec.args,
    );
    const table = this.drawn.get(`${spec.kind} ${key}`) ?? this.newTable({ outcomes: [outcome], cutOff: 0 }, spec);
    this.drawn.set(`${spec.kind} ${key}`, table);
    return table;
  }

  private situationOf(spec: Compiled, target: Profile, within: Situation['within']): Situation {
    const { profile: self, weapon, reading, strikes = 'figure' } = spec;
    const line: Profile[] = [];
    for (
      let id = strikes === 'figure' ? -1 : this.kernel.exports.profileInLine(0);
      id >= 0;
      id = this.kernel.exports.profileInLine(line.length)
    ) {
      line.push(this.profiles[id]);
    }
    const live: Situation['live'] = (asked) => this.sensors.answer(asked, reading);
    return { self, target, weapon, line, spills: strikes === 'figure-first', tolerance: this.tolerance, within, live };
  }

  /** Actions whose rule reads the same values share their rows. */
  private kindOf({ rule, args, profile, weapon, helps, inParty, strikes, certain, check }: ActionSpec): number {
    const rules = withAreaRules(rule);
    const holders = { self: profile, weapon, target: profile };
    const answers = fixedQuestions(rules, ['self', 'weapon']).map((asked) =>
      textOfValue(readFrom(holders[asked.owner], asked)),
    );
    const banded = rules.some(readsBand);
    const harmed = rules.some((each) =>
      contentsOf(each).deeds.some((deed) => 'who' in deed && deed.who.role === 'self'),
    );
    const traits = [
      args?.map(String),
      answers,
      banded && weapon.ranges,
      harmed && profile.wounds,
      !!helps,
      !!inParty,
      strikes,
      certain,
      check?.events,
    ];
    return numbered(this.kinds, JSON.stringify([numbered(this.rules, rule), ...traits]));
  }

  private tableOf(evaluation: Evaluation, spec: Compiled): Pointer {
    const shared = !spec.check && !hasArea(evaluation);
    if (!shared) this.tablesByKind[spec.kind] ??= new Map();
    const known = shared ? this.tables : this.tablesByKind[spec.kind];
    let table = known.get(evaluation);
    if (!table) {
      table = this.newTable(evaluation, spec);
      known.set(evaluation, table);
    }
    return table;
  }

  private newTable(evaluation: Evaluation, spec: Compiled): Pointer {
    const { kernel } = this;
    const { outcomes } = evaluation;
    const values = outcomes.map((outcome) =>
      spec.check ? resultOfCheck(spec.check, outcome) : (outcome.value as number),
    );
    const sampled = evaluation.sampled !== undefined;
    const effects = outcomes.map((outcome) => {
      const first = outcome.effects.reduceRight((next, each) => this.effectOf(each, spec, next), 0);
      if (reachesPastFirst(outcome)) kernel.write('Effect', first, { spills: true });
      return first;
    });
    const chances = outcomes.map(({ p }) => p);
    const fields = {
      id: this.evaluations.push(evaluation) - 1,
      count: outcomes.length,
      values: kernel.numbers('f32', values),
      effects: kernel.list(effects),
      chances: kernel.numbers('f32', chances),
      mean: chances.reduce((sum, p, index) => sum + p * values[index], 0),
      sampled,
      // A fresh roll may do what the estimate never did.
      hasEffects: sampled || effects.some(Boolean),
      spills: sampled || outcomes.some(reachesPastFirst),
      hasArea: hasArea(evaluation),
      tests: outcomes
        .flatMap((outcome) => outcome.effects)
        .reduce((bits, each) => bits | this.onceOf(each, spec, 'tested'), 0),
    };
    return kernel.make('Table', fields, thresholdsOf(chances));
  }

  /** Its bit among the effects that a group's attack has once, if it is one, and of this kind. */
  private onceOf(effect: Effect, { rule }: Compiled, kind?: 'tested'): number {
    const subject = subjectOf(effect) ?? '';
    const once = onceIn(rule).get(subject);
    return once && once === (kind ?? once) ? 1 << Math.min(31, numbered(this.subjects, subject)) : 0;
  }

  private effectOf(effect: Effect, spec: Compiled, next: Pointer): Pointer {
    const common = { deed: codeOf(Deed, effect.kind), role: Role.Target, next };
    if (effect.kind === 'note')
      return this.kernel.make('Effect', { ...common, index: this.events.indexOf(effect.name) });
    const { amount } = effect;
    if (effect.kind === 'each')
      return this.kernel.make('Effect', { ...common, amount, area: this.areaOf(effect, spec) });
    const { role, extent, place = 0 } = effect.who;
    const kind = effect.kind === 'status' ? 'status' : 'counter';
    const index = this.ruleset.trackers.findIndex(
      (each) => 'name' in effect && each.key === effect.name && each.kind === kind,
    );
    return this.kernel.make('Effect', {
      ...common,
      role: codeOf(Role, role),
      extent: codeOf(Extent, extent),
      amount,
      once: this.onceOf(effect, spec),
      index,
      place,
    });
  }

  private areaOf(effect: AreaEffect, spec: Compiled): Pointer {
    const { area, rule, args, size, width, offset } = effect;
    const helps = areaHelps(area, spec.helps ?? false);
    const key = JSON.stringify([spec.kind, numbered(this.rules, rule), args.map(String), helps]);
    const { profile, weapon, inParty } = spec;
    const action =
      this.areaActions.get(key) ?? this.add({ rule, args, profile, weapon, purpose: 'area', helps, inParty });
    this.areaActions.set(key, action);
    return this.kernel.make('Area', {
      ...{ size, width, offset, action, others: area.others },
      shape: codeOf(Shape, area.shape),
      centre: codeOf(Role, area.centre),
      picks: codeOf(Picks, area.picks),
      drift: codeOf(Drift, area.drift),
    });
  }
}
