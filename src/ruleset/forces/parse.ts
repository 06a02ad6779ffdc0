/** Reads a force such as `4 dwarf + shield, 2x (9 trooper + rifle, sergeant + aim=2)`. */

import { LIMITS } from '../../base/limits.ts';
import { nameKey, namesOf, suggestion } from '../../base/names.ts';
import { attempt, type Problem, quote, refuse, refuseAll, type Source, type Span } from '../../base/problems.ts';
import type { Answer } from '../../dice/program.ts';
import type { Name } from '../../dice/syntax.ts';
import { TACTICS, type Tactic } from '../built-in.ts';
import type { Gear, Ruleset, Unit } from '../model.ts';
import { checkNumeral } from '../read/numerals.ts';
import { readValue } from '../stat-values.ts';
import { type Force, forceOf, type Group } from './force.ts';
import { type Profile, profileOf } from './profile.ts';
import { inOneFormation } from './stances.ts';

const EXAMPLE = 'A force looks like `4 archer + shield, 2 knight`.';
const TOO_MANY = `A side's limit is ${LIMITS.sideFigures} figures.`;

/** What follows a unit: gear, or a stat and its value. */
interface Extra {
  name: Name;
  value?: Name;
}

export interface Line {
  count: number;
  unit: Name;
  extras: Extra[];
}

class ForceParser {
  /** What is still to be read, without the spaces before it. */
  private rest: string;

  constructor(
    private readonly source: Source,
    private readonly ruleset: Ruleset,
  ) {
    this.rest = source.text.trimStart();
  }

  private get at(): number {
    return this.source.text.length - this.rest.length;
  }

  private match(pattern: RegExp): Name | undefined {
    const found = pattern.exec(this.rest);
    if (!found) return undefined;
    const start = this.at;
    this.rest = this.rest.slice(found[0].length).trimStart();
    const span = { source: this.source, start, end: start + found[0].trimEnd().length };
    return { text: (found[1] ?? found[0]).trim(), span };
  }

  private fail(wanted: string): never {
    const start = this.at;
    refuse(`Expected ${wanted} here. ${EXAMPLE}`, { source: this.source, start, end: start + 1 });
  }

  private word(wanted: string): Name {
    return (
      this.match(/^"([^"]*)"/) ?? this.match(/^["“]([^"”]*)["”]/) ?? this.match(/^[^,+()="“]+/) ?? this.fail(wanted)
    );
  }

  /** A comma ends an entry, so `1,250` would be taken for two things. */
  private checkComma(): void {
    const [text] = /^[-+]?\d+,\d+/.exec(this.rest) ?? [];
    if (text) checkNumeral(text, { source: this.source, start: this.at, end: this.at + text.length });
  }

