/** Who joins in an attack that is rolled `by` a group or a side. */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Question } from '../../dice/program.ts';
import { deedsIn, fallsOn, questionsIn } from '../../dice/walk.ts';
import { readFrom } from '../../ruleset/forces/profile.ts';
import type { AttackPhase } from '../../ruleset/model.ts';
import { type Attack, attacksOf } from '../../ruleset/play/attacks.ts';
import { trackerOf } from '../../ruleset/play/situation.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import { asSeen, type Fighter } from '../state/fighter.ts';
import type { Run } from '../state/line.ts';
import type { Setting, Standing } from '../state/standing.ts';
import { type Choice, optionsOf } from './choices.ts';
import { runsIn } from './targets.ts';

/** Like figures, and the weapon with which they take part. */
export interface Joiners extends Run {
  attack: Attack;
}

function answerOf({ ruleset }: Setting, fighter: Fighter, { weapon }: Attack, asked: Question): unknown {
  if (asked.kind === 'global') return asked.name === 'band' && weapon.ranges;
  if (!('name' in asked) || asked.owner === 'target') return 0;
  if (asked.kind === 'stat' || asked.kind === 'tag')
    return textOfValue(readFrom(asked.owner === 'weapon' ? weapon : fighter.profile, asked));
  if (asked.name === 'moved' || asked.name === 'charged') return fighter[asked.name];
  if (asked.kind === 'state' && (asked.name === 'ranks' || asked.name === 'files')) return fighter.block?.id;
  if (asked.name === 'wounds-left') return fighter.wounds;
  if (asked.name === 'wounds-lost') return fighter.profile.wounds - fighter.wounds;
  const value = fighter.trackers[trackerOf(ruleset, asked)];
  return asked.kind === 'status' ? value > 0 : value;
}

const readingsOf = memoized((_: Fighter) => new Map<Attack, string>());

/** All that an attack's rule reads of the figure that makes it, and of its weapon. */
function readingOf(setting: Setting, fighter: Fighter, attack: Attack): string {
  return getOrMake(readingsOf(fighter), attack, () => {
    const answers = questionsIn([attack.use.rule]).map((asked) => answerOf(setting, fighter, attack, asked));
    const actsOnSelf = deedsIn([attack.use.rule]).some((deed) => fallsOn('self', deed));
    return JSON.stringify([answers, actsOnSelf && fighter.profile.wounds]);
  });
}

/** Everyone whose own best attack would roll on the very same table, at the same figures, in the order in which they fall. */
export function gather(setting: Setting, standing: Standing, phase: AttackPhase, { attack, roll }: Choice): Joiners[] {
  const { side, places, speaker = places[0] } = roll.self;
  const line = standing.sides[side];
  const lead = line.fighters[speaker];
  if (phase.by === 'figure') return [{ fighter: lead, places, attack }];
  const attackOf = ({ fighter, places: [place] }: Run): Attack | undefined => {
    if (fighter === lead) return attack;
    if (fighter.bouts === 0 || fighter.order !== lead.order) return undefined;
    if (phase.by === 'group' && fighter.group !== lead.group) return undefined;
    const isAlike = (other: Attack): boolean =>
      other.use.rule === attack.use.rule &&
      readingOf(setting, asSeen(fighter), other) === readingOf(setting, asSeen(lead), attack);
    if (!attacksOf(setting.ruleset, fighter.profile, phase, attack.kind).some(isAlike)) return undefined;
    const options = optionsOf(setting, standing, phase, side, place);
    const isBest = (one: Choice): boolean =>
      options.every(
        (other) =>
          other.prospect <= one.prospect ||
          (phase.weapons === 'all' && other.attack.weapon.hand !== one.attack.weapon.hand),
      );
    return options.find((one) => isAlike(one.attack) && one.roll.target.places === roll.target.places && isBest(one))
      ?.attack;
  };
  const joiners: Joiners[] = [];
  for (const run of runsIn(line, phase)) {
    const own = attackOf(run);
    if (own) joiners.push({ fighter: run.fighter, places: run.places, attack: own });
  }
  return joiners;
}
