/** A game after checking. Maps are keyed by name key, and tags, factions and slots are name keys. */
import type { Document, Problem, Source, Span } from '../base/problems.ts';
import type { Rulebook } from '../dice/check/rulebook.ts';
import type { Answer, Rule, Value } from '../dice/program.ts';
import type { Tactic } from './built-in.ts';
import type { OutcomeTables } from './play/outcome-tables.ts';

export interface Stat {
  name: string;
  type: 'number' | 'word' | 'truth';
  /** What a figure has unless its unit says otherwise. */
  value: Answer;
}

export type Activity = 'move' | 'shoot' | 'melee' | 'aid';

/** A number that each figure keeps through a battle: a counter, or the clock of a status. */
export interface Tracker {
  name: string;
  key: string;
  kind: 'counter' | 'status';
  start?: Rule;
  eachTurn: number;
  bars: Activity[];
}

export interface WeaponKind {
  name: string;
  rules: string[];
  stats: Map<string, Answer>;
  tags: Set<string>;
  range?: Rule;
  ranges: number[];
  minRange: number;
  mayMove: 'none' | 'half' | 'full';
  needsSight: boolean;
  /** In degrees, in place of its phase's. */
  arc?: number;
}

/** What a figure fights with when it has no weapon, and what a weapon is like unless its entry says otherwise. */
export const NO_WEAPON: WeaponKind = {
  name: 'no weapon',
  rules: [],
  stats: new Map(),
  tags: new Set(),
  ranges: [],
  minRange: 0,
  mayMove: 'full',
  needsSight: true,
};

/** A weapon in its bearer's hands. */
export interface Weapon extends Omit<WeaponKind, 'range'> {
  range: number;
  /** Its place among its bearer's weapons, from 1. A figure makes at most one attack with each in a phase. */
  hand: number;
}

export interface Base {
  width: number;
  depth: number;
  round: boolean;
}

export interface Arrival {
  fromRound: number;
  rule?: Rule;
  at: 'edge' | 'flank' | 'anywhere';
  clear: number;
  span: Span;
}

export interface Hiding {
  /** The key of a kind of terrain that it starts in. Without one, it hides wherever it deploys. */
  in?: string;
  within: number;
}

export interface Transport {
  figures: number;
  /** A tag that its riders must have. */
  of?: string;
  span: Span;
}

/** What units and gear have in common. A part's own name is among its tags. */
export interface Part {
  name: string;
  key: string;
  cost?: Rule;
  /** The game's `costs` price it, in place of a `cost`. That is `assumed` if its entry gives no cost at all. */
  formula?: 'written' | 'assumed';
  groupCost?: Rule;
  factions: string[];
  tags: Set<string>;
  weapons: WeaponKind[];
  tactic?: Tactic;
  /** It overrules every other: a confined figure holds. */
  forcedTactic?: Tactic;
  confinedTo?: string;
  base?: Base;
  files?: Rule;
  arrives?: Arrival;
  scouts?: Rule;
  transports?: Transport;
  holds?: boolean;
  hides?: Hiding;
  /** Always, or only in the role with this key. */
  deploysLast?: boolean | string;
}

export interface Unit extends Part {
  stats: Map<string, Answer>;
  /** Only if its entry gives one. The next two are the limits that apply either way. */
  groupSize?: [least: number, most: number];
  leastInGroup: number;
  mostInGroup: number;
  mayTake?: string[];
  carries: string[];
  fights: boolean;
}

export interface StatChanges {
  set: Map<string, Answer>;
  add: Map<string, Answer>;
}

/** Its own `set` and `add` are of its bearer's stats. */
export interface Gear extends Part, StatChanges {
  slots: string[];
  /** It is under the turn's `reform`, so a unit can take it in battle, and it has no price. */
  isFormation?: boolean;
  /** What it does to the stats and `range` of weapons: those with one of these tags or rules, or else all. */
  ofWeapons?: StatChanges & { appliesTo: string[] };
  excludes: string[];
  only: string[];
}

/** A points formula. */
export interface Costs {
  figure?: Rule;
  weapon?: Rule;
  group?: Rule;
  /** A figure with its weapons is rounded to this, and so is what a group pays once. */
  step?: number;
}

export interface ListLimit {
  /** A tag. Without one, the limit is on all figures. */
  of?: string;
  least: number;
  most: number;
  per?: number;
  within: 'force' | 'group';
}

