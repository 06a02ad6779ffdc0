/** The table of a battle in which figures stand in formations, and whether each is a sound one. */
import { costOfFigure } from '../../../src/ruleset/forces/cost.ts';
import { filesOf } from '../../../src/ruleset/forces/formations.ts';
import { Field } from './field.ts';
import { boundsOf, overhangOf, pointAt, seenFrom, shapeOfPiece, spaceBetween, spareOf } from './shapes.ts';

export class FormedField extends Field {
  /** By their first figures. */
  formations = new Map();
  /** The events that have placed figures since the last footprint. */
  placings = [];
  /** Those that were taken up to deploy in turn, those that were then set down, and those that have acted in this round. */
  pickedUp = [];
  placed = [];
  activated = [];

  constructor(ruleset, scenario) {
    super(ruleset, scenario);
    this.slack = Math.max(this.slack, Math.max(...scenario.table) / 2 ** 18);
    this.hasBodies = ruleset.turn.coherency !== undefined;
    /** From a footprint to the edge of its squares. */
    this.edge = scenario.grid ? 0.5 : 0;
  }

  space(one, other) {
    return spaceBetween(one, other, this.scenario.grid);
  }

  /** Most pairs are too far apart to be worth measuring. */
  isWithin(one, other, space) {
    const size = (shape) => shape.halfWidth + shape.halfDepth + shape.rounding;
    return this.length(one, other) - size(one) - size(other) <= space && this.space(one, other) <= space;
  }

  overlaps(one, other) {
    return this.isWithin(one, other, this.edge - this.slack);
  }

  gap(one, other) {
    if (one.formation.isAway || other.formation.isAway) return Number.POSITIVE_INFINITY;
    return Math.max(0, this.space(one.formation.shape, other.formation.shape));
  }

  widthOf({ profile }) {
    return profile.base?.width ?? (this.scenario.grid ? 1 : this.scenario.base);
  }

  baseOf(figure) {
    const width = this.widthOf(figure);
    const { depth = width, round = true } = figure.profile.base ?? {};
    const rounding = round && !this.scenario.grid ? width / 2 : 0;
    const [halfWidth, halfDepth] = [width, depth].map((length) => length / 2 - rounding - this.edge);
    return { x: figure.x, y: figure.y, ahead: figure.formation.shape.ahead, halfWidth, halfDepth, rounding };
  }

  membersOf({ figures }) {
    return figures.filter(({ fate }) => !fate);
  }

  standing(side = undefined) {
    return [...this.formations.values()].filter(
      (each) => (side === undefined || each.side === side) && !each.isAway && each.figures.some(({ fate }) => !fate),
    );
  }

  /** The enemies that would touch a formation if it had this shape. A gap that is just on the limit counts if `leniently`. */
  touching({ side }, shape, leniently) {
    const reach = this.scenario.contact + (leniently ? this.slack : 0);
    return this.standing(1 - side).filter((enemy) => this.isWithin(shape, enemy.shape, reach));
  }

  foesOf({ formation }) {
    if (formation.isAway) return [];
    return this.touching(formation, formation.shape, false).flatMap((enemy) => this.membersOf(enemy));
  }

  sees(one, other) {
    return super.sees(one.formation.shape, other.formation.shape);
  }

  answer(asked, roles) {
    const figure = roles[asked.owner];
    if (asked.kind !== 'state' || !['foes', 'ranks', 'files'].includes(asked.name)) return super.answer(asked, roles);
    if (asked.name === 'foes') return this.foesOf(figure).length === 0 ? 0 : undefined;
    const living = this.membersOf(figure.formation).length;
    const files = Math.min(living, figure.formation.files);
    if (asked.name === 'ranks') return files > 0 ? Math.floor(living / files) : 1;
    return files || (this.hasBodies ? living : undefined);
  }

