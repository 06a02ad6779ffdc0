/** Kinds of terrain, and the scenarios that place them. */

import { nameKey } from '../dice/names.ts';
import { quote } from '../dice/problems.ts';
import type { Rule } from '../dice/program.ts';
import { contentsOf } from '../dice/walk.ts';
import type { Formulas } from './formulas.ts';
import type { Placement, Scenario, TerrainKind, Turn } from './model.ts';
import type { Reading } from './read-parts.ts';
import type { RuleFile, ScenarioData } from './schema.ts';
import type { Spot } from './spot.ts';

const DEFAULT_TABLE: [number, number] = [36, 36];
const DEFAULT_GAP_SHARE = 1 / 2;
const DEFAULT_ROUNDS = 100;
const DEFAULT_SPACING_IN_BASES = 1.5;

export function readTerrain(file: RuleFile, spot: Spot, formulas: Formulas): Map<string, TerrainKind> {
  const kinds = spot.each(file.terrain).map(([name, data, at]): TerrainKind => {
    const ways = [data.impassable, data.crossing, data.crossing_cost].filter(
      (way) => way !== undefined && way !== false,
    );
    if (ways.length > 1) at.complain('Choose one of `impassable`, `crossing` and `crossing_cost`.', at.keySpan);
    if (ways.length > 0 && data.going !== undefined)
      at.in('going').complain('`going` is for ground, not for an obstacle.');
    const crossing = at.in('crossing');
    return {
      name,
      key: nameKey(name),
      size: data.size,
      cover: data.cover ?? 0,
      blocksSight: data.blocks_sight ?? false,
      impassable: data.impassable ?? false,
      noStopping: data.no_stopping ?? false,
      going: data.going ?? 1,
      move: data.move ?? 0,
      moveAtMost: data.move_at_most ?? Number.POSITIVE_INFINITY,
      height: data.height ?? 0,
      crossingCost: formulas.rule(at.in('crossing_cost'), 'number'),
      crossing: formulas.check(crossing.in('rule'), [crossing.in('crossed_if'), crossing.in('moves_on_if')]),
    };
  });
  return new Map(kinds.map((kind) => [kind.key, kind]));
}

type PlacementData = NonNullable<ScenarioData['terrain']>[number];

const onTable = (point: number[], table: number[]): boolean => point.every((value, axis) => value <= table[axis]);
const OFF_TABLE = 'This is off the table. Measure from one corner: across, then towards the other side.';

function readPlacement(data: PlacementData, spot: Spot, table: number[], { terrain }: Reading): Placement {
  const { count, per_figures: perFigures, margin = 0, at, size } = data;
  const kinds = spot
    .in('kinds')
    .items(data.kinds)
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

/** Whether a group's figures must act one after another. */
const groupsMatter = (turn: Turn | undefined): boolean =>
  turn !== undefined &&
  (turn.order === 'groups' ||
    turn.reactions.length > 0 ||
    turn.phases.some((phase) => phase.by === 'group' || (phase.kind === 'move' && (phase.limit || phase.chargeTest))));

function checkScenario(data: ScenarioData, scenario: Scenario, spot: Spot, turn: Turn | undefined): void {
  const { table, gap, base, contact, deploy, grid } = scenario;
  if (gap + 2 * base + Number(grid) > table[1]) {
    spot.in('gap').complain(`A gap of ${gap} leaves no room to deploy on a table ${table[1]} deep. Enlarge the table.`);
  }
  if (base === 0 && contact === 0) spot.in('contact').complain('Figures with no base need a `contact` above 0.');
  if (Math.min(deploy.spacing, deploy.rankSpacing) < base)
    spot.in('deploy').complain('Bases this close would overlap.');
  if (deploy.mix && groupsMatter(turn)) {
    spot.in('deploy').in('mix').complain("Groups act together in this game, so they can't be mixed. Remove this.");
  }
  const lengths = [...table, gap, deploy.spacing, deploy.rankSpacing];
  if (grid && (data.base !== undefined || data.contact !== undefined || !lengths.every(Number.isInteger) || gap < 1)) {
    spot.in('grid').complain('On a grid, a figure fills a square. Give whole numbers, and no `base` or `contact`.');
  }
  if (data.at_limit === 'score' && data.score === undefined && data.score_each_round === undefined) {
    spot.in('at_limit').complain('Say what scores, as in `score: self.objectives`.');
  }
  for (const [{ kinds, at, size }, where] of spot.in('terrain').items(scenario.terrain)) {
    const bulky = kinds.find(
      (kind) =>
        !at && (kind.impassable || kind.noStopping) && Math.min(...(size ?? kind.size ?? [0])) > gap - Number(grid),
    );
    if (bulky)
      where.complain(
        `Nobody may start in ${quote(bulky.name)}, so it must fit the gap of ${gap}. Make it smaller, or place it with \`at\`.`,
      );
  }
  if (data.held && scenario.objectives.length === 0) spot.in('held').complain('There are no `objectives` to hold.');
  for (const [objective, at] of spot.in('objectives').items(scenario.objectives)) {
    if (!onTable(objective.at, table)) at.in('at').complain(OFF_TABLE);
  }
}

function readScore(spot: Spot, formulas: Formulas): Rule | undefined {
  const rule = formulas.certain(spot, 'number');
  const measures = rule && contentsOf(rule).measures;
  return measures ? spot.complain('A score is for a whole side, so it has no `distance`. Use an objective.') : rule;
}

function readScenario(
  name: string,
  data: ScenarioData,
  spot: Spot,
  turn: Turn | undefined,
  reading: Reading,
): Scenario {
  const { table = DEFAULT_TABLE, grid = false } = data;
  const base = grid ? 0 : (data.base ?? 1);
  const contact = grid ? 1 : (data.contact ?? 1);
  const spacing = data.deploy?.spacing ?? (grid ? 1 : (base || contact) * DEFAULT_SPACING_IN_BASES);
  const scenario: Scenario = {
    name,
    table,
    grid,
    gap: data.gap ?? Math.ceil(table[1] * DEFAULT_GAP_SHARE),
    base,
    contact,
    rounds: data.rounds ?? DEFAULT_ROUNDS,
    edge: data.edge ?? 'stops',
    deploy: {
      files: data.deploy?.files,
      spacing,
      rankSpacing: data.deploy?.rank_spacing ?? spacing,
      mix: data.deploy?.mix ?? false,
    },
    terrain: spot
      .in('terrain')
      .items(data.terrain)
      .map(([placement, at]) => readPlacement(placement, at, table, reading)),
    objectives: data.objectives ?? [],
    held: data.held ?? 'alone',
    score: readScore(spot.in('score'), reading.formulas),
    scoreEachRound: readScore(spot.in('score_each_round'), reading.formulas),
    atLimit: data.at_limit ?? 'draw',
  };
  checkScenario(data, scenario, spot, turn);
  return scenario;
}

export function readScenarios(spot: Spot, turn: Turn | undefined, reading: Reading): Map<string, Scenario> {
  const given = spot.each(reading.file.scenarios);
  const entries: typeof given = given.length > 0 ? given : [['standard', {}, spot.in('standard')]];
  return new Map(entries.map(([name, data, at]) => [nameKey(name), readScenario(name, data, at, turn, reading)]));
}
