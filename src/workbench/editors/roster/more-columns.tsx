/** Says that a table has columns out of view, since many browsers show no scroll bar until it is moved. */
import type { JSX, RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../report/text/numbers.ts';

/** A column is in view though this many pixels of its padding are not. */
const SLACK = 4;

/** The first column stays in place, and the others pass under it. */
function viewOf(scroller: HTMLElement): { left: number; right: number; columns: DOMRect[] } {
  const [names, ...columns] = [...scroller.querySelectorAll('thead th')].map((each) => each.getBoundingClientRect());
  return { left: names?.right ?? 0, right: scroller.getBoundingClientRect().left + scroller.clientWidth, columns };
}

export function MoreColumns({ scroller }: { scroller: RefObject<HTMLElement | null> }): JSX.Element | null {
  const [before, setBefore] = useState(0);
  const [after, setAfter] = useState(0);
  // Any drawing of the table may have changed its columns, or put another element in its place.
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const count = (): void => {
      const { left, right, columns } = viewOf(element);
      setBefore(columns.filter((column) => column.left < left - SLACK).length);
      setAfter(columns.filter((column) => column.right > right + SLACK).length);
    };
    // It also reports the size that the element has at first.
    const observer = new ResizeObserver(() => requestAnimationFrame(count));
    observer.observe(element);
    element.addEventListener('scroll', count);
    return () => {
      element.removeEventListener('scroll', count);
      observer.disconnect();
    };
  });
  const turn = (way: number) => (): void => {
    if (!scroller.current) return;
    const { left, right } = viewOf(scroller.current);
    scroller.current.scrollBy({ left: way * 0.8 * (right - left) });
  };
  if (before + after === 0) return null;
  return (
    <div class="ed-more">
      {before > 0 && (
        <button type="button" class="plain" onClick={turn(-1)}>
          ← {counted(before, 'more column')}
        </button>
      )}
      {after > 0 && (
        <button type="button" class="plain after" onClick={turn(1)}>
          {counted(after, 'more column')} →
        </button>
      )}
    </div>
  );
}
