/** Unit cards, two abreast, to be printed and cut out. */
import type { Card } from '../../../studies/handout/result.ts';
import type { Widget } from '../../presentation.ts';
import { escaped } from '../../text/escape.ts';

export const CARD_STYLE = `
.unit-cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 290px), 1fr)); gap: 12px; }
.unit-card { padding: 10px 12px; border: 1.5px solid #1d242c; border-radius: 8px; font-size: 0.875rem; break-inside: avoid; }
.unit-card h4 { display: flex; justify-content: space-between; align-items: baseline; gap: 12px; margin: 0; font-size: 1.05rem; }
.unit-card h4 span + span { font-size: 0.875rem; text-align: right; }
.exhibit .unit-card p { margin: 3px 0; }
.unit-stats { display: flex; flex-wrap: wrap; gap: 4px; margin: 8px 0; }
.unit-stats span { flex: 1 0 auto; padding: 2px 6px; border-radius: 4px; background: #f0f2f4; font-size: 0.75rem; text-align: center; }
.unit-stats b { display: block; font-size: 1rem; }
@media print { .exhibit:has(.unit-cards) details { display: none; } }
`;

export const sizeInWords = ({ size: [least, most] }: Card): string =>
  most === undefined ? (least > 1 ? `${least} or more` : '') : least === most ? String(least) : `${least} to ${most}`;

export const optionsInWords = ({ options }: Card): string =>
  options.map(({ name, value }) => (value ? `${name} (${value})` : name)).join(', ');

const line = (head: string, text = '', classes = ''): string =>
  text && `<p${classes && ` class="${classes}"`}>${head && `<b>${escaped(head)}</b> `}${escaped(text)}</p>`;

function cardHtml(card: Card): string {
  const { name, cost, factions, stats, weapons, keywords, note } = card;
  const size = sizeInWords(card);
  return [
    `<div class="unit-card"><h4><span>${escaped(name)}</span> <span>${escaped(cost.replace(/^-?[\d.]+/, (points) => `${points} ${points === '1' ? 'pt' : 'pts'}`))}</span></h4>`,
    line(
      '',
      [factions.join(', '), size && (size === '1' ? 'one figure' : `${size} figures`)].filter(Boolean).join(' · '),
      'quiet',
    ),
    `<div class="unit-stats">${stats.map((stat) => `<span>${escaped(stat.name)} <b>${escaped(stat.value)}</b></span>`).join(' ')}</div>`,
    ...weapons.map((weapon) => line(weapon.name, weapon.about)),
    line('Has', keywords.join(', ')),
    line('May take', optionsInWords(card)),
    line('', note, 'quiet'),
    '</div>',
  ].join('');
}

export const cardsWidget = (cards: Card[]): Widget => ({
  html: `<div class="unit-cards">\n${cards.map(cardHtml).join('\n')}\n</div>`,
  style: CARD_STYLE,
  script: '',
});
