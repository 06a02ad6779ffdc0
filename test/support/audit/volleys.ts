/** Checks the attacks of formations: who took part, at whom, and on which row of the table. */
import { isDeepStrictEqual } from 'node:util';
import { questionsIn } from '../../../src/dice/walk.ts';
import { attacksOf } from '../../../src/ruleset/play/attacks.ts';
import { formAgainstLine } from '../../../src/ruleset/play/line.ts';
import { toleranceOf } from '../../../src/ruleset/play/spacing.ts';
import { mostOf } from './moves.ts';
import { aspectsAt, facesMet, isInArc, pointAt, reachOf } from './shapes.ts';

const BLOCK_ARC = 90;
const ASPECTS = ['front', 'flank', 'rear'];
const FEW_FOES = [1, 2, 3, 4];

export function faultOfShot(field, figure, target, weapon) {
  const gap = field.gap(figure, target);
  if (gap > weapon.range + field.slack) return 'shoots out of range';
  if (gap < weapon.minRange - field.slack) return 'shoots inside its minimum range';
  if (weapon.needsSight && !field.sees(figure, target)) return 'shoots out of sight';
  if (weapon.mayMove !== 'full' && figure.moves.some(({ isReform }) => isReform)) return 'changes formation and fires';
  return weapon.mayMove === 'none' && (figure.moves.length > 0 || figure.hasArrived) ? 'moves and fires' : undefined;
}

/** In a loose body, the nearest figure can always strike. */
function isInReach(field, figure, enemy, reach) {
  const gapOf = (each) => field.space(pointAt(each), enemy.shape);
  const { halfWidth, halfDepth, rounding } = field.baseOf(figure);
  if (gapOf(figure) - Math.max(halfWidth, halfDepth) - rounding <= reach + field.slack) return true;
  return field.membersOf(figure.formation).every((fellow) => gapOf(fellow) > gapOf(figure) - field.slack);
}

/** The most of a block's files that can be opposite its foes, or within `overlap` of that. */
function filesInMelee(field, formation) {
  const { overlap } = field.ruleset.turn;
  const foes = field.touching(formation, formation.shape, true);
  if (overlap === undefined || foes.length === 0 || foes.some(({ files, figures }) => !files && figures.length > 1))
    return formation.files;
  const narrowest = Math.min(...formation.figures.map((each) => field.widthOf(each)));
  const widths = foes.map(({ shape }) => 2 * (reachOf(shape, formation.shape).right + shape.rounding + field.edge));
  return widths.reduce((sum, width) => sum + Math.ceil(width / narrowest - 0.01) + 2 * overlap, 0);
}

function faultOfPlace(field, figure, target, weapon, { purpose, party }, phase) {
  const { shape, files } = figure.formation;
  const reach = Math.max(field.scenario.contact, phase.reach ?? 0);
  const fault = purpose === 'melee' ? undefined : faultOfShot(field, figure, target, weapon);
  if (fault || purpose === 'aid') return fault;
  if (purpose === 'melee' && field.gap(figure, target) > reach + field.slack) return 'fights out of contact';
  const arc = weapon.arc ?? phase.arc ?? (files > 0 ? BLOCK_ARC : 360);
  if (shape.hasFront && !isInArc(shape, target.formation.shape, arc, field.slack)) return 'attacks outside its arc';
  if (files > 0 && phase.ranks) {
    const most = files * Math.floor(mostOf(field, phase.ranks, { self: figure, target, weapon }));
    const fellows = party.filter((each) => each.formation === figure.formation && each.profile === figure.profile);
    if (field.placeOf(figure) >= most || fellows.length > most) return 'attacks from too far back in its block';
  }
  if (files > 0 && purpose === 'melee' && field.placeOf(figure) % files >= filesInMelee(field, figure.formation))
    return 'fights from a file that meets no enemy';
  const needsReach = files === 0 && purpose === 'melee' && phase.reach !== undefined;
  return needsReach && !isInReach(field, figure, target.formation, reach) ? 'fights beyond its reach' : undefined;
}

/** Whether the roll's own target must be in the formation that was aimed at. */
const isAimed = (field, phase, use) =>
  phase.at !== 'in-range' && (field.hasBodies || (phase.at === 'figure' && !use.spills));

function faultInPhase(field, roll, phase) {
  const { purpose, rule, weapon, party, target } = roll;
  for (const figure of party) {
    const faults = attacksOf(field.ruleset, figure.profile, phase, purpose)
      .filter((each) => each.use.rule === rule && (phase.by !== 'figure' || each.weapon.hand === weapon.hand))
      .flatMap((each) => {
        const others = isAimed(field, phase, each.use) ? [] : field.standing(target.side);
        return [target, ...others.map((enemy) => field.membersOf(enemy)[0])].map((enemy) =>
          faultOfPlace(field, figure, enemy, each.weapon, roll, phase),
        );
      });
    if (!faults.includes(undefined)) return faults[0] ?? 'attacks with a weapon or a rule that it lacks';
  }
}

function changesTarget(field, { formation }, { purpose, rule, target }, phase, index) {
  const { attack } = formation;
  const use = phase[purpose].find((each) => each.rule === rule);
  if (attack?.index !== index || attack.enemy === target.formation || !isAimed(field, phase, use)) return false;
  if (phase.split || phase.against === 'each' || purpose === 'aid') return false;
  if (purpose === 'melee' && formation.files > 0 && field.ruleset.turn.overlap !== undefined) return false;
  return purpose === 'shoot' || field.touching(formation, formation.shape, false).includes(attack.enemy);
}

