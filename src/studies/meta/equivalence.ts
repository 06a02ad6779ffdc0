/** What a battle can and can't tell apart, so that a list is not counted twice under two names. */

import { getOrMake } from '../../base/maps.ts';
import type { Question, Rule } from '../../dice/program.ts';
import { contentsOf, questionsIn } from '../../dice/walk.ts';
import { conductOf } from '../../ruleset/forces/conduct.ts';
import { costOfFigure } from '../../ruleset/forces/cost.ts';
import { type Force, fewestOf, fightersOf, type Group } from '../../ruleset/forces/force.ts';
import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { rulesInPlay, rulesOfParts, turnOf } from '../../ruleset/play/in-play.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';

const rulesIn = (ruleset: Ruleset, scenarios: Scenario[]): Rule[] => [
  ...scenarios.flatMap((scenario) => rulesInPlay(turnOf(ruleset), scenario)),
  ...rulesOfParts(ruleset),
];

function questionsOf(ruleset: Ruleset, scenarios: Scenario[]): Question[] {
  const turn = turnOf(ruleset);
  const tests = turn.phases.flatMap((phase) => (phase.kind === 'test' ? phase.tests : []));
  const uses = [...attackPhasesOf(turn).flatMap(({ shoot, melee, aid }) => [...shoot, ...melee, ...aid]), ...tests];
  const ranges = [...uses, ...turn.reactions].flatMap(({ range }) => range ?? []);
  return questionsIn([...rulesIn(ruleset, scenarios), ...ranges]);
}

/** Whether any rule of play, of cost or of lists knows of groups. If none does, each profile is one group. */
function hasGroups(ruleset: Ruleset, scenarios: Scenario[]): boolean {
  const turn = turnOf(ruleset);
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  const byGroup = (asked: Question): boolean =>
    (asked.kind === 'crowd' && asked.crowd.scope === 'group') || (asked.kind === 'state' && /group/.test(asked.name));
  const ofCosts = questionsIn([...parts.map(({ cost }) => cost), ruleset.costs?.figure, ruleset.costs?.weapon]);
  const deeds = rulesIn(ruleset, scenarios).flatMap((rule) => contentsOf(rule).deeds);
  return (
    ruleset.costs?.group !== undefined ||
    turn.order === 'groups' ||
    turn.breakGroup !== undefined ||
    scenarios.some(({ roles, deploy }) => deploy.by || roles?.some(({ breakGroup }) => breakGroup !== undefined)) ||
    parts.some(({ arrives, scouts, transports }) => arrives ?? scouts ?? transports) ||
    [...turn.phases, ...turn.reactions].some(({ by }) => by === 'group' || by === 'every-group') ||
    turn.phases.some((phase) =>
      phase.kind === 'move'
        ? phase.limit?.per === 'group' || phase.limit?.counts === 'group'
        : phase.kind === 'attack' && phase.at === 'group',
    ) ||
    deeds.some((deed) =>
      'area' in deed ? deed.area.shape === 'group' : 'who' in deed && deed.who.extent === 'group',
    ) ||
    questionsOf(ruleset, scenarios).some(byGroup) ||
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
  /** If rules read the points that a side has lost, a figure's cost is part of how it fights. */
  private readonly byCost: boolean;
  private readonly kinds = new Map<string, number>();
  private readonly known = new Map<string, number>();

  constructor(
    private readonly ruleset: Ruleset,
    scenarios: Scenario[],
  ) {
    const { phases, reactions } = turnOf(ruleset);
    const asked = questionsOf(ruleset, scenarios);
    const named = (kind: 'stat' | 'tag'): string[] =>
      asked.flatMap((each) => (each.kind === kind ? each.name : each.kind === 'crowd' ? (each.crowd[kind] ?? []) : []));
    this.stats = [...new Set(named('stat'))];
    const riders = [...ruleset.units.values(), ...ruleset.gear.values()].flatMap(
      ({ transports }) => transports?.of ?? [],
    );
    this.tags = [...new Set([...named('tag'), LEADER_TAG, ...riders, ...reactions.flatMap(({ tag }) => tag ?? [])])];
    this.byName = phases.some((phase) => phase.kind === 'move' && phase.limit?.counts === 'profile');
    this.byCost = ruleset.priced && asked.some((each) => each.kind === 'state' && each.name === 'points-lost');
    this.grouped = hasGroups(ruleset, scenarios);
  }

  /** Profiles with the same number fight alike. */
  kindOf(profile: Profile): number {
    return getOrMake(this.known, profile.name, () => {
      const read = ({ stats, tags }: Pick<Profile, 'stats' | 'tags'>): unknown[] => [
        this.stats.map((name) => textOfValue(stats.get(name) ?? '')),
        this.tags.filter((tag) => tags.has(tag)),
      ];
      const { name, unit, wounds, trackers, tactic, confinedTo } = profile;
      const weapons = profile.weapons.map((weapon) => ({ ...weapon, name: '', tags: [], stats: read(weapon) }));
      const changes = profile.weaponChanges.map(({ key }) => key);
      const habits = [unit.fights, wounds, trackers, tactic, confinedTo, ...conductOf(profile)];
      const cost = this.byCost && costOfFigure(this.ruleset, profile, [{ profile, count: fewestOf(profile) }]);
      const traits = [read(profile), weapons, changes, habits, this.byName && name, cost];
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
