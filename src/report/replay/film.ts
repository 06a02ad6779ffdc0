/** The frames of the moving map, in the map's own units. */
import type { Point } from '../../engine/recording.ts';
import { captionOf } from './log.ts';
import { scoreInWords } from './mission-words.ts';
import { pathOfArrow, pathOfBox, pathOfFront } from './outlines.ts';
import { endingOf, leftOf } from './phrases.ts';
import type { Film, Frame } from './player.ts';
import {
  arrowsOf,
  looseStrikesOf,
  momentsOf,
  ridersOf,
  roundBefore,
  type Strike,
  shownOutline,
  type View,
} from './scene.ts';
import { type Figure, hasFrontIn, type Place, type Step, type Story, sideOf } from './story.ts';

/** Along the map's longer side. */
const UNITS = 1000;

export const scaleOf = (view: View): number => UNITS / Math.max(view.width, view.depth);

export const pointOf = (view: View, { x, y }: Point): [number, number] => [
  Math.round(scaleOf(view) * (x - view.left)),
  Math.round(scaleOf(view) * (view.bottom + view.depth - y)),
];

export const styleOf = ({ from, kind, told }: Strike): string => `side-${sideOf(from)} ${kind}${told ? ' told' : ''}`;

export const fateOf = (place: Place | undefined): string =>
  place?.away ? 'away' : (place?.fate ?? (place?.hidden ? 'hidden' : ''));

export function statusOf(story: Story, step: Step): string {
  const scores = step === story.end ? story.battle.scores : roundBefore(story, step)?.scores;
  const left = (['A', 'B'] as const).map((side) => `${side}: ${leftOf(story, step.after, side)}`).join(' · ');
  return scores ? `${left} · score ${scoreInWords(scores)}` : left;
}

export const riderMarks = (story: Story, view: View, step: Step): NonNullable<Frame['riders']> =>
  ridersOf(story, view, step).map(({ text, ...point }) => [...pointOf(view, point), text]);

/** The order in which they are drawn, so that the fallen never lie on top of the living. */
export function figuresByFall({ figures, steps }: Story): Figure[] {
  const lives = new Map(
    [...figures.keys()].map((label) => [label, steps.findLastIndex(({ after }) => !after.get(label)?.fate)]),
  );
  return [...figures.values()].sort((a, b) => (lives.get(a.label) as number) - (lives.get(b.label) as number));
}

export const bodyMarks = (
  story: Story,
  view: View,
  step: Step,
): [transform: string, outline: string, front: string][] =>
  story.bodies.map((body) => {
    const outline = shownOutline(body, step);
    if (!outline) return ['', '', ''];
    return [
      `translate(${pointOf(view, outline).join(' ')}) rotate(${Math.round(outline.heading)})`,
      pathOfBox(outline, 0, scaleOf(view)),
      hasFrontIn(body, step.after) ? pathOfFront(outline, 0, scaleOf(view), view.figure) : '',
    ];
  });

export const arrowMarks = (story: Story, view: View, step: Step): NonNullable<Frame['arrows']> =>
  arrowsOf(story, view, step).map(({ line, side, kind, told }) => [
    `translate(${pointOf(view, line[0]).join(' ')})`,
    pathOfArrow(line, scaleOf(view), view.figure),
    `side-${side} arrow ${kind}${told ? ' told' : ''}`,
  ]);

export function filmOf(story: Story, view: View): Film {
  const numbers = new Map(figuresByFall(story).map(({ label }, index) => [label, index]));
  const numberOf = (label: string): number => numbers.get(label) as number;
  const moveOf = (label: string, place: Place): Frame['moves'][number] =>
    place.outline
      ? [numberOf(label), ...pointOf(view, place), Math.round(place.outline.heading)]
      : [numberOf(label), ...pointOf(view, place)];
  const steps = [...story.steps, story.end];
  const marks = steps.map((step) => bodyMarks(story, view, step));
  const frames = steps.map((step, index): Frame => {
    const last = steps[index - 1]?.after ?? step.before;
    const changed = [...step.after].filter(([label, place]) => place !== last.get(label));
    const moved = changed.filter(([label, { x, y, outline }]) => {
      const was = last.get(label);
      return x !== was?.x || y !== was.y || outline?.heading !== was.outline?.heading;
    });
    const frame: Frame = {
      round: step.round,
      caption: step === story.end ? endingOf(story) : captionOf(story, step),
      status: statusOf(story, step),
      holders: roundBefore(story, step)?.holders,
      moves: moved.map(([label, place]) => moveOf(label, place)),
      fates: changed.flatMap(([label, place]): Frame['fates'] =>
        fateOf(place) === fateOf(last.get(label)) ? [] : [[numberOf(label), fateOf(place)]],
      ),
      strikes: looseStrikesOf(story, step).map((strike) => [
        numberOf(strike.from),
        numberOf(strike.to),
        styleOf(strike),
      ]),
    };
    const riders = riderMarks(story, view, step);
    if (riders.length > 0) frame.riders = riders;
    if (story.bodies.length === 0) return frame;
    const bodies = marks[index].flatMap(
      (mark, body): NonNullable<Frame['bodies']> =>
        mark.join() === marks[index - 1]?.[body].join() ? [] : [[body, ...mark]],
    );
    return { ...frame, bodies, arrows: arrowMarks(story, view, step) };
  });
  return { frames, still: momentsOf(story).height };
}