export interface Lists {
  /** Why the usual size of a side is unclear. A study that needs that size is refused. */
  doubt?: Problem;
  budget?: number;
  figures?: number;
  exclusive: string[][];
  limits: ListLimit[];
}

/** One rule that a phase offers. */
export interface Use {
  rule: Rule;
  key: string;
  when?: Rule;
  range?: Rule;
  /** It is aimed at one figure, and its spare hits go on down that figure's group. */
  spills?: boolean;
  /** Where it is offered. */
  span: Span;
  /** Of an attack: only a figure with a weapon that names the rule may use it. */
  needsWeapon?: boolean;
  /** A figure with no weapon for any rule of its melee uses this one all the same. */
  lastResort?: boolean;
}

/** A rule whose result is how many of these events, in order, it noted. With no events, it gives a truth value. */
export interface Check {
  rule: Rule;
  events: string[];
}

type Party = 'figure' | 'group' | 'side';

export interface MovePhase {
  kind: 'move';
  move: Rule;
  run?: Rule;
  charge?: Rule;
  chargeTest?: Check;
  shortCharge: 'stays' | 'advances';
  /** In degrees. Without it, a move may turn a unit any way. */
  pivot?: number;
  by: Party;
  limit?: { rule: Rule; per: 'side' | 'group'; counts: 'figure' | 'profile' | 'group' };
}

export type AttackKind = Exclude<Activity, 'move'>;

export interface AttackPhase extends Record<AttackKind, Use[]> {
  kind: 'attack';
  by: Party;
  at: 'figure' | 'group' | 'in-range';
  casualties: 'owner' | 'nearest';
  acts: 'each-side' | 'both' | 'first';
  against: 'each' | 'one';
  /** How far from the enemy a figure may strike. Without it, loose figures must be in contact, and a body fights whole. */
  reach?: number;
  ranks?: Rule;
  /** In degrees. Without it, a block attacks to its front and all else all round. */
  arc?: number;
  split: boolean;
  weapons: 'best' | 'all';
  order?: Rule;
  simultaneous: boolean;
}

interface TestPhase {
  kind: 'test';
  tests: Use[];
  by: Party;
}

export type Phase = MovePhase | AttackPhase | TestPhase;

export interface Reaction extends Use {
  after: 'casualty' | 'charge' | 'move' | 'event';
  /** If weapons name its rule, it is played as this attack on the mover. */
  attack?: AttackPhase;
  event?: string;
  tag?: string;
  by: Party | 'every-group';
}

export interface Turn {
  order: 'sides' | 'phases' | 'groups';
  initiativeEachRound: boolean;
  /** With `groups`: whose group acts next is drawn at random, and the sides don't alternate. */
  bag: boolean;
  /** Only if each group moves as one body: the widest gap within it, which is `usual` for twice a base. */
  coherency?: number | 'usual';
  /** Only if a block fights with just the files that face an enemy: how many more join in at each end. */
  overlap?: number;
  /** The keys of the gear that a body may change to, or from, in place of a move. */
  reform?: string[];
  phases: Phase[];
  reactions: Reaction[];
  /** The share of a group whose loss breaks it, if groups break at all. */
  breakGroup?: number;
  /** The share of a side whose loss breaks it. */
  breakSide: number;
}

export interface TerrainKind {
  name: string;
  key: string;
  size?: [number, number];
  cover: number;
  blocksSight: boolean;
  impassable: boolean;
  noStopping: boolean;
  going: number;
  move: number;
  moveAtMost: number;
  height: number;
  crossingCost?: Rule;
  crossing?: Check;
}

export interface Placement {
  kinds: TerrainKind[];
  count: number;
  perFigures: number;
  margin: number;
  at?: [number, number];
  size?: [number, number];
}

export type Chances<T> = { value: T; p: number }[];

export type Zone = Record<'left' | 'right' | 'bottom' | 'top', number>;

/** What it leaves out is as the scenario and the turn have it. */
export interface Role extends Partial<Pick<Turn, 'breakGroup' | 'breakSide'>> {
  name: string;
  key: string;
  /** Both roles have one, or neither. */
  zone?: Zone;
  first: boolean;
  /** Its share of the budget in studies. */
  points: number;
  score?: Rule;
}

