/** Compiles each use of a rule into a kernel action, and fills its rows when a battle first needs them. */

import { numbered } from '../base/maps.ts';
import type { AreaEffect } from '../dice/effects.ts';
import type { Owner, Question, Rule, Value } from '../dice/program.ts';
import { rollOnce } from '../dice/sample.ts';
import { contentsOf, withAreaRules } from '../dice/walk.ts';
import { Bits, Drift, Picks, Role, Shape } from '../kernel/layout/codes.ts';
import { type Profile, readFrom } from '../ruleset/forces/profile.ts';
import type { AttackPhase, Check, Ruleset, Scenario, Weapon } from '../ruleset/model.ts';
import { formAgainstLine, readsCommonest, readsTargetTrackers } from '../ruleset/play/line.ts';
import { certainValue } from '../ruleset/play/outcome-tables.ts';
import { areaHelps, prospectFrom } from '../ruleset/play/prospect.ts';
import { readsDistance, readsTarget, type Situation } from '../ruleset/play/situation.ts';
import { toleranceOf } from '../ruleset/play/spacing.ts';
import { textOfValue } from '../ruleset/stat-values.ts';
import { randomFromWord } from '../stats/random.ts';
import type { Records } from './boundary.generated.ts';
import { codeOf, type Kernel, type Pointer } from './kernel.ts';
import { type Reading, Sensors } from './sensors.ts';
import { Tables } from './tables.ts';

export interface ActionSpec {
  rule: Rule;
  /** What the file has, if `rule` is a copy of that. */
  written?: Rule;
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

export class Actions {
  readonly sensors: Sensors;
  readonly specs: Compiled[] = [];
  readonly tables: Tables<Compiled>;
  private readonly tolerance: number;
  private readonly ofTargets: Fixed[];
  private readonly rules = new Map<Rule, number>();
  private readonly kinds = new Map<string, number>();
  private readonly targetKinds = new Map<string, number>();
  private readonly areaActions = new Map<string, Pointer>();

  constructor(
    private readonly kernel: Kernel,
    private readonly ruleset: Ruleset,
    rules: Rule[],
    private readonly scenario: Scenario,
    /** By their ids in the kernel. */
    private readonly profiles: Profile[],
  ) {
    this.sensors = new Sensors(kernel, ruleset, scenario, rules);
    this.tolerance = toleranceOf(scenario);
    this.ofTargets = fixedQuestions(rules, ['target']);
    this.tables = new Tables(kernel, ruleset, (effect, spec) => this.areaOf(effect, spec));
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
    const evaluation = this.ruleset.battleTables.row(rule, ask, spec.args);
    if (spec.certain) certainValue(rule, evaluation);
    const { table, summary } = this.tables.tableOf(evaluation, spec);
    const { gain, risk, harm } = prospectFrom(rule, summary, spec.helps ?? false, situation, ask);
    this.kernel.write('Row', row, { table, near, far, gain, risk, harm });
  }

  /** An estimated table would give every battle the same error, which no interval would show. So each roll is made anew. */
  rollAfresh(action: number, target: Profile, distance: number, die: number): Pointer {
    const spec = this.specs[action];
    const situation = this.situationOf(spec, target, (limit) => distance <= limit);
    const [rule, ask] = formAgainstLine(this.ruleset, spec.rule, situation);
    return this.tables.tableOfRoll(rollOnce(rule, ask, randomFromWord(die), spec.args), spec);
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
    return {
      self,
      target,
      weapon,
      line,
      spills: strikes === 'figure-first',
      tolerance: this.tolerance,
      options: this.scenario.rolls.options,
      within,
      live,
    };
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
