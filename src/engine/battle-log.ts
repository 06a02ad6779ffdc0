/** The kernel's account of one battle, in the rule file's own names. */

import type { Outcome } from '../dice/exact/evaluate.ts';
import type { Rule, Value } from '../dice/program.ts';
import type { Verdict } from '../duel/rules/turn.ts';
import { Fate, Gait, Logged, Most } from '../kernel/layout/codes.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Ruleset, Scenario, Weapon } from '../ruleset/model.ts';
import { withoutMessages } from '../ruleset/play/once.ts';
import type { Actions } from './actions.ts';
import type { LogLine } from './kernel.ts';
import { gapsOf } from './mission.ts';
import { VERDICTS } from './tally.ts';

/** A figure is a number: its place in its force, plus `SIDE_B` if it is on the second side. */
export const SIDE_B = Most.Figures;

/**
 * The ground that a formation now covers: all within `rounding` of a rectangle. It comes after the events that place its
 * figures, which are `size` in a row from `figure`.
 */
export interface FormEvent {
  kind: 'form';
  figure: number;
  size: number;
  x: number;
  y: number;
  ahead: [x: number, y: number];
  hasFront: boolean;
  halfWidth: number;
  halfDepth: number;
  rounding: number;
}

export type BattleEvent =
  | { kind: 'terrain'; terrain: string; left: number; bottom: number; width: number; depth: number }
  | { kind: 'deploy'; figure: number; profile: Profile; x: number; y: number }
  | { kind: 'round'; round: number; first: number }
  /** `group` is the first figure of the group whose turn it is, if groups take turns. */
  | { kind: 'turn'; side: number; group?: number }
  /** `allowance` is the most ground that the move could cover, as rolled and with any bonus from terrain. */
  | {
      kind: 'move';
      figure: number;
      foe: number;
      x: number;
      y: number;
      allowance: number;
      gait: 'walk' | 'run' | 'charge';
      /** Of a formation's charge: the ground that it had to cover. Its figures go further as they line up. */
      reach?: number;
    }
  /** A roll that can have effects. Under a template, `weapon` may be another figure's that the rule can't tell apart. */
  | {
      kind: 'roll';
      figure: number;
      /** The rest of its party. */
      fellows: number[];
      target: number;
      distance: number;
      purpose: string;
      rule: Rule;
      weapon: Weapon;
      outcomes: Outcome[];
      outcome: Outcome;
      /** Its `outcomes` are only estimates, and need not hold the one that came up. */
      sampled: boolean;
    }
  | { kind: 'push'; figure: number; from: number; x: number; y: number; allowance: number }
  /** A figure closes ranks, or its formation follows up a foe that has shrunk. */
  | { kind: 'shift'; figure: number; x: number; y: number }
  | FormEvent
  /** A figure's body changes formation, to that at a place in the turn's `reform` or to −1 for none. It comes before that move. */
  | { kind: 'reform'; figure: number; profile: Profile; into: number; hasFront: boolean; files: number }
  /** A formation leaves the table, or waits off it. Its figures are `size` in a row from `figure`, and `carrier` is the first of its transport's. */
  | { kind: 'away'; figure: number; size: number; carrier?: number }
  /** A figure is set down: in its turn to deploy, from reserve, or from a transport. */
  | { kind: 'arrive'; figure: number; x: number; y: number }
  /** A formation starts hidden, or stops being so. Its figures are `size` in a row from `figure`. */
  | { kind: 'hiding'; figure: number; size: number; isHidden: boolean }
  /** These two come first, if anything is rolled once a battle. */
  | { kind: 'conditions'; gap: number; rounds: number }
  | { kind: 'option'; name: string; value: Value }
  /** As a round ends, where there are objectives or a score for each round. `holders` has the side that has each objective. */
  | { kind: 'standing'; scores: [number, number]; holders: (number | undefined)[] }
  | { kind: 'wound'; figure: number; by: number; amount: number; left: number }
  /** A counter's new value, or a status's new clock. */
  | { kind: 'track'; figure: number; name: string; value: number }
  | { kind: 'note'; figure: number; target: number; event: string }
  | { kind: 'remove'; figure: number; by: number; fate: 'dead' | 'fled' }
  | { kind: 'end'; verdict: Verdict; round: number; scores: [number, number] };