  apply(event) {
    const figure = this.figures.get(event.figure);
    const isPlacing = ['move', 'push', 'shift', 'arrive'].includes(event.kind);
    if (isPlacing) this.placings.push({ ...event, hadMoved: figure.moved });
    super.apply(event);
    if (event.kind === 'turn') for (const each of this.formations.values()) each.attack = undefined;
    const formation = figure?.formation;
    if (formation && (isPlacing || event.kind === 'remove')) formation.isChanged = true;
    if (event.kind === 'away') this.takeOff(formation, event);
    if (event.kind === 'reform') {
      figure.profile = event.profile;
      formation.reformsTo = event.files;
    }
    if (event.kind !== 'form') return;
    if (formation) this.setDown(formation, event, this.placings[0]?.kind);
    else this.formUp(event);
    this.placings = [];
  }

  takeOff(formation, event) {
    const carrier = this.formations.get(event.carrier);
    Object.assign(formation, { isAway: true, carrier, restsIn: carrier ? this.round : undefined });
    if (!carrier && !formation.figures.some(({ profile }) => profile.arrives)) this.pickedUp.push(formation);
  }

  setDown(formation, shape, how) {
    const isWrecked = formation.carrier && this.membersOf(formation.carrier).length === 0;
    Object.assign(formation, { shape, isChanged: true, isAway: false, carrier: undefined });
    if (formation.reformsTo !== undefined) this.reform(formation);
    if (how === 'move') {
      formation.movedIn = this.round;
      this.noteMove(formation.figures[0]);
    } else if (how === 'arrive' && this.round === 0) this.placed.push(formation);
    else if (how === 'arrive' && !isWrecked)
      for (const figure of formation.figures) Object.assign(figure, { moved: true, hasArrived: true });
  }

  reform(formation) {
    const members = this.membersOf(formation);
    for (const figure of formation.figures.filter(({ fate }) => fate)) figure.reformedWithout = true;
    Object.assign(formation, { files: formation.reformsTo, reformsTo: undefined });
    this.notePosts(members, formation.shape);
  }

  costOf(figure) {
    if (!this.hasBodies) return super.costOf(figure);
    const group = figure.formation.figures.map(({ profile }) => ({ profile, count: 1 }));
    return costOfFigure(this.ruleset, figure.profile, group);
  }

  hasCharged(_figure, { gait }) {
    return gait === 'charge';
  }

  formUp(shape) {
    const figures = Array.from({ length: shape.size }, (_, place) => this.figures.get(shape.figure + place));
    const group = figures.map(({ profile }) => ({ profile, count: 1 }));
    const formation = {
      figures,
      shape,
      deployed: shape,
      side: figures[0].side,
      files: filesOf(this.ruleset, group),
      isChanged: true,
    };
    this.formations.set(shape.figure, formation);
    for (const figure of figures) figure.formation = formation;
    this.notePosts(figures, shape);
  }

  /** Those behind a loss step up, so the order in which a block forms lasts. */
  notePosts(figures, shape) {
    for (const figure of figures) {
      const { right, forward } = seenFrom(shape, figure);
      figure.post = { right, forward: forward + (this.scenario.grid ? this.baseOf(figure).halfDepth : 0) };
    }
  }

  /** How many of its block come before a figure, reading each rank from the left. */
  placeOf({ formation, post }) {
    return this.membersOf(formation).filter(({ post: other }) =>
      Math.abs(other.forward - post.forward) > this.slack
        ? other.forward > post.forward
        : other.right < post.right - this.slack,
    ).length;
  }

  /** The ground that a shape covers and may not stop on. */
  barringPieces({ figures }, shape) {
    return this.pieces.filter(
      ({ ground, ...piece }) =>
        (ground.impassable || ground.noStopping) &&
        !figures.some(({ profile }) => profile.confinedTo === ground.key) &&
        this.overlaps(shape, shapeOfPiece(piece, this.edge)),
    );
  }

  /** The objective that a formation holds, or null. Where rounding could decide, each that it might be. */
  objectivesOf({ shape }) {
    const near = this.scenario.objectives.map(({ at: [x, y], radius }, index) => {
      const off = this.space(shape, pointAt({ x, y })) - radius;
      return { index, off, far: this.length(shape, { x, y }) };
    });
    const nearestSure = Math.min(...near.filter(({ off }) => off <= 0).map(({ far }) => far));
    const held = near.filter(({ off, far }) => off <= this.slack && far <= nearestSure + this.slack);
    return [...held.map(({ index }) => index), ...(Number.isFinite(nearestSure) ? [] : [null])];
  }

