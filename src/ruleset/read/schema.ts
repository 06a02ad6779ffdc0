/** The shape of a rule file. The JSON Schema that editors use is generated from this. */
import * as z from 'zod';
import { TACTICS } from '../built-in.ts';
import { oneOrMany, section } from './validate.ts';

export const LONGEST = 10_000;
const name = z.string().min(1);
const names = oneOrMany(name);
/** Nothing checks these against a list, so `a, b` would pass for one name. */
const labels = oneOrMany(name.regex(/^[^,]*$/, 'has a comma in it. Put brackets round a list, as in `[a, b]`'));
const value = z.union([z.number(), z.string(), z.boolean()]);
const values = z.record(z.string(), value);
const spans = z.record(z.string(), z.string());
const formula = z.union([z.string(), z.number()]);
const condition = z.union([z.string(), z.boolean()]);
const length = z.number().min(0).max(LONGEST);
const size = z.number().positive().max(LONGEST);
const count = z.number().int().min(0);
const point = z.tuple([length, length]);
const extent = z.tuple([size, size]);
const party = z.enum(['figure', 'group', 'side']);
const note = z.string().optional().describe('A remark for readers. It has no effect on play.');

export const weaponShape = {
  name: name.optional().describe('Tells apart the weapons of one unit or piece of gear.'),
  rule: names.describe('The rule, or rules, with which this weapon attacks.'),
  range: formula.optional().describe('Its longest range.'),
  ranges: z.array(size).min(1).optional().describe('The far edge of each range band.'),
  min_range: length.optional(),
  may_move: z.enum(['none', 'half', 'full']).optional().describe('How far its bearer may move and still use it.'),
  needs_sight: z.boolean().optional(),
  arc: value.optional().describe("Degrees about its bearer's front within which it can be used."),
  tags: labels.optional(),
};
const weapon = z.object(weaponShape).catchall(value);

const arrival = section({
  from_round: z.number().int().min(1).optional(),
  rule: value.optional().describe('It arrives in the first of its turns in which this is true.'),
  at: z.enum(['edge', 'flank', 'anywhere']).optional(),
  clear: length.optional().describe('It comes on at least this far from every enemy.'),
});
const transport = section({ figures: z.number(), of: name.optional().describe('Only figures with this name or tag.') });

const hiding = section({
  in: name.optional().describe('A kind of terrain that it starts in, and may leave.'),
  within: length.optional().describe('An enemy this near finds it.'),
});

const partShape = {
  cost: formula.optional().describe('Points for each figure: a number, an expression over the bearer, or `formula`.'),
  group_cost: formula.optional().describe('Points paid once by each group that has it.'),
  factions: labels.optional(),
  tags: labels.optional(),
  weapon: oneOrMany(weapon).optional(),
  tactic: z.enum(TACTICS).optional().describe('How it plays, whatever tactic its side has.'),
  confined_to: name.optional().describe('A kind of terrain that it starts in and never leaves.'),
  base: z
    .union([value, z.tuple([formula, formula])])
    .optional()
    .describe('The width of a round base, or `[width, depth]`. It may be in millimetres, as in `32mm`.'),
  files: value.optional().describe('Its groups stand in a block this wide: a number, or an expression.'),
  arrives: z.union([value, arrival]).optional().describe('It starts off the table.'),
  scouts: value.optional().describe('The length of a free move after deployment.'),
  transports: z.union([value, transport]).optional().describe('The figures that it carries, in whole groups.'),
  hides: z.union([value, hiding]).optional().describe("It can't be shot at until it moves, attacks or is found."),
  deploys_last: value.optional().describe('It is placed after all others: `true`, or the role in which it is.'),
  holds: value.optional().describe('If false, it takes no objectives.'),
  note,
};

export const unitShape = {
  ...partShape,
  like: names.optional().describe('Units or templates whose values it starts from.'),
  group_size: z
    .union([count, z.tuple([count, count])])
    .optional()
    .describe('A number, or `[least, most]`. Leaders who join are not counted.'),
  gear: names.optional().describe('The only gear that it may take: names, tags or slots.'),
  carries: names.optional().describe('Gear that it has at no extra cost, unless bought gear takes its slot.'),
  fights: z.boolean().optional().describe('If false, it is priced but takes no part in a battle.'),
};
const unit = z.object(unitShape).catchall(value);

