/** Which figures of a force stand, move and fight as one. */
import { quote, refuse } from '../../base/problems.ts';
import type { Ask } from '../../dice/program.ts';
import type { Ruleset, Scenario } from '../model.ts';
import { type Force, type Group, sizeOfGroup, textOfGroup } from './force.ts';
import { LEADER_TAG, type Profile, readFrom } from './profile.ts';

export const hasFront = ({ base, files }: Pick<Profile, 'base' | 'files'>): boolean =>
  files !== undefined || base?.round === false;

export type Shaped = Pick<Profile, 'base' | 'files' | 'arrives' | 'scouts' | 'transports' | 'hides'>;

export const needsFormation = (profile: Shaped, grid: boolean): unknown =>
  hasFront(profile) ||
  (grid && (profile.base?.width ?? 1) !== 1) ||
  (profile.arrives ?? profile.scouts ?? profile.transports ?? profile.hides);

/** If not, every figure of these forces deploys in its rank and goes its own way, on a round base or in one square. */
export const needsFormations = ({ turn }: Ruleset, { deploy, grid }: Scenario, forces: Force[]): boolean =>
  turn?.coherency !== undefined ||
  deploy.by !== undefined ||
  turn?.reactions.some(({ attack }) => attack) ||
  forces.some((force) => force.some((group) => group.some(({ profile }) => needsFormation(profile, grid))));

/** The width of the block in which some figures stand, or 0 if they stand loose. A leader takes his place in theirs. */
export function filesOf(ruleset: Ruleset, figures: Group): number {
  const size = sizeOfGroup(figures);
  const ranked = figures.filter(({ profile }) => profile.files);
  const rankers = ranked.filter(({ profile }) => !profile.tags.has(LEADER_TAG));
  const widths = (rankers.length > 0 ? rankers : ranked).map(({ profile }) => {
    const ask: Ask = (asked) => (asked.kind === 'stat' || asked.kind === 'tag' ? readFrom(profile, asked) : size);
    const files = ruleset.tables.value(profile.files as NonNullable<Profile['files']>, ask);
    if (files > 0 && Number.isFinite(files)) return Math.ceil(files);
    return refuse(
      `The \`files\` of ${quote(textOfGroup(figures))} come to ${files}. Make them 1 or more.`,
      profile.files?.span,
    );
  });
  return Math.min(size, Math.max(0, ...widths));
}

/** Gear parts a unit's figures only if it changes their block, or where they start. */
const standTogether = (one: Profile, other: Profile): boolean =>
  (['unit', 'files', 'confinedTo', 'arrives', 'hides'] as const).every((key) => one[key] === other[key]);

/** A group is one formation if it moves as one. Otherwise each of its blocks is, and each of its other figures. */
export function formationsOf(ruleset: Ruleset, group: Group): Group[] {
  if (ruleset.turn?.coherency !== undefined) return [group];
  const formations: Group[] = [];
  for (const body of group) {
    const last = formations.at(-1);
    if (!body.profile.files) formations.push(...Array<Group>(body.count).fill([{ ...body, count: 1 }]));
    else if (last && standTogether(last[0].profile, body.profile)) last.push(body);
    else formations.push([body]);
  }
  return formations;
}