  private value(): Name {
    this.checkComma();
    return this.match(/^\+?(?:[^,+()="“]|\+(?=\s*(?:[\d,+)]|$)))+/) ?? this.word('a value');
  }

  /** A unit's name may itself start with a number. */
  private count(): number {
    const [ahead] = /^[^,+()="“]*(?=[,+)]|$)/.exec(this.rest) ?? [];
    if (ahead !== undefined && this.ruleset.units.has(nameKey(ahead))) return 1;
    this.checkComma();
    const count = this.match(/^([-+]?[\d.]+)(?:\s*×|\s*[xX](?=[\s("“])|(?=[\s("“]))/);
    if (!count) return 1;
    checkNumeral(count.text, count.span);
    if (!/^\d+$/.test(count.text) || Number(count.text) < 1) {
      refuse('A number of figures must be a whole number, 1 or more.', count.span);
    }
    return Number(count.text) > LIMITS.sideFigures ? refuse(TOO_MANY, count.span) : Number(count.text);
  }

  private extras(): Extra[] {
    const extras: Extra[] = [];
    while (this.match(/^\+/)) {
      const name = this.word('gear, or a stat such as `aim=2`');
      extras.push({ name, value: this.match(/^=/) && this.value() });
    }
    return extras;
  }

  private line(count: number): Line {
    return { count, unit: this.word('the name of a unit'), extras: this.extras() };
  }

  /** Gives one group, and how many of it there are. */
  private entry(): [Line[], number] {
    const count = this.count();
    if (!this.match(/^\(/)) return [[this.line(count)], 1];
    const lines: Line[] = [];
    do lines.push(this.line(this.count()));
    while (this.match(/^,/));
    if (!this.match(/^\)/)) this.fail('`,`, `+` or a closing `)`');
    const shared = this.extras();
    return [lines.map((line) => ({ ...line, extras: [...line.extras, ...shared] })), count];
  }

  force(): [Line[], number][] {
    const entries: [Line[], number][] = [];
    let figures = 0;
    do {
      const [lines, times] = this.entry();
      entries.push([lines, times]);
      figures += times * lines.reduce((sum, line) => sum + line.count, 0);
      if (figures > LIMITS.sideFigures) refuse(`${TOO_MANY} This force has more.`, this.source);
    } while (this.match(/^,/));
    if (!this.match(/^$/)) this.fail('`,` or `+`');
    return entries;
  }
}

function findUnit({ text, span }: Name, { units, gear }: Ruleset): Unit {
  const advice = (): string =>
    gear.has(nameKey(text))
      ? `It is gear: put a unit before it, as in ${quote(`${namesOf(units)[0]} + ${text}`)}.`
      : suggestion(text, namesOf(units));
  return units.get(nameKey(text)) ?? refuse(`${quote(text)} is not a unit. ${advice()}`, span);
}

function findGear({ text, span }: Name, { units, gear }: Ruleset): Gear {
  const advice = (): string =>
    units.has(nameKey(text)) ? 'It is a unit: put a comma before it, not `+`.' : suggestion(text, namesOf(gear));
  return gear.get(nameKey(text)) ?? refuse(`${quote(text)} is not gear. ${advice()}`, span);
}

export function readTactic(text: string, span?: Span): Tactic {
  const tactic = TACTICS.find((known) => known === nameKey(text));
  return tactic ?? refuse(`${quote(text)} is not a tactic. ${suggestion(text, TACTICS)}`, span);
}

function readSetting(name: Name, { text, span }: Name, ruleset: Ruleset): Answer {
  const stat = ruleset.stats.get(nameKey(name.text));
  if (!stat) refuse(`${quote(name.text)} is not a stat. ${suggestion(name.text, namesOf(ruleset.stats))}`, name.span);
  const { source, start } = span;
  const value = readValue(stat, { ...source, text, locate: (offset) => source.locate(start + offset) });
  const { words } = ruleset.rulebook.vocabulary;
  if (typeof value !== 'string' || words.has(value)) return value;
  refuse(`The rules never use the word ${quote(text)}. ${suggestion(text, words.values())}`, span);
}

function resolve({ unit, extras }: Line, ruleset: Ruleset, problems: Problem[]): Profile | undefined {
  const before = problems.length;
  const found = attempt(problems, () => findUnit(unit, ruleset));
  const gear: Gear[] = [];
  const overrides = new Map<string, Answer>();
  let tactic: Tactic | undefined;
  for (const { name, value } of extras) {
    const key = nameKey(name.text);
    attempt(problems, () => {
      if (!value) gear.push(findGear(name, ruleset));
      else if (overrides.has(key) || (key === 'tactic' && tactic))
        refuse(`${quote(name.text)} is set twice.`, name.span);
      else if (key === 'tactic') tactic = readTactic(value.text, value.span);
      else overrides.set(key, readSetting(name, value, ruleset));
    });
  }
  return found && problems.length === before ? profileOf(ruleset, found, gear, overrides, tactic) : undefined;
}

/** Each entry's lines, and how many times it is taken, before any name is looked up. */
export const entriesOfForce = (ruleset: Ruleset, source: Source): [Line[], number][] =>
  new ForceParser(source, ruleset).force();

/** The groups and their profiles just as they are written. */
export function parseGroups(ruleset: Ruleset, source: Source): Group[] {
  const problems: Problem[] = [];
  const groups = entriesOfForce(ruleset, source).flatMap(([lines, times]) => {
    const group = lines.flatMap((line) => {
      const profile = resolve(line, ruleset, problems);
      return profile ? [{ profile, count: line.count }] : [];
    });
    return Array.from({ length: times }, () => group);
  });
  refuseAll(problems);
  return groups;
}

/** As a user means them, in the order in which they were typed. */
export const readGroups = (ruleset: Ruleset, source: Source): Group[] =>
  parseGroups(ruleset, source).map((group) => inOneFormation(ruleset, group));

export const parseForce = (ruleset: Ruleset, source: Source): Force => forceOf(readGroups(ruleset, source));

export function parseProfile(ruleset: Ruleset, source: Source): Profile {
  const [body, ...others] = parseGroups(ruleset, source).flat();
  if (others.length === 0 && body.count === 1) return body.profile;
  refuse('Give one unit with its gear here, with no number and no comma.', source);
}
