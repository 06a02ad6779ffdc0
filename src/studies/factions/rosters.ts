/** Which factions a game has, and the lists that each can field. */
import { memoized } from '../../base/maps.ts';
import { byText, nameKey } from '../../base/names.ts';
import { allGearOf } from '../../ruleset/forces/carried.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset, Unit } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import type { Random } from '../../stats/random.ts';
import { type Field, profileRangeOf } from '../field/field.ts';
import { belongsTo } from '../field/kits.ts';
import { printedPricing } from '../field/lists.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import type { Play } from '../options.ts';
import { spelt } from '../spellings.ts';

export const canField = (ruleset: Ruleset, faction: string, force: Force): boolean =>
  force
    .flat()
    .every(({ profile }) =>
      [profile.unit, ...allGearOf(ruleset, profile)].every((part) => belongsTo(part, nameKey(faction))),
    );

const hasUnit = (ruleset: Ruleset, faction: string, unit: Unit): boolean =>
  canField(ruleset, faction, [[{ profile: profileOf(ruleset, unit, []), count: 1 }]]);

export const factionsOf = memoized((ruleset: Ruleset): string[] => {
  const { units, gear } = offerOf(ruleset);
  return [...new Set([...units.values(), ...gear.values()].flatMap(({ factions }) => factions))]
    .sort(byText)
    .map((key) => spelt(ruleset, key));
});

/** The game as if it had no other faction. What it shares with others is its alone, or some lists would be drawn for them. */
function narrowed(ruleset: Ruleset, faction: string): Ruleset {
  const own = <P extends Part>(parts: Map<string, P>): Map<string, P> =>
    new Map(
      [...parts].map(([key, part]) => [key, part.factions.includes(faction) ? { ...part, factions: [faction] } : part]),
    );
  const [units, gear, offer] = [own(ruleset.units), own(ruleset.gear), offerOf(ruleset)];
  const isOffered = (key: string): boolean =>
    offer.units.has(key) && hasUnit(ruleset, faction, ruleset.units.get(key) as Unit);
  return {
    ...ruleset,
    units,
    gear,
    offer: {
      units: new Map([...units].filter(([key]) => isOffered(key))),
      gear: new Map([...gear].filter(([key, piece]) => offer.gear.has(key) && belongsTo(piece, faction))),
    },
  };
}

/** A list that was made in one version of a game, with the units and gear of another. */
const restated = (ruleset: Ruleset, force: Force): Force =>
  force.map((group) =>
    group.map(({ profile: { unit, gear, overrides, typedTactic }, count }) => {
      const pieces = gear.map(({ key }) => ruleset.gear.get(key) as Gear);
      return {
        profile: profileOf(ruleset, ruleset.units.get(unit.key) as Unit, pieces, overrides, typedTactic),
        count,
      };
    }),
  );

export interface Drawer {
  lists: PostedLists;
  draw: (budget: number, tolerance?: number) => Force | undefined;
}

/** One faction's part of a field. */
export class Roster {
  private readonly game: Ruleset;
  readonly field: Field;

  constructor(
    private readonly play: Play,
    readonly name: string,
    field: Field,
  ) {
    const { ruleset } = play;
    const isRandom = field.lists.length === 0;
    this.game = isRandom ? narrowed(ruleset, nameKey(name)) : ruleset;
    this.field = isRandom
      ? { ...field, profiles: profileRangeOf(ruleset, field), moreProfiles: undefined }
      : { ...field, lists: field.lists.filter((list) => canField(ruleset, name, list)) };
  }

  drawer(random: Random): Drawer {
    const { game, field, play } = this;
    const drawing = { ruleset: game, scenario: play.scenario, field, pricing: printedPricing(game), random };
    const lists = new PostedLists(drawing, play.postings);
    const draw: Drawer['draw'] = (budget, tolerance) => {
      const list = lists.draw(budget, tolerance);
      return list && restated(play.ruleset, list);
    };
    return { lists, draw };
  }
}
