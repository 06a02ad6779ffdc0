/** Carries out a roll's effects on the line. The fallen keep their places until ranks are closed. */
import { type AreaEffect, clampCounter, type Effect } from '../dice/effects.ts';
import type { Outcome } from '../dice/exact.ts';
import { tidy } from '../dice/operators.ts';
import type { Reaction } from '../ruleset/model.ts';
import { caughtBy } from './areas.ts';
import { type Party, type Roll, rowOf } from './roll.ts';
import { andThen, branch, change, type Fighter, type Mix, type Setting, type Standing, sure } from './standing.ts';

/** Marks the reactions that something has set off in `subject`. `tagged` is whose tags they ask about. */
export function provoke(
  { ruleset }: Setting,
  standing: Standing,
  subject: Party,
  { after, event }: Pick<Reaction, 'after' | 'event'>,
  tagged?: Fighter,
): Standing {
  let result = standing;
  for (const [index, reaction] of (ruleset.turn?.reactions ?? []).entries()) {
    if (reaction.after !== after || reaction.event !== event) continue;
    if (reaction.tag !== undefined && !tagged?.profile.tags.has(reaction.tag)) continue;
    const { side, places } = subject;
    if (reaction.by === 'figure') result = change(result, side, places, ({ owed }) => ({ owed: owed | (1 << index) }));
    else result = { ...result, owed: result.owed.with(side, result.owed[side] | (1 << index)) as [number, number] };
  }
  return result;
}

function harm(setting: Setting, standing: Standing, { side, places }: Party, kills: boolean, amount: number): Standing {
  const victims = places.filter((place) => standing.sides[side][place]?.wounds > 0).slice(0, kills ? amount : 1);
  const result = change(standing, side, victims, ({ wounds, profile }) => ({
    wounds: kills ? 0 : Math.max(0, Math.min(profile.wounds, wounds - amount)),
  }));
  return victims
    .map((place) => result.sides[side][place])
    .filter(({ wounds }) => wounds === 0)
    .reduce((after, fallen) => provoke(setting, after, { side, places }, { after: 'casualty' }, fallen), result);
}

function carryOut(setting: Setting, standing: Standing, roll: Roll, effect: Exclude<Effect, AreaEffect>): Standing {
  if (effect.kind === 'note') {
    const noted = standing.noted && [...new Set([...standing.noted, effect.name])].sort();
    const subject = { ...roll.target, places: roll.target.places.slice(0, 1) };
    return provoke(setting, { ...standing, noted }, subject, { after: 'event', event: effect.name });
  }
  const { who, amount } = effect;
  const party = roll[who.role];
  const places = who.extent === 'first' ? party.places.slice(0, 1) : who.extent === 'party' ? party.places : 'all';
  if ('name' in effect) {
    const wanted = effect.kind === 'status' ? 'status' : 'counter';
    const index = setting.ruleset.trackers.findIndex(({ key, kind }) => key === effect.name && kind === wanted);
    return change(standing, party.side, places, ({ trackers }) => ({
      trackers: trackers.with(index, clampCounter(amount + (effect.kind === 'add' ? trackers[index] : 0))),
    }));
  }
  if (effect.kind === 'rout') return change(standing, party.side, places, () => ({ wounds: 0 }));
  if (effect.kind !== 'push') return harm(setting, standing, party, effect.kind === 'kill', amount);
  return { ...standing, gap: tidy(standing.gap + (setting.scenario.grid ? Math.floor(amount) : amount)) };
}

function strikeArea(setting: Setting, standing: Standing, roll: Roll, effect: AreaEffect): Mix {
  return branch(setting, caughtBy(setting, standing, roll, effect), (caught) =>
    caught.reduce(
      (mix, target) =>
        andThen(setting, mix, (now) => {
          if (now.sides[target.side][target.places[0]].wounds === 0) return sure(now);
          return resolve(setting, now, { ...roll, rule: effect.rule, args: effect.args, target });
        }),
      sure(standing),
    ),
  );
}

export function apply(setting: Setting, standing: Standing, roll: Roll, effects: Effect[]): Mix {
  let mix = sure(standing);
  for (const effect of effects) {
    if (effect.kind !== 'each') mix = mix.map(([now, p]) => [carryOut(setting, now, roll, effect), p]);
    for (let times = 0; effect.kind === 'each' && times < effect.amount; times++) {
      mix = andThen(setting, mix, (now) => strikeArea(setting, now, roll, effect));
    }
  }
  return mix;
}

/** Follows each outcome of a roll. `seen` is the state that the rule reads. */
export function forOutcomes(setting: Setting, seen: Standing, roll: Roll, step: (outcome: Outcome) => Mix): Mix {
  return branch(
    setting,
    rowOf(setting, seen, roll).outcomes.map((outcome) => [outcome, outcome.p]),
    step,
  );
}

export const resolve = (setting: Setting, standing: Standing, roll: Roll, seen = standing): Mix =>
  forOutcomes(setting, seen, roll, ({ effects }) => apply(setting, standing, roll, effects));