const gear = section({
  ...partShape,
  slot: labels.optional(),
  set: values.optional(),
  add: values.optional(),
  applies_to: names.optional().describe('The weapons whose stats it changes: names, tags or rules.'),
  excludes: names.optional().describe('Gear or tags that may not be on the same figure.'),
  only: names.optional().describe('Its bearer must have one of these names or tags.'),
});

const use = z.union([
  z.string(),
  section({
    rule: z.string(),
    when: condition.optional(),
    range: formula.optional(),
    needs_weapon: z
      .boolean()
      .optional()
      .describe('Whether only a figure with a weapon that names the rule may use it.'),
  }),
]);

const phase = section({
  move: formula.optional(),
  run: formula.optional().describe('A further move, for a figure that gives up its attack.'),
  charge: formula.optional().describe('If given, only this move can reach contact.'),
  charge_test: z.union([z.string(), section({ rule: z.string(), passed_if: name })]).optional(),
  pivot: z.number().min(0).max(360).optional().describe('Degrees that a move may turn a unit with a front.'),
  short_charge: z.enum(['stays', 'advances']).optional(),
  limit: section({
    rule: formula,
    per: z.enum(['side', 'group']).optional(),
    counts: z.enum(['figure', 'profile', 'group']).optional(),
  }).optional(),
  shoot: oneOrMany(use).optional(),
  melee: oneOrMany(use).optional(),
  aid: oneOrMany(use).optional(),
  test: oneOrMany(use).optional(),
  by: party.optional().describe('Who makes one roll together.'),
  at: z.enum(['figure', 'group', 'in-range']).optional().describe('Whom one attack falls on.'),
  casualties: z.enum(['owner', 'nearest']).optional().describe('Who of a group takes its hits.'),
  acts: z.enum(['each-side', 'both', 'first']).optional(),
  against: z.enum(['each', 'one']).optional().describe('How many of its foes a figure fights.'),
  reach: length.optional().describe('Figures this near the enemy that their group is fighting strike.'),
  ranks: formula.optional().describe('How many ranks of a block take part.'),
  arc: z.number().optional().describe('Degrees about the front within which a unit can attack.'),
  split: z.boolean().optional().describe('Weapons of different kinds may take different targets.'),
  rolls: z.enum(['once']).optional().describe('A group or side makes one roll, however many figures it has.'),
  weapons: z.enum(['best', 'all']).optional(),
  order: formula.optional().describe('The highest strikes first.'),
  simultaneous: condition.optional(),
  note,
});

const reaction = section({
  after: z.enum(['casualty', 'charge', 'move', 'event']),
  event: name.optional(),
  tag: name.optional().describe('Only if the casualty, the charger or the mover has this tag.'),
  by: z.enum(['figure', 'group', 'every-group', 'side']).optional(),
  rule: z.string(),
  when: condition.optional(),
  note,
});

const terrain = section({
  size: extent.optional(),
  cover: z.number().int().min(0).max(15).optional(),
  blocks_sight: z.boolean().optional(),
  impassable: z.boolean().optional(),
  no_stopping: z.boolean().optional(),
  going: size.optional().describe('What each unit of distance across it counts as.'),
  move: z.number().min(-LONGEST).max(LONGEST).optional().describe('Added to a move.'),
  move_at_most: length.optional(),
  height: length.optional(),
  crossing_cost: formula.optional(),
  crossing: section({ rule: z.string(), crossed_if: name, moves_on_if: name.optional() }).optional(),
  note,
});

const share = z.union([z.number(), z.string()]);
const breakPoints = section({ group: share.optional(), side: share.optional() });
const rounds = z.number().int().min(1).max(1_000);

const role = section({
  zone: z.tuple([point, point]).optional().describe('Two opposite corners of the ground that it deploys on.'),
  first: z.boolean().optional(),
  points: share.optional().describe('Its share of the budget in studies, such as `150%`.'),
  score: formula.optional(),
  break_points: z.union([share, breakPoints]).optional(),
  note,
});

