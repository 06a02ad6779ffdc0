/** What `check` shows of how units get to a battle, and of the scenarios that they fight in. */
import type { PartRead, ScenarioRead } from '../../studies/check/result.ts';
import type { Exhibit } from '../presentation.ts';
import { left } from '../tables/table.ts';

const PLACES = { edge: 'at its own edge', flank: 'at a flank', anywhere: 'anywhere' };
const HELD = { alone: 'held alone', 'by-most': 'held by most', seized: 'seized' };

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');
const span = (range: number[] = []): string => [...new Set(range)].join(' to ');
const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

const arrivalOf = ({ fromRound, rule, at, clear }: NonNullable<PartRead['arrives']>): string =>
  joined(`from round ${fromRound}`, rule && `if ${rule}`, PLACES[at], clear > 0 && `${clear} clear`);

export function dutiesOf(parts: PartRead[]): Exhibit {
  const rows = parts.map(
    ({ name, tactic = '', confinedTo = '', arrives, scouts = '', transports, holds, hides, deploysLast }) => [
      name,
      tactic,
      confinedTo,
      arrives ? arrivalOf(arrives) : '',
      scouts,
      transports ? `${transports.figures} ${transports.of ?? 'on foot'}` : '',
      holds === undefined ? '' : holds ? 'yes' : 'no',
      hides ? joined(hides.in && `in ${hides.in}`, `found within ${hides.within}`) : '',
      typeof deploysLast === 'string' ? `as ${deploysLast}` : deploysLast ? 'yes' : '',
    ],
  );
  return {
    title: 'Duties',
    columns: [
      'Unit or gear',
      'Tactic',
      'Confined to',
      'Arrives',
      'Scouts',
      'Transports',
      'Holds',
      'Hides',
      'Deploys last',
    ].map(left),
    rows: rows.filter(([, ...cells]) => cells.some(Boolean)),
  };
}

function victoryOf({ objectives, held, score, scoreEachRound, atLimit }: ScenarioRead): string {
  return joined(
    held && `${objectives} ${objectives === 1 ? 'objective' : 'objectives'} ${HELD[held]}`,
    scoreEachRound && `${scoreEachRound} each round`,
    score && `${score} at the end`,
    atLimit === 'draw' && 'a draw at the limit',
  );
}

export function scenariosOf(scenarios: ScenarioRead[]): Exhibit {
  const rows = scenarios.map((scenario) => [
    scenario.name,
    `${scenario.table.join(' × ')}${scenario.grid ? ' squares' : ''}`,
    span(scenario.gap),
    span(scenario.rounds),
    joined(
      scenario.deployBy && `deployed by ${scenario.deployBy}`,
      scenario.near !== undefined && `within ${scenario.near} of a friend`,
      ...scenario.options.map(({ name, value }) => `${name}: ${value}`),
      ...scenario.terrain,
    ),
    victoryOf(scenario),
  ]);
  return { title: 'Scenarios', columns: ['Scenario', 'Table', 'Gap', 'Rounds', 'Set-up', 'Score'].map(left), rows };
}

export function rolesOf(scenarios: ScenarioRead[]): Exhibit {
  const rows = scenarios.flatMap(({ name: scenario, roles = [] }) =>
    roles.map(({ name, zone, first, points, score = '', breakPoints: { group, side } }, index) => [
      scenario,
      `${name} (${'AB'[index]})`,
      zone?.map((corner) => `(${corner.join(', ')})`).join(' to ') ?? '',
      first ? 'yes' : '',
      percent(points),
      score,
      joined(group !== undefined && `group ${percent(group)}`, side !== undefined && `side ${percent(side)}`),
    ]),
  );
  const columns = ['Scenario', 'Role', 'Zone', 'First', 'Points', 'Own score', 'Breaks at'].map(left);
  return { title: 'Roles', columns, rows };
}
