import { nameKey } from '../../../base/names.ts';
import type { TerrainKind } from '../../model.ts';
import type { Formulas } from '../../read/formulas.ts';
import type { RuleFile } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';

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
      moveAtMost: data.move_at_most ?? Infinity,
      height: data.height ?? 0,
      crossingCost: formulas.rule(at.in('crossing_cost'), 'number'),
      crossing: formulas.check(crossing.in('rule'), [crossing.in('crossed_if'), crossing.in('moves_on_if')]),
    };
  });
  return new Map(kinds.map((kind) => [kind.key, kind]));
}
