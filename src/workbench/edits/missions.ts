/** Lays out a mission: its table, the pieces on it, its roles, and how it is won. */
import { listNames, nameKey } from '../../base/names.ts';
import { quote, refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Ruleset, Scenario, Zone } from '../../ruleset/model.ts';
import { append, type Data, entries, listOf, put, type Steps, valueAt } from './data.ts';
import { changed, type Edit, type Game, rulesOf } from './game.ts';
import { freeName, spareName } from './names/things.ts';
import { rolesIn, type WayToWin, wayToWinIn, writeWay } from './winning.ts';

export type Pair = [number, number];

/** Something that has a place on the map. `index` is its place in its own list in the scenario. */
export interface Piece {
  kind: 'zone' | 'terrain' | 'objective';
  index: number;
  name: string;
  /** Its centre. */
  at: Pair;
  size: Pair;
}

const MOST_OBJECTIVES = 16;
/** A mission that is scored needs a last round that battles really come to. */
const USUAL_ROUNDS = 6;

export const both = (value: (axis: number) => number): Pair => [tidy(value(0)), tidy(value(1))];

const boxOf = ({ left, right, bottom, top }: Zone): Pick<Piece, 'at' | 'size'> => ({
  at: both((axis) => (axis ? bottom + top : left + right) / 2),
  size: both((axis) => (axis ? top - bottom : right - left)),
});

/** Where each side starts, whether or not it has a zone of its own. */
export function zonesOf({ roles, table: [width, depth], gap, grid }: Scenario): Zone[] {
  const band = grid ? Math.floor((depth - gap + 1) / 2) : (depth - gap) / 2;
  return [0, 1].map(
    (side) =>
      roles?.[side].zone ?? { left: 0, right: width, bottom: side ? depth - band : 0, top: side ? depth : band },
  );
}

/** The lowest first. */
export const piecesOf = (scenario: Scenario): Piece[] => [
  ...(scenario.roles ?? []).map(
    ({ name }, index): Piece => ({ kind: 'zone', index, name, ...boxOf(zonesOf(scenario)[index]) }),
  ),
  ...scenario.terrain.flatMap(({ kinds, at, size = kinds[0].size }, index): Piece[] =>
    at && size ? [{ kind: 'terrain', index, name: kinds.map(({ name }) => name).join(' or '), at, size }] : [],
  ),
  ...scenario.objectives.map(
    ({ at, radius }, index): Piece => ({
      kind: 'objective',
      index,
      name: String(index + 1),
      at,
      size: [2 * radius, 2 * radius],
    }),
  ),
];

/** What a drag or a key moves things by: a round length, of which the table has some dozens. */
export function stepOf({ table, grid }: Scenario): number {
  const rough = Math.max(...table) / 24;
  const power = 10 ** Math.floor(Math.log10(rough));
  return grid ? 1 : tidy(power * (rough / power >= 5 ? 5 : 1));
}

/** A zone stays wholly on the table, and anything else by its centre. */
export function keptOn({ table }: Scenario, piece: Piece): Piece {
  const size = both((axis) =>
    Math.min(piece.size[axis], piece.kind === 'objective' ? Math.max(...table) : table[axis]),
  );
  const margin = (axis: number): number => (piece.kind === 'zone' ? size[axis] / 2 : 0);
  return {
    ...piece,
    size,
    at: both((axis) => Math.max(margin(axis), Math.min(table[axis] - margin(axis), piece.at[axis]))),
  };
}

const cornersOf = ({ at, size }: Pick<Piece, 'at' | 'size'>): Pair[] =>
  [-1, 1].map((way) => both((axis) => at[axis] + (way * size[axis]) / 2));

/** Whatever is placed is measured on the table, so a table that was only taken by default is written down. */
function inMission(name: string, change: (mission: Data, scenario: Scenario, rules: Data) => void): Edit {
  return (game) =>
    changed(game, (rules) => {
      const scenario = game.ruleset.scenarios.get(nameKey(name)) ?? refuse(`The rules no longer have ${quote(name)}.`);
      put(rules, ['scenarios', name, 'table'], scenario.table);
      change(valueAt(rules, ['scenarios', name]) as Data, scenario, rules);
    });
}

export const setting = (name: string, steps: Steps, value: Data | undefined): Edit =>
  inMission(name, (mission) => put(mission, steps, value));

