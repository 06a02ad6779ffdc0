/** What a study has to say, as plain data that any format can draw. Every string is plain text. */
import type { TopLevelSpec } from 'vega-lite';
import type { Sheet } from './tables/sheet.ts';
import type { Table } from './tables/table.ts';

export interface Chart {
  /** Tells it from the other charts of its exhibit. It is set outside the drawing, where a long name can wrap. */
  title?: string;
  subtitle?: string;
  spec: TopLevelSpec;
  /** For a phone, if `spec` is too wide for one. */
  narrow?: TopLevelSpec;
}

/** Something that moves, which only a page can show. Its `html` is markup already; the rest is the same for every use. */
export interface Widget {
  html: string;
  style: string;
  script: string;
}

/** A table, and the charts that stand in front of it where charts can be drawn. */
export interface Exhibit extends Table {
  title?: string;
  /** What it shows, in sentences above it. */
  findings?: string[];
  /** Only if the table leaves out numbers that a spreadsheet should have. Otherwise they are the table's cells. */
  sheet?: Sheet;
  /** How to read the table. */
  note?: string;
  charts?: Chart[];
  /** A page shows this in place of the charts. */
  widget?: () => Widget;
  /** How to read the charts. */
  legend?: string;
  /** The table stays in view beneath the charts. */
  tableShown?: boolean;
  /** Too much for a terminal. */
  pageOnly?: boolean;
  /** What a terminal shows instead, to stand for the charts. */
  brief?: Table & { note: string };
  /** A terminal shows only so many rows, and says where the rest are. */
  terminalRows?: number;
}

export interface Presentation {
  title: string;
  /** Whole sentences, the most important first. A summary gives only these. */
  findings: string[];
  exhibits: Exhibit[];
  /** How it was played or worked out. */
  method: string;
  /** The ruleset's, if this is a result of battles. */
  caveat?: string;
}

export interface Section extends Presentation {
  /** The experiment's author's own words. */
  notes?: string;
  /** The study's own title, where the author has given it another, or a word on its standing in a report. */
  subtitle?: string;
  warnings: string[];
}

/** One change to make to a game. */
export interface Advice {
  action: string;
  evidence: string;
  /** What it does to the balance, if that is known. */
  effect?: string;
}

/** The first page of a balance report, after which all else is folded away. Its findings come before its advice. */
export interface Opening extends Section {
  advice: Advice[];
  /** What the advice comes to. */
  outcome?: string;
}

/** What a presenter may put in a list where it has nothing to say. */
export type Maybe<T> = T | false | undefined | '';

/** As a presenter writes it. What is blank is dropped later, and so is an exhibit whose table has no rows. */
export interface Draft extends Omit<Presentation, 'findings' | 'exhibits'> {
  findings: Maybe<string>[];
  exhibits: Maybe<Exhibit>[];
}

export type Body = Pick<Draft, 'findings' | 'exhibits'>;

export const finished = ({ findings, exhibits, ...rest }: Draft): Presentation => ({
  ...rest,
  findings: findings.flatMap((finding) => finding || []),
  exhibits: exhibits.flatMap((exhibit) => (exhibit && exhibit.rows.length > 0 ? exhibit : [])),
});
