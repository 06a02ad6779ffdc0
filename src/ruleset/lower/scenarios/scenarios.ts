/** Scenarios: the table, what is placed on it, and how a battle is won. */
import { nameKey } from '../../../base/names.ts';
import { quote, sourceOf } from '../../../base/problems.ts';
import { tidy } from '../../../dice/operators.ts';
import type { Rule } from '../../../dice/program.ts';
import { contentsOf } from '../../../dice/walk.ts';
import type { Placement, Scenario } from '../../model.ts';
import type { Formulas } from '../../read/formulas.ts';
import type { ScenarioData } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';
import type { Reading } from '../parts.ts';
import { readOptions, readRolledNumber } from './conditions.ts';
import { readDeployment } from './deployment.ts';
import { settleLengths } from './lengths.ts';
import { readRoles } from './roles.ts';

const DEFAULT_SCORE = sourceOf('the default score', 'self.objectives');
const DEFAULT_ROUNDS = 100;

type Demand = [(value: number) => boolean, string];
const GAP: Demand = [(gap) => gap >= 0, '0 or more'];
const WHOLE_GAP: Demand = [(gap) => Number.isInteger(gap) && gap >= 1, 'a whole number of squares, from 1'];
const ROUNDS: Demand = [
  (rounds) => Number.isInteger(rounds) && rounds >= 1 && rounds <= 1_000,
  'a whole number from 1 to 1,000',
];

type PlacementData = NonNullable<ScenarioData['terrain']>[number];

const onTable = (point: number[], table: number[]): boolean => point.every((value, axis) => value <= table[axis]);
const OFF_TABLE = 'This is off the table. Measure from one corner: across, then towards the other side.';

function readPlacement(data: PlacementData, spot: Spot, table: number[], { terrain }: Reading): Placement {
  const { count, per_figures: perFigures, margin = 0, at, size } = data;
  const kinds = spot
    .itemsIn(data, 'kinds')
    .flatMap(([name, where]) => where.find(name, terrain, 'a kind of terrain') ?? []);
  if ([count, perFigures, at].filter((way) => way !== undefined).length > 1 || (at && data.margin !== undefined)) {
    spot.complain('Give `at` for one fixed piece, or else `count` or `per_figures` for pieces placed at random.');
  }
  if ([data.kinds].flat().length === 0) spot.in('kinds').complain('Name at least one kind of terrain.');
  if (at && !onTable(at, table)) spot.in('at').complain(OFF_TABLE);
  for (const kind of kinds) {
    const extent = size ?? kind.size;
    if (!extent) spot.complain(`${quote(kind.name)} has no \`size\`. Give one here or under \`terrain\`.`);
    else if (!at && extent.some((length, axis) => length > table[axis] - 2 * margin)) {
      spot.complain(`${quote(kind.name)} doesn't fit inside the margin. Make it smaller, or enlarge the table.`);
    }
  }
  return { kinds, count: perFigures ? 0 : (count ?? 1), perFigures: perFigures ?? 0, margin, at, size };
}

const isScored = (data: ScenarioData): boolean =>
  [data, ...Object.values(data.sides ?? {})].some(({ score }) => score !== undefined) ||
  data.score_each_round !== undefined;

/** The words for the ground that neither side may start on, and how deep it is. */
function roomBetween({ roles, rolls, gap, grid }: Scenario): [words: string, depth: number] {
  const [one, other] = roles?.map(({ zone }) => zone) ?? [];
  const narrowest = rolls.gap?.[0].value ?? gap;
  if (!one || !other) return [`the gap of ${narrowest}`, narrowest - Number(grid)];
  const depth = tidy(
    Math.max(0, other.left - one.right, one.left - other.right, other.bottom - one.top, one.bottom - other.top),
  );
  return [`between the zones, which are ${depth} apart`, depth];
}

