/** Makes the rolls that hold for a whole battle: its gap, its length, and its options. */
import { Logged } from '../layout/codes';
import { log } from '../layout/host';
import { type Chances, mission } from '../layout/mission';
import { conditions, rolledOptions } from '../state/clock';
import { randomFraction, Stream, seedRandom } from '../state/dice';

function draw(chances: Chances): i32 {
  const die: f32 = chances.count > 1 ? randomFraction() : 0;
  let outcome = 0;
  while (outcome < chances.count - 1 && chances.upTo[outcome] <= die) outcome++;
  return outcome;
}

/** Gives whether any option has come up otherwise than in the last battle. */
export function rollConditions(seed: u32, trial: u64): bool {
  seedRandom(seed, trial, Stream.Conditions);
  conditions.opening = mission.openings[draw(mission.gaps)];
  conditions.rounds = mission.lengths.values[draw(mission.lengths)];
  let changed = false;
  for (let index = 0; index < mission.options.length; index++) {
    const outcome = draw(mission.options[index]);
    if (outcome !== rolledOptions[index]) changed = true;
    rolledOptions[index] = outcome;
  }
  return changed;
}

/** Whether a trial's options will all come up as they did in the last battle. */
export function hasSameOptions(seed: u32, trial: u64): bool {
  if (mission.options.length === 0) return true;
  seedRandom(seed, trial, Stream.Conditions);
  draw(mission.gaps);
  draw(mission.lengths);
  for (let index = 0; index < mission.options.length; index++)
    if (draw(mission.options[index]) !== rolledOptions[index]) return false;
  return true;
}

export function logConditions(): void {
  let opening = 0;
  while (mission.openings[opening] !== conditions.opening) opening++;
  log(Logged.Conditions, -1, opening, conditions.rounds, 0, 0, 0);
  for (let index = 0; index < mission.options.length; index++)
    log(Logged.Option, index, rolledOptions[index], 0, 0, 0, 0);
}
