import { firstOfEach } from '../../base/maps.ts';
import { nameKey, suggestion } from '../../base/names.ts';
import { quote, readAll, refuse, type Source } from '../../base/problems.ts';
import { costOfForce, costOfGroup } from '../../ruleset/forces/cost.ts';
import { sizeOfGroup, textOfForce, textOfGroup } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { section } from '../../ruleset/read/validate.ts';
import { factionsOf } from '../factions/rosters.ts';
import { splitNamed } from '../force-names.ts';
import { NO_FILES, type Opener } from '../opener.ts';
import { listOption, readKinds, sourcesOf, textOption } from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import type { ForceList, HandoutResult } from './result.ts';
import { cardOf, rosterOf } from './roster.ts';
import { listRulesOf, usualWeaponOf } from './words.ts';

/** A force, with the name that it is given here or in an experiment. */
export const namedList = (source: Source, opener: Opener): { name?: string; force: Source } =>
  splitNamed(source) ?? opener.forces.get(nameKey(source.text)) ?? { force: source };

function listOf(ruleset: Ruleset, source: Source, opener: Opener): ForceList {
  const { name, force: text } = namedList(source, opener);
  const force = parseForce(ruleset, text);
  const priced = <T>(points: () => T): T | undefined => (ruleset.priced ? points() : undefined);
  const profiles = firstOfEach(
    force.flat().map(({ profile }) => profile),
    (profile) => profile.name,
  );
  return {
    name,
    force: textOfForce(force),
    points: priced(() => costOfForce(ruleset, force)),
    groups: force.map((group) => ({
      group: textOfGroup(group),
      figures: sizeOfGroup(group),
      points: priced(() => costOfGroup(ruleset, group)),
    })),
    problems: faultsOfForce(ruleset, force),
    // What a figure costs can depend on its group, so the list gives the points and its cards don't.
    cards: profiles.map((profile) => ({ ...cardOf(ruleset, profile), points: undefined, cost: '' })),
  };
}

export const handout = defineStudy({
  name: 'handout',
  summary: 'what do the players need? Army lists and unit cards, to print',
  arguments: ['lists'],
  examples: [
    'handout dark-sector --faction legion --out legion.html',
    'handout javukchari "The Wall: 25 man + shield" --out wall.html --out wall.md',
  ],
  schema: section({
    lists: listOption(
      'forces to hand out, each with any "NAME: " before it (default: all that each faction may field)',
    ),
    faction: listOption('only this faction; repeat it for more', 'NAME'),
    show: textOption('lists, cards, or both with a comma between them (default: both)', 'KINDS'),
  }),
  prepare(ruleset, options, locate, opener = NO_FILES) {
    const show = readKinds<'lists' | 'cards'>(options.show, ['lists', 'cards'], () => locate('show'));
    const all = factionsOf(ruleset);
    const wanted = readAll(
      sourcesOf({ options, locate }, 'faction'),
      (source) =>
        all.find((name) => nameKey(name) === nameKey(source.text)) ??
        refuse(`${quote(source.text)} is not a faction. ${suggestion(source.text, all)}`, source),
    );
    const lists = readAll(sourcesOf({ options, locate }, 'lists'), (source) => listOf(ruleset, source, opener));
    if (lists.length > 0 && wanted.length > 0) refuse('Give some forces or a faction, not both.', locate('faction', 0));
    const roster =
      lists.length > 0
        ? { units: [], gear: [], listRules: listRulesOf(ruleset) }
        : rosterOf(ruleset, wanted.map(nameKey));
    const result: HandoutResult = {
      ...headerOf('handout', ruleset),
      show,
      usualWeapon: usualWeaponOf(ruleset),
      factions: wanted.length > 0 ? [...new Set(wanted)] : all,
      ...roster,
      lists,
    };
    return async () => result;
  },
});
