/** Reads a force as people write it in a log: by its name, or with plurals and words for the signs. */
import { getOrMake } from '../../../base/maps.ts';
import { nameKey, nearestName } from '../../../base/names.ts';
import { attempt, InputError, type Problem, quote, refuse, type Source } from '../../../base/problems.ts';
import { type Force, sizeOfForce, textOfForce } from '../../../ruleset/forces/force.ts';
import { parseForce } from '../../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { pointsOf, usualBudget } from '../../armies/budget.ts';
import { splitNamed } from '../../force-names.ts';
import type { NamedForce } from '../../opener.ts';

export interface LoggedForce {
  force: Force;
  name?: string;
}

const PLURALS: [RegExp, string][] = [
  [/s$/, ''],
  [/es$/, ''],
  [/ies$/, 'y'],
  [/ves$/, 'f'],
  [/ves$/, 'fe'],
  [/men$/, 'man'],
  [/men-/, 'man-'],
];
const COST = /\s*[([]\s*[\d.,]+ ?(?:pts?|points?)\.?\s*[)\]]\s*$/i;
const JOINERS = /(\s*[,;+()]\s*|\s+(?:with|w\/|and|&)\s+)/i;
/** A number of figures, at the start of any entry. */
const COUNT = /(?:^|[,;(]|\sand\s|&)\s*(?:\d+\s*[x×]?\s|\d+\s*[x×(]|an?\s)/i;
/** With no numbers, a cell is taken for single figures only if they come to this share of the usual force. */
const WHOLE_FORCE = 0.5;

/** The key of the thing of which this is the name, or its plural. */
export function singularIn(things: { has(key: string): boolean }, name: string): string | undefined {
  const key = nameKey(name);
  return [key, ...PLURALS.map(([ending, singular]) => key.replace(ending, singular))].find((each) => things.has(each));
}

/** "10 orcs with shields and 2 elves" as `10 orc + shield, 2 elf`. Gives back what it doesn't know as it is. */
function inPlainForm({ units, gear }: Ruleset, source: Source): string {
  const parts = source.text
    .replace(COST, '')
    .replace(/[,;.]\s*$/, '')
    .split(JOINERS);
  for (let at = 0; at < parts.length; at += 2) {
    const [, count = '', name] = /^(\d+\s*[x×]?\s+|\d+\s*×|an? )?(.*)$/is.exec(parts[at]) as string[];
    const [unit, piece] = [singularIn(units, name), singularIn(gear, name)];
    const joiner = parts[at - 1]?.trim().toLowerCase() ?? '';
    const isGear = ['+', 'with', 'w/'].includes(joiner) || (['and', '&'].includes(joiner) && unit === undefined);
    const found = isGear ? piece : unit;
    if (!isGear && count === '' && unit !== undefined && unit !== nameKey(name))
      refuse(`${quote(name)} doesn't say how many. Put the number before it, as in ${quote(`10 ${name}`)}.`, source);
    if (at > 0 && !/[()]/.test(joiner)) parts[at - 1] = isGear ? ' + ' : ', ';
    if (found !== undefined && (!isGear || !/\d/.test(count))) parts[at] = `${/\d/.test(count) ? count : ''}"${found}"`;
  }
  return parts.join('');
}

export class ForceReader {
  private readonly known = new Map<string, Force>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly names: Map<string, NamedForce>,
  ) {}

  private parse(source: Source): Force {
    return getOrMake(this.known, source.text, () => {
      const [faults, { ruleset }] = [[] as Problem[], this];
      const force = attempt(faults, () => parseForce(ruleset, source));
      if (force) return force;
      const plain = (): Force => parseForce(ruleset, { ...source, text: inPlainForm(ruleset, source) });
      // A place within the text means nothing once it has been rewritten, but a cell has no places within it.
      if (source.document.cell) return plain();
      const loose = attempt([], plain);
      if (loose) return loose;
      throw new InputError(faults);
    });
  }

  /** "Orc" may be a faction, or an army of orcs, and one orc would be a very bad guess at either. */
  private parseCell(source: Source): Force {
    const [force, { ruleset }] = [this.parse(source), this];
    const text = source.text.replace(COST, '');
    if (COUNT.test(text) || pointsOf(ruleset, force) >= WHOLE_FORCE * usualBudget(ruleset)) return force;
    const [[{ profile }]] = force;
    refuse(
      `${quote(text)} doesn't say how many, so it could be a whole army or ${sizeOfForce(force) === 1 ? 'one figure' : 'a few figures'}. Write the numbers, as in ${quote(`10 ${profile.name}`)} or ${quote(textOfForce(force).replace(/^(?!\d)/, '1 '))}.`,
      source,
    );
  }

  /** A cell such as `Wall: 15 man + shield` names its force for every other row. */
  learn(source: Source): void {
    const named = splitNamed(source);
    if (!named) return;
    const [force, earlier] = [this.parseCell(named.force), this.names.get(nameKey(named.name))];
    if (earlier && textOfForce(this.parse(earlier.force)) !== textOfForce(force))
      refuse(
        `${quote(named.name)} is already the name of ${quote(earlier.force.text)}. Give this force another.`,
        source,
      );
    this.names.set(nameKey(named.name), earlier ?? named);
  }

  read(source: Source): LoggedForce {
    const named = splitNamed(source) ?? this.names.get(nameKey(source.text.replace(COST, '')));
    if (named) return { force: this.parse(named.force), name: named.name };
    const { text } = source;
    if (/[\d+,"]/.test(text.replace(/\s\S*\d+$/, '')) || this.ruleset.units.has(nameKey(text)))
      return { force: this.parseCell(source) };
    const near = nearestName(
      text,
      [...this.names.values()].map(({ name }) => name),
    );
    const advice = near
      ? `Did you mean ${quote(near)}?`
      : `Write it out, as in \`10 archer + shield, 2 knight\`; or say once what it is, as in ${quote(`${text}: 10 archer`)}, here or in a sheet of \`forces\`.`;
    refuse(`${quote(text)} is not a force, or the name of one. ${advice}`, source);
  }
}