  countsOn(index, side) {
    const counts = [0, 0];
    for (const formation of this.standing(side)) {
      const members = this.membersOf(formation);
      const objectives = members.some(({ profile }) => profile.holds) ? this.objectivesOf(formation) : [];
      if (objectives.includes(index)) counts[1] += members.length;
      if (objectives.includes(index) && objectives.length === 1) counts[0] += members.length;
    }
    return counts;
  }
}

/** Where a formation has just been set down. `before` is where it was, if anywhere. */
export function* auditStand(field, formation, before = undefined) {
  const { shape } = formation;
  const { table, grid } = field.scenario;
  const { left, right, bottom, top } = boundsOf(shape);
  if (Math.min(left, bottom, table[0] - right, table[1] - top) < field.edge - field.slack) yield 'is off the table';
  const isWhole = (value) => Math.abs(value - Math.round(value)) < field.slack;
  if (grid && ![left - 0.5, right - 0.5, bottom - 0.5, top - 0.5, ...shape.ahead].every(isWhole))
    yield 'does not cover whole squares';
  const under = field.standing().find((other) => other !== formation && field.overlaps(shape, other.shape));
  if (under) yield `overlaps the formation of ${under.shape.figure}`;
  const already = before ? field.barringPieces(formation, before) : [];
  const barring = field.barringPieces(formation, shape).find((piece) => !already.includes(piece));
  if (barring) yield `has stopped in ${barring.ground.name}`;
}

/** Each has a fellow near it, and no gap much wider than that parts them in two. Ranks are staggered, and of mixed bases. */
function isCoherent(field, members, bases) {
  const { coherency = 'usual' } = field.ruleset.turn;
  const { contact, grid } = field.scenario;
  const usual = 2 * (Math.min(...members.map((each) => field.widthOf(each))) || contact);
  const widest = Math.max(Number(grid), coherency === 'usual' ? usual : coherency) + field.slack;
  const hasFellow = (base) => bases.some((other) => other !== base && field.isWithin(base, other, widest));
  const link = 1.25 * widest + Math.max(...bases.map(({ halfDepth, rounding }) => 2 * (halfDepth + rounding)));
  const joined = new Set([bases[0]]);
  for (const base of joined)
    for (const other of bases) if (!joined.has(other) && field.isWithin(base, other, link)) joined.add(other);
  return joined.size === bases.length && (bases.length === 1 || bases.every(hasFellow));
}

/** Between turns, when every formation has closed up after its losses. */
export function* auditRanks(field, formation) {
  const { shape, figures, files } = formation;
  const members = field.membersOf(formation);
  const bases = members.map((figure) => field.baseOf(figure));
  if (
    shape.hasFront !==
    figures.some(
      ({ profile, reformedWithout }) => !reformedWithout && (Boolean(profile.files) || profile.base?.round === false),
    )
  )
    yield shape.hasFront ? 'has a front for no reason' : 'has no front';
  if (!isCoherent(field, members, bases)) yield 'is out of coherency';
  for (const [index, base] of bases.entries()) {
    if (overhangOf(base, shape) > field.slack) yield `leaves ${members[index].id} outside its footprint`;
    if (bases.slice(0, index).some((other) => field.overlaps(base, other)))
      yield `has ${members[index].id} on the base of a fellow`;
  }
  if (spareOf(shape, bases) > field.slack) yield 'covers more ground than its figures';
  const widths = members.map((figure) => field.widthOf(figure)).sort((a, b) => b - a);
  const frontage = widths.slice(0, files).reduce((sum, width) => sum + width, 0);
  if (files > 0 && Math.abs(2 * (shape.halfWidth + shape.rounding + field.edge) - frontage) > field.slack)
    yield `is not ${Math.min(files, members.length)} files wide`;
}
