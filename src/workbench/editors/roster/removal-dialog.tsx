/** Says where a thing is used, and what will happen there, before it is removed. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { attempt, type Problem } from '../../../base/problems.ts';
import { removalOf } from '../../edits/names/remove.ts';
import type { Thing } from '../../edits/names/things.ts';
import { Dialog, Failure, Prose } from '../../views/parts.tsx';
import { type Building, useTrying } from '../building.tsx';

export function RemovalDialog({
  building,
  thing,
  onClose,
}: {
  building: Building;
  thing: Thing;
  onClose: () => void;
}): JSX.Element {
  const [tryEdit, refusal] = useTrying(building);
  const [effects, problems] = useMemo(() => {
    const faults: Problem[] = [];
    return [attempt(faults, () => removalOf(building.game, thing).effects), faults];
  }, [thing]);
  const remove = (): boolean =>
    tryEdit(`removing ${thing.name}`, (game) => removalOf(game, thing).make(), { done: onClose });
  return (
    <Dialog title={`Remove ${thing.name}?`} onClose={onClose}>
      {!effects && <Failure problems={problems} />}
      {effects && <p>{effects.length > 0 ? 'It is in use, so these will change too.' : 'Nothing else uses it.'}</p>}
      <ul class="ed-effects">
        {effects?.map((effect) => (
          <li key={effect}>
            <Prose text={effect} />
          </li>
        ))}
      </ul>
      {refusal}
      <div class="buttons">
        <button type="button" onClick={onClose}>
          Keep it
        </button>
        {effects && (
          <button type="button" class="removing" onClick={remove}>
            Remove
          </button>
        )}
      </div>
    </Dialog>
  );
}
