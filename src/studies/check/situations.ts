/** Runs a rule in one situation after another, varying only what it asks about. No dice are rolled. */

import { firstOfEach, getOrMake } from '../../base/maps.ts';
import { upTo } from '../../dice/distance.ts';
import type { Evaluation } from '../../dice/exact/evaluate.ts';
import { type Ask, OPTION, type Question, ROLE, type Rule, type Value } from '../../dice/program.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario, Weapon } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { askIn, type LiveQuestion } from '../../ruleset/play/situation.ts';
import { toleranceOf } from '../../ruleset/play/spacing.ts';

const MOST_SITUATIONS = 64;
const A_GREAT_MANY = 1e6;
/** Work is counted in look-ups, so that the same game is always checked to the same depth. */
const WORK = { row: 12, outcome: 3, sampled: 4_000 };

/** For a rule that is rolled only in one scenario. What this leaves out may be anything that the scenario allows. */
export interface Setting {
  scenario: Scenario;
  /** That of `self`. */
  side?: number;
  rounds?: number[];
  /** What has no end of answers, such as a count, is tried at none and at a great many, and taken to lie between. */
  extremes?: boolean;
}

export interface Meeting {
  self: Profile;
  target: Profile;
  weapon: Weapon;
  /** The distances at which it can happen. */
  reach: [near: number, far: number];
  /** Whether the two are in contact. */
  engaged: boolean;
  /** Whether the two are on one side. */
  friendly?: boolean;
  setting?: Setting;
}

export interface Situation {
  ask: Ask;
  /** It asked something, such as a counter, that has more answers than are tried. */
  open: boolean;
}

export class Explorer {
  private readonly covers: number[];
  private readonly holds: boolean;
  private readonly seen = new WeakSet<Evaluation>();

  constructor(
    readonly ruleset: Ruleset,
    /** How much work is left. */
    public workLeft: number,
  ) {
    const placed = [...ruleset.scenarios.values()].flatMap(({ terrain }) => terrain.flatMap(({ kinds }) => kinds));
    this.covers = [...new Set([0, ...placed.map(({ cover }) => cover)])];
    const [units, gear] = [[...ruleset.units.values()], [...ruleset.gear.values()]];
    this.holds = units.some(({ holds = true }) => holds) || gear.some(({ holds }) => holds);
  }

  row(rule: Rule, ask: Ask, args?: Value[]): Evaluation {
    const row = this.ruleset.battleTables.row(rule, ask, args);
    const work = row.sampled ? WORK.sampled : WORK.row + WORK.outcome * row.outcomes.length;
    this.workLeft -= this.seen.has(row) ? 1 : work;
    this.seen.add(row);
    return row;
  }

  private scenariosOf({ setting }: Meeting): Scenario[] {
    return setting ? [setting.scenario] : [...this.ruleset.scenarios.values()];
  }

  /** The keys of the roles that the two could have, which are nothing in a scenario with none. */
  private castsOf(meeting: Meeting): Record<'self' | 'target', string | undefined>[] {
    const sides = meeting.setting?.side === undefined ? [0, 1] : [meeting.setting.side];
    const casts = this.scenariosOf(meeting).flatMap(({ roles }) =>
      sides.map((side) => ({ self: roles?.[side].key, target: roles?.[meeting.friendly ? side : 1 - side].key })),
    );
    return firstOfEach(casts, ({ self, target }) => `${self} ${target}`);
  }

  /** Every value that each option can have. */
  private optionsOf(meeting: Meeting): Scenario['rolls']['options'] {
    const all = this.scenariosOf(meeting).map(({ rolls }) => rolls.options);
    const valuesOf = (key: string) =>
      firstOfEach(
        all.flatMap((own) => own.get(key) ?? []),
        ({ value }) => value,
      );
    return new Map([...all[0].keys()].map((key) => [key, valuesOf(key)]));
  }

