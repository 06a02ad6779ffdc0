/**
 * A game after checking. Maps are keyed by name key, and tags, factions and slots are name keys. Its parts are declared
 * in `model/`, and all other code imports them from here.
 */
import type { Document, Problem } from '../base/problems.ts';
import type { Rulebook } from '../dice/check/rulebook.ts';
import type { Value } from '../dice/program.ts';
import type { Costs, Gear, Lists, Part, Stat, Unit } from './model/roster.ts';
import type { Scenario, ScenarioMix, TerrainKind } from './model/scenario.ts';
import type { Tournament } from './model/tournament.ts';
import type { Tracker, Turn } from './model/turn.ts';
import type { OutcomeTables } from './play/outcome-tables.ts';

export type {
  Arrival,
  Base,
  Costs,
  Gear,
  Hiding,
  ListLimit,
  Lists,
  Measured,
  Part,
  Stat,
  StatChanges,
  Transport,
  Unit,
  Weapon,
  WeaponKind,
} from './model/roster.ts';
export { NO_WEAPON } from './model/roster.ts';
export type { Chances, Placement, Role, Scenario, ScenarioMix, TerrainKind, Zone } from './model/scenario.ts';
export type { Bonus, Entrant, TieBreak, Tournament } from './model/tournament.ts';
export type {
  Activity,
  AttackKind,
  AttackPhase,
  Check,
  MovePhase,
  Phase,
  Reaction,
  Tracker,
  Turn,
  Use,
} from './model/turn.ts';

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
  /** The same for skirmishes, which give up the exact working sooner. */
  battleTables: OutcomeTables;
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
