/** Plays a battle on a map that is already drawn. */

/** Places are in the map's own units, and figures are numbered in the order in which they are drawn. */
export interface Frame {
  round: number;
  caption: string;
  /** How many figures each side has left, and any score. */
  status: string;
  /** The side that has each objective. */
  holders?: string[];
  /** Only a figure of a body has a heading. */
  moves: [figure: number, x: number, y: number, heading?: number][];
  /** Those that have changed: to `dead`, `fled`, `away` or `hidden`, or to '' for one that has come into view. */
  fates: [figure: number, fate: string][];
  /** The last value is the line's classes. */
  strikes: [from: number, to: number, style: string][];
  /** The bodies whose outlines have changed. One that is gone has empty paths. */
  bodies?: [body: number, transform: string, outline: string, front: string][];
  arrows?: [transform: string, path: string, style: string][];
  riders?: [x: number, y: number, text: string][];
}

export interface Film {
  /** The first has every figure's place. */
  frames: Frame[];
  /** The frame to print, if the reader has not chosen one. */
  still: number;
}

/** A page carries this function as text, so it may use nothing from outside itself. `signal` ends it. */
export function startPlayer(root: HTMLElement, { frames, still }: Film, signal?: AbortSignal): void {
  const [STEP_MS, SHORTEST_STEP_MS, LONGEST_FILM_MS] = [1100, 450, 90_000];
  const part = <T extends Element>(name: string): T => root.querySelector(`.${name}`) as T;
  const figures = [...root.querySelectorAll('.map .figure')];
  const bodies = [...root.querySelectorAll('.map .body')];
  const scrubber = part<HTMLInputElement>('scrubber');
  const last = frames.length - 1;
  let at = 0;
  let timer: ReturnType<typeof setInterval> | undefined;

  const show = (wanted: number): void => {
    const next = Math.max(0, Math.min(last, wanted));
    root.classList.toggle('gliding', next === at + 1);
    at = next;
    const places: number[][] = [];
    const fates: string[] = [];
    const outlines: string[][] = [];
    let before = places;
    for (const [index, { moves, fates: befallen, bodies: changed = [] }] of frames.slice(0, at + 1).entries()) {
      if (index === at && at > 0) before = [...places];
      for (const [figure, ...place] of moves) places[figure] = place as number[];
      for (const [body, ...outline] of changed) outlines[body] = outline;
      for (const [figure, fate] of befallen)
        fates[figure] = index === at && ['dead', 'fled'].includes(fate) ? `${fate} fresh` : fate;
    }
    for (const [index, figure] of figures.entries()) {
      const [x, y, heading = 0] = places[index];
      figure.setAttribute('transform', `translate(${x} ${y})`);
      figure.setAttribute('data-fate', fates[index] ?? '');
      figure.querySelector('.oblong')?.setAttribute('transform', `rotate(${heading})`);
    }
    for (const [index, body] of bodies.entries()) {
      const [transform, ...paths] = outlines[index];
      body.setAttribute('transform', transform);
      for (const [place, path] of paths.entries()) body.children[place].setAttribute('d', path);
    }
    const make = (kind: string, attributes: object): Element => {
      const element = document.createElementNS(figures[0].namespaceURI, kind);
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
      return element;
    };
    const lineOf = ([x1, y1]: number[], [x2, y2]: number[], style: string): Element =>
      make('line', { x1, y1, x2, y2, class: style });
    const { caption, status, holders = [], moves, strikes, arrows = [], riders = [] } = frames[at];
    const loose = moves.filter(
      ([figure, , , heading]) =>
        heading === undefined && !frames[at].fates.some(([each, fate]) => each === figure && !fate),
    );
    part('trails').replaceChildren(...loose.map(([figure]) => lineOf(before[figure], places[figure], 'trail')));
    part('arrows').replaceChildren(
      ...arrows.map(([transform, d, style]) => make('path', { transform, d, class: style })),
    );
    part('strikes').replaceChildren(...strikes.map(([from, to, style]) => lineOf(places[from], places[to], style)));
    part('caption').textContent = caption;
    part('left').textContent = status;
    part('riders').replaceChildren(
      ...riders.map(([x, y, text]) => Object.assign(make('text', { x, y }), { textContent: text })),
    );
    for (const [index, objective] of root.querySelectorAll('.map .objective').entries())
      objective.setAttribute('data-holder', holders[index] ?? '');
    scrubber.value = `${at}`;
    scrubber.setAttribute('aria-valuetext', `Round ${frames[at].round}, step ${at} of ${last}`);
  };
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    part('play').textContent = 'Play';
    part('caption').setAttribute('aria-live', 'polite');
  };
  const go = (wanted: number): void => {
    pause();
    show(wanted);
  };
  const tick = (): void => {
    show(at === last ? 0 : at + 1);
    if (at === last) pause();
  };
  const play = (): void => {
    part('play').textContent = 'Pause';
    // A screen reader could not keep up.
    part('caption').setAttribute('aria-live', 'off');
    timer = setInterval(tick, Math.max(SHORTEST_STEP_MS, Math.min(STEP_MS, LONGEST_FILM_MS / last)));
    tick();
  };
  const toggle = (): void => (timer === undefined ? play() : pause());
  const startOf = (round: number): number => {
    const found = frames.findIndex((frame) => frame.round >= round);
    return found < 0 ? last : found;
  };
  const keys = new Map([
    [' ', toggle],
    ['ArrowLeft', () => go(at - 1)],
    ['ArrowRight', () => go(at + 1)],
    ['PageUp', () => go(startOf(frames[Math.max(0, at - 1)].round))],
    ['PageDown', () => go(startOf(frames[at].round + 1))],
    ['Home', () => go(0)],
    ['End', () => go(last)],
  ]);

  // The page has a title and a form above it, so the map starts partly out of sight.
  const reveal = (): void => {
    for (const each of [root, part('controls')]) each.scrollIntoView({ block: 'nearest' });
  };
  part('controls').addEventListener('click', reveal);
  root.addEventListener('keydown', (event) => {
    const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
    const action = keys.get(event.key);
    if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    reveal();
  });
  part('play').addEventListener('click', toggle);
  part('back').addEventListener('click', () => go(at - 1));
  part('forward').addEventListener('click', () => go(at + 1));
  scrubber.addEventListener('input', () => go(scrubber.valueAsNumber));
  for (const name of ['numbered', 'zoomed']) {
    const button = part(`make-${name}`);
    button.addEventListener('click', () => {
      button.setAttribute('aria-pressed', `${root.classList.toggle(name)}`);
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = part('window');
      if (name === 'zoomed')
        part('window').scrollTo((scrollWidth - clientWidth) / 2, (scrollHeight - clientHeight) / 2);
    });
  }
  addEventListener(
    'beforeprint',
    () => {
      if (at > 0) return;
      go(still);
      addEventListener('afterprint', () => go(0), { once: true });
    },
    { signal },
  );
  signal?.addEventListener('abort', pause);
  root.classList.add('live');
  go(0);
}