function checkScenario(data: ScenarioData, scenario: Scenario, spot: Spot): void {
  const { table, gap, base, contact, deploy, grid } = scenario;
  const [between, room] = roomBetween(scenario);
  if (gap + 2 * base + Number(grid) > table[1]) {
    spot.in('gap').complain(`A gap of ${gap} leaves no room to deploy on a table ${table[1]} deep. Enlarge the table.`);
  }
  if (base === 0 && contact === 0) spot.in('contact').complain('Figures with no base need a `contact` above 0.');
  const lengths = [...table, gap, deploy.spacing, deploy.rankSpacing];
  if (grid && (data.base !== undefined || data.contact !== undefined || !lengths.every(Number.isInteger) || gap < 1)) {
    spot.in('grid').complain('On a grid, a figure fills a square. Give whole numbers, and no `base` or `contact`.');
  }
  if (data.at_limit === 'score' && !isScored(data) && !data.objectives?.length) {
    spot.in('at_limit').complain('Say what scores, as in `score: self.objectives`.');
  }
  for (const [{ kinds, at, size }, where] of spot.itemsIn(scenario, 'terrain')) {
    const bulky = kinds.find(
      (kind) => !at && (kind.impassable || kind.noStopping) && Math.min(...(size ?? kind.size ?? [0])) > room,
    );
    if (bulky)
      where.complain(
        `Nobody may start in ${quote(bulky.name)}, so it must fit ${between}. Make it smaller, or place it with \`at\`.`,
      );
  }
  if (data.held && scenario.objectives.length === 0) spot.in('held').complain('There are no `objectives` to hold.');
  for (const [objective, at] of spot.itemsIn(scenario, 'objectives')) {
    if (!onTable(objective.at, table)) at.in('at').complain(OFF_TABLE);
  }
}

function readScore(spot: Spot, formulas: Formulas): Rule | undefined {
  const rule = formulas.certain(spot, 'number');
  const measures = rule && contentsOf(rule).measures;
  return measures ? spot.complain('A score is for a whole side, so it has no `distance`. Use an objective.') : rule;
}

function readScenario(name: string, data: ScenarioData, spot: Spot, game: WrittenGame): Scenario {
  const { grid = false, objectives = [] } = data;
  const rolls = {
    gap: readRolledNumber(data.gap, spot.in('gap'), game, grid ? WHOLE_GAP : GAP),
    rounds: readRolledNumber(data.rounds, spot.in('rounds'), game, ROUNDS),
    options: readOptions(data, spot, game),
  };
  const [gap, rounds] = (['gap', 'rounds'] as const).map((key) =>
    typeof data[key] === 'string' ? rolls[key]?.at(-1)?.value : data[key],
  );
  const lengths = settleLengths({ ...data, gap }, spot, game);
  const { table } = lengths;
  const byObjectives =
    objectives.length > 0 && (data.score ?? data.score_each_round) === undefined && data.at_limit !== 'draw';
  const scenario: Scenario = {
    name,
    ...lengths,
    grid,
    rounds: rounds ?? DEFAULT_ROUNDS,
    rolls,
    roles: readRoles(data, spot, { ...lengths, grid }, game, (at) => readScore(at, game.formulas)),
    edge: data.edge ?? 'stops',
    deploy: readDeployment(data.deploy, spot.in('deploy'), { ...lengths, grid }, game),
    terrain: spot.itemsIn(data, 'terrain').map(([placement, at]) => readPlacement(placement, at, table, game)),
    objectives,
    held: data.held ?? 'alone',
    score: byObjectives ? game.formulas.rulebook.inline(DEFAULT_SCORE) : readScore(spot.in('score'), game.formulas),
    scoreEachRound: readScore(spot.in('score_each_round'), game.formulas),
    scored: byObjectives || isScored(data),
    atLimit: data.at_limit ?? (byObjectives || isScored(data) ? 'score' : 'draw'),
  };
  checkScenario(data, scenario, spot);
  return scenario;
}

export function readScenarios(game: WrittenGame): Map<string, Scenario> {
  const spot = game.root.in('scenarios');
  const given = spot.each(game.file.scenarios);
  const entries: typeof given = given.length > 0 ? given : [['standard', {}, spot.in('standard')]];
  return new Map(entries.map(([name, data, at]) => [nameKey(name), readScenario(name, data, at, game)]));
}
