/** The moving map: a drawing of one moment, its key, and the frames that the player needs for the rest. */

import { groupBy } from '../../base/maps.ts';
import { textWidth } from '../charts/theme.ts';
import type { Widget } from '../presentation.ts';
import { escaped } from '../text/escape.ts';
import { arrowMarks, bodyMarks, fateOf, figuresByFall, filmOf, pointOf, riderMarks, scaleOf, styleOf } from './film.ts';
import { type Box, pathOfArrow, pathOfFront } from './outlines.ts';
import { lengthsOf } from './phrases.ts';
import { type Film, startPlayer } from './player.ts';
import { baseOf, keyOf, LOOKS, looseStrikesOf, piecesIn, roundBefore, type View, viewOf, zonesIn } from './scene.ts';
import { type Figure, isFormed, type Place, type Story, showsFronts, showsHiding } from './story.ts';
import { REPLAY_STYLE } from './style.ts';

/** As the style sheet has it for a phone. */
const NAME_SIZE = 24;
const KEY_SIZE = 18;
/** The share of a base's width that is drawn, so that neighbours can be told apart. */
const [DRAWN, DRAWN_SQUARE] = [0.94, 0.84];
const LARGEST_LETTERED = 60;

const SCRIPT = `for (const root of document.querySelectorAll('.replay')) (${startPlayer})(root, JSON.parse(root.dataset.film));`;

/** For a value in single quotes, which keep JSON short. */
const quoted = (text: string): string => escaped(text).replaceAll('&quot;', '"').replaceAll("'", '&#39;');

type Attributes = Record<string, string | number>;

