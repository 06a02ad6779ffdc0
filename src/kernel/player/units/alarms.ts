/** What an attack does through the reactions that it sets off, which its own table doesn't show. Only for a rehearsal. */
import type { Action, Effect, Table } from '../../layout/actions';
import { After, Deed, Exertion, Extent, Role } from '../../layout/codes';
import { clearScratch, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { game, isSingle, type Phase, type Reaction } from '../../layout/turn';
import { canAim, isInRanks, isReady } from '../../rules/legal';
import { pose, poseCounters, refresh } from '../../rules/rehearsal';
import { type Figure, type Formation, ONE_FOE } from '../../state/figures';
import { lineBehind } from '../../state/parties';
import { findRow, isAllowed, rowFor } from '../../tables/rows';
import { query } from '../../tables/sensors';
import { playerOf } from '../mind';
import { timesOf } from '../plans';
import { typicalOf } from './prospects';

/** As shares of a figure, the same as in choosing an attack. */
const STATUS: f32 = 0.3;
const PUSH: f32 = 0.05;

function setsOff(effect: Effect, reaction: Reaction): bool {
  if (reaction.after === After.Event) return effect.deed === Deed.Note && effect.index === reaction.event;
  return reaction.after === After.Casualty && effect.role === Role.Target && effect.deed === Deed.Kill;
}

function chanceOfSettingOff(table: Table, reaction: Reaction): f32 {
  let chance: f32 = 0;
  for (let outcome = 0; outcome < table.count; outcome++) {
    let effect = table.effects[outcome];
    while (effect && !setsOff(sure(effect), reaction)) effect = sure(effect).next;
    if (effect) chance += table.chances[outcome];
  }
  return chance;
}

/** In figures, to the unit that makes the roll. */
function harmOf(effect: Effect, speaker: Figure): f32 {
  const figures = effect.extent === Extent.First ? <f32>1 : <f32>speaker.formation.living;
  const slight = figures * playerOf(speaker.side.enemy).weights.sideEffects;
  if (effect.role !== Role.Self) return 0;
  if (effect.deed === Deed.Kill) return effect.amount;
  if (effect.deed === Deed.Wound) return effect.amount / <f32>speaker.profile.wounds;
  if (effect.deed === Deed.Rout) return figures;
  if (effect.deed === Deed.Push) return PUSH * slight;
  return effect.deed === Deed.Status && effect.amount > 0 && game.trackerBars[effect.index] !== 0 ? STATUS * slight : 0;
}

function harmOfReaction(reaction: Reaction, speaker: Figure, cause: Figure, distance: f32): f32 {
  const action = speaker.action(reaction.slot);
  let harm: f32 = 0;
  query.ours = lineBehind(speaker, false);
  if (action && isAllowed(action, speaker, cause, distance)) {
    const table = rowFor(action, speaker, cause, distance).table;
    for (let outcome = 0; outcome < table.count; outcome++) {
      for (let effect = table.effects[outcome]; effect; effect = sure(effect).next)
        harm += table.chances[outcome] * harmOf(sure(effect), speaker);
    }
  }
  query.ours = null;
  return harm;
}

function alarmOfAttack(phase: Phase, action: Action, self: Figure, enemy: Formation, distance: f32): f32 {
  const target = typicalOf(enemy);
  const party = lineBehind(self, false);
  let count = 0;
  for (let place = 0; place < party.length; place++)
    if (self.formation.width === 0 || isInRanks(action, party[place], target, distance, 0))
      party[count++] = party[place];
  party.length = count;
  if (count === 0) return 0;
  query.ours = isSingle(phase) ? null : party;
  const table = findRow(action, self, target, distance, 0).table;
  const rolls = isSingle(phase) ? <f32>count : 1;
  let alarm: f32 = 0;
  poseCounters(enemy.lead, table, rolls);
  for (let index = 0; index < game.reactions.length; index++) {
    const reaction = game.reactions[index];
    const chance = target.profile.provokes & (1 << index) ? chanceOfSettingOff(table, reaction) : 0;
    if (chance > 0)
      alarm += (1 - Mathf.pow(max<f32>(0, 1 - chance), rolls)) * harmOfReaction(reaction, enemy.lead, self, distance);
  }
  refresh(enemy.lead);
  query.ours = null;
  return alarm;
}

function poseAll(formation: Formation, bits: u32): void {
  for (let place = 0; place < formation.living; place++) pose(formation.members[place], bits, Exertion.None);
}

/** The figures that an enemy would lose by its reactions to a round of a formation's blows, or else of its fire. */
export function alarmOf(formation: Formation, enemy: Formation, fighting: bool): f32 {
  const self = typicalOf(formation);
  const distance = fighting ? board.closeIn : self.profile.reach / 2;
  let alarm: f32 = 0;
  poseAll(formation, fighting ? ONE_FOE : 0);
  poseAll(enemy, fighting ? ONE_FOE : 0);
  for (let index = 0; index < game.phases.length && game.reactions.length > 0; index++) {
    const phase = game.phases[index];
    let action = self.action(fighting ? phase.melee : phase.shoot);
    clearScratch();
    while (action && !(isReady(sure(action), self) && canAim(sure(action), self, typicalOf(enemy), distance, 0)))
      action = sure(action).next;
    if (action) alarm += timesOf(phase) * alarmOfAttack(phase, sure(action), self, enemy, distance);
  }
  poseAll(formation, 0);
  poseAll(enemy, 0);
  return alarm;
}
