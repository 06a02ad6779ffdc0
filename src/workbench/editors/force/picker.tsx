/** A panel from which to pick units or gear. What the list rules object to can still be picked: it may be worth trying. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withCommas } from '../../../base/limits.ts';
import type { Gear, Unit } from '../../../ruleset/model.ts';
import { matches } from '../roster/rows.ts';
import type { Offer } from './draft.ts';

interface Props<T> {
  title: string;
  parts: T[];
  priced: boolean;
  offer: (part: T) => Offer<T>;
  onPick: (part: T) => void;
  onClose: () => void;
}

const MOST_SHOWN = 60;
const WORTH_SEARCHING = 12;

export const pointsText = (points: number): string => points.toLocaleString('en', { maximumFractionDigits: 2 });

export function ForcePicker<T extends Unit | Gear>({
  title,
  parts,
  priced,
  offer,
  onPick,
  onClose,
}: Props<T>): JSX.Element {
  const [search, setSearch] = useState('');
  const panel = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => panel.current?.querySelector<HTMLElement>('input, .ed-offer')?.focus(), []);
  const found = parts.filter((part) => matches(part, search));
  const offers = found.slice(0, MOST_SHOWN).map(offer);
  const [allowed, barred] = [offers.filter(({ objection }) => !objection), offers.filter(({ objection }) => objection)];

  const list = (some: Offer<T>[]): JSX.Element => (
    <div class="ed-offers">
      {some.map(({ part, cost, count = 1, objection }) => (
        <button
          key={part.key}
          type="button"
          class={objection ? 'ed-offer barred' : 'ed-offer'}
          title={objection?.replaceAll('`', '')}
          onClick={() => onPick(part)}
        >
          {part.name}{' '}
          {priced && cost !== undefined && (
            <small>{count > 1 ? `${count} × ${pointsText(cost)}` : pointsText(cost)}</small>
          )}
        </button>
      ))}
    </div>
  );

  function onKeyDown(event: KeyboardEvent): void {
    const first = allowed[0] ?? barred[0];
    if (event.key === 'Escape') onClose();
    else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) first && onPick(first.part);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <fieldset class="ed-picker" ref={panel} aria-label={title} onKeyDown={onKeyDown}>
      {parts.length > WORTH_SEARCHING && (
        <input
          type="search"
          placeholder="Find a name or tag"
          aria-label="Find a name or tag"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      {allowed.length > 0 && list(allowed)}
      {barred.length > 0 && <p>Against the list rules</p>}
      {barred.length > 0 && list(barred)}
      {found.length === 0 && <p>Nothing has “{search}” in its name or tags.</p>}
      {found.length > MOST_SHOWN && <p>Type to find the other {withCommas(found.length - MOST_SHOWN)}.</p>}
    </fieldset>
  );
}
