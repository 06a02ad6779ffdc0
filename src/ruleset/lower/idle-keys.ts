/** Keys of fronts, blocks, bodies and missions that would do nothing in this game. They only warn, since a variant may have dropped what they need. */

import { type Problem, problem, quote } from '../../base/problems.ts';
import type { Question } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import { carriedBy } from '../forces/carried.ts';
import { isLeader } from '../forces/force.ts';
import { hasFront } from '../forces/formations.ts';
import type { Part, Ruleset, Turn } from '../model.ts';
import { hasMelee } from '../play/attacks.ts';
import { rulesInPlay } from '../play/in-play.ts';
import type { Spot } from '../read/spot.ts';
import type { WrittenGame } from './game.ts';
import { hasTwoZones } from './scenarios/lengths.ts';

const RIGHT_ANGLE = 90;
const MOST_UNITS_NAMED = 5;
const NO_FRONT = 'since no unit has a front. Give a unit `files` or an oblong `base`, such as `[2, 3]`';
const NO_BLOCK = 'since no unit stands in a block. Give a unit `files`';

const partsOf = ({ units, gear }: Ruleset): Part[] => [...units.values(), ...gear.values()];

function findIdlePhaseKeys(ruleset: Ruleset, turn: Turn, { file, root }: WrittenGame): Problem[] {
  const [fronts, blocks] = [partsOf(ruleset).some(hasFront), partsOf(ruleset).some(({ files }) => files)];
  const grid = [...ruleset.scenarios.values()].find((scenario) => scenario.grid);
  const found: Problem[] = [];
  for (const [{ pivot, ranks, arc, split }, at] of root.in('turn').in('phases').items(file.turn?.phases)) {
    const idle = (key: string, why: string): number =>
      found.push(problem(`${quote(key)} does nothing, ${why}, or remove this.`, at.in(key).keySpan));
    if (pivot !== undefined && !fronts) idle('pivot', NO_FRONT);
    if (arc !== undefined && !fronts) idle('arc', NO_FRONT);
    if (ranks !== undefined && !blocks) idle('ranks', NO_BLOCK);
    if (split && turn.coherency === undefined && !blocks)
      idle(
        'split',
        'since groups are not bodies, and already take several targets. Give the move `by: group`, with no `coherency: none`',
      );
    if (pivot && pivot < RIGHT_ANGLE && fronts && grid) {
      const message = `On the grid of ${quote(grid.name)} units turn by right angles, so with this \`pivot\` they never can. Make it ${RIGHT_ANGLE} or more, or 0 if that is meant.`;
      found.push(problem(message, at.in('pivot').span));
    }
  }
  if (turn.overlap !== undefined && !(blocks && hasMelee(turn))) {
    const why = blocks ? 'since no phase has a `melee`. Add one' : NO_BLOCK;
    found.push(problem(`\`overlap\` does nothing, ${why}, or remove this.`, root.in('turn').in('overlap').keySpan));
  }
  return found;
}

function findIdleQuestions(ruleset: Ruleset, turn: Turn): Problem[] {
  const warn = (name: string, isIt: (asked: Question) => boolean, outcome: string): Problem[] => {
    const rule = rulesInPlay(turn).find((each) => contentsOf(each).questions.some(isIt));
    return rule ? [problem(`This reads ${quote(name)}, which is always ${outcome}.`, rule.span)] : [];
  };
  const parts = partsOf(ruleset);
  return [
    ...(parts.some(hasFront)
      ? []
      : warn('aspect', (asked) => asked.kind === 'global' && asked.name === 'aspect', `\`front\`, ${NO_FRONT}`)),
    ...(parts.some(hasFront)
      ? []
      : warn('flanked', (asked) => asked.kind === 'state' && asked.name === 'flanked', `\`false\`, ${NO_FRONT}`)),
    ...(parts.some(({ files }) => files)
      ? []
      : warn('ranks', (asked) => asked.kind === 'state' && asked.name === 'ranks', `1, ${NO_BLOCK}`)),
  ];
}

/** Gear may give a unit a front, and so may the block that a leader joins. */
function findIdleArcs(ruleset: Ruleset, root: Spot): Problem[] {
  const hasArc = ({ weapons }: Part): boolean => weapons.some(({ arc = 360 }) => arc < 360);
  const [units, gear] = [[...ruleset.units.values()], [...ruleset.gear.values()]];
  if (gear.some(hasFront)) return [];
  const fronts = units.some(hasFront);
  const bearers = units.filter(
    (unit) => !hasFront(unit) && !(fronts && isLeader({ unit })) && [unit, ...carriedBy(ruleset, unit)].some(hasArc),
  );
  const loose = fronts
    ? []
    : gear.filter((piece) => hasArc(piece) && !units.some(({ carries }) => carries.includes(piece.key)));
  return [
    ...bearers.map(({ name }) =>
      problem(
        `${quote(name)} has no front, so the \`arc\` of its weapon does nothing. Give it \`files\` or an oblong \`base\`, such as \`[2, 3]\`.`,
        root.in('units').in(name).keySpan,
      ),
    ),
    ...loose.map(({ name }) =>
      problem(
        `The \`arc\` of ${quote(name)} does nothing, ${NO_FRONT}, or remove it.`,
        root.in('gear').in(name).keySpan,
      ),
    ),
  ].slice(0, MOST_UNITS_NAMED);
}

const findIdleGaps = ({ file, root }: WrittenGame): Problem[] =>
  root
    .eachIn(file, 'scenarios')
    .filter(([, data]) => typeof data.gap === 'number' && hasTwoZones(data))
    .map(([, , at]) =>
      problem(
        'This does nothing, since the two zones say how far apart the sides start. Remove it, or move a `zone`.',
        at.in('gap').keySpan,
      ),
    );

function findIdleLateness(ruleset: Ruleset, { root }: WrittenGame): Problem[] {
  const scenarios = [...ruleset.scenarios.values()].filter(({ deploy }) => deploy.by);
  const isUsed = (when: true | string): boolean =>
    scenarios.some(({ roles }) => when === true || roles?.some(({ key }) => key === when));
  return (['units', 'gear'] as const)
    .flatMap((section) =>
      [...ruleset[section].values()].flatMap(({ name, deploysLast: when }) => {
        if (!when || isUsed(when)) return [];
        const which = when === true ? 'scenario' : 'scenario with that role';
        const message = `\`deploys_last\` does nothing, since no ${which} deploys in turn. Give one \`deploy: { by: group }\`, or remove it from ${quote(name)}.`;
        return problem(message, root.in(section).in(name).keySpan);
      }),
    )
    .slice(0, MOST_UNITS_NAMED);
}

export function findIdleKeys(ruleset: Ruleset, game: WrittenGame): Problem[] {
  const { turn } = ruleset;
  return turn
    ? [
        ...findIdlePhaseKeys(ruleset, turn, game),
        ...findIdleQuestions(ruleset, turn),
        ...findIdleArcs(ruleset, game.root),
        ...findIdleGaps(game),
        ...findIdleLateness(ruleset, game),
      ]
    : [];
}
