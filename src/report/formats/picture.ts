/** Charts as SVG files that stand alone. They are on white, so that they can be read on a dark page too. */

import { groupBy } from '../../base/maps.ts';
import { factsOf, type Recorded, titleOf } from '../about.ts';
import { isReport, partsOf } from '../catalogue.ts';
import { COLOURS, FONT, textWidth, WIDTHS } from '../charts/theme.ts';
import type { Chart, Section } from '../presentation.ts';
import { escaped } from '../text/escape.ts';
import { sentences } from '../text/phrases.ts';
import { wrap } from '../text/wrap.ts';
import { type Figure, type Rendering, someFiguresOf } from './chart-files.ts';
import { drawSvg, sizeOf } from './svg.ts';

interface Box {
  width: number;
  height: number;
  markup: string;
}

const MARGIN = 16;
const GAP = 12;
const BOLD_WIDENING = 1.08;
const LOOKS = {
  title: { size: 20, bold: true, colour: COLOURS.ink },
  heading: { size: 16, bold: true, colour: COLOURS.ink },
  caption: { size: 13, bold: true, colour: COLOURS.ink },
  quiet: { size: 12, bold: false, colour: COLOURS.quiet },
};

const NOTHING: Box = { width: 0, height: 0, markup: '' };
const placed = ({ markup }: Box, x: number, y: number): string => `<g transform="translate(${x},${y})">${markup}</g>`;

function words(text: string | undefined, look: keyof typeof LOOKS, room: number = WIDTHS.wide): Box {
  if (!text) return NOTHING;
  const { size, bold, colour } = LOOKS[look];
  const measure = (line: string): number => Math.ceil(textWidth(line, size) * (bold ? BOLD_WIDENING : 1));
  const [lines, step] = [wrap(text, room, measure), Math.round(1.35 * size)];
  const drawn = lines.map((line, index) => `<text y="${size + index * step}">${escaped(line)}</text>`);
  return {
    width: Math.max(...lines.map(measure)),
    height: lines.length * step,
    markup: `<g font-family="${FONT}" font-size="${size}px"${bold ? ' font-weight="bold"' : ''} fill="${colour}">${drawn.join('')}</g>`,
  };
}

function column(boxes: Box[], gap = GAP): Box {
  const whole = { ...NOTHING };
  for (const box of boxes.filter(({ markup }) => markup)) {
    const top = whole.markup ? whole.height + gap : 0;
    whole.markup += `${placed(box, 0, top)}\n`;
    [whole.width, whole.height] = [Math.max(whole.width, box.width), top + box.height];
  }
  return whole;
}

/** Small charts stand two abreast. */
function rows(boxes: Box[]): Box {
  const half = WIDTHS.wide / 2;
  if (boxes.some(({ width }) => width > half)) return column(boxes);
  const pairs = boxes.flatMap((box, index): Box[] => {
    if (index % 2 === 1) return [];
    const next = boxes[index + 1];
    if (!next) return [box];
    const height = Math.max(box.height, next.height);
    const markup = placed(box, 0, height - box.height) + placed(next, half + GAP, height - next.height);
    return [{ width: half + GAP + next.width, height, markup }];
  });
  return column(pairs);
}

async function chartBox({ title, subtitle, spec }: Chart): Promise<Box> {
  const svg = await drawSvg(spec);
  const drawing = { ...sizeOf(svg), markup: svg.replace(/^<svg[^>]*>|<\/svg>$/g, '') };
  const room = Math.max(drawing.width, WIDTHS.narrow);
  return column([words(title, 'caption', room), words(subtitle, 'quiet', room), drawing], 2);
}

function fileOf(box: Box, title: string): string {
  const [width, height] = [box.width, box.height].map((length) => Math.ceil(length) + 2 * MARGIN);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" aria-label="${escaped(title)}">
<rect width="${width}" height="${height}" fill="#fff"/>
${placed(box, MARGIN, MARGIN)}
</svg>
`;
}

/** For a page that says the rest. */
export const chartFile = async (chart: Chart, title: string): Promise<string> => fileOf(await chartBox(chart), title);

type Drawn = Figure & { box: Box };

/** All are of one exhibit. */
function exhibitBox(drawn: Drawn[]): Box {
  const { title, note, legend, tableShown } = drawn[0].exhibit;
  const explained = words(sentences(!tableShown && note, legend), 'quiet');
  return column([words(title, 'caption'), rows(drawn.map(({ box }) => box)), explained], GAP / 2);
}

function sectionBox(section: Section, heading: Box, drawn: Drawn[]): Box {
  const { subtitle, caveat, warnings, method } = section;
  const exhibits = groupBy(drawn, ({ exhibit }) => exhibit).map(exhibitBox);
  const cautions = [caveat && `Caveat: ${caveat}`, ...warnings.map((each) => `Warning: ${each.split('\n')[0]}`)];
  const small = [...cautions, method].map((text) => words(text, 'quiet'));
  return column([column([heading, words(subtitle, 'quiet')], 2), ...exhibits, ...small]);
}

/** An opening comes before the first section. */
const numbered = (title: string, number: number): string => (number > 0 ? `${number}. ${title}` : 'At a glance');

/** Every chart in one picture; and if there are several, each in one of its own. */
export async function renderPictures(result: Recorded): Promise<Rendering> {
  const sections = partsOf(result);
  const first = result.study === 'report' ? 0 : 1;
  const title = titleOf(result, sections);
  const drawn: Drawn[] = [];
  for (const figure of someFiguresOf(sections)) drawn.push({ ...figure, box: await chartBox(figure.chart) });
  const facts = factsOf(result).map(([term, fact]) => words(`${term}: ${fact}`, 'quiet'));
  const pictureOf = (shown: Drawn[]): string => {
    const boxes = sections.flatMap((section, index) => {
      const own = shown.filter((each) => each.section === section);
      const heading = words(isReport(result) ? numbered(section.title, first + index) : section.title, 'heading');
      return own.length > 0 ? sectionBox(section, heading, own) : [];
    });
    const top = isReport(result) ? words(title, 'title') : NOTHING;
    return fileOf(column([top, ...boxes, column(facts, 0)], 2 * GAP), title);
  };
  const alone = drawn.length > 1 ? drawn : [];
  return { whole: pictureOf(drawn), parts: new Map(alone.map((each) => [each.name, pictureOf([each])])) };
}
