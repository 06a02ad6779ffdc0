import { BLOOD, GROUND, LOOKS, OBJECTIVE, PAINT } from './scene.ts';

const sides = Object.entries(PAINT).map(
  ([side, { fill, ink, line }]) => `.replay .side-${side} { color: ${line}; fill: ${fill}; }
.replay .side-${side} text { fill: ${ink}; }
.replay .objective[data-holder="${side}"] { fill: ${fill}55; stroke: ${line}; }`,
);
const looks = Object.entries(LOOKS).map(([look, { colour }]) => `.replay .${look} { fill: ${colour}; }`);

/** It leaves room for the controls, the caption and the key, below the workbench's tabs. */
const MAP_HEIGHT = 'max(260px, 100vh - 370px)';

/** Without script, a map has no `live` class, and is a still with no controls. */
export const REPLAY_STYLE = `
${[...sides, ...looks].join('\n')}
.replay { break-inside: avoid; }
.replay .window { overflow: auto; }
.replay .map { width: 100%; max-height: ${MAP_HEIGHT}; overflow: hidden; }
.replay.zoomed .window { max-height: ${MAP_HEIGHT}; }
.replay.zoomed .map { width: 250%; max-width: none; max-height: none; }
.replay .ground { fill: ${GROUND}; stroke: #aab2bb; }
.replay .squares { fill: none; stroke: #0000000f; }
.replay .piece { stroke: #00000040; }
.replay .objective { fill: ${OBJECTIVE}1a; stroke: ${OBJECTIVE}; stroke-width: 2; stroke-dasharray: 6 4; }
.replay .ruler { fill: none; stroke: #55606c; }
.replay rect, .replay circle, .replay line, .replay path { vector-effect: non-scaling-stroke; }
.replay text { text-anchor: middle; dominant-baseline: central; }
.replay .name { fill: #3d4650; font-size: 15px; }
.replay .figure { stroke: currentColor; }
.replay .figure text { stroke: none; font-weight: 700; }
.replay .cross { display: none; fill: none; stroke-width: 1.5; }
.replay .number, .replay.numbered .map .letter, .replay [data-fate^="dead"] text, .replay [data-fate="fled"], .replay [data-fate="away"] { display: none; }
.replay.numbered :is([data-fate=""], [data-fate="hidden"]) .number, .replay [data-fate^="dead"] .cross { display: inline; }
.replay [data-fate="hidden"] .base { fill: #fff; stroke-dasharray: 3 2; }
.replay .figure[data-fate="hidden"] text { fill: currentColor; }
.replay [data-fate="dead"] { opacity: 0.45; }
.replay [data-fate="dead"] .base { display: none; }
.replay [data-fate$="fresh"] .base { fill-opacity: 0.25; }
.replay [data-fate="dead fresh"] .cross { stroke: #1d242c; stroke-width: 2.5; }
.replay [data-fate="fled fresh"] { stroke-dasharray: 2 2; }
.replay line { stroke: currentColor; stroke-linecap: round; pointer-events: none; }
.replay .trail { stroke: #00000030; }
.replay .shot { stroke-dasharray: 4 4; }
.replay .shot.told { stroke-width: 2; stroke-dasharray: none; }
.replay .blow { stroke: #1d242c; stroke-width: 5; }
.replay .blow.told { stroke-width: 8; }
.replay .outline { fill-opacity: 0.18; stroke: currentColor; stroke-opacity: 0.6; }
.replay .zone { fill-opacity: 0.07; stroke: currentColor; stroke-opacity: 0.5; stroke-dasharray: 8 5; }
.replay .role { text-anchor: start; font-style: italic; }
.replay .riders text { fill: #1d242c; stroke: #fff; stroke-width: 5; paint-order: stroke; font-size: 16px; font-weight: 700; }
.replay .front { fill: #1d242c; }
.replay .arrow { fill: currentColor; stroke: currentColor; stroke-width: 1.5; pointer-events: none; }
.replay .arrow.march, .replay .arrow.pushed { color: #6b7580; }
.replay .arrow.pushed { stroke-dasharray: 2 3; }
.replay .arrow.charge { color: #1d242c; stroke-width: 3; }
.replay .arrow.shot:not(.told) { fill: none; stroke-width: 1; }
.replay .arrow.blow { color: ${BLOOD}; stroke: currentColor; stroke-width: 3; }
.replay .controls { display: none; flex-wrap: wrap; align-items: center; gap: 6px; margin-bottom: 8px; scroll-margin-top: 52px; }
.replay.live .controls { display: flex; }
.replay button { min-width: 44px; min-height: 36px; padding: 0 10px; border: 1px solid #aab2bb; border-radius: 4px; background: #fff; color: inherit; font: inherit; font-size: 0.875rem; cursor: pointer; }
.replay .play { width: 64px; }
.replay [aria-pressed="true"] { background: #1d242c; color: #fff; }
.replay .scrubber { flex: 1 1 160px; min-height: 36px; margin: 0; accent-color: ${PAINT.A.fill}; }
.replay .status { display: flex; gap: 16px; justify-content: space-between; font-size: 0.875rem; }
.replay .status p { margin: 4px 0 0; }
.replay.live .caption { height: 4.5em; overflow-y: auto; }
.replay .left { white-space: nowrap; font-weight: 600; font-variant-numeric: tabular-nums; }
.replay .key { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 4px 0; padding: 0; list-style: none; font-size: 0.8rem; }
.replay .key li { display: flex; gap: 6px; margin: 0; }
.replay .key svg { flex: none; width: 18px; height: 18px; }
.replay:not(.live) .keys { display: none; }
@media screen and (prefers-reduced-motion: no-preference) {
  .replay.gliding :is(.figure, .oblong, .body) { transition: transform 0.4s; }
}
@media screen and (max-width: 640px) {
  .replay button { min-height: 44px; }
  .replay .scrubber { order: -1; flex-basis: 100%; }
  .replay .status { flex-direction: column-reverse; gap: 0; }
  .replay.live .caption { height: 6em; }
  .replay:not(.zoomed) .name { font-size: 24px; }
}
@media (hover: none) {
  .replay .keys { display: none; }
}
@media print {
  .replay.live .controls, .replay .keys { display: none; }
  .replay.live .window { max-height: none; }
  .replay.live .map, .replay .map { width: 100%; max-height: 11cm; }
  .replay.live .caption { height: auto; }
}
`;
