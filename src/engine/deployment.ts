/** Where a side's figures stand at the start: in centred ranks, closed up if that is the only way to fit. */

import { LIMITS } from '../base/limits.ts';
import { memoized } from '../base/maps.ts';
import { quote, refuse } from '../base/problems.ts';
import { Most } from '../kernel/layout/codes.ts';
import { type Force, type Group, textOfForce } from '../ruleset/forces/force.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Base, Scenario, Turn, Zone } from '../ruleset/model.ts';
import type { Records } from './boundary.generated.ts';

const ROUNDING = 1e-9;
const TIGHTENINGS = [0, 0.25, 0.5, 0.75, 1];

interface Layout {
  spacing: number;
  rankSpacing: number;
  files: number;
  ranks: number;
}

const widthOfFigure = ({ grid, base }: Scenario): number => (grid ? 1 : base);

/** How far the centre of the front rank is from its own edge. */
export function frontOf({ table: [, depth], gap, base, grid }: Scenario): number {
  return grid ? Math.floor((depth - gap - 1) / 2) + 0.5 : (depth - gap - base) / 2;
}

/** Those of its roles, or else the south end and the north. */
export function zonesOf(scenario: Scenario): [Zone, Zone] {
  const { roles, table, gap, grid } = scenario;
  if (roles?.[0].zone) return roles.map(({ zone }) => zone) as [Zone, Zone];
  const depth = frontOf(scenario) + widthOfFigure(scenario) / 2;
  const north = depth + gap - Number(grid);
  return [0, north].map((bottom) => ({ left: 0, right: table[0], bottom, top: bottom + depth })) as [Zone, Zone];
}

/** The way that a side faces the other: along the table or across it, whichever parts their zones more. */
export function facingOf(zone: Zone, other: Zone): [x: number, y: number] {
  const across = Math.max(other.left - zone.right, zone.left - other.right);
  const along = Math.max(other.bottom - zone.top, zone.bottom - other.top);
  return across > along ? [other.left >= zone.right ? 1 : -1, 0] : [0, other.bottom >= zone.top ? 1 : -1];
}

/** The width of a side's zone along its front, and how far the centre of its front rank is from the back. */
function extentOf(scenario: Scenario, side: number): [width: number, front: number] {
  if (!scenario.roles?.[0].zone) return [scenario.table[0], frontOf(scenario)];
  const zones = zonesOf(scenario);
  const { left, right, bottom, top } = zones[side];
  const lengths = [right - left, top - bottom];
  const [width, depth] = facingOf(zones[side], zones[1 - side])[0] === 0 ? lengths : lengths.reverse();
  return [width, depth - widthOfFigure(scenario) / 2];
}

/** A side's zone, as it faces the enemy. */
export function sizeOfZone(scenario: Scenario, side: number): { width: number; depth: number } {
  const [width, front] = extentOf(scenario, side);
  return { width, depth: front + widthOfFigure(scenario) / 2 };
}

function layoutsOf(scenario: Scenario, side: number): Layout[] {
  const { deploy, grid } = scenario;
  const [width, front] = extentOf(scenario, side);
  const least = widthOfFigure(scenario);
  return TIGHTENINGS.slice(0, least > 0 ? undefined : 1).map((share) => {
    const [spacing, rankSpacing] = [deploy.spacing, deploy.rankSpacing].map((loose) => {
      const tight = loose + (least - loose) * share;
      return grid ? Math.round(tight) : tight;
    });
    const fits = (room: number, step: number): number => Math.max(0, Math.floor(room / step + ROUNDING) + 1);
    const files = Math.min(deploy.files, fits(width - least, spacing));
    return { spacing, rankSpacing, files, ranks: fits(front - least / 2, rankSpacing) };
  });
}

const roomsOf = memoized((scenario: Scenario) =>
  [0, 1].map((side) =>
    Math.min(LIMITS.sideFigures, Math.max(...layoutsOf(scenario, side).map(({ files, ranks }) => files * ranks))),
  ),
);

/** The most figures that a side can deploy, or with no `side` that either can. */
export const roomOf = (scenario: Scenario, side?: number): number =>
  side === undefined ? Math.min(...roomsOf(scenario)) : roomsOf(scenario)[side];

export function checkRoom(scenario: Scenario, count: number, side?: number): void {
  const room = roomOf(scenario, side);
  if (count <= room) return;
  const { name, table, deploy, roles } = scenario;
  const cramped = side ?? roomsOf(scenario).indexOf(room);
  if (roles?.[0].zone) {
    const role = roles[cramped].name;
    refuse(
      `${count} figures don't fit the zone of ${quote(role)} in ${quote(name)}, which holds ${room}. Enlarge ${quote(`scenarios.${name}.sides.${role}.zone`)}.`,
    );
  }
  const { files, ranks, rankSpacing } = layoutsOf(scenario, cramped).at(-1) as Layout;
  const width = files > 0 ? table[0] : Math.ceil(deploy.spacing * 10);
  const depth = Math.ceil(table[1] + 2 * rankSpacing * (Math.ceil(count / (files || 10)) - ranks));
  refuse(
    `${count} figures don't fit the deployment zone of ${quote(name)}, which holds ${room}. ` +
      `Enlarge the table: --set "scenarios.${name}.table=[${width}, ${depth}]"`,
  );
}

type Post = [x: number, y: number];

/** From a post at the south end of a table as wide as the zone. */
function intoZone(scenario: Scenario, side: number, [across, along]: Post): Post {
  const zones = zonesOf(scenario);
  const { left, right, bottom, top } = zones[side];
  const [aheadX, aheadY] = facingOf(zones[side], zones[1 - side]);
  if (aheadX === 0) return [left + across, aheadY > 0 ? bottom + along : top - along];
  return [aheadX > 0 ? left + along : right - along, bottom + across];
}

