/** What a battle can and can't tell apart, so that a list is not counted twice under two names. */

import { getOrMake } from '../../base/maps.ts';
import { textOf } from '../../base/problems.ts';
import type { Question } from '../../dice/program.ts';
import { contentsOf, questionsIn } from '../../dice/walk.ts';
import { type Force, fightersOf, type Group } from '../../ruleset/forces/force.ts';
import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { rulesInPlay, turnOf } from '../../ruleset/play/in-play.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';

function questionsOf(ruleset: Ruleset, scenario: Scenario): Question[] {
  const turn = turnOf(ruleset);
  const tests = turn.phases.flatMap((phase) => (phase.kind === 'test' ? phase.tests : []));
  const uses = [...attackPhasesOf(turn).flatMap(({ shoot, melee, aid }) => [...shoot, ...melee, ...aid]), ...tests];
  const ranges = [...uses, ...turn.reactions].flatMap(({ range }) => range ?? []);
  return questionsIn([...rulesInPlay(turn, scenario), ...ranges]);
}

/** Whether any rule of play, of cost or of lists knows of groups. If none does, each profile is one group. */
function hasGroups(ruleset: Ruleset, scenario: Scenario): boolean {
  const turn = turnOf(ruleset);
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  const byGroup = (asked: Question): boolean =>
    (asked.kind === 'crowd' && asked.crowd.scope === 'group') || (asked.kind === 'state' && /group/.test(asked.name));
  const ofCosts = parts.flatMap(({ cost }) => (cost ? contentsOf(cost).questions : []));
  const deeds = rulesInPlay(turn, scenario).flatMap((rule) => contentsOf(rule).deeds);
  return (
    turn.order === 'groups' ||
    turn.breakGroup !== undefined ||
    [...turn.phases, ...turn.reactions].some(({ by }) => by === 'group' || by === 'every-group') ||
    turn.phases.some((phase) =>
      phase.kind === 'move'
        ? phase.limit?.per === 'group' || phase.limit?.counts === 'group'
        : phase.kind === 'attack' && phase.at === 'group',
    ) ||
    deeds.some((deed) =>
      'area' in deed ? deed.area.shape === 'group' : 'who' in deed && deed.who.extent === 'group',
    ) ||
    questionsOf(ruleset, scenario).some(byGroup) ||
    ofCosts.some((asked) => asked.kind === 'crowd' || (asked.kind === 'state' && asked.name === 'count')) ||
    ruleset.lists.limits.some(({ within }) => within === 'group') ||
    parts.some(
      (part) => part.groupCost || part.files || part.tags.has(LEADER_TAG) || ('groupSize' in part && part.groupSize),
    )
  );
}

export class Equivalence {
  readonly grouped: boolean;
  private readonly stats: string[];
  private readonly tags: string[];
  /** A limit on how many profiles move tells any two apart. */
  private readonly byName: boolean;
  private readonly kinds = new Map<string, number>();
  private readonly known = new Map<string, number>();

  constructor(ruleset: Ruleset, scenario: Scenario) {
    const { phases, reactions } = turnOf(ruleset);
    const asked = questionsOf(ruleset, scenario);
    const named = (kind: 'stat' | 'tag'): string[] =>
      asked.flatMap((each) => (each.kind === kind ? each.name : each.kind === 'crowd' ? (each.crowd[kind] ?? []) : []));
    this.stats = [...new Set(named('stat'))];
    this.tags = [...new Set([...named('tag'), LEADER_TAG, ...reactions.flatMap(({ tag }) => tag ?? [])])];
    this.byName = phases.some((phase) => phase.kind === 'move' && phase.limit?.counts === 'profile');
    this.grouped = hasGroups(ruleset, scenario);
  }

  /** Profiles with the same number fight alike. */
  kindOf(profile: Profile): number {
    return getOrMake(this.known, profile.name, () => {
      const read = ({ stats, tags }: Pick<Profile, 'stats' | 'tags'>): unknown[] => [
        this.stats.map((name) => textOfValue(stats.get(name) ?? '')),
        this.tags.filter((tag) => tags.has(tag)),
      ];
      const { name, unit, wounds, trackers, tactic, confinedTo, base, files } = profile;
      const weapons = profile.weapons.map((weapon) => ({ ...weapon, name: '', tags: [], stats: read(weapon) }));
      const changes = profile.weaponChanges.map(({ key }) => key);
      const habits = [unit.fights, wounds, trackers, tactic, confinedTo, base, files && textOf(files.span)];
      const traits = [read(profile), weapons, changes, habits, this.byName && name];
      return getOrMake(this.kinds, JSON.stringify(traits), () => this.kinds.size);
    });
  }

  /** Lists with the same key fight alike. */
  keyOf(force: Force): string {
    const keyOfGroup = (group: Group): string => {
      const counts = new Map<number, number>();
      for (const { profile, count } of group)
        counts.set(this.kindOf(profile), count + (counts.get(this.kindOf(profile)) ?? 0));
      return [...counts].sort(([a], [b]) => a - b).join(' ');
    };
    const fighters = fightersOf(force);
    return (this.grouped ? fighters : [fighters.flat()]).map(keyOfGroup).sort().join('|');
  }
}