function giveZones(mission: Data, scenario: Scenario, roles = rolesIn(mission)): void {
  for (const [side, role] of roles.entries())
    if (!scenario.roles?.[side].zone || valueAt(mission, ['sides', role, 'zone']) === undefined)
      put(mission, ['sides', role, 'zone'], cornersOf(boxOf(zonesOf(scenario)[side])));
  put(mission, ['gap'], undefined);
}

export const placing = (name: string, piece: Piece): Edit =>
  inMission(name, (mission, scenario) => {
    const { kind, index, at, size } = piece;
    if (size.some((length) => !(length > 0))) refuse('A size must be above 0.');
    if (kind === 'zone') {
      giveZones(mission, scenario);
      put(mission, ['sides', piece.name, 'zone'], cornersOf(piece));
      return;
    }
    const steps = [kind === 'terrain' ? kind : 'objectives', index];
    put(mission, [...steps, 'at'], at);
    if (kind === 'objective') put(mission, [...steps, 'radius'], tidy(size[0] / 2));
    else if (String(size) !== String(scenario.terrain[index].size ?? scenario.terrain[index].kinds[0].size))
      put(mission, [...steps, 'size'], size);
  });

/** All that has a place keeps its place in proportion, and its size. */
export const resizing = (name: string, table: Pair): Edit =>
  inMission(name, (mission, scenario) => {
    if (table.some((length) => !(length > 0))) refuse('A size must be above 0.');
    const unit = scenario.grid ? 1 : stepOf({ ...scenario, table }) / 2;
    const scaled = (length: number, axis: number): number =>
      table[axis] === scenario.table[axis]
        ? length
        : Math.min(table[axis], Math.round((length * table[axis]) / scenario.table[axis] / unit) * unit);
    const move = (steps: Steps): void => {
      const point = valueAt(mission, steps) as Pair | undefined;
      if (point)
        put(
          mission,
          steps,
          both((axis) => scaled(point[axis], axis)),
        );
    };
    put(mission, ['table'], table);
    for (const key of ['terrain', 'objectives'])
      for (const index of listOf(valueAt(mission, [key])).keys()) move([key, index, 'at']);
    for (const role of rolesIn(mission)) for (const corner of [0, 1]) move(['sides', role, 'zone', corner]);
    const gap = valueAt(mission, ['gap']);
    if (typeof gap === 'number' && gap + 2 * scenario.base + 1 > table[1]) put(mission, ['gap'], tidy(scaled(gap, 1)));
  });

/** The middle, or the nearest place beside it that is free. */
function freePlace(scenario: Scenario): Pair {
  const [taken, step] = [piecesOf(scenario).filter(({ kind }) => kind !== 'zone'), stepOf(scenario)];
  const places = [4, 3, 5].flatMap((up) =>
    [4, 2, 6, 1, 7, 3, 5].map((across) =>
      both((axis) => Math.round((scenario.table[axis] * (axis ? up : across)) / 8 / step) * step),
    ),
  );
  return (
    places.find((place) => taken.every(({ at }) => Math.hypot(at[0] - place[0], at[1] - place[1]) > 3 * step)) ??
    places[0]
  );
}

/** The length that stands for an inch, going by a figure's base. */
const inchOf = ({ base, contact }: Scenario): number => base || contact;

export const addingObjective = (name: string): Edit =>
  inMission(name, (mission, scenario) => {
    if (scenario.objectives.length >= MOST_OBJECTIVES) refuse(`The limit is ${MOST_OBJECTIVES} objectives.`);
    if (scenario.objectives.length === 0) put(mission, ['rounds'], valueAt(mission, ['rounds']) ?? USUAL_ROUNDS);
    append(
      mission,
      ['objectives'],
      entries({ at: freePlace(scenario), radius: scenario.objectives.at(-1)?.radius ?? tidy(3 * inchOf(scenario)) }),
    );
  });

/** Kinds to start from, in inches. */
export const USUAL_TERRAIN: Record<string, Record<string, Data>> = {
  wood: { size: [6, 4], cover: 1, going: 2, blocks_sight: true },
  hedge: { size: [6, 1], cover: 1 },
  ruin: { size: [5, 5], cover: 2, blocks_sight: true },
  building: { size: [4, 4], impassable: true, blocks_sight: true },
  marsh: { size: [6, 4], going: 2 },
};

