/**
 * How long an inch of an ordinary game is in this one, which sizes whatever a scenario leaves out.
 * It is found from the move of a figure with the default stats, and so not from the roster. It is found before any
 * `--set` or variant, so that a comparison of two moves is played on one table.
 */

import { getOrMake } from '../../../base/maps.ts';
import { nameKey } from '../../../base/names.ts';
import { attempt, type Document } from '../../../base/problems.ts';
import { DEFAULT_MEASURE } from '../../built-in.ts';
import type { Unit } from '../../model.ts';
import { attackPhasesOf } from '../../play/attacks.ts';
import { type Bearer, meanMoveOf, meanOf, type Rules } from '../../play/means.ts';
import { OutcomeTables } from '../../play/outcome-tables.ts';
import { unitOf } from '../../sheets/columns.ts';
import { isAdded, isSheet } from '../../sheets/lower.ts';
import { readGame, type WrittenGame } from '../game.ts';

export interface Scale {
  inch: number;
  /** The length that it was found from. Without one, it is the inch of the game's `measure`. */
  from?: { kind: Kind; length: number };
  /** The moves are so unlike each other, and the `measure`, that nothing says how large the game is. */
  unknown?: boolean;
}

type Kind = 'move' | 'range';

/** Rulebooks take an inch as 2.5 cm. */
const INCHES = new Map(Object.entries({ cm: 2.5, cms: 2.5, mm: 25 }));
/** In inches: the usual length, and those that are played on the same table. */
const ORDINARY: Record<Kind, { usual: number; fits: (inches: number) => boolean }> = {
  move: { usual: 6, fits: (inches) => inches > 3 && inches < 9 },
  range: { usual: 24, fits: (inches) => inches >= 18 && inches < 48 },
};
/** A variant has restated the whole game if its lengths all changed by one factor, give or take this share. */
const ROUNDING = 0.1;
const PLAIN: Bearer = { stats: new Map(), tags: new Set() };

const inchIn = (measure = DEFAULT_MEASURE): number => INCHES.get(unitOf(nameKey(measure))) ?? 1;

class Lengths {
  private readonly rules: Rules;

  constructor(readonly game: WrittenGame) {
    this.rules = { ...game, rulebook: game.formulas.rulebook, tables: new OutcomeTables() };
  }

  moveOf(bearer: Bearer): number {
    return meanMoveOf(this.rules, bearer);
  }

  offeredRange(bearer: Bearer): number {
    const offers = this.game.turn ? attackPhasesOf(this.game.turn).flatMap(({ shoot }) => shoot) : [];
    return Math.max(0, ...offers.map(({ range }) => meanOf(this.rules, range, bearer)));
  }

  get fighters(): Unit[] {
    return [...this.game.units.values()].filter(({ fights }) => fights);
  }

  /** The longest range of each unit and piece of gear that has one. */
  ranges(): Map<string, number> {
    const all = [...this.fighters, ...this.game.gear.values()].map((part): [string, number] => {
      const bearer = 'stats' in part ? part : PLAIN;
      const own = part.weapons.map(({ range, ranges }) => ranges.at(-1) ?? meanOf(this.rules, range, bearer));
      return [part.key, Math.max(bearer === PLAIN ? 0 : this.offeredRange(bearer), ...own)];
    });
    return new Map(all.filter(([, range]) => range > 0));
  }
}

export const medianOf = (values: number[]): number => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

function scaleFrom(kind: Kind, length: number, measured: number): Scale {
  const { usual, fits } = ORDINARY[kind];
  return { inch: fits(length / measured) ? measured : length / usual, from: { kind, length } };
}

export const inchForMove = (move: number, measure?: string): number => scaleFrom('move', move, inchIn(measure)).inch;

/** With no default to go by, the roster is heard only where one more unit could hardly change what it says. */
function scaleFromRoster(kind: Kind, lengths: number[], measured: number): Scale {
  const { fits } = ORDINARY[kind];
  const median = medianOf(lengths);
  const share = (test: (length: number) => boolean): number => lengths.filter(test).length / lengths.length;
  if (share((length) => fits(length / measured)) >= 1 / 3) return { inch: measured };
  if (share((length) => length === median) > 1 / 2) return scaleFrom(kind, median, measured);
  const unknown = kind === 'move' && !fits(median / measured / 1.5) && !fits((median / measured) * 1.5);
  return { inch: measured, unknown };
}

function ownScale(lengths: Lengths): Scale | undefined {
  const measured = inchIn(lengths.game.file.measure);
  const usual = lengths.moveOf(PLAIN);
  const moves = lengths.fighters.map((unit) => lengths.moveOf(unit)).filter((move) => move > 0);
  // A default that is far from every unit's move is only a placeholder.
  if (moves.some((move) => move < 2 * usual && move > usual / 2)) return scaleFrom('move', usual, measured);
  if (moves.length > 0) return scaleFromRoster('move', moves, measured);
  const range = lengths.offeredRange(PLAIN);
  if (range > 0) return scaleFrom('range', range, measured);
  const ranges = [...lengths.ranges().values()];
  return ranges.length > 0 ? scaleFromRoster('range', ranges, measured) : undefined;
}

/** Whether a file gives the game that it extends in other units, and does not just change some lengths. */
function isRestated(variant: Lengths, base: Lengths): boolean {
  const [ours, theirs] = [variant, base].map(({ game }) => unitOf(nameKey(game.file.measure ?? DEFAULT_MEASURE)));
  if (ours !== theirs) return true;
  const ratios = (after: Map<string, number>, before: Map<string, number>): number[] =>
    [...before].flatMap(([key, length]) => (length > 0 && after.has(key) ? Number(after.get(key)) / length : []));
  const movesIn = (of: Lengths): Map<string, number> => new Map(of.fighters.map((unit) => [unit.key, of.moveOf(unit)]));
  const [moves, ranges] = [ratios(movesIn(variant), movesIn(base)), ratios(variant.ranges(), base.ranges())];
  if (moves.length === 0 || ranges.length === 0 || moves[0] === 1) return false;
  return [...moves, ...ranges].every((ratio) => ratio !== 1 && Math.abs(ratio / moves[0] - 1) <= ROUNDING);
}

function scaleOfFiles(game: WrittenGame): Scale {
  const { files, overrides } = game.source;
  const rules = files.filter((file) => !isSheet(file));
  const sheets = files.filter((file) => isSheet(file) && !isAdded(file));
  const asWritten = overrides.length === 0 && !files.some(isAdded);
  let [scale, base]: [Scale?, Lengths?] = [];
  for (let first = rules.length - 1; first >= 0; first--) {
    const source = { files: [...rules.slice(first), ...sheets], overrides: [] };
    // A file that is made to be extended need not be a game by itself.
    const layer = first === 0 && asWritten ? game : attempt([], () => readGame(source, []));
    if (!layer) continue;
    const lengths = new Lengths(layer);
    if (!scale || !base || isRestated(lengths, base)) scale = ownScale(lengths);
    base = lengths;
  }
  return scale ?? (asWritten ? undefined : ownScale(new Lengths(game))) ?? { inch: inchIn(game.file.measure) };
}

/** A sweep loads the same files again and again. */
const known = new WeakMap<Document[], Scale>();

export const scaleOf = (game: WrittenGame): Scale => getOrMake(known, game.source.files, () => scaleOfFiles(game));
