/** The turn's `reform`: gear that stands for a formation, and that a body may change to or from in place of a move. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Turn } from '../model.ts';
import type { WrittenGame } from './game.ts';

/** Anything else would have to be paid for, or was settled as the battle began. */
const CHANGEABLE = ['files', 'tags', 'set', 'add', 'slot', 'only', 'excludes', 'applies_to', 'note'];

export function withReform({ root, file, gear }: WrittenGame, turn: Turn | undefined, wounds = ''): Turn | undefined {
  if (!turn || file.turn?.reform === undefined) return turn;
  const spot = root.in('turn').in('reform');
  const written = new Map(Object.entries(file.gear ?? {}).map(([name, data]) => [nameKey(name), data]));
  const keys = spot.items(file.turn.reform).flatMap(([name, at]) => {
    const piece = at.find(name, gear, 'gear');
    if (!piece) return [];
    const { cost, ...data } = written.get(piece.key) ?? {};
    const fixed = cost ? 'cost' : Object.keys(data).find((key) => !CHANGEABLE.includes(key));
    if (fixed)
      at.complain(
        `${quote(name)} has ${quote(fixed)}, which can't change in a battle. A formation may have \`files\`, \`tags\`, \`set\` and \`add\`.`,
      );
    else if (piece.set.has(wounds) || piece.add.has(wounds))
      at.complain(`${quote(name)} changes a figure's wounds, which a formation can't. Put that on other gear.`);
    return piece.key;
  });
  if (keys.length > 0 && turn.coherency === undefined)
    spot.complain(
      'Only a body can change its formation. Give the move `by: group`, with no `coherency: none`, or remove this.',
    );
  return { ...turn, reform: [...new Set(keys)] };
}
