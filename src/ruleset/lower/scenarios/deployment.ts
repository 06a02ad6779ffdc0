/** A scenario's `deploy`: how figures are spaced, and whether the sides take turns to place them. */
import { LIMITS } from '../../../base/limits.ts';
import { tidy } from '../../../dice/operators.ts';
import type { Scenario, Turn } from '../../model.ts';
import type { ScenarioData } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';

const DEFAULT_SPACING_IN_BASES = 1.5;

/** Whether a group's figures must act one after another. */
const groupsMatter = (turn: Turn | undefined): boolean =>
  turn !== undefined &&
  (turn.order === 'groups' ||
    turn.reactions.length > 0 ||
    turn.phases.some((phase) => phase.by === 'group' || (phase.kind === 'move' && (phase.limit || phase.chargeTest))));

export function readDeployment(
  data: ScenarioData['deploy'] = {},
  spot: Spot,
  { base, contact, grid }: Pick<Scenario, 'base' | 'contact' | 'grid'>,
  { formulas, turn }: WrittenGame,
): Scenario['deploy'] {
  const { files = LIMITS.sideFigures, mix = false, by, near, when } = data;
  const spacing = data.spacing ?? (grid ? 1 : (base || contact) * DEFAULT_SPACING_IN_BASES);
  const rankSpacing = data.rank_spacing ?? spacing;
  if (Math.min(spacing, rankSpacing) < base) spot.complain('Bases this close would overlap.');
  if (mix && groupsMatter(turn))
    spot.in('mix').complain("Groups act together in this game, so they can't be mixed. Remove this.");
  else if (mix && by && when === undefined)
    spot.in('mix').complain("Groups are placed whole with `by`, so they can't be mixed. Remove this.");
  for (const key of by ? [] : (['near', 'when'] as const).filter((each) => data[each] !== undefined))
    spot.in(key).complain('This is for sides that deploy in turn. Add `by: side` or `by: group`, or remove it.');
  const apart = tidy(grid ? spacing : spacing - base);
  if (by && near !== undefined && near < apart)
    spot.in('near').complain(`Figures deploy ${apart} apart, which is more than this. Raise it, or lower \`spacing\`.`);
  const inTurn = by && (when === undefined || formulas.switch(spot.in('when')));
  return { files, spacing, rankSpacing, ...(inTurn ? { mix: false, by, near } : { mix }) };
}
