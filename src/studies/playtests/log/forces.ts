/** Reads a force as people write it in a log: by its name, or with plurals and words for the signs. */
import { getOrMake } from '../../../base/maps.ts';
import { nameKey, nearestName } from '../../../base/names.ts';
import { attempt, InputError, type Problem, quote, refuse, type Source } from '../../../base/problems.ts';
import { type Force, textOfForce } from '../../../ruleset/forces/force.ts';
import { parseForce } from '../../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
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

/** The key of the thing of which this is the name, or its plural. */
export function singularIn(things: { has(key: string): boolean }, name: string): string | undefined {
  const key = nameKey(name);
  return [key, ...PLURALS.map(([ending, singular]) => key.replace(ending, singular))].find((each) => things.has(each));
}

/** "10 orcs with shields and 2 elves" as `10 orc + shield, 2 elf`. Gives back what it doesn't know as it is. */
function inPlainForm({ units, gear }: Ruleset, text: string): string {
  const parts = text
    .replace(COST, '')
    .replace(/[,;.]\s*$/, '')
    .split(JOINERS);
  for (let at = 0; at < parts.length; at += 2) {
    const [, count = '', name] = /^(\d+\s*[x×]?\s+|\d+\s*×|an? )?(.*)$/is.exec(parts[at]) as string[];
    const [unit, piece] = [singularIn(units, name), singularIn(gear, name)];
    const joiner = parts[at - 1]?.trim().toLowerCase() ?? '';
    const isGear = ['+', 'with', 'w/'].includes(joiner) || (['and', '&'].includes(joiner) && unit === undefined);
    const found = isGear ? piece : unit;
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
      const plain = (): Force => parseForce(ruleset, { ...source, text: inPlainForm(ruleset, source.text) });
      // A place within the text means nothing once it has been rewritten, but a cell has no places within it.
      if (source.document.cell) return plain();
      const loose = attempt([], plain);
      if (loose) return loose;
      throw new InputError(faults);
    });
  }

  /** A cell such as `Wall: 15 man + shield` names its force for every other row. */
  learn(source: Source): void {
    const named = splitNamed(source);
    if (!named) return;
    const [force, earlier] = [this.parse(named.force), this.names.get(nameKey(named.name))];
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
      return { force: this.parse(source) };
    // "Orcs" is a whole army, and one orc would be a very bad guess at it.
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