export type RollEvent = BattleEvent & { kind: 'roll' };

function readLine(
  line: LogLine,
  ruleset: Ruleset,
  scenario: Scenario,
  actions: Actions,
  profiles: Profile[],
): BattleEvent {
  const [kind, figure, other, a, b, c, d] = line;
  switch (kind as Exclude<Logged, Logged.Join | Logged.Extent | Logged.Reached>) {
    case Logged.Piece:
      return {
        kind: 'terrain',
        terrain: [...ruleset.terrain.values()][other].name,
        left: a,
        bottom: b,
        width: c,
        depth: d,
      };
    case Logged.Deploy:
      return { kind: 'deploy', figure, profile: profiles[other], x: a, y: b };
    case Logged.Round:
      return { kind: 'round', round: a, first: other };
    case Logged.Turn:
      return { kind: 'turn', side: other, group: figure < 0 ? undefined : figure };
    case Logged.Move: {
      const gait = d === Gait.Walk ? 'walk' : d === Gait.Run ? 'run' : 'charge';
      return { kind: 'move', figure, foe: other, x: a, y: b, allowance: c, gait };
    }
    case Logged.Roll: {
      const { purpose, rule, written = rule, weapon } = actions.specs[a];
      const { outcomes, sampled } = actions.tables.evaluations[b];
      return {
        kind: 'roll',
        figure,
        fellows: [],
        target: other,
        distance: d,
        purpose,
        rule: written,
        weapon,
        ...withoutMessages(outcomes, c < 0 ? actions.tables.evaluations[~c].outcomes[0] : outcomes[c]),
        sampled: sampled !== undefined,
      };
    }
    case Logged.Push:
      return { kind: 'push', figure, from: other, x: a, y: b, allowance: c };
    case Logged.Shift:
      return { kind: 'shift', figure, x: a, y: b };
    case Logged.Reform:
      return { kind: 'reform', figure, profile: profiles[other], into: a, hasFront: b === 1, files: c };
    case Logged.Away:
      return { kind: 'away', figure, size: a, carrier: other < 0 ? undefined : other };
    case Logged.Hiding:
      return { kind: 'hiding', figure, size: other, isHidden: a === 1 };
    case Logged.Arrive:
      return { kind: 'arrive', figure, x: a, y: b };
    case Logged.Conditions:
      return { kind: 'conditions', gap: gapsOf(scenario)[other].value, rounds: a };
    case Logged.Option: {
      const [name, chances] = [...scenario.rolls.options][figure];
      return { kind: 'option', name, value: chances[other].value };
    }
    case Logged.Standing: {
      const holders = scenario.objectives.map((_, index) => [undefined, 0, 1][(other >>> (2 * index)) & 3]);
      return { kind: 'standing', scores: [a, b], holders };
    }
    case Logged.Form:
      return { kind: 'form', figure, size: other, x: a, y: b, ahead: [c, d] } as FormEvent;
    case Logged.Wound:
      return { kind: 'wound', figure, by: other, amount: a, left: b };
    case Logged.Track:
      return { kind: 'track', figure, name: ruleset.trackers[other].name, value: a };
    case Logged.Note:
      return { kind: 'note', figure, target: other, event: actions.tables.events[a] };
    case Logged.Remove:
      return { kind: 'remove', figure, by: other, fate: a === Fate.Dead ? 'dead' : 'fled' };
    case Logged.End:
      return { kind: 'end', verdict: VERDICTS[other], round: a, scores: [b, c] };
  }
}

export function addLine(events: BattleEvent[], ...[line, ...names]: Parameters<typeof readLine>): void {
  const [kind, figure, other, halfWidth, halfDepth, rounding] = line;
  if (kind === Logged.Join) (events.at(-1) as RollEvent).fellows.push(figure);
  else if (kind === Logged.Extent)
    Object.assign(events.at(-1) as FormEvent, { hasFront: other === 1, halfWidth, halfDepth, rounding });
  else if (kind === Logged.Reached) {
    const end = events.findLastIndex((event) => event.kind === 'move') + 1;
    for (const move of events.slice(end - other, end)) Object.assign(move, { reach: line[3] });
  } else events.push(readLine(line, ...names));
}