/** One piece, or else some to be scattered anew for each battle. A kind that the game lacks is added. */
export const addingTerrain = (name: string, kind: string, scattered?: number): Edit =>
  inMission(name, (mission, scenario, rules) => {
    const sized = (size: Data): Pair => both((axis) => (size as Pair)[axis] * inchOf(scenario));
    if (valueAt(rules, ['terrain', kind]) === undefined)
      put(rules, ['terrain', kind], entries({ ...USUAL_TERRAIN[kind], size: sized(USUAL_TERRAIN[kind].size) }));
    const size = valueAt(rules, ['terrain', kind, 'size']) === undefined ? sized([4, 4]) : undefined;
    append(
      mission,
      ['terrain'],
      entries({ kinds: kind, ...(scattered ? { count: scattered } : { at: freePlace(scenario) }), size }),
    );
  });

export const removing = (name: string, kind: 'terrain' | 'objective', index: number): Edit =>
  inMission(name, (mission) => {
    const key = kind === 'terrain' ? kind : 'objectives';
    put(mission, [key, index], undefined);
    if (listOf(valueAt(mission, [key])).length > 0) return;
    put(mission, [key], undefined);
    if (kind === 'terrain') return;
    put(mission, ['held'], undefined);
    // Nobody could score any more.
    if (['objectives', 'rounds'].includes(wayToWinIn(mission, true) ?? '')) writeWay(mission, 'last');
  });

export const withRoles =
  (name: string, wanted: boolean): Edit =>
  (game) => {
    const remarks: string[] = [];
    const after = inMission(name, (mission, scenario) => {
      const known = (role: string): string =>
        game.ruleset.rulebook.vocabulary.roles.has(role) ? role : spareName(game.ruleset, 'role', role);
      if (wanted) giveZones(mission, scenario, ['attacker', 'defender'].map(known));
      else {
        if (wayToWinIn(mission) === 'hold') writeWay(mission, 'last');
        // No field shows these, so the designer may not know that they were there.
        const lost = ['score', 'break_points', 'note'].filter((key) =>
          rolesIn(mission).some((role) => valueAt(mission, ['sides', role, key]) !== undefined),
        );
        if (lost.length > 0) remarks.push(`The roles’ own ${listNames(lost)} went with them. Undo brings all back.`);
        put(mission, ['sides'], undefined);
      }
    })(game);
    return { ...after, remarks };
  };

/** With no role, it is left to chance. */
export const startingWith = (name: string, first?: string): Edit =>
  inMission(name, (mission) => {
    for (const role of rolesIn(mission)) put(mission, ['sides', role, 'first'], role === first || undefined);
  });

export const missionIn = (ruleset: Ruleset, name: string): Data =>
  valueAt(rulesOf(ruleset), ['scenarios', name]) ?? new Map();

/** It adds what the way needs: an objective, roles, or a last round. */
export const winningBy =
  (name: string, way: WayToWin): Edit =>
  (game) => {
    const { objectives, roles } = game.ruleset.scenarios.get(nameKey(name)) as Scenario;
    if (way === 'points' && !game.ruleset.priced)
      refuse('Nothing in this game has a cost, so there are no points to destroy.');
    const needsObjective = (way === 'objectives' || way === 'rounds') && objectives.length === 0;
    const ready = needsObjective
      ? addingObjective(name)(game)
      : way === 'hold' && !roles
        ? withRoles(name, true)(game)
        : game;
    return inMission(name, (mission) => {
      writeWay(mission, way);
      if (way !== 'last') put(mission, ['rounds'], valueAt(mission, ['rounds']) ?? USUAL_ROUNDS);
    })(ready);
  };

/** An open table, of the size of the first. That stays the first, even if the file had only taken it by default. */
export function withMission(game: Game, typed: string): Game {
  const [first] = game.ruleset.scenarios.values();
  const name = freeName(game.ruleset, 'scenario', typed);
  return changed(game, (rules) => {
    const like = (key: string): Data | undefined => valueAt(rules, ['scenarios', first.name, key]);
    put(rules, ['scenarios', first.name], valueAt(rules, ['scenarios', first.name]) ?? new Map());
    put(
      rules,
      ['scenarios', name],
      entries({
        table: first.table,
        grid: like('grid'),
        base: like('base'),
        contact: like('contact'),
        rounds: USUAL_ROUNDS,
        note: valueAt(rules, ['extends']) && 'new',
      }),
    );
  });
}