/** The reaction that a shot could be: one at the last enemy to move, by those who can see it. */
function overwatchOf(field, roll) {
  const { rule, party, target } = roll;
  const mover = field.movers.at(-1);
  if (
    mover?.side !== target.side ||
    (field.hasBodies && (mover.formation !== target.formation || !field.sees(party[0], target)))
  )
    return undefined;
  const attacks = field.ruleset.turn.reactions.flatMap((each) => (each.rule === rule && each.attack) || []);
  return attacks.find((attack) => !faultInPhase(field, roll, attack));
}

/** The log doesn't name phases, so each attack is put in the earliest that the formation has not left behind. */
function* auditPhase(field, roll) {
  const { purpose, rule, party, target } = roll;
  const reached = Math.max(...party.map(({ formation }) => formation.attack?.index ?? 0));
  const faults = [];
  for (const [index, phase] of field.ruleset.turn.phases.entries()) {
    if (index < reached || !phase[purpose]?.some((use) => use.rule === rule)) continue;
    const strays = party.some((figure) => changesTarget(field, figure, roll, phase, index));
    const fault = faultInPhase(field, roll, phase) ?? (strays && 'attacks a second target in one phase');
    if (fault) faults.push(fault);
    else {
      if (purpose !== 'aid') for (const { formation } of party) formation.attack = { index, enemy: target.formation };
      return phase;
    }
  }
  yield faults[0] ?? 'attacks out of its phase';
}

function guessesAt(field, asked) {
  if (asked.name === 'cover') return [...new Set([0, ...field.pieces.map(({ ground }) => ground.cover)])];
  if (asked.name === 'foes') return FEW_FOES;
  return ['moved', 'charged', 'flanked'].includes(asked.name) ? [0, 1] : [];
}

/** Whether some situation that fits the log, with these answers, has the table that was rolled on. */
function couldRoll(field, roll, phase, assumed) {
  const { ruleset, scenario } = field;
  const { rule, weapon, party, target, distance, outcomes } = roll;
  const spills = phase[roll.purpose].some((use) => use.rule === rule && use.spills);
  const behind = phase.at !== 'figure' || spills ? field.membersOf(target.formation) : [];
  const lines = { self: party, target: [target, ...behind.filter((figure) => figure !== target)] };
  const unanswered = [];
  const live = (asked) => {
    if (asked.kind === 'line') return lines[asked.owner][asked.place]?.wounds ?? 0;
    if (asked.name === 'count') return lines[asked.owner].length;
    if (asked.name === 'aspect') return assumed.get('aspect');
    const unsure = ['moved', 'charged'].includes(asked.name) || asked.crowd?.scope === 'party';
    const roles = { self: party[0], target: lines.target[asked.place] ?? target };
    const known = assumed.get(asked.key) ?? (unsure ? undefined : field.answer(asked, roles));
    if (known === undefined) unanswered.push(asked);
    return known ?? 1;
  };
  const line = behind.length > 0 ? lines.target.map(({ profile }) => profile) : [];
  const situation = { self: party[0].profile, target: target.profile, weapon, line, spills, live };
  const within = (limit) => distance <= limit;
  const row = ruleset.battleTables.row(
    ...formAgainstLine(ruleset, rule, {
      ...situation,
      within,
      tolerance: toleranceOf(scenario),
      options: scenario.rolls.options,
    }),
  );
  const [open] = unanswered;
  if (!open) return isDeepStrictEqual(row.outcomes, outcomes);
  return guessesAt(field, open).some((guess) => couldRoll(field, roll, phase, new Map(assumed).set(open.key, guess)));
}

/** The log can't settle all that a rule may read, so a table is wrong only if it is that of another aspect. */
function* auditAspect(field, roll, phase) {
  const { party, target } = roll;
  const { shape } = target.formation;
  const own = party[0].formation.shape;
  const find =
    field.ruleset.turn.overlap !== undefined || field.space(own, shape) <= field.scenario.contact + field.slack
      ? facesMet
      : aspectsAt;
  const seen = shape.hasFront ? find(shape, own, field.slack) : ['front'];
  const fits = (aspect) => couldRoll(field, roll, phase, new Map([['aspect', ASPECTS.indexOf(aspect)]]));
  const other = !seen.some(fits) && ASPECTS.find((aspect) => !seen.includes(aspect) && fits(aspect));
  if (other) yield `stands to the ${seen[0]}, but rolls as if to the ${other}`;
}

export function* auditVolley(field, event) {
  const party = [event.figure, ...event.fellows].map((id) => field.figures.get(id));
  const roll = { ...event, party, target: field.figures.get(event.target) };
  const phase = overwatchOf(field, roll) ?? (yield* auditPhase(field, roll));
  if (!phase) return;
  const use = phase[roll.purpose].find(({ rule }) => rule === roll.rule);
  const isAlone = party.every(({ formation }) => formation === party[0].formation);
  const gap = field.gap(party[0], roll.target);
  const isSure = field.hasBodies || field.ruleset.turn.phases.includes(phase);
  if (isAlone && isSure && isAimed(field, phase, use) && Math.abs(gap - roll.distance) > field.slack)
    yield `takes a distance of ${gap} for ${roll.distance}`;
  if (!roll.sampled && questionsIn([roll.rule]).some(({ kind, name }) => kind === 'global' && name === 'aspect'))
    yield* auditAspect(field, roll, phase);
}
