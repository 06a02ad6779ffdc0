import { render } from 'preact';
import { openLocal } from './keeping/local.ts';
import { App } from './views/app.tsx';

const root = document.getElementById('app') as HTMLElement;
// If its server has just stopped, the page can still work on what the browser has kept.
const local = await openLocal().catch(() => undefined);
root.replaceChildren();
render(<App local={local} />, root);
