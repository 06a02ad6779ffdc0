/**
 * One kernel, set up for one scenario of one game. Its rows are kept from one match-up to the next. It is compiled for short
 * ranks, which is quicker, until it is first given a larger side.
 */

import { LIMITS } from '../base/limits.ts';
import { getOrMake } from '../base/maps.ts';
import { upTo } from '../dice/distance.ts';
import { questionsIn } from '../dice/walk.ts';
import { Entry, Keep } from '../kernel/layout/codes.ts';
import { TACTICS, type Tactic } from '../ruleset/built-in.ts';
import { costOfFigure } from '../ruleset/forces/cost.ts';
import { bodiesOf, type Force, sizeOfForce, sizeOfGroup } from '../ruleset/forces/force.ts';
import { needsFormations } from '../ruleset/forces/formations.ts';
import { LEADER_TAG, type Profile } from '../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../ruleset/model.ts';
import { attackPhasesOf, attacksOf } from '../ruleset/play/attacks.ts';
import { ranksOf } from '../ruleset/play/casualties.ts';
import { breakPointsOf, rulesInPlay, turnOf } from '../ruleset/play/in-play.ts';
import { lossesToBreak, toleranceOf } from '../ruleset/play/spacing.ts';
import { tacticOfBody } from '../ruleset/play/tactics.ts';
import { Actions } from './actions.ts';
import { addLine, type BattleEvent } from './battle-log.ts';
import { baseOf, checkTerrain, commonestBaseOf, postsFor, roomOf, spacedFor } from './deployment.ts';
import { describeScenario, describeSize, describeTurn } from './describe.ts';
import { readFolds } from './folds.ts';
import { formUp } from './formations.ts';
import { codeOf, Kernel, type Pointer } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import { type Accounts, ledgersOf } from './ledger.ts';
import { columnOf } from './sensors.ts';
import { Slots } from './slots.ts';
import { type Ending, readBlocks, readEnding, readTally, type Tally } from './tally.ts';
import { hasParties, SHORT_RANKS, traitsOf } from './traits.ts';
import { USUAL_WEIGHTS, type Weights } from './weights.ts';

/** Past any of these, a kernel is given up for a new one, so that memory stays level. */
const MOST = { bytes: 80 << 20, kinds: 20_000, tables: 60_000, actions: 100_000 };

export interface MatchUp {
  /** Only figures that fight. */
  forces: [Force, Force];
  tactics: [Tactic, Tactic];
  /** By default, the usual ones for both. */
  weights?: [Weights, Weights];
  /** If given, `play` keeps a ledger of the points that each side removes and loses. */
  accounts?: [Accounts, Accounts];
  /** Whether `play` adds up the battles' luck. */
  withLuck?: boolean;
}

export class Board {
  private kernel!: Kernel;
  private actions!: Actions;
  private slots!: Slots;
  private grounds!: Map<string, Pointer>;
  private profiles!: Profile[];
  private records!: Map<string, Pointer>;
  /** The most figures on a side that the kernel was compiled for. */
  private room!: number;
  /** Where a side of each size, and commonest base, deploys. */
  private posts!: Map<string, Pointer>;
  private countsPoints!: boolean;
  private weights!: Pointer[];
  private sizes!: Map<string, Pointer>;
  /** For the match-ups that need formations, in a game where not all do. */
  private twin?: Board;
  /** The numbers of figures whose terrain is known to fit. */
  private readonly roomy = new Set<number>();
  private events: BattleEvent[] = [];
  /** Whether one figure is ever picked from several, to fall or to speak for them. */
  private readonly ranksMatter: boolean;

  constructor(
    private readonly code: KernelCode,
    readonly ruleset: Ruleset,
    readonly scenario: Scenario,
    private readonly formed = needsFormations(ruleset, scenario, []),
  ) {
    const turn = turnOf(ruleset);
    const limited = turn.phases.some((phase) => phase.kind === 'move' && phase.limit);
    this.ranksMatter = formed || hasParties(turn) || limited || scenario.scored;
    this.start(Math.min(SHORT_RANKS, this.mostFigures));
  }

