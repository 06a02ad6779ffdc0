/** Removes a thing, and says beforehand what becomes of everything that uses it. */
import { groupBy } from '../../../base/maps.ts';
import { nameKey } from '../../../base/names.ts';
import { quote, refuse, textOf } from '../../../base/problems.ts';
import { capitalized } from '../../../report/text/numbers.ts';
import type { Stat } from '../../../ruleset/model.ts';
import { textOfValue } from '../../../ruleset/stat-values.ts';
import { FIELDS } from '../../studies/questions.ts';
import { startingValuesOf } from '../../threads/starting-values.ts';
import { put, type Steps, valueAt } from '../data.ts';
import { becoming, type Game, rulesOf } from '../game.ts';
import { withHeadings } from '../sheet-headings.ts';
import { type Fate, forceAfter, valuesAfter } from './in-questions.ts';
import { GONE, keepOffers, namesIn, swept } from './leftovers.ts';
import { type Mention, mentionsOf, placeOf, type Sense } from './mentions.ts';
import { type Respelling, respell, respelt } from './respell.ts';
import { HOMES, stepsOfWeapon, type Thing } from './things.ts';

export interface Removal {
  /** A sentence for each kind of use, that says what will happen to it. */
  effects: string[];
  make: () => Game;
}

/** The value that takes the place of a stat in a rule. */
function constantOf({ type, value }: Stat): string {
  const text = type === 'truth' ? String(value === 1) : textOfValue(value);
  return type === 'word' ? `"${text}"` : /^[\w.]+$/.test(text) ? text : `(${text})`;
}

/** For a name in a list or under a key: what goes with it, and what to say. `left` is whether the list has others. */
function lossOf({ steps, sense, text }: Mention, left: boolean): [Steps, string] {
  const path = steps.filter((step) => typeof step === 'string').map(nameKey);
  const [name, last] = [quote(text), path.at(-1)];
  if (path[0] === 'lists' && last === 'of') return [steps.slice(0, -1), `a limit on ${name} will be dropped`];
  if (path[1] === 'reactions') return [steps.slice(0, -1), `a reaction to ${name} will be dropped`];
  if (last === 'kinds' && !left) return [steps.slice(0, 4), `its pieces of ${name} will be removed`];
  if (path[0] === 'wounds') return [['wounds'], 'every figure will have one wound'];
  const emptied: Record<string, string> = {
    only: `was only for ${name}, and will be open to every unit`,
    'applies-to': `was only for ${name}, and will change every weapon`,
    factions: 'will be open to every faction',
    of: `carried only ${name}, and will carry any figures`,
  };
  const plain: Record<string, string> = { carries: `will no longer carry ${name}`, gear: `can no longer take ${name}` };
  if (sense === 'stat' || sense === 'weapon stat')
    return [steps, `will lose ${path[2] === 'add' || path[2] === 'set' ? 'the change to' : 'the value of'} ${name}`];
  return [steps, (left ? undefined : emptied[last ?? '']) ?? plain[last ?? ''] ?? `will no longer name ${name}`];
}

const inWords = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

function sentencesOf(effects: [place: string, effect: string][]): string[] {
  return groupBy(effects, ([, effect]) => effect).map((all) => {
    const places = [...new Set(all.map(([place]) => place))];
    const shown = places.length > 12 ? [...places.slice(0, 12), `${places.length - 12} more`] : places;
    return `${capitalized(inWords(shown))}: ${all[0][1]}.`;
  });
}

