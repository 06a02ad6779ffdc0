/** Figures that stand in files and ranks. */
import { groupBy } from '../../base/maps.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Block, Fighter } from './fighter.ts';

const inBlocks = (fighters: readonly Fighter[]): Fighter[][] =>
  groupBy(
    fighters.filter(({ block }) => block),
    ({ block }) => String(block?.id),
  );

/** How many stand in a front rank, or in no block at all. */
export const frontageOf = (fighters: readonly Fighter[]): number =>
  inBlocks(fighters).reduce(
    (front, members) => front - Math.max(0, members.length - (members[0].block as Block).files),
    fighters.length,
  );

/** Takes fighters in their order of losses, and gives each one's `row` and `file` once those behind have filled every gap. */
export function placesOf(fighters: readonly Fighter[]): Pick<Fighter, 'row' | 'file'>[] {
  const places = fighters.map(() => ({ row: 0, file: 0 }));
  const placeOf = (profile: Profile, block: Block | undefined): number => block?.order.indexOf(profile) ?? 0;
  const fromFront = [...fighters.entries()].sort(
    ([here, one], [there, other]) =>
      placeOf(one.profile, one.block) - placeOf(other.profile, other.block) ||
      one.row - other.row ||
      one.file - other.file ||
      there - here,
  );
  const counts = new Map<Block, number>();
  for (const [place, { block }] of fromFront) {
    if (!block?.keepsRows) continue;
    const ahead = counts.get(block) ?? 0;
    places[place] = { row: Math.floor(ahead / block.files), file: block.keepsFiles ? ahead % block.files : 0 };
    counts.set(block, ahead + 1);
  }
  return places;
}