  private start(room: number): void {
    const { ruleset, scenario } = this;
    const own = [...ruleset.units.values(), ...ruleset.gear.values()].flatMap(({ arrives, scouts }) =>
      [arrives?.rule ?? [], scouts ?? []].flat(),
    );
    const rules = [...new Set([...rulesInPlay(turnOf(ruleset), scenario), ...own])];
    [this.room, this.profiles, this.records, this.posts] = [room, [], new Map(), new Map()];
    this.kernel = new Kernel(this.code, traitsOf(ruleset, scenario, rules, room, this.formed), {
      fillRow: (row, action, target, distance) => this.actions.fillRow(row, action, this.profiles[target], distance),
      rollAfresh: (action, target, distance, die) =>
        this.actions.rollAfresh(action, this.profiles[target], distance, die),
      log: (...line) => addLine(this.events, line, ruleset, scenario, this.actions, this.profiles),
    });
    this.countsPoints = questionsIn(rules).some((asked) => asked.kind === 'state' && asked.name === 'points-lost');
    this.actions = new Actions(this.kernel, ruleset, rules, scenario, this.profiles);
    this.slots = new Slots(this.actions, ruleset, scenario);
    describeTurn(this.kernel, this.slots, ruleset, scenario, rules);
    this.grounds = describeScenario(this.kernel, this.slots, ruleset, scenario);
    this.sizes = new Map();
    this.weights = [0, 1].map(() => this.kernel.make('Weights', {}));
  }

  private get mostFigures(): number {
    return this.formed ? LIMITS.sideFigures : Math.max(roomOf(this.scenario, 0), roomOf(this.scenario, 1));
  }

  get isFull(): boolean {
    if (this.twin?.isFull) return true;
    const { kindsUsed, tables, specs } = this.actions;
    const { memory, allocate } = this.kernel.exports;
    return (
      // The memory doubles as it grows, and the part that is not yet used costs nothing.
      (memory.buffer.byteLength > MOST.bytes && allocate(0) > MOST.bytes) ||
      kindsUsed > MOST.kinds ||
      tables.evaluations.length > MOST.tables ||
      specs.length > MOST.actions
    );
  }

  /** After this throws, the board is of no further use. */
  play(matchUp: MatchUp, seed: number, firstTrial: number, trials: number, inBlocks = false): Tally {
    const kernel = this.muster(matchUp).kernel.exports;
    const { forces, accounts, withLuck = false } = matchUp;
    const keep = (inBlocks ? Keep.Blocks : 0) | (withLuck ? Keep.Luck : 0);
    const play = (): void => kernel.playBattles(seed, firstTrial, trials, keep);
    const ledgers = accounts && ledgersOf(kernel, this.ruleset, { forces, accounts, trials }, play);
    if (!ledgers) play();
    const tally = readTally(kernel, trials, this.scenario.rounds, forces.map(sizeOfForce));
    if (ledgers) for (const [side, ledger] of ledgers.entries()) tally.sides[side].ledger = ledger;
    if (ledgers) tally.accounted = trials;
    if (withLuck) tally.luck = readFolds(kernel, firstTrial, trials);
    return inBlocks ? { ...tally, blocks: readBlocks(kernel, firstTrial, trials, withLuck) } : tally;
  }

  /** The same battles that `play` counts, one by one. */
  endings(matchUp: MatchUp, seed: number, firstTrial: number, trials: number): Ending[] {
    const kernel = this.muster(matchUp).kernel.exports;
    kernel.playBattles(seed, firstTrial, 0, Keep.Counts);
    return Array.from({ length: trials }, (_, index) =>
      readEnding(kernel, kernel.playUncounted(seed, firstTrial + index)),
    );
  }

  /** The same battle that `play` counts as this trial. If there is a `script`, it must roll just those dice of 32 bits. */
  record(matchUp: MatchUp, seed: number, trial: number, script?: number[]): BattleEvent[] {
    const board = this.muster(matchUp);
    board.events = [];
    const kernel = board.kernel.exports;
    if (script) kernel.scriptBattle(board.kernel.numbers('i32', script), script.length);
    kernel.playBattles(seed, trial, 1, Keep.Log);
    const left = script ? kernel.diceLeft() : 0;
    if (left !== 0)
      throw new Error(left > 0 ? `${left} scripted dice were left over.` : `The script was ${-left} dice short.`);
    return board.events;
  }

