/** Where a side's figures stand at the start: in centred ranks, closed up if that is the only way to fit. */

import { LIMITS } from '../base/limits.ts';
import { quote, refuse } from '../base/problems.ts';
import { Most } from '../kernel/layout/codes.ts';
import { type Force, type Group, textOfForce } from '../ruleset/forces/force.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Base, Scenario, Turn } from '../ruleset/model.ts';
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

function layoutsOf(scenario: Scenario): Layout[] {
  const { deploy, table, grid } = scenario;
  const least = widthOfFigure(scenario);
  return TIGHTENINGS.slice(0, least > 0 ? undefined : 1).map((share) => {
    const [spacing, rankSpacing] = [deploy.spacing, deploy.rankSpacing].map((loose) => {
      const tight = loose + (least - loose) * share;
      return grid ? Math.round(tight) : tight;
    });
    const fits = (room: number, step: number): number => Math.max(0, Math.floor(room / step + ROUNDING) + 1);
    const files = Math.min(deploy.files, fits(table[0] - least, spacing));
    return { spacing, rankSpacing, files, ranks: fits(frontOf(scenario) - least / 2, rankSpacing) };
  });
}

const rooms = new WeakMap<Scenario, number>();

/** The most figures that a side can deploy. */
export function roomOf(scenario: Scenario): number {
  let room = rooms.get(scenario);
  if (room === undefined) {
    room = Math.min(LIMITS.sideFigures, Math.max(...layoutsOf(scenario).map(({ files, ranks }) => files * ranks)));
    rooms.set(scenario, room);
  }
  return room;
}

export function checkRoom(scenario: Scenario, count: number): void {
  if (count <= roomOf(scenario)) return;
  const { name, table, deploy } = scenario;
  const { files, ranks, rankSpacing } = layoutsOf(scenario).at(-1) as Layout;
  const width = files > 0 ? table[0] : Math.ceil(deploy.spacing * 10);
  const depth = Math.ceil(table[1] + 2 * rankSpacing * (Math.ceil(count / (files || 10)) - ranks));
  refuse(
    `${count} figures don't fit the deployment zone of ${quote(name)}, which holds ${roomOf(scenario)}. ` +
      `Enlarge the table: --set "scenarios.${name}.table=[${width}, ${depth}]"`,
  );
}

/** At the south end. Unless groups are mixed, the posts run from one flank to the other, so each group forms a block. */
export function postsFor(scenario: Scenario, count: number): [x: number, y: number][] {
  checkRoom(scenario, count);
  const { spacing, rankSpacing, files } = layoutsOf(scenario).find(
    (each) => each.files * each.ranks >= count,
  ) as Layout;
  const posts = Array.from({ length: count }, (_, index): [number, number] => {
    const rank = Math.floor(index / files);
    const centred = (scenario.table[0] - (Math.min(files, count - rank * files) - 1) * spacing) / 2;
    const left = centred - (((files - Math.min(files, count - rank * files)) % 2) * spacing) / 2;
    const x = (scenario.grid ? Math.ceil(left) - 0.5 : left) + (index % files) * spacing;
    return [x, frontOf(scenario) - rank * rankSpacing];
  });
  return scenario.deploy.mix ? posts : posts.sort(([x, y], [otherX, otherY]) => x - otherX || otherY - y);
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

export function refuseFormations({ name, table, gap }: Scenario, force: Force): never {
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
