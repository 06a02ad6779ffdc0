import { TOOLTIPS } from './tooltips.ts';

/** Not every browser lets a style sheet show what is folded. */
const UNFOLD_TO_PRINT = `addEventListener('beforeprint', () => {
  const folded = document.querySelectorAll(':is(.fold, .fold details):not([open])');
  for (const each of folded) each.open = true;
  addEventListener('afterprint', () => folded.forEach((each) => { each.open = false; }), { once: true });
});`;

/** What every page runs. */
export const SCRIPT = `${TOOLTIPS}\n${UNFOLD_TO_PRINT}`;