const scenario = section({
  table: extent.optional().describe('Width, then depth from one side to the other.'),
  grid: z.boolean().optional(),
  gap: z.union([length, z.string()]).optional().describe('A length, or a roll that is made once a battle.'),
  base: length.optional(),
  contact: length.optional(),
  rounds: z.union([rounds, z.string()]).optional().describe('A number, or a roll that is made once a battle.'),
  options: values.optional().describe('Values, or rolls that are made once a battle, for options of the game.'),
  sides: z.record(z.string(), role).optional().describe('Two roles. Side A plays the first.'),
  edge: z.enum(['stops', 'flees']).optional(),
  deploy: section({
    files: z.number().int().min(1).optional(),
    spacing: size.optional(),
    rank_spacing: size.optional(),
    mix: z.boolean().optional(),
    by: z.enum(['side', 'group']).optional().describe('The sides take turns to place a whole side, or a group.'),
    near: length.optional().describe('With `by`, each figure starts within this of a friend.'),
    when: condition.optional().describe('A condition on the options. Unless it holds, `by` is left out.'),
  }).optional(),
  terrain: z
    .array(
      section({
        kinds: names,
        count: count.max(100).optional(),
        per_figures: z.number().int().min(1).optional(),
        margin: length.optional(),
        at: point.optional(),
        size: extent.optional(),
      }),
    )
    .optional(),
  objectives: z
    .array(section({ at: point, radius: size }))
    .max(16)
    .optional(),
  held: z.enum(['alone', 'by-most', 'seized']).optional(),
  score: formula.optional(),
  score_each_round: formula.optional(),
  at_limit: z.enum(['draw', 'score']).optional(),
  note,
});

const named = <T extends z.ZodType>(item: T): z.ZodOptional<z.ZodRecord<z.ZodString, T>> =>
  z.record(z.string(), item).optional();

export const PAIRINGS = ['swiss', 'random', 'round-robin'] as const;
const points = z.number().min(-1e6).max(1e6);

const entrant = section({
  list: name.describe('A force, such as `4 archer + shield, 2 knight`.'),
  second_list: name.optional().describe('Another force. One of the two is chosen before each game.'),
  date: z.number().optional().describe("The army's year."),
  region: name.optional(),
  tactics: z.enum(TACTICS).optional(),
  note,
});

const bonus = section({
  points,
  for: oneOrMany(z.enum(['win', 'rout', 'draw', 'loss', 'bye'])),
  margin: z.number().optional().describe("Only with a lead of at least this in the scenario's score."),
  note,
});

const tournament = section({
  like: name.optional().describe('Another tournament, which gives every key that this one leaves out.'),
  rounds: z.number().int().min(1).max(300).optional(),
  pairing: z.enum(PAIRINGS).optional(),
  first_round: z.enum(['random', 'closest-date', 'regions-apart']).optional(),
  points: z
    .union([z.enum(['score']), section({ win: points, draw: points, loss: points })])
    .optional()
    .describe("What a game is worth: the scenario's own score, or so much for each result."),
  bye: points.optional(),
  bonuses: named(bonus),
  tie_breaks: oneOrMany(z.enum(['opponents', 'head-to-head', 'wins', 'score', 'margin'])).optional(),
  scenario: name.optional(),
  roles_known: z.boolean().optional().describe('Entrants with two lists choose once they know which role they have.'),
  time_limit: rounds.optional().describe("The rounds that a battle may last, in place of the scenario's."),
  budget: z.number().positive().optional(),
  entrants: z
    .union([name, z.record(z.string(), z.union([name, entrant]))])
    .optional()
    .describe('By name, or the name of another tournament whose entrants these are.'),
  note: z.string().optional().describe('Shown with its results.'),
});

const matching = section({
  columns: named(name).describe('For each heading of your sheets, the one that it is read as; or `name`, or `skip`.'),
  skip_rows: oneOrMany(z.union([name, z.number()]))
    .optional()
    .describe('The names of rows that are not read.'),
  ranged_rule: name.optional().describe('The rule of a weapon with a range, in a sheet with no column for its rule.'),
  melee_rule: name.optional().describe('The same, for a weapon with no range.'),
});

