/** A result's charts, one by one, each with a name for its file. */
import { refuse } from '../../base/problems.ts';
import type { Chart, Exhibit, Section } from '../presentation.ts';

const LONGEST_NAME = 48;

export interface Figure {
  /** Such as `03-who-wins`. It has only letters that every disk and address allows. */
  name: string;
  section: Section;
  exhibit: Exhibit;
  chart: Chart;
}

/** A file, and the charts that go in a folder beside it, by their files' names. */
export interface Rendering<Contents = string> {
  whole: Contents;
  parts?: Map<string, Contents>;
}

export const FIGURE_NAME = /^\d{2,}-[a-z\d-]+$/;

function slugOf(text: string): string {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = (bare.match(/[a-z\d]+/g) ?? ['chart']).join('-');
  return words.length > LONGEST_NAME ? words.slice(0, LONGEST_NAME + 1).replace(/-[^-]*$/, '') : words;
}

export function figuresOf(sections: Section[]): Figure[] {
  const all = sections.flatMap((section) =>
    section.exhibits.flatMap((exhibit) => (exhibit.charts ?? []).map((chart) => ({ section, exhibit, chart }))),
  );
  return all.map((figure, index) => {
    const words = figure.chart.title ?? figure.exhibit.title ?? figure.section.title;
    return { ...figure, name: `${String(index + 1).padStart(2, '0')}-${slugOf(words)}` };
  });
}

export function someFiguresOf(sections: Section[]): Figure[] {
  const figures = figuresOf(sections);
  return figures.length > 0 ? figures : refuse('This result has no chart. Write it as .html, .md or .csv instead.');
}

/** From the widest to the narrowest. */
export const captionsOf = ({ section, exhibit, chart }: Figure): string[] =>
  ['advice' in section ? undefined : section.title, exhibit.title, chart.title, chart.subtitle].filter(
    (text) => text !== undefined,
  );
