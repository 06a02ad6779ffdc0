/** A result as its report shows it, in a shadow root so that the report's styles and the page's stay apart. */

import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { STYLE } from '../../../report/formats/page-style.ts';
import { startPlayer } from '../../../report/replay/player.ts';
import { REPLAY_STYLE } from '../../../report/replay/style.ts';
import { CARD_STYLE } from '../../../report/studies/handout/cards.ts';
import { withoutFlags } from '../../studies/questions.ts';
import { type Run, useDrawing } from '../../studies/use-study.ts';
import type { Outcome } from '../../threads/study.ts';
import { Failure } from '../parts.tsx';

const IN_A_PANE = `
:host { display: block; container-type: inline-size; overflow-wrap: anywhere; }
h1, h1.long { font-size: 1.15rem; }
h2 { font-size: 1.1rem; }
.game { display: none; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
`;

const sheet = new CSSStyleSheet();
// It is the pane's width that decides between the wide charts and the narrow ones.
sheet.replaceSync(
  (STYLE + REPLAY_STYLE + CARD_STYLE).replace(
    /@media screen and \(max-width: \d+px\)/g,
    '@container (max-width: 580px)',
  ) + IN_A_PANE,
);

function rootOf(host: HTMLElement): ShadowRoot {
  if (host.shadowRoot) return host.shadowRoot;
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  // A browser looks for the target of a link only outside shadow roots.
  root.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href?.startsWith('#')) return;
    event.preventDefault();
    root.getElementById(href.slice(1))?.scrollIntoView();
  });
  return root;
}

/** A whole command is there to be copied, and stays as it is. */
function nameFields(root: ShadowRoot): void {
  for (const element of root.querySelectorAll(':is(p, li, figcaption, :is(p, li) > code):not(footer *)')) {
    for (const node of element.childNodes) {
      if (node instanceof Text && node.data.includes('--') && !node.data.includes('steelyard '))
        node.data = withoutFlags(node.data);
    }
  }
}

/** `html` is the report's own markup, in which the user's text is escaped. */
function Markup({ html }: { html: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = rootOf(host.current as HTMLElement);
    const opened = [...root.querySelectorAll('details')].map(({ open }) => open);
    root.innerHTML = html.replace(/<(\/?)main>/g, '<$1div>');
    nameFields(root);
    for (const [index, details] of root.querySelectorAll('details').entries()) details.open = opened[index] ?? false;
    const gone = new AbortController();
    for (const replay of root.querySelectorAll<HTMLElement>('.replay'))
      startPlayer(replay, JSON.parse(replay.dataset.film as string), gone.signal);
    return () => gone.abort();
  }, [html]);
  return <div ref={host} />;
}

const WITHOUT_RESULT: Record<Run['state'], string> = {
  running: 'The findings and charts will appear here.',
  stopped: 'It was stopped before it had a result.',
  failed: '',
  done: '',
};

interface Props {
  outcome?: Outcome;
  state: Run['state'];
  /** Whether it is for the rules as they stand. */
  current: boolean;
  label?: string;
}

export function Report({ outcome, state, current, label }: Props): JSX.Element {
  const { of, html, problems } = useDrawing(outcome, state === 'done');
  const stale = !current || of !== outcome;
  if (problems && !stale) return <Failure problems={problems} />;
  if (!html) return <p class="empty">{outcome && current ? 'Drawing the charts…' : WITHOUT_RESULT[state]}</p>;
  return (
    <article class={stale ? 'report stale' : 'report'} aria-busy={stale}>
      {label && <p class="label">{label}</p>}
      <Markup html={html} />
    </article>
  );
}
