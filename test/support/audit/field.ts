/** The table as a battle's log has left it so far. Its geometry shares nothing with the kernel's. */

import { OPTION, ROLE } from '../../../src/dice/program.ts';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { costOfFigure } from '../../../src/ruleset/forces/cost.ts';
import { pointAt } from './shapes.ts';

/** `margin` grows the piece, or shrinks it if negative. */
export const holds = ({ left, bottom, width, depth }, { x, y }, margin = 0) =>
  x > left - margin && x < left + width + margin && y > bottom - margin && y < bottom + depth + margin;

/** By separating axes: the line misses if it lies wholly to one side of the piece, or the piece to one side of it. */
export function cuts({ left, bottom, width, depth }, from, to, margin = 0) {
  const xs = [left - margin, left + width + margin];
  const ys = [bottom - margin, bottom + depth + margin];
  if (Math.max(from.x, to.x) <= xs[0] || Math.min(from.x, to.x) >= xs[1]) return false;
  if (Math.max(from.y, to.y) <= ys[0] || Math.min(from.y, to.y) >= ys[1]) return false;
  const turns = xs.flatMap((x) => ys.map((y) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)));
  return Math.min(...turns) <= 0 && Math.max(...turns) >= 0;
}

export class Field {
  figures = new Map();
  pieces = [];
  round = 0;
  scores = [0, 0];
  /** The side that had each objective as the last round ended. */
  holders = [];
  options = new Map();
  /** Those who have moved in this turn, with the enemies who could then see them. */
  movers = [];

  constructor(ruleset, scenario) {
    this.ruleset = ruleset;
    this.scenario = scenario;
    this.conditions = scenario;
    // The kernel measures in 32-bit floats, and lets a distance be 1/1024 of a figure over its limit.
    this.slack = 0.003 * Math.max(scenario.base, scenario.contact);
    this.hasMelee = ruleset.turn.phases.some((phase) => phase.melee?.length > 0);
  }

  length(one, other) {
    const [across, along] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
    return this.scenario.grid ? Math.max(across, along) : Math.hypot(across, along);
  }

  radiusOf({ profile }) {
    return (this.scenario.grid ? 0 : (profile?.base?.width ?? this.scenario.base)) / 2;
  }

  baseOf(figure) {
    return { ...pointAt(figure), rounding: this.radiusOf(figure) };
  }

  /** The fewest and the most figures that a side can be said to have on an objective. */
  countsOn(index, side) {
    const { at, radius } = this.scenario.objectives[index];
    const holders = this.living(side).filter(({ profile }) => profile.holds);
    const offs = holders.map((figure) => this.length(figure, { x: at[0], y: at[1] }) - this.radiusOf(figure) - radius);
    return [0, this.slack].map((slack) => offs.filter((off) => off <= slack).length);
  }

  /** Nothing, if a cost depends on a group that the log doesn't show. */
  costOf({ profile }) {
    const [alone, together] = [1, 7].map((count) => costOfFigure(this.ruleset, profile, [{ profile, count }]));
    return alone === together ? alone : undefined;
  }

  pointsLost(side) {
    const costs = [...this.figures.values()]
      .filter((each) => each.side === side && each.fate)
      .map((each) => this.costOf(each));
    return costs.includes(undefined) ? undefined : Math.round(100 * costs.reduce((sum, cost) => sum + cost, 0)) / 100;
  }

  noteMove(figure) {
    if (this.round === 0 || !this.ruleset.turn.reactions.some(({ after }) => after === 'move')) return;
    const watchers = this.living(1 - figure.side).filter((enemy) => this.sees(enemy, figure));
    this.movers.push({ side: figure.side, formation: figure.formation, watchers });
  }

  gap(one, other) {
    return Math.max(0, this.length(one, other) - this.radiusOf(one) - this.radiusOf(other));
  }

  living(side = undefined) {
    return [...this.figures.values()].filter((each) => !each.fate && (side === undefined || each.side === side));
  }

  foesOf(figure, margin = 1 / 1024) {
    return this.living(1 - figure.side).filter((foe) => this.gap(figure, foe) <= this.scenario.contact + margin);
  }

  isEngaged(figure) {
    return this.hasMelee && this.foesOf(figure, 1 / 2048).length > 0;
  }

  isBarred(figure, activity) {
    return this.ruleset.trackers.some(({ name, bars }) => figure.trackers.get(name) > 0 && bars.includes(activity));
  }

