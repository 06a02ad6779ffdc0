/** Charts as Vega-Lite specs, with their data, to be restyled or set in another page. */
import { factsOf, type Recorded } from '../about.ts';
import { partsOf } from '../catalogue.ts';
import { FRAME } from '../charts/theme.ts';
import { wrap } from '../text/wrap.ts';
import { captionsOf, type Figure, type Rendering, someFiguresOf } from './chart-files.ts';

const TITLE_COLUMNS = 90;
/** Left to itself, Vega-Lite would give charts that stand together one scale of each of these kinds. */
const CHANNELS = ['color', 'fill', 'stroke', 'opacity', 'shape', 'size', 'strokeWidth', 'strokeDash'];
const APART = Object.fromEntries(CHANNELS.map((channel) => [channel, 'independent']));

/** Vega loses or fails on a title that is exactly `__proto__`, `constructor` or the like. */
const harmless = (line: string): string => (line in Object.prototype ? `${line} ` : line);

function titled(figure: Figure) {
  const [text, ...subtitle] = captionsOf(figure).map((caption) => wrap(caption, TITLE_COLUMNS).map(harmless));
  return { ...figure.chart.spec, title: { text, subtitle: subtitle.flat(), anchor: 'start', offset: 12 } };
}

function stacked(figures: Figure[]) {
  const vconcat = figures.map(titled).map(({ $schema, config, background, padding, autosize, ...view }) => view);
  return { ...FRAME, spacing: 40, resolve: { scale: APART }, vconcat };
}

/** Every chart in one spec; and if there are several, each in one of its own. */
export function renderSpecs(result: Recorded): Rendering {
  const figures = someFiguresOf(partsOf(result));
  const usermeta = Object.fromEntries(factsOf(result));
  const fileOf = (spec: object): string => `${JSON.stringify({ ...spec, background: 'white', usermeta }, null, 2)}\n`;
  if (figures.length === 1) return { whole: fileOf(titled(figures[0])) };
  const parts = new Map(figures.map((figure) => [figure.name, fileOf(titled(figure))]));
  return { whole: fileOf(stacked(figures)), parts };
}
