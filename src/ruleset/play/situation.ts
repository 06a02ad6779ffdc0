/** Answers a rule's questions. Duels, skirmishes and `odds` differ only in where the changing ones are read from. */
import { upTo } from '../../dice/distance.ts';
import { type Answer, type Ask, OPTION, type Question, type Value } from '../../dice/program.ts';
import type { Contents } from '../../dice/walk.ts';
import { ASPECTS } from '../built-in.ts';
import { type Profile, readFrom } from '../forces/profile.ts';
import type { Ruleset, Scenario, Weapon } from '../model.ts';

/** A question whose answer can change in the course of a battle. */
export type LiveQuestion = Exclude<Question, { kind: 'stat' | 'tag' | 'within' }>;

export interface Situation {
  self: Profile;
  target: Profile;
  weapon: Weapon;
  /** For a roll at several figures: those that it can harm, in the order in which they fall. The first is `target`. */
  line?: Profile[];
  /** The roll is at the first of `line`, and only its spare hits go on to the rest. */
  spills?: boolean;
  /** The scenario's: see `toleranceOf`. */
  tolerance: number;
  /** With these, `live` says which outcome of each option has come up. Without, options have their usual values. */
  options?: Scenario['rolls']['options'];
  within: (distance: number) => boolean;
  /** A question with a `place` is about that figure of `line`. */
  live: (asked: LiveQuestion) => number;
}

export function askIn(ruleset: Ruleset, situation: Situation): Ask {
  const { weapon, within, live, tolerance } = situation;
  return (asked): Answer => {
    if (asked.kind === 'stat' || asked.kind === 'tag') {
      const inLine = typeof asked.place === 'number' && situation.line?.[asked.place];
      return readFrom(inLine || situation[asked.owner], asked);
    }
    if (asked.kind === 'within') return Number(within(asked.distance));
    if (asked.kind === 'global' && asked.name === 'excess-carries') return Number(ruleset.wounds?.excess === 'carried');
    if (asked.kind === 'global' && asked.name === 'tolerance') return tolerance;
    if (asked.kind === 'global' && asked.name === 'aspect') return ASPECTS[live(asked)];
    if (asked.kind === 'global' && asked.name.startsWith(OPTION)) {
      const key = asked.name.slice(OPTION.length);
      return situation.options?.get(key)?.[live(asked)].value ?? (ruleset.options.get(key) as Value);
    }
    if (asked.kind !== 'global' || asked.name !== 'band') return live(asked as LiveQuestion);
    const band = weapon.ranges.findIndex((range) => within(upTo(range, tolerance)));
    return band < 0 ? weapon.ranges.length : band + 1;
  };
}

/** The place among a figure's trackers of the counter or status that is asked about. */
export const trackerOf = ({ trackers }: Ruleset, asked: { kind: string; name: string }): number =>
  trackers.findIndex(({ key, kind }) => key === asked.name && kind === asked.kind);

export const readsDistance = ({ questions, measures }: Contents): boolean =>
  measures || questions.some((asked) => asked.kind === 'global' && asked.name === 'band');

/** Whether a rule's result can depend on who its target is, or where. Cover is always cover from somebody. */
export function readsTarget({ questions, measures, deeds }: Contents): boolean {
  const aimed = (asked: Question): boolean => {
    if (asked.kind === 'crowd') return asked.crowd.role === 'target';
    if (asked.kind === 'global') return asked.name === 'band' || asked.name === 'aspect';
    return asked.kind === 'within' || asked.owner === 'target' || (asked.kind === 'state' && asked.name === 'cover');
  };
  return measures || deeds.length > 0 || questions.some(aimed);
}
