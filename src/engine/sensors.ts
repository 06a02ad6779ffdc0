/** Turns what a rule reads into the kernel's sensors, so that a row's key holds all that its table depends on. */
import { type Crowd, OPTION, placed, type Question, question, ROLE, type Rule } from '../dice/program.ts';
import { contentsOf, statementsRunBy } from '../dice/walk.ts';
import { Bits, Role, Scope, Sense } from '../kernel/layout/codes.ts';
import { plainStat } from '../ruleset/forces/crowd.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../ruleset/model.ts';
import { totalAsked } from '../ruleset/play/once.ts';
import type { LiveQuestion } from '../ruleset/play/situation.ts';
import { codeOf, type Kernel, type Pointer } from './kernel.ts';

const PACKED = new Set(['moved', 'charged', 'cover', 'foes']);

export interface Reading {
  bitsMask: number;
  sensors: Pointer;
  /** The sensor of each question that these cover, by its key. */
  covers: Map<string, Pointer>;
}

/** Changes to a counter simply add up, whatever it stands at, unless some go up and some down. */
function mayCancel(rule: Rule, name: string): boolean {
  const signs = statementsRunBy(rule).flatMap((line) => {
    if (line.kind !== 'effect' || line.deed.kind !== 'add' || line.deed.name !== name) return [];
    const [amount] = line.operands;
    return amount.kind === 'constant' ? [Math.sign(amount.value as number)] : [-1, 1];
  });
  return signs.includes(-1) && signs.includes(1);
}

/** With the questions that carrying out its effects, and weighing them up, will ask as well. */
function questionsOf(rule: Rule, linesVary: boolean): LiveQuestion[] {
  const { questions, deeds } = contentsOf(rule);
  const implied = deeds.flatMap((deed): Question[] => {
    if (!('who' in deed)) return [];
    const owner = deed.who.role;
    if (deed.kind === 'give' || deed.kind === 'clear') return [question({ kind: 'status', owner, name: deed.name })];
    if (deed.kind === 'add' && (owner === 'self' || mayCancel(rule, deed.name)))
      return [question({ kind: 'counter', owner, name: deed.name })];
    if (deed.kind === 'heal') return [question({ kind: 'state', owner, name: 'wounds-lost' })];
    return deed.kind === 'kill' || deed.kind === 'wound' ? [question({ kind: 'line', owner, place: 0 })] : [];
  });
  const live = [...questions, ...implied].flatMap((asked): LiveQuestion[] => {
    const wounds = asked.kind === 'state' && asked.name === 'wounds-left';
    const read = wounds ? question({ kind: 'line', owner: asked.owner, place: 0 }) : asked;
    if (read.kind === 'stat' || read.kind === 'tag' || read.kind === 'within') return [];
    if (read.kind === 'global' && read.name === 'band') return [];
    return read.kind === 'line' && !linesVary ? [] : [read as LiveQuestion];
  });
  return [...new Map(live.map((asked) => [asked.key, asked])).values()];
}

const isPacked = (asked: LiveQuestion): boolean => asked.kind === 'state' && PACKED.has(asked.name);

export const needsSensors = (rule: Rule, linesVary: boolean): boolean => !questionsOf(rule, linesVary).every(isPacked);

export class Sensors {
  /** Each crowd that a rule measures has a column in every profile. */
  readonly crowds: Crowd[];
  private readonly columns: string[];
  private readonly made = new Map<string, Pointer>();
  private readonly readings = new Map<Rule, Reading[]>();

  constructor(
    private readonly kernel: Kernel,
    private readonly ruleset: Ruleset,
    private readonly scenario: Scenario,
    rules: Rule[],
  ) {
    const asked = rules.flatMap((rule) => contentsOf(rule).questions);
    const crowds = new Map(asked.flatMap((each) => (each.kind === 'crowd' ? [[each.key, each.crowd] as const] : [])));
    this.crowds = [...crowds.values()];
    this.columns = [...crowds.keys()];
  }

  /** `inParty` is whether the rule can be rolled by, or against, several figures at once. */
  readingOf(rule: Rule, inParty: boolean): Reading {
    const known = this.readings.get(rule) ?? [];
    this.readings.set(rule, known);
    known[Number(inParty)] ??= this.newReading(questionsOf(rule, inParty || this.ruleset.wounds !== undefined));
    return known[Number(inParty)];
  }

  /** Only while the kernel waits for a row or a roll. */
  answer(asked: LiveQuestion, { covers }: Reading): number {
    if (asked.kind === 'line')
      return this.kernel.exports.readLine(asked.owner === 'self' ? Role.Self : Role.Target, asked.place);
    const sensor = covers.get(placed(asked, undefined).key);
    if (!sensor) throw new Error(`A row would depend on ${asked.key}, which its key leaves out.`);
    return this.kernel.exports.read(sensor, ('place' in asked && (asked.place as number)) || 0);
  }

  private newReading(questions: LiveQuestion[]): Reading {
    const covers = new Map(questions.map((asked) => [asked.key, this.sensorFor(asked)]));
    const bitsOf = (asked: LiveQuestion): number =>
      asked.kind === 'state' && isPacked(asked) ? codeOf(Bits, asked.name) << (asked.owner === 'self' ? 0 : 16) : 0;
    const sensors = questions.filter((asked) => !isPacked(asked)).map((asked) => this.sensorFor(asked));
    const bitsMask = questions.reduce((mask, asked) => mask | bitsOf(asked), 0);
    return { bitsMask, sensors: this.kernel.list(sensors), covers };
  }

  private sensorFor(asked: LiveQuestion): Pointer {
    const sensor = this.made.get(asked.key) ?? this.newSensor(asked);
    this.made.set(asked.key, sensor);
    return sensor;
  }

  private newSensor(asked: LiveQuestion): Pointer {
    const { kernel } = this;
    if (asked.kind === 'crowd') {
      const { scope, role, radius, stat } = asked.crowd;
      const [index, highest] = [this.columns.indexOf(asked.key), stat !== undefined];
      return kernel.make('Sensor', {
        sense: Sense.Crowd,
        role: codeOf(Role, role),
        index,
        scope: codeOf(Scope, scope),
        radius,
        highest,
      });
    }
    if (totalAsked(asked) >= 0) return kernel.make('Sensor', { sense: Sense.Total, index: totalAsked(asked) });
    if (asked.kind === 'global' && asked.name.startsWith(OPTION)) {
      const index = [...this.scenario.rolls.options.keys()].indexOf(asked.name.slice(OPTION.length));
      return kernel.make('Sensor', { sense: Sense.Option, index });
    }
    if (asked.kind === 'state' && asked.name.startsWith(ROLE)) {
      const index = this.scenario.roles?.findIndex(({ key }) => ROLE + key === asked.name) ?? -1;
      return kernel.make('Sensor', { sense: Sense.Role, role: codeOf(Role, asked.owner), index });
    }
    const role = asked.kind === 'global' ? Role.Self : codeOf(Role, asked.owner);
    const sense = codeOf(Sense, asked.kind === 'global' || asked.kind === 'state' ? asked.name : asked.kind);
    const tracker = this.ruleset.trackers.findIndex(({ kind, key }) => kind === asked.kind && key === asked.name);
    return kernel.make('Sensor', { sense, role, index: tracker });
  }
}

/** What a profile adds to a crowd: NaN if it is not of it. */
export function columnOf({ tag, stat }: Crowd, profile: Profile): number {
  if (tag !== undefined && !profile.tags.has(tag)) return Number.NaN;
  return stat === undefined ? 1 : plainStat(profile, stat);
}
