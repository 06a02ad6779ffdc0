/** The figures on which the rules are tried: each unit, bare and with one piece of gear at a time. */

import { attempt, type Problem, problem } from '../../base/problems.ts';
import type { Owner, Question, Rule } from '../../dice/program.ts';
import { questionsIn } from '../../dice/walk.ts';
import { costOfForce } from '../../ruleset/forces/cost.ts';
import { checkUnambiguous, fewestOf } from '../../ruleset/forces/force.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf, readFrom } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import { armyOf } from '../armies/budget.ts';
import { belongsTo } from '../field/kits.ts';

const MOST_EQUIPPED = 3_000;
const MOST_FAULTS = 100;

export interface TestFigures {
  /** For each unit that fights: itself, then with gear. */
  kits: Map<Unit, Profile[]>;
  /** False if there were too many pairs of a unit and gear to make them all. */
  whole: boolean;
  /** Known only if it is whole. */
  untaken: Gear[];
  /** A unit with each piece of gear that it may take, even if these are only a sample. */
  equip: (unit: Unit) => Profile[];
}

const sharesFaction = ({ factions }: Unit, gear: Gear): boolean =>
  factions.length === 0 || factions.some((faction) => belongsTo(gear, faction));

/** A profile or a cost that can't be worked out joins `errors`. */
export function testFiguresOf(ruleset: Ruleset, root: Spot, errors: Problem[]): TestFigures {
  const [units, gear] = [[...ruleset.units.values()], [...ruleset.gear.values()]];
  const stride = Math.ceil((units.length * gear.length) / MOST_EQUIPPED);
  const taken = new Set(units.flatMap(({ carries }) => carries));
  const legal = (unit: Unit, bought: Gear[]): Profile | undefined => {
    if (errors.length > MOST_FAULTS) return undefined;
    const faults: Problem[] = [];
    const made = attempt(faults, () => {
      const profile = profileOf(ruleset, unit, bought);
      if (bought.length === 0) checkUnambiguous(profile);
      else if (faultsOfProfile(ruleset, profile).length > 0) return undefined;
      costOfForce(ruleset, armyOf(ruleset, profile, fewestOf({ unit })));
      return profile;
    });
    const spot = bought[0] ? root.in('gear').in(bought[0].name) : root.in('units').in(unit.name);
    for (const fault of faults) errors.push(fault.place ? fault : problem(fault.message, spot.keySpan));
    if (faults.length > 0 || made) for (const { key } of bought) taken.add(key);
    return made;
  };
  const equipped = (unit: Unit, piece: Gear): Profile | undefined => {
    if (unit.carries.includes(piece.key) || !sharesFaction(unit, piece)) return undefined;
    let profile = legal(unit, [piece]);
    for (const other of piece.only.length > 0 ? gear : [])
      if (!profile && piece.only.some((tag) => other.tags.has(tag))) profile = legal(unit, [piece, other]);
    return profile;
  };
  const kits = new Map<Unit, Profile[]>();
  for (const [index, unit] of units.entries()) {
    const plain = legal(unit, []);
    if (!plain) continue;
    const armed: Profile[] = [];
    for (let at = index % (stride || 1); at < gear.length; at += stride)
      armed.push(...[equipped(unit, gear[at]) ?? []].flat());
    if (unit.fights) kits.set(unit, [plain, ...armed]);
  }
  const whole = stride <= 1 && errors.length === 0;
  const equip = (unit: Unit): Profile[] => gear.flatMap((piece) => equipped(unit, piece) ?? []);
  return { kits, whole, equip, untaken: whole ? gear.filter(({ key }) => !taken.has(key)) : [] };
}

type Fixed = Question & { kind: 'stat' | 'tag' };

/** Two figures, or weapons, with one likeness are the same to these rules in this role. */
export function likenessIn(rules: Rule[], owner: Owner): (holder: Pick<Profile, 'stats' | 'tags'>) => string {
  const asked = questionsIn(rules).filter(
    (each): each is Fixed => (each.kind === 'stat' || each.kind === 'tag') && each.owner === owner,
  );
  return (holder) => asked.map((each) => textOfValue(readFrom(holder, each))).join('\n');
}