  /** The answers that any battle will come to, and whether those are all that there are. */
  private answersTo(asked: LiveQuestion, meeting: Meeting): [answers: number[], closed: boolean] {
    const { setting } = meeting;
    if (asked.kind === 'global' && asked.name.startsWith(OPTION))
      return [[...(this.optionsOf(meeting).get(asked.name.slice(OPTION.length))?.keys() ?? [0])], true];
    if (asked.kind === 'global' && asked.name === 'round' && setting?.rounds) return [setting.rounds, true];
    if (asked.kind === 'global') return [[asked.name === 'round' ? 1 : 0], asked.name !== 'round'];
    if (asked.kind === 'crowd') {
      const { scope, role, tag, stat } = asked.crowd;
      const { tags, stats } = meeting[role];
      const among = scope !== 'friends' && scope !== 'enemies' && (tag === undefined || tags.has(tag));
      const own = stat === undefined ? 1 : stats.get(stat);
      return [[among && typeof own === 'number' ? own : 0], false];
    }
    const figure = meeting[asked.owner];
    if (asked.kind === 'line') return [[asked.place === 0 ? figure.wounds : 0], true];
    if (asked.kind === 'status') return [[0], false];
    if (asked.kind !== 'state')
      return [[figure.trackers[this.ruleset.trackers.findIndex(({ key }) => key === asked.name)]], false];
    if (asked.name === 'cover') return [this.covers, true];
    if (asked.name === 'points-lost') return [[0], !this.ruleset.priced];
    if (asked.name === 'objectives' && setting)
      return [[...Array(this.holds ? setting.scenario.objectives.length + 1 : 1).keys()], true];
    if (asked.name === 'moved') return [[0, 1], true];
    if (asked.name === 'charged') return [meeting.engaged && asked.owner === 'self' ? [0, 1] : [0], false];
    if (asked.name === 'foes') return [[Number(meeting.engaged)], false];
    if (asked.name === 'group-size') return [[figure.unit.leastInGroup], false];
    return [[Number(asked.name === 'count' || asked.name === 'side-size')], false];
  }

  /** Calls `visit` in each situation that it can tell apart, until it gives true. Says whether any were left untried. */
  explore(meeting: Meeting, visit: (situation: Situation) => boolean): 'found' | 'none' | 'unsure' {
    const scripts: number[][] = [[]];
    const tolerance = toleranceOf(scenarioOf(this.ruleset));
    const options = this.optionsOf(meeting);
    let open = false;
    for (let tried = 0; tried < scripts.length; tried++) {
      if (tried === MOST_SITUATIONS) return 'unsure';
      const [script, chosen, answered] = [scripts[tried], [] as number[], new Map<Question['key'], number>()];
      const choose = (options: number): number => {
        if (chosen.length >= script.length)
          for (let other = 1; other < options; other++) scripts.push([...chosen, other]);
        chosen.push(script[chosen.length] ?? 0);
        return chosen[chosen.length - 1];
      };
      let [near, far] = [meeting.reach[0], upTo(meeting.reach[1], tolerance)];
      const within = (limit: number): boolean => {
        if (limit >= far || limit < near) return limit >= far;
        const inside = choose(2) === 0;
        if (inside) far = limit;
        else near = limit + Number.EPSILON * Math.max(1, limit);
        return inside;
      };
      // A figure has one role, so all that is asked about roles has one choice behind it.
      const hasRole = (owner: 'self' | 'target', name: string): number => {
        const casts = this.castsOf(meeting);
        return Number(ROLE + casts[getOrMake(answered, ROLE, () => choose(casts.length))][owner] === name);
      };
      const live = (asked: LiveQuestion): number =>
        getOrMake(answered, asked.key, () => {
          if (asked.kind === 'state' && asked.name.startsWith(ROLE)) return hasRole(asked.owner, asked.name);
          const [answers, closed] = this.answersTo(asked, meeting);
          if (!closed && meeting.setting?.extremes) return [0, A_GREAT_MANY][choose(2)];
          situation.open ||= !closed;
          return answers[choose(answers.length)];
        });
      const situation: Situation = {
        ask: askIn(this.ruleset, { ...meeting, within, live, tolerance, options }),
        open: false,
      };
      if (visit(situation)) return 'found';
      open ||= situation.open;
    }
    return open ? 'unsure' : 'none';
  }
}