/**
 * In the side's own zone if it has one, or else at the south end. Unless groups are mixed, the posts run from one flank to
 * the other, so each group forms a block.
 */
export function postsFor(scenario: Scenario, count: number, side = 0): Post[] {
  checkRoom(scenario, count, side);
  const [width, front] = extentOf(scenario, side);
  const { spacing, rankSpacing, files } = layoutsOf(scenario, side).find(
    (each) => each.files * each.ranks >= count,
  ) as Layout;
  const posts = Array.from({ length: count }, (_, index): Post => {
    const rank = Math.floor(index / files);
    const centred = (width - (Math.min(files, count - rank * files) - 1) * spacing) / 2;
    const left = centred - (((files - Math.min(files, count - rank * files)) % 2) * spacing) / 2;
    const x = (scenario.grid ? Math.ceil(left) - 0.5 : left) + (index % files) * spacing;
    return [x, front - rank * rankSpacing];
  });
  if (!scenario.deploy.mix) posts.sort(([x, y], [otherX, otherY]) => x - otherX || otherY - y);
  return scenario.roles?.[0].zone ? posts.map((post) => intoZone(scenario, side, post)) : posts;
}

/** The gaps with which formations deploy, if there is room. Bodies stand further from each other than figures do. */
export function intervalsOf(turn: Turn, scenario: Scenario): Partial<Records['Board']> {
  const { files, spacing, rankSpacing } = scenario.deploy;
  const width = widthOfFigure(scenario);
  const interval = turn.coherency === undefined ? spacing - width : spacing;
  return {
    fileGap: spacing - width,
    rankGap: rankSpacing - width,
    interval,
    files,
    frontage: (files - 1) * spacing + width,
  };
}

/** The widest gap that the kernel may leave between the figures of a body. On a grid it is in empty squares. */
export function coherencyOf({ coherency = 'usual' }: Turn, scenario: Scenario, figures: Group): number {
  const narrowest = Math.min(...figures.map(({ profile }) => baseOf(profile, scenario).width));
  const gap = coherency === 'usual' ? 2 * (narrowest || scenario.contact) : coherency;
  return scenario.grid ? Math.max(0, Math.floor(gap) - 1) : gap;
}

export function baseOf(profile: Pick<Profile, 'name' | 'base'>, scenario: Scenario): Base {
  const { base = { width: widthOfFigure(scenario), depth: widthOfFigure(scenario), round: true } } = profile;
  if (scenario.grid && !(Number.isInteger(base.width) && Number.isInteger(base.depth)))
    refuse(`${quote(scenario.name)} is on a grid, so the \`base\` of ${quote(profile.name)} must be whole squares.`);
  return base;
}

export function refuseFormations({ name, table, gap, roles }: Scenario, force: Force, side: number): never {
  if (roles?.[side].zone) {
    const key = quote(`scenarios.${name}.sides.${roles[side].name}.zone`);
    refuse(`${quote(textOfForce(force))} doesn't fit ${key}. Check each \`base\` and \`files\`, or enlarge that.`);
  }
  const zone = `${table[0]} by ${(table[1] - gap) / 2}`;
  refuse(
    `${quote(textOfForce(force))} doesn't fit the deployment zone of ${quote(name)}, which is ${zone}. ` +
      `Check each \`base\` and \`files\`, or enlarge the table: --set "scenarios.${name}.table=[${table.map((length) => 2 * length).join(', ')}]"`,
  );
}

/** `figures` are those of both sides, and `fits` is whether the kernel can find room for their terrain. */
export function checkTerrain({ name, terrain }: Scenario, figures: number, fits: () => boolean): void {
  const pieces = terrain.reduce(
    (sum, { count, perFigures }) => sum + (perFigures > 0 ? Math.floor(figures / perFigures) : count),
    0,
  );
  if (pieces > Most.Pieces) {
    refuse(
      `${quote(name)} would have ${pieces} pieces of terrain: the limit is ${Most.Pieces}. Use fewer, larger ones.`,
    );
  }
  if (fits()) return;
  const grows = terrain.some(({ perFigures }) => perFigures > 0);
  const fewer = grows ? 'Raise `per_figures`, or lower a `count`' : 'Lower a `count`';
  refuse(
    `There is no room for ${pieces} pieces of terrain in ${quote(name)}${grows ? `, as ${figures} figures call for` : ''}. ` +
      `${fewer}, a \`size\` or a \`margin\` under ${quote(`scenarios.${name}.terrain`)}, or enlarge the \`table\`.`,
  );
}

/** The width of base that most of a force's figures have. In a tie it is the larger. */
export function commonestBaseOf(force: Force, { base }: Scenario): number {
  const counts = new Map<number, number>();
  for (const group of force) {
    for (const { profile, count } of group) {
      const width = profile.base?.width ?? base;
      counts.set(width, count + (counts.get(width) ?? 0));
    }
  }
  return [...counts].reduce((one, other) => ((other[1] - one[1] || other[0] - one[0]) > 0 ? other : one))[0];
}

/** The scenario as it would be if this were its usual base, with the same gaps between figures. */
export function spacedFor(scenario: Scenario, base: number): Scenario {
  const [{ deploy }, more] = [scenario, base - scenario.base];
  if (more === 0) return scenario;
  return {
    ...scenario,
    base,
    deploy: { ...deploy, spacing: deploy.spacing + more, rankSpacing: deploy.rankSpacing + more },
  };
}