export const ruleFileSchema = section({
  format: z.literal(1),
  name,
  extends: name.optional(),
  credit: z.string().optional(),
  caveat: z.string().optional().describe('Shown with every battle result.'),
  measure: name.optional().describe('What distances are measured in.'),
  stats: values.optional(),
  weapon_stats: values.optional(),
  wounds: z
    .union([section({ stat: name.optional(), excess: z.enum(['lost', 'carried']).optional() }), z.literal(1)])
    .optional()
    .describe("The stat that holds a figure's wounds, or 1 if every figure has one."),
  counters: named(z.union([formula, section({ start: formula.optional(), each_turn: z.number().int().optional() })])),
  statuses: named(section({ bars: oneOrMany(z.enum(['move', 'shoot', 'melee', 'aid'])).optional(), note })),
  options: values.optional(),
  tables: named(z.unknown()),
  rules: named(z.union([z.string(), z.number(), z.boolean()])),
  templates: named(unit),
  units: z.record(z.string(), unit),
  slots: named(count),
  gear: named(gear),
  matching: section({ units: matching.optional(), gear: matching.optional() })
    .optional()
    .describe('How to read sheets that have headings of their own.'),
  costs: section({
    figure: formula.optional().describe('Points for a figure, by its stats after gear.'),
    weapon: formula.optional().describe('Points for each of its weapons, carried or bought.'),
    group: formula.optional().describe('Points that a group pays once.'),
    step: z.number().min(0.001).optional().describe('A figure with its weapons is rounded to the nearest of these.'),
    measured: section({ stats: spans.optional(), weapon_stats: spans.optional() })
      .optional()
      .describe('The values for which it was measured, as in `move: 3 to 10`. A figure beyond them gets a warning.'),
    replaces: z
      .boolean()
      .optional()
      .describe('The costs of units and weapons in the files that this one extends are set aside.'),
  })
    .optional()
    .describe('A points formula. It prices whatever has `cost: formula`, or no cost at all.'),
  lists: section({
    budget: z.number().positive().optional().describe('The usual points for a side.'),
    figures: count.min(1).optional().describe('The usual figures on a side, in a game without costs.'),
    exclusive: z.array(z.array(name).min(2)).optional(),
    limits: z
      .array(
        section({
          of: name.optional(),
          least: count.optional(),
          most: count.optional(),
          per: count.min(1).optional(),
          in: z.enum(['force', 'group']).optional(),
        }),
      )
      .optional(),
  }).optional(),
  terrain: named(terrain),
  turn: section({
    order: z.enum(['sides', 'phases', 'groups', 'bag']).optional(),
    initiative_each_round: condition.optional(),
    coherency: z
      .union([length, z.enum(['none'])])
      .optional()
      .describe('The furthest that a figure may be from a fellow, in a group that moves `by: group`.'),
    overlap: count
      .max(100)
      .optional()
      .describe('In a melee only the files of a block that face an enemy fight, and this many more at each end.'),
    reform: z
      .union([name, z.array(name).max(5)])
      .optional()
      .describe('Gear that stands for a formation. A body may change to or from one, in place of a move.'),
    phases: z.array(phase).min(1).max(32),
    reactions: z.array(reaction).max(30).optional(),
    break_points: breakPoints.optional(),
  }).optional(),
  scenarios: named(scenario),
  scenario_mix: z
    .union([name, z.array(name), z.record(z.string(), formula)])
    .optional()
    .describe('The scenarios that price, meta, report and tournament play by default: a list, or each with a weight.'),
  tournaments: named(tournament),
  assumptions: z.array(z.string()).optional(),
});

export type RuleFile = z.output<typeof ruleFileSchema>;
export type UnitData = z.output<typeof unit>;
export type GearData = z.output<typeof gear>;
export type WeaponData = z.output<typeof weapon>;
export type PhaseData = z.output<typeof phase>;
export type UseData = z.output<typeof use>;
export type ReactionData = z.output<typeof reaction>;
export type ScenarioData = z.output<typeof scenario>;
export type RoleData = z.output<typeof role>;
export type TournamentData = z.output<typeof tournament>;