export interface Scenario {
  name: string;
  table: [width: number, depth: number];
  grid: boolean;
  /** If this or `rounds` is rolled, it is the most that it can be. */
  gap: number;
  base: number;
  contact: number;
  /** A sentence that says which of those four the file left out, and what was taken for them. */
  taken?: string;
  /** Why no table could be taken for it. A battle in it is refused. */
  doubt?: Problem;
  rounds: number;
  /** What is rolled once a battle, from the least. `options` has every option that any scenario sets, by its key. */
  rolls: { gap?: Chances<number>; rounds?: Chances<number>; options: Map<string, Chances<Value>> };
  /** Side A plays the first. */
  roles?: [Role, Role];
  edge: 'stops' | 'flees';
  deploy: { files: number; spacing: number; rankSpacing: number; mix: boolean; by?: 'side' | 'group'; near?: number };
  terrain: Placement[];
  objectives: { at: [number, number]; radius: number }[];
  held: 'alone' | 'by-most' | 'seized';
  score?: Rule;
  scoreEachRound?: Rule;
  /** Whether it has either of those two, or a role has a score. */
  scored: boolean;
  atLimit: 'draw' | 'score';
}

/** `weight` is as it was written, and the shares add up to 1. */
export type ScenarioMix = { scenario: Scenario; weight: number; share: number }[];

/** Its lists are read only when it is played, so a variant that removes a unit can still be used for all else. */
export interface Entrant {
  name: string;
  lists: Source[];
  date?: number;
  region?: string;
  tactic?: Tactic;
}

export interface Bonus {
  name: string;
  points: number;
  /** A rout is a win in which the enemy is beaten, and not just outscored. */
  for: ('win' | 'rout' | 'draw' | 'loss' | 'bye')[];
  margin?: number;
}

export type TieBreak = 'opponents' | 'head-to-head' | 'wins' | 'score' | 'margin';

export interface Tournament {
  name: string;
  note?: string;
  rounds?: number;
  pairing: 'swiss' | 'random' | 'round-robin';
  firstRound: 'random' | 'closest-date' | 'regions-apart';
  points: 'score' | { win: number; draw: number; loss: number };
  /** A win's points, unless it is given. Where games are worth their score, it has no default. */
  bye?: number;
  bonuses: Bonus[];
  tieBreaks: TieBreak[];
  scenario?: string;
  /** In place of the scenario's `rounds`. */
  timeLimit?: number;
  /** Whether lists are chosen after the roles are drawn. */
  rolesKnown?: boolean;
  budget?: number;
  entrants: Entrant[];
  /** Where one of its keys was written, for a fault that shows only once the entrants and scenario are known. */
  spanOf: (key: 'rounds' | 'points' | 'bonuses' | 'tie_breaks' | 'scenario' | 'entrants') => Span | undefined;
}

/** Plain text, from which any thread can build the same ruleset. */
export interface RulesetSource {
  /** The rule files, each extending the next; then the sheets that they name, and those of `--units` and `--gear`. */
  files: Document[];
  overrides: string[];
}

export interface Ruleset {
  name: string;
  credit?: string;
  caveat?: string;
  measure: string;
  /** Changes whenever any value of the file does. */
  hash: string;
  source: RulesetSource;
  warnings: Problem[];
  stats: Map<string, Stat>;
  weaponStats: Map<string, Stat>;
  wounds?: { stat: string; excess: 'lost' | 'carried' };
  trackers: Tracker[];
  /** The usual value of each. */
  options: Map<string, Value>;
  rulebook: Rulebook;
  tables: OutcomeTables;
  units: Map<string, Unit>;
  gear: Map<string, Gear>;
  /** Those with a weapon whose rule no phase offers. A battle that would field one is refused. */
  unoffered: Map<Part, Problem>;
  /** If only some of those may go into the lists that a study makes up. */
  offer?: Pick<Ruleset, 'units' | 'gear'>;
  /** False if nothing has a cost, so that forces can only be matched by number. */
  priced: boolean;
  costs?: Costs;
  slots: Map<string, number>;
  lists: Lists;
  terrain: Map<string, TerrainKind>;
  turn?: Turn;
  /** The first is the default. */
  scenarios: Map<string, Scenario>;
  /** What prices, lists and events are judged over. Unless the file says, it is the first scenario alone. */
  scenarioMix: ScenarioMix;
  tournaments: Map<string, Tournament>;
  assumptions: string[];
}
