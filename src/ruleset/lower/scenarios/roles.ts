/** A scenario's two roles, and where each deploys. */
import { nameKey } from '../../../base/names.ts';
import { quote } from '../../../base/problems.ts';
import type { Rule } from '../../../dice/program.ts';
import type { Role, Scenario, Zone } from '../../model.ts';
import type { RoleData, ScenarioData } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';
import { readShare } from '../turn.ts';

type Table = Pick<Scenario, 'table' | 'gap' | 'base' | 'grid'>;

const MOST_POINTS = 10;

function readZone({ zone }: RoleData, spot: Spot, { table, base, grid }: Table): Zone | undefined {
  if (!zone) return undefined;
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => zone.map((corner) => corner[axis]).sort((a, b) => a - b));
  if (right > table[0] || top > table[1])
    return spot.complain(
      `This is off the table, which is ${table.join(' by ')}. Give two opposite corners, each across and then along.`,
    );
  if (grid && !zone.flat().every(Number.isInteger)) return spot.complain('On a grid, a zone covers whole squares.');
  if (Math.min(right - left, top - bottom) < Math.max(grid ? 1 : base, Number.MIN_VALUE))
    return spot.complain('Not one figure would fit in this. Give two opposite corners, as in `[[0, 0], [72, 12]]`.');
  return { left, right, bottom, top };
}

function readPoints(written: RoleData['points'], spot: Spot): number {
  const [, percent] = /^\s*(\d+(?:\.\d+)?)\s*%\s*$/.exec(String(written ?? '100%')) ?? [];
  const share = Number(percent) / 100;
  if (share >= 1 / MOST_POINTS && share <= MOST_POINTS) return share;
  return spot.complain('Give its share of the usual budget as a percentage from 10% to 1000%, such as `150%`.') ?? 1;
}

/** The usual band at whichever end is further from the other side's zone. */
function zoneFacing(other: Zone, { table: [width, depth], gap, grid }: Table): Zone {
  const band = grid ? Math.floor((depth - gap + 1) / 2) : (depth - gap) / 2;
  const south = other.bottom + other.top >= depth;
  return { left: 0, right: width, bottom: south ? 0 : depth - band, top: south ? band : depth };
}

const overlap = (one: Zone, other: Zone): boolean =>
  one.left < other.right && other.left < one.right && one.bottom < other.top && other.bottom < one.top;

export function readRoles(
  data: ScenarioData,
  spot: Spot,
  table: Table,
  { turn }: WrittenGame,
  readScore: (spot: Spot) => Rule | undefined,
): [Role, Role] | undefined {
  if (!data.sides) return undefined;
  const entries = spot.eachIn(data, 'sides');
  if (entries.length !== 2)
    return spot.in('sides').complain('Name two roles, as in `{ attacker: { first: true }, defender: {} }`.');
  const roles = entries.map(([name, role, at]): Role => {
    const breaks = at.in('break_points');
    const { group, side } =
      typeof role.break_points === 'object' ? role.break_points : { group: undefined, side: role.break_points };
    return {
      name,
      key: nameKey(name),
      zone: readZone(role, at.in('zone'), table),
      first: role.first ?? false,
      points: readPoints(role.points, at.in('points')),
      score: readScore(at.in('score')),
      breakGroup: readShare(group, breaks.in('group')),
      breakSide: readShare(side, breaks.in('side').exists ? breaks.in('side') : breaks),
    };
  }) as [Role, Role];
  const spots = entries.map(([, , at]) => at);
  if (roles.every(({ first }) => first)) spots[1].in('first').complain('Only one side can go first. Remove one.');
  for (const [index, [, { first }]] of entries.entries()) {
    if (first === false && entries[1 - index][1].first === undefined) roles[1 - index].first = true;
    if (first === false && index === 1 && entries[0][1].first === false)
      spots[1].in('first').complain('One side must go first. Remove both to leave it to chance.');
    if (first !== undefined && turn?.bag)
      spots[index].in('first').complain('With `order: bag`, the draw says who goes first. Remove one.');
  }
  const given = roles.findIndex(({ zone }) => zone);
  if (given < 0) return roles;
  const [ours, other] = [roles[given].zone as Zone, roles[1 - given]];
  const advice = other.zone ? 'Move one of them.' : `Give ${quote(other.name)} a \`zone\` too.`;
  other.zone ??= zoneFacing(ours, table);
  if (overlap(ours, other.zone))
    spots[given].in('zone').complain(`This overlaps the zone of ${quote(other.name)}. ${advice}`);
  if (typeof data.gap === 'string')
    spot.in('gap').complain('The zones say how far apart the sides start. Remove this roll, or them.');
  return roles;
}
