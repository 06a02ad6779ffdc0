/** A mission's table from above, with side A at the bottom as in a replay. Each piece is a button that can be moved. */
import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Scenario } from '../../../ruleset/model.ts';
import { type Pair, type Piece, piecesOf, stepOf, zonesOf } from '../../edits/missions.ts';
import { dragged, nudged } from './moves.ts';

interface Props {
  scenario: Scenario;
  chosen?: string;
  onChoose: (id: string) => void;
  onPlace: (piece: Piece, typed: boolean) => void;
  onRemove: (piece: Piece) => void;
}

export const idOfPiece = ({ kind, index }: Pick<Piece, 'kind' | 'index'>): string => `${kind} ${index}`;

export const titleOfPiece = ({ kind, name }: Piece): string =>
  kind === 'zone' ? `Zone of ${name}` : kind === 'objective' ? `Objective ${name}` : name;

const CORNERS: Pair[] = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
/** The most of the pane's height that the map may take, in pixels. */
const DEEPEST = 300;

export function MissionMap({ scenario, chosen, onChoose, onPlace, onRemove }: Props): JSX.Element {
  const [id, table] = [useId(), useRef<HTMLFieldSetElement>(null)];
  const [width, depth] = scenario.table;
  const [drag, setDrag] = useState<{ from: Pair; piece: Piece; now: Piece; corner?: Pair }>();
  const share = (length: number, axis: number): string => `${(100 * length) / scenario.table[axis]}%`;
  const boxOf = ({ at, size }: Pick<Piece, 'at' | 'size'>) => ({
    left: share(at[0] - size[0] / 2, 0),
    bottom: share(at[1] - size[1] / 2, 1),
    width: share(size[0], 0),
    height: share(size[1], 1),
  });

  function start(event: PointerEvent, piece: Piece): void {
    if (event.button !== 0) return;
    const button = event.currentTarget as HTMLElement;
    button.setPointerCapture(event.pointerId);
    button.focus();
    const corner = CORNERS[Number((event.target as HTMLElement).dataset.corner)];
    setDrag({ from: [event.clientX, event.clientY], piece, now: piece, corner });
  }
  function draggedTo({ clientX, clientY }: PointerEvent, { from, piece, corner }: NonNullable<typeof drag>): Piece {
    const scale = width / (table.current?.clientWidth ?? 1);
    return dragged(scenario, piece, [(clientX - from[0]) * scale, (from[1] - clientY) * scale], corner);
  }
  function drop(event: PointerEvent): void {
    const placed = drag && draggedTo(event, drag);
    setDrag(undefined);
    if (placed && JSON.stringify(placed) !== JSON.stringify(drag.piece)) onPlace(placed, false);
  }
  function onKeyDown(event: KeyboardEvent, piece: Piece): void {
    const moved = event.altKey || event.metaKey ? undefined : nudged(scenario, piece, event.key, event.shiftKey);
    if (moved) {
      event.preventDefault();
      onPlace(moved, true);
    } else if (event.key === 'Escape') setDrag(undefined);
    else if ((event.key === 'Delete' || event.key === 'Backspace') && piece.kind !== 'zone') {
      table.current?.focus();
      onRemove(piece);
    }
  }

  const lines = stepOf(scenario) * (Math.max(width, depth) / stepOf(scenario) > 30 ? 6 : 2);
  const style = {
    aspectRatio: `${width} / ${depth}`,
    maxWidth: `${(DEEPEST * width) / depth}px`,
    backgroundSize: `${share(lines, 0)} ${share(lines, 1)}`,
  };
  return (
    <div class="ed-map">
      <fieldset ref={table} style={style} tabIndex={-1} aria-label={`The table, ${width} by ${depth}`}>
        {!scenario.roles &&
          zonesOf(scenario).map(({ bottom, top }, side) => (
            <div
              key={side}
              class={`ed-piece zone side-${side}`}
              style={boxOf({ at: [width / 2, (bottom + top) / 2], size: [width, top - bottom] })}
            >
              <b>Side {'AB'[side]} starts here</b>
            </div>
          ))}
        {piecesOf(scenario).map((kept) => {
          const key = idOfPiece(kept);
          const piece = drag && idOfPiece(drag.piece) === key ? drag.now : kept;
          const { kind, at, size, index, name } = piece;
          const extent = kind === 'objective' ? `radius ${size[0] / 2}` : size.join(' by ');
          return (
            <button
              key={key}
              type="button"
              class={`ed-piece ${kind}${kind === 'zone' ? ` side-${index}` : ''}${key === chosen ? ' chosen' : ''}`}
              style={boxOf(piece)}
              aria-label={`${titleOfPiece(piece)}, ${at[0]} across and ${at[1]} up, ${extent}`}
              aria-describedby={id}
              onFocus={() => onChoose(key)}
              onPointerDown={(event) => start(event, kept)}
              onPointerMove={(event) => drag && setDrag({ ...drag, now: draggedTo(event, drag) })}
              onPointerUp={drop}
              onPointerCancel={() => setDrag(undefined)}
              onKeyDown={(event) => onKeyDown(event, kept)}
            >
              <b>{kind === 'zone' ? `${'AB'[index]}: ${name}` : name}</b>
              {key === chosen &&
                CORNERS.map(([across, up], corner) => (
                  <i
                    key={corner}
                    data-corner={corner}
                    style={{ left: across > 0 ? '100%' : 0, top: up > 0 ? 0 : '100%' }}
                  />
                ))}
            </button>
          );
        })}
      </fieldset>
      <p id={id} class="quiet">
        Drag a piece or a corner. Arrows move, and with Shift resize.
      </p>
    </div>
  );
}