  /** Gives the board on which the match-up now stands. */
  private muster(matchUp: MatchUp): Board {
    const { forces, tactics, weights } = matchUp;
    if (!this.formed && needsFormations(this.ruleset, this.scenario, forces)) {
      this.twin ??= new Board(this.code, this.ruleset, this.scenario, true);
      return this.twin.muster(matchUp);
    }
    const sizes = forces.map(sizeOfForce);
    const figures = sizes[0] + sizes[1];
    if (!this.roomy.has(figures))
      checkTerrain(this.scenario, figures, () => this.kernel.exports.fitsTerrain(figures) !== 0);
    this.roomy.add(figures);
    if (Math.max(...sizes) > this.room) this.start(this.mostFigures);
    const kernel = this.kernel.exports;
    for (const [index, force] of forces.entries()) {
      const size = sizes[index];
      const { coherency } = turnOf(this.ruleset);
      const { breakGroup, breakSide } = breakPointsOf(this.ruleset, this.scenario, index);
      const base = commonestBaseOf(force, this.scenario);
      const posts = getOrMake(this.posts, `${index} ${size} ${base}`, () =>
        this.kernel.numbers('f32', this.formed ? [] : postsFor(spacedFor(this.scenario, base), size, index).flat()),
      );
      const ranks = this.ranksMatter ? ranksOf(this.ruleset, bodiesOf(force), bodiesOf(forces[1 - index])) : undefined;
      const side = kernel.startSide(index, size - lossesToBreak(breakSide, size), posts, base / 2);
      this.kernel.write('Weights', this.weights[index], weights?.[index] ?? USUAL_WEIGHTS);
      // Players with one record of weights share what they work out from it.
      kernel.setWeights(side, this.weights[weights ? index : 0]);
      for (const group of force) {
        kernel.addGroup(side, sizeOfGroup(group) - lossesToBreak(breakGroup, sizeOfGroup(group)));
        const shared = ranks && coherency !== undefined ? tacticOfBody(group, ranks, tactics[index]) : undefined;
        for (const { profile, count } of group) {
          const body = kernel.addBody(
            side,
            this.recordOf(profile),
            count,
            ranks?.get(profile) ?? 0,
            this.countsPoints ? costOfFigure(this.ruleset, profile, group) : 0,
          );
          kernel.setTactic(body, TACTICS.indexOf(profile.forcedTactic ?? shared ?? profile.tactic ?? tactics[index]));
        }
      }
      if (this.formed)
        formUp(this.kernel, this.ruleset, this.scenario, force, [side, index], this.grounds, (profile) =>
          this.recordOf(profile),
        );
    }
    return this;
  }

  private recordOf(profile: Profile): Pointer {
    let record = this.records.get(profile.name);
    if (!record) {
      record = this.compile(profile);
      this.records.set(profile.name, record);
    }
    return record;
  }

  private compile(profile: Profile): Pointer {
    const { kernel, ruleset } = this;
    const turn = turnOf(ruleset);
    const { crowds } = this.actions.sensors;
    const actions = this.slots.fill(profile);
    const shots = [...attackPhasesOf(turn), ...turn.reactions.flatMap(({ attack }) => attack ?? [])].flatMap((phase) =>
      attacksOf(ruleset, profile, phase, 'shoot'),
    );
    const { arrives } = profile;
    const base = baseOf(profile, this.scenario);
    const columns = crowds.map((crowd) => columnOf(crowd, profile));
    return kernel.make('Profile', {
      id: this.profiles.push(profile) - 1,
      kind: this.actions.targetKindOf(profile),
      wounds: profile.wounds,
      holds: profile.holds,
      seats: profile.transports?.figures ?? 0,
      arrival: arrives
        ? kernel.make('Arrival', { fromRound: arrives.fromRound, at: codeOf(Entry, arrives.at), clear: arrives.clear })
        : 0,
      leads: profile.tags.has(LEADER_TAG),
      reach: Math.max(-1, ...shots.map(({ weapon }) => upTo(weapon.range, toleranceOf(this.scenario)))),
      size: getOrMake(this.sizes, JSON.stringify(base), () => describeSize(kernel, this.scenario, base)),
      confinedTo: this.grounds.get(profile.confinedTo ?? '') ?? 0,
      provokes: turn.reactions.reduce(
        (mask, { tag }, index) => mask | (Number(!tag || profile.tags.has(tag)) << index),
        0,
      ),
      actions: kernel.list(actions, 0),
      trackers: kernel.numbers('i16', profile.trackers),
      columns: kernel.numbers('f64', columns),
    });
  }
}
