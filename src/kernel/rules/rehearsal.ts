/**
 * Before a match-up, the players may have figures posed on a deployment that no battle uses, to see what the tables then
 * say. Nothing here may be called once battles have begun.
 */
import type { Effect, Row, Table } from '../layout/actions';
import { Deed, type Exertion, Fate, Role } from '../layout/codes';
import { sure } from '../layout/memory';
import { game } from '../layout/turn';
import type { Figure, Formation } from '../state/figures';
import { setTracker, tickTrackers } from './figures';
import { placeFigures } from './formations';
import { takeStance } from './stances';

/** `bits` are its `Bits`. */
export function pose(figure: Figure, bits: u32, exertion: Exertion): void {
  figure.bits = bits;
  figure.exertion = exertion;
}

/** Only its own templates go with it: searches still find it at its post. */
export function standAt(figure: Figure, point: v128): void {
  figure.point = point;
}

/** Makes the changes to a figure's own counters and statuses that a row's likeliest outcome would, and passes a turn. */
export function rehearseTurn(figure: Figure, row: Row | null): void {
  let effects: Effect | null = null;
  for (let outcome = 0, most: f32 = -1; row && outcome < row.table.count; outcome++) {
    if (row.table.chances[outcome] <= most) continue;
    most = row.table.chances[outcome];
    effects = row.table.effects[outcome];
  }
  for (let next = effects; next; next = sure(next).next) {
    const effect = sure(next);
    const tracks = effect.deed === Deed.Set || effect.deed === Deed.Add || effect.deed === Deed.Status;
    const before = effect.deed === Deed.Add ? <i32>figure.trackers[effect.index] : 0;
    if (tracks && effect.role === Role.Self) setTracker(figure, effect.index, before + <i32>effect.amount);
  }
  tickTrackers(figure);
}

/** Adds to a figure's counters what so many rolls on a table would add to their target's, on average. */
export function poseCounters(figure: Figure, table: Table, rolls: f32): void {
  for (let index = 0; index < game.trackers; index++) {
    let mean: f32 = 0;
    for (let outcome = 0; outcome < table.count; outcome++) {
      for (let next = table.effects[outcome]; next; next = sure(next).next) {
        const effect = sure(next);
        const adds = effect.deed === Deed.Add && effect.role === Role.Target && effect.index === index;
        if (adds) mean += table.chances[outcome] * effect.amount;
      }
    }
    setTracker(figure, index, <i32>figure.trackers[index] + <i32>nearest(mean * rolls));
  }
}

/** Its gaps to the enemy stay as they were. */
export function poseInStance(formation: Formation, index: i32): void {
  takeStance(formation, formation.stances[index], formation);
  placeFigures(formation);
}

export function refresh(figure: Figure): void {
  for (let index = 0; index < game.trackers; index++) setTracker(figure, index, figure.profile.trackers[index]);
}

/** As if it had all been destroyed, or as it deployed again. */
export function poseAsLost(formation: Formation, lost: bool): void {
  const change = lost ? -1 : 1;
  for (let place = 0; place < formation.living; place++) {
    const figure = formation.members[place];
    figure.fate = lost ? Fate.Dead : Fate.Living;
    figure.side.living += change;
    figure.group.living += change;
    figure.body.living += change;
  }
}