/** `inner` is markup already. */
function tag(name: string, attributes: Attributes, ...inner: string[]): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}='${typeof value === 'number' ? Number(value.toFixed(1)) : quoted(value)}'`,
  );
  return `<${name}${written.join('')}>${name === 'input' ? '' : `${inner.join('')}</${name}>`}`;
}

const tip = (text: string): string => tag('title', {}, escaped(text));

/** How a figure is drawn, in the map's units. */
type Look = Box & { heading: number };

/** Where all bases are alike, their shapes tell the sides apart. */
function lookOf(story: Story, view: View, figure: Figure, scale: number, heading = 0): Look {
  if (isFormed(story)) {
    const { width, depth, rounding } = baseOf(story, view, figure);
    const inset = (1 - DRAWN) * Math.min(width, depth);
    return { width: scale * (width - inset), depth: scale * (depth - inset), rounding, heading };
  }
  const width = (figure.side === 'A' ? DRAWN : DRAWN_SQUARE) * scale * view.figure;
  return { width, depth: width, rounding: Number(figure.side === 'A'), heading };
}

function figureSvg({ label, side, profile, letter }: Figure, look: Look, attributes: Attributes = {}): string {
  const { width, depth, rounding, heading } = look;
  const size = Math.min(width, depth, LARGEST_LETTERED) / DRAWN;
  const arm = Math.round(0.28 * size);
  const fontOf = (words: string): number => size * [0.68, 0.56, 0.42][Math.min(2, [...words].length - 1)];
  const text = (name: string, words: string): string =>
    tag('text', { class: name, 'font-size': fontOf(words) }, escaped(words));
  return tag(
    'g',
    { class: `figure side-${side}`, ...attributes },
    tip(`${label}: ${profile}`),
    rounding > 0
      ? tag('circle', { class: 'base', r: width / 2 })
      : tag('rect', {
          class: 'base oblong',
          x: -width / 2,
          y: -depth / 2,
          width,
          height: depth,
          transform: `rotate(${heading})`,
        }),
    tag('path', { class: 'cross', d: `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}` }),
    text('letter', letter),
    text('number', label.slice(1)),
  );
}

function groundSvg(story: Story, view: View, holders: string[] = []): string[] {
  const { battle } = story;
  const scale = scaleOf(view);
  const [width, height] = [Math.round(scale * view.width), Math.round(scale * view.depth)];
  const lines = (start: number, length: number): number[] =>
    Array.from({ length: battle.grid ? Math.floor(length) : 0 }, (_, index) => Math.ceil(start) + index);
  const squares = [
    ...lines(view.left, view.width).map((x) => `M${pointOf(view, { x, y: 0 })[0]} 0V${height}`),
    ...lines(view.bottom, view.depth).map((y) => `M0 ${pointOf(view, { x: 0, y })[1]}H${width}`),
  ];
  const pieces = piecesIn(story, view).map(({ name, left, bottom, look, ...piece }) => {
    const [x, y] = pointOf(view, { x: left, y: bottom + piece.depth });
    const [width, height] = [scale * piece.width, scale * piece.depth];
    const shape = tag('rect', { class: `piece ${look}`, x, y, width, height }, tip(`${name}: ${LOOKS[look].words}`));
    const middle = `translate(${Math.round(x + width / 2)} ${Math.round(y + height / 2)})`;
    const transform = width < height && textWidth(name, NAME_SIZE) > width ? `${middle} rotate(-90)` : middle;
    const fits = textWidth(name, NAME_SIZE) < Math.max(width, height);
    return fits ? shape + tag('text', { class: 'name', transform }, escaped(name)) : shape;
  });
  const objectives = battle.objectives.map((objective, index) => {
    const [cx, cy] = pointOf(view, objective);
    return tag(
      'circle',
      { class: 'objective', cx, cy, r: scale * objective.radius, 'data-holder': holders[index] ?? '' },
      tip('objective'),
    );
  });
  const zones = zonesIn(story, view).map(({ side, name, left, bottom, ...zone }) => {
    const [x, y] = pointOf(view, { x: left, y: bottom + zone.depth });
    const shape = tag('rect', {
      class: `zone side-${side}`,
      x,
      y,
      width: scale * zone.width,
      height: scale * zone.depth,
    });
    return shape + tag('text', { class: 'name role', x: x + 8, y: y + 14 }, escaped(name));
  });
  const ruler = Number((view.width / 6).toPrecision(1));
  return [
    tag('rect', { class: 'ground', width, height }),
    ...zones,
    ...pieces,
    battle.grid ? tag('path', { class: 'squares', d: squares.join('') }) : '',
    ...objectives,
    tag('path', { class: 'ruler', d: `M10 ${height - 14}v6h${Math.round(scale * ruler)}v-6` }),
    tag('text', { class: 'name', x: 10 + (scale * ruler) / 2, y: height - 24 }, escaped(lengthsOf(battle, ruler))),
  ];
}

function mapSvg(story: Story, view: View, still: number): string {
  const step = story.steps[still];
  const scale = scaleOf(view);
  const strikes = looseStrikesOf(story, step).map((strike) => {
    const [[x1, y1], [x2, y2]] = [strike.from, strike.to].map((label) => pointOf(view, step.after.get(label) as Place));
    return tag('line', { class: styleOf(strike), x1, y1, x2, y2 });
  });
  const figures = figuresByFall(story).map((figure) => {
    const place = step.after.get(figure.label) as Place;
    const fate =
      place.fate && !place.away && !step.before.get(figure.label)?.fate ? `${place.fate} fresh` : fateOf(place);
    const transform = `translate(${pointOf(view, place).join(' ')})`;
    return figureSvg(figure, lookOf(story, view, figure, scale, place.outline?.heading), {
      transform,
      'data-fate': fate,
    });
  });
  const bodies = bodyMarks(story, view, step).map(([transform, outline, front], index) =>
    tag(
      'g',
      { class: `body side-${story.bodies[index].side}`, transform },
      tag('path', { class: 'outline', d: outline }),
      tag('path', { class: 'front', d: front }),
    ),
  );
  const arrows = arrowMarks(story, view, step).map(([transform, d, style]) =>
    tag('path', { transform, d, class: style }),
  );
  const viewBox = `0 0 ${Math.round(scale * view.width)} ${Math.round(scale * view.depth)}`;
  const layers = [
    tag('g', { class: 'trails' }),
    tag('g', { class: 'strikes' }, ...strikes),
    ...bodies,
    ...figures,
    tag('g', { class: 'arrows' }, ...arrows),
    tag('g', { class: 'riders' }, ...riderMarks(story, view, step).map(([x, y, text]) => tag('text', { x, y }, text))),
  ];
  const attributes = { class: 'map', viewBox, role: 'img', 'aria-label': 'Map of the battle' };
  return tag('svg', attributes, ...groundSvg(story, view, roundBefore(story, step)?.holders), ...layers);
}

function keyHtml(story: Story, view: View, { frames }: Film): string {
  const viewBox = [-KEY_SIZE / 2, -KEY_SIZE / 2, KEY_SIZE, KEY_SIZE].join(' ');
  const item = (mark: string, words: string): string =>
    tag('li', {}, tag('svg', { viewBox, 'aria-hidden': 'true' }, mark), escaped(words));
  const stroke = (style: string, words: string): string =>
    frames.some(({ strikes }) => strikes.some((strike) => strike[2].endsWith(style)))
      ? item(tag('line', { class: `side-A ${style}`, x1: -6, x2: 7 }), words)
      : '';
  const arrow = (style: string, words: string): string => {
    const d = pathOfArrow(
      [
        { x: 0, y: 0 },
        { x: KEY_SIZE - 3, y: 0 },
      ],
      1,
      KEY_SIZE / 3,
    );
    const isUsed = frames.some(({ arrows }) => arrows?.some((each) => each[2].endsWith(style)));
    return isUsed ? item(tag('path', { class: `side-A arrow ${style}`, transform: 'translate(-8 0)', d }), words) : '';
  };
  const icon = (figure: Figure, attributes?: Attributes): string => {
    const { rounding } = lookOf(story, view, figure, 1);
    const width = (rounding > 0 ? DRAWN : DRAWN_SQUARE) * KEY_SIZE;
    return figureSvg(figure, { width, depth: width, rounding, heading: 0 }, attributes);
  };
  const front = pathOfFront({ width: KEY_SIZE, depth: 0, rounding: 0 }, 0, 1, KEY_SIZE / 2);
  const key = keyOf(story);
  const marks = [
    showsFronts(story) ? item(tag('path', { class: 'front', d: front }), 'front') : '',
    arrow('march', 'move'),
    arrow('charge', 'charge'),
    arrow('pushed', 'pushed back'),
    arrow('shot', 'shot') || stroke('shot', 'shot'),
    arrow('shot told', 'shot that does harm') || stroke('shot told', 'shot that does harm'),
    arrow('blow told', 'melee') || arrow('blow', 'melee') || stroke('blow', 'melee'),
    item(icon(key[0], { 'data-fate': 'dead' }), 'killed'),
    showsHiding(story)
      ? item(
          icon(key.find(({ label }) => story.steps[0].after.get(label)?.hidden) ?? key[0], { 'data-fate': 'hidden' }),
          'hidden',
        )
      : '',
    story.battle.objectives.length > 0
      ? item(tag('circle', { class: 'objective', r: 8 }), 'objective, in the colour of its holder')
      : '',
    frames.some(({ riders }) => riders)
      ? item(tag('g', { class: 'riders' }, tag('text', {}, '+')), 'figures riding')
      : '',
    ...groupBy(piecesIn(story, view), ({ look }) => look).map((alike) =>
      item(
        tag('rect', { class: `piece ${alike[0].look}`, x: -8, y: -8, width: 16, height: 16 }),
        `${[...new Set(alike.map(({ name }) => name))].join(', ')} (${LOOKS[alike[0].look].words})`,
      ),
    ),
  ];
  const troops = key.map((figure) => item(icon(figure), `${figure.labels}: ${figure.profile}`));
  return tag('ul', { class: 'key' }, ...troops) + tag('ul', { class: 'key' }, ...marks);
}

export function widgetOf(story: Story): Widget {
  const view = viewOf(story);
  const film = filmOf(story, view);
  const { caption, status: left } = film.frames[film.still];
  const button = (name: string, words: string, attributes = {}): string =>
    tag('button', { class: name, type: 'button', ...attributes }, words);
  const range = { type: 'range', min: 0, max: film.frames.length - 1 };
  const controls = [
    button('play', 'Play'),
    button('back', '‹', { 'aria-label': 'Step back' }),
    button('forward', '›', { 'aria-label': 'Step forward' }),
    tag('input', { class: 'scrubber', ...range, 'aria-label': 'Moment of the battle' }),
    button('make-numbered', 'Numbers', { 'aria-pressed': 'false' }),
    button('make-zoomed', 'Zoom', { 'aria-pressed': 'false' }),
  ];
  const label = `Replay of trial ${story.battle.trial}`;
  const status = [tag('p', { class: 'caption' }, escaped(caption)), tag('p', { class: 'left' }, escaped(left))];
  const html = tag(
    'div',
    { class: 'replay', role: 'group', 'aria-label': label, 'data-film': JSON.stringify(film) },
    tag('div', { class: 'controls' }, ...controls),
    tag('div', { class: 'window', tabindex: 0 }, mapSvg(story, view, film.still)),
    tag('div', { class: 'status' }, ...status),
    keyHtml(story, view, film),
    tag('p', { class: 'quiet keys' }, 'Keys: space plays, ← and → step, Page Up and Page Down go by rounds.'),
  );
  return { html, style: REPLAY_STYLE, script: SCRIPT };
}