  /** A piece that either figure is in hides nobody. */
  sees(one, other) {
    return !this.pieces.some(
      (piece) =>
        piece.ground.blocksSight &&
        !holds(piece, one, this.slack) &&
        !holds(piece, other, this.slack) &&
        cuts(piece, one, other, -this.slack),
    );
  }

  /** What a rule would be told, or nothing if the log can't say. */
  answer(asked, roles) {
    if (asked.kind === 'global' && asked.name.startsWith(OPTION)) {
      const key = asked.name.slice(OPTION.length);
      return Math.max(
        0,
        this.scenario.rolls.options.get(key).findIndex(({ value }) => value === this.options.get(key)),
      );
    }
    if (asked.kind === 'global') return asked.name === 'round' ? this.round : undefined;
    if (asked.kind === 'crowd') return this.measure(asked.crowd, roles[asked.crowd.role]);
    const figure = roles[asked.owner];
    if (asked.kind === 'line') return asked.place === 0 ? figure.wounds : 0;
    if (asked.kind !== 'state') {
      const { name } = this.ruleset.trackers.find(({ key, kind }) => key === asked.name && kind === asked.kind);
      const value = figure.trackers.get(name) ?? 0;
      return asked.kind === 'status' ? Number(value > 0) : value;
    }
    if (asked.name === 'moved' || asked.name === 'charged') return Number(figure[asked.name]);
    if (asked.name.startsWith(ROLE)) return Number(ROLE + this.scenario.roles?.[figure.side].key === asked.name);
    if (asked.name === 'points-lost') return this.pointsLost(figure.side);
    if (asked.name === 'foes') return this.foesOf(figure).length;
    if (asked.name === 'wounds-lost') return figure.profile.wounds - figure.wounds;
    return asked.name === 'count' ? 1 : undefined;
  }

  measure({ scope, radius, tag, stat }, figure) {
    if (scope === 'group') return undefined;
    const near = (other) => other !== figure && this.gap(figure, other) <= radius + 1 / 1024;
    const crowds = {
      party: () => [figure],
      side: () => this.living(figure.side),
      friends: () => this.living(figure.side).filter(near),
      enemies: () => this.living(1 - figure.side).filter(near),
    };
    const crowd = crowds[scope]().filter(({ profile }) => !tag || profile.tags.has(tag));
    return stat && crowd.length > 0 ? Math.max(...crowd.map(({ profile }) => profile.stats.get(stat))) : crowd.length;
  }

  apply(event) {
    const figure = this.figures.get(event.figure);
    if (event.kind === 'terrain') {
      this.pieces.push({
        ...event,
        ground: [...this.ruleset.terrain.values()].find((each) => each.name === event.terrain),
      });
    } else if (event.kind === 'deploy') {
      const { figure: id, profile, x, y } = event;
      const side = Number(id >= SIDE_B);
      const fresh = { moved: false, charged: false, moves: [], trackers: new Map() };
      this.figures.set(id, { id, side, profile, x, y, wounds: profile.wounds, ...fresh });
    } else if (event.kind === 'round') this.round = event.round;
    else if (event.kind === 'conditions') this.conditions = event;
    else if (event.kind === 'option') this.options.set(event.name, event.value);
    else if (event.kind === 'turn') this.startTurn(event);
    else if (event.kind === 'wound') figure.wounds = event.left;
    else if (event.kind === 'track') figure.trackers.set(event.name, event.value);
    else if (event.kind === 'remove') figure.fate = event.fate;
    else if (['move', 'push', 'shift', 'arrive'].includes(event.kind)) {
      if (event.kind === 'move')
        figure.moves.push({
          gait: event.gait,
          length: this.length(figure, event),
          isReform: figure.formation?.reformsTo !== undefined,
        });
      Object.assign(figure, { x: event.x, y: event.y });
      figure.moved ||= event.kind === 'move';
      if (event.kind === 'move' && !figure.formation) this.noteMove(figure);
      figure.charged ||= this.hasCharged(figure, event);
    }
  }

  hasCharged(figure, { gait }) {
    return gait === 'charge' && this.foesOf(figure).length > 0;
  }

  /** The log doesn't say who is in a group, so when groups take turns `moved` is only known for the present one. */
  startTurn(turn) {
    const { side } = turn;
    Object.assign(this, { turn, movers: [] });
    for (const figure of this.figures.values()) {
      Object.assign(figure, {
        moves: [],
        charged: false,
        hasArrived: false,
        moved: figure.moved && figure.side !== side,
      });
    }
  }
}