export function removalOf(game: Game, thing: Thing): Removal {
  const { ruleset, values } = game;
  const { kind, name } = thing;
  if (kind === 'unit' && ruleset.units.size === 1) refuse('A game needs at least one unit. Add another first.');
  if (kind === 'scenario' && ruleset.scenarios.size === 1)
    refuse('A game needs at least one mission. Add another first.');
  const [key, rules, mentions] = [nameKey(name), rulesOf(ruleset), mentionsOf(ruleset)];
  const entry: Steps | undefined =
    kind === 'weapon' ? stepsOfWeapon(rules, thing) : HOMES[kind] ? [HOMES[kind], name] : undefined;
  const effects: [string, string][] = [];

  const heirs = mentions.filter(
    (each) => each.key === key && nameKey(String(each.steps[2])) === 'like' && kind === 'unit',
  );
  const had = namesIn(rules, ruleset);
  const template = entry && heirs.length > 0 ? valueAt(rules, entry) : undefined;
  for (const { steps } of heirs)
    effects.push([placeOf(steps), `like ${quote(name)}, which will stay as a template that can't be fielded`]);
  if (kind === 'weapon' && entry && nameKey(String(entry[1])) !== nameKey(thing.owner?.name ?? ''))
    effects.push([quote(String(entry[1])), 'has this weapon, and all that is like it will lose it too']);
  if (entry) put(rules, entry, GONE);
  if (template) put(rules, ['templates', name], template);
  const has = namesIn(rules, ruleset);
  const own: Sense | undefined = kind === 'unit' || kind === 'gear' ? 'part' : kind === 'weapon' ? undefined : kind;
  const fate: Fate = (sense, other) =>
    (sense === own && other === key) || (had[sense]?.has(other) && !has[sense]?.has(other)) ? null : undefined;

  const isWithin = ({ steps }: Mention): boolean => entry !== undefined && valueAt(rules, steps.slice(0, 2)) === GONE;
  const isLost = ({ sense, key: other }: Pick<Mention, 'sense' | 'key'>): boolean => fate(sense, other) === null;
  const lost = mentions.filter(
    (each) => !isWithin(each) && !(template && each.sense === 'part') && valueAt(rules, each.steps) !== undefined,
  );
  const stat =
    kind === 'stat' ? ruleset.stats.get(key) : kind === 'weapon stat' ? ruleset.weaponStats.get(key) : undefined;
  const [respellings, marks] = [[] as Respelling[], [] as Steps[]];
  const listAt = ({ steps }: Mention): string =>
    (typeof steps.at(-1) === 'number' ? steps.slice(0, -1) : steps).join('\n');
  const unemptied = new Set(lost.filter((mention) => !isLost(mention)).map(listAt));
  for (const mention of lost) {
    const { reading, steps, sense, text } = mention;
    const place = placeOf(steps);
    const subject = reading?.within && { sense: reading.within.sense, key: nameKey(reading.within.name.text) };
    if (sense === 'force') {
      const after = forceAfter(text, ruleset, fate);
      if (after === text) continue;
      if (after) respellings.push({ mention, text: after });
      else marks.push(steps.at(-1) === 'second_list' ? steps : steps.slice(0, 4));
      effects.push([place, `its lists will lose ${quote(name)}`]);
    } else if (reading && (isLost(mention) || (subject && isLost(subject)))) {
      const isDefault = subject && isLost(subject) && stat?.value === mention.key;
      const constant = isDefault
        ? String(reading.otherwise === 'false')
        : (reading.otherwise ?? constantOf(stat as Stat));
      // Brackets that are written round a phrase may be needed by what is beside it.
      const isBracketed = /^\(.*\)$/s.test(textOf(reading.phrase)) && constant[0] !== '(';
      respellings.push({ mention, text: isBracketed ? `(${constant})` : constant, within: reading.phrase });
      effects.push([place, `${quote(textOf(reading.phrase))} will become ${quote(constant)}`]);
    } else if (isLost(mention)) {
      const [gone, effect] = lossOf(mention, unemptied.has(listAt(mention)));
      marks.push(gone);
      // Without `applies_to`, a bare name that figures have too would be taken for theirs.
      for (const change of sense === 'fitting' && !unemptied.has(listAt(mention)) ? mentions : []) {
        const isBare = change.isKey && change.sense === 'weapon stat' && nameKey(change.text) === change.key;
        if (isBare && ruleset.stats.has(change.key) && change.steps[1] === steps[1] && change.steps[2] !== 'weapon')
          respellings.push({ mention: change, text: `weapon.${change.text}` });
      }
      effects.push([place, effect]);
    }
  }
  respell(rules, respellings);
  for (const steps of marks.sort((a, b) => b.length - a.length)) put(rules, steps, GONE);
  const wanted = swept(rules);
  if (kind === 'stat' && ruleset.wounds?.stat === key) {
    put(wanted, ['wounds'], 1);
    effects.push([placeOf(['wounds']), 'every figure will have one wound']);
  }
  keepOffers(wanted, ruleset);

  const asked = valuesAfter(values, ruleset, fate);
  const touched = Object.keys(values).filter((id) => asked[id] !== values[id]);
  const studies = [...new Set(touched.map((id) => capitalized(id.split('.')[0])))];
  const make = (): Game => {
    const respeltFiles = respelt(game.files, respellings);
    const files = stat
      ? withHeadings(game, respeltFiles, wanted, { from: name, ofWeapon: kind === 'weapon stat' })
      : respeltFiles;
    const after = becoming(game, wanted, files);
    const emptied = touched.filter(
      (id) => asked[id] === '' && FIELDS.get(id)?.main && FIELDS.get(id)?.kind !== 'lines',
    );
    const starting = emptied.length > 0 ? startingValuesOf(after.ruleset) : {};
    return { ...after, values: { ...asked, ...Object.fromEntries(emptied.map((id) => [id, starting[id] ?? ''])) } };
  };
  const forms = studies.length > 0 ? [`It will be taken out of what you have set up under ${inWords(studies)}.`] : [];
  return { effects: [...sentencesOf(effects), ...forms], make };
}
