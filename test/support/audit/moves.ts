/** The longest move that a figure's rules and the ground allow, worked out without the log's own allowance. */

import { weaponOf } from '../../../src/ruleset/forces/profile.ts';
import { NO_WEAPON } from '../../../src/ruleset/model.ts';
import { askIn } from '../../../src/ruleset/play/situation.ts';
import { toleranceOf } from '../../../src/ruleset/play/spacing.ts';
import { cuts, holds } from './field.ts';

const CLOSING_UP = 0.05;
const FEW_ANSWERS = { moved: [0, 1], beaten: [0, 1], aspect: [0, 1, 2] };

/** Where the log can't answer one of the rule's questions, every answer that it could have is tried. */
export function mostOf(field, rule, roles, assumed = new Map()) {
  const { ruleset } = field;
  const { self, target, weapon = weaponOf(ruleset, NO_WEAPON) } = roles;
  const unanswered = [];
  const live = (asked) => {
    const unsure = asked.name === 'moved' && ruleset.turn.order === 'groups';
    const known = assumed.get(asked.key) ?? (unsure ? undefined : field.answer(asked, { self, target }));
    if (known !== undefined) return known;
    unanswered.push(asked);
    return 1;
  };
  const within = (limit) => field.gap(self, target) <= limit;
  const situation = { self: self.profile, target: target.profile, weapon, within, live };
  const { outcomes } = ruleset.tables.row(
    rule,
    askIn(ruleset, { ...situation, tolerance: toleranceOf(field.scenario), options: field.scenario.rolls.options }),
  );
  const [open] = unanswered;
  if (!open) return Math.max(0, ...outcomes.map(({ value }) => value));
  const all = [...field.figures.values()];
  const stat = open.crowd?.stat;
  const answers = stat ? all.map(({ profile }) => profile.stats.get(stat)) : all.map((_, index) => index + 1);
  const tried = FEW_ANSWERS[open.name] ?? [...new Set([0, ...answers])];
  return Math.max(...tried.map((answer) => mostOf(field, rule, roles, new Map(assumed).set(open.key, answer))));
}

function rolledMost(field, phase, figure, { gait, foe }) {
  const most = (rule) =>
    rule ? mostOf(field, rule, { self: figure, target: field.figures.get(foe) }) : Number.NEGATIVE_INFINITY;
  if (gait === 'run') return most(phase.move) + most(phase.run);
  if (gait === 'charge') return most(phase.charge ?? phase.move) + CLOSING_UP * field.scenario.contact;
  return Math.max(most(phase.move), most(phase.shortCharge === 'advances' ? phase.charge : undefined));
}

export function longestMove(field, figure, move) {
  const { ruleset, scenario, pieces } = field;
  const scouting = [{ move: figure.profile.scouts }];
  const phases = field.round === 0 ? scouting : ruleset.turn.phases.filter(({ kind }) => kind === 'move');
  const rolled = Math.max(...phases.map((phase) => rolledMost(field, phase, figure, move)));
  const bonus = Math.max(
    0,
    ...pieces.filter((piece) => holds(piece, figure, field.slack)).map(({ ground }) => ground.move),
  );
  // A figure may go round something, or step aside at the end, so its path is only near the straight line.
  const stray = pieces.some(({ ground }) => ground.impassable || ground.noStopping) ? rolled / 2 : 0;
  const passed = pieces.filter((piece) => cuts(piece, figure, move, 3 * (scenario.base || scenario.contact) + stray));
  const going = Math.min(1, ...passed.map(({ ground }) => ground.going));
  // What an obstacle costs is its rule's business, and its own thickness is free.
  const free = passed
    .filter(({ ground }) => ground.crossing || ground.crossingCost)
    .reduce((sum, { width, depth }) => sum + Math.hypot(width, depth) + (scenario.grid ? 1 : scenario.base / 4), 0);
  return (rolled + bonus) / going + free + field.slack;
}
