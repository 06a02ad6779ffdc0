/** New units, gear, weapons, stats and factions, from nothing or as copies. */

import { nameKey } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import type { Gear, Ruleset, Unit } from '../../../ruleset/model.ts';
import { shareIn } from '../../../ruleset/read/shared-cost.ts';
import { readNumber } from '../../../ruleset/stat-values.ts';
import {
  append,
  type Data,
  type Entries,
  entries,
  listOf,
  put,
  replaceEntry,
  type Steps,
  typedValue,
  valueAt,
} from '../data.ts';
import { sectionOf, settledText } from '../fields.ts';
import { becoming, changed, type Game, rulesOf } from '../game.ts';
import { mentionsOf } from './mentions.ts';
import { keepChanges } from './rename.ts';
import { fixWounds, freeName, giverOf, HOMES, isAskedFor, stepsOfWeapon, type Thing } from './things.ts';

/** Under `extends`, a name that is near another is taken for a slip unless its entry has a note. */
function withEntry(game: Game, rules: Data, entry: Steps): Game {
  if (valueAt(rules, ['extends']) === undefined) return becoming(game, rules);
  try {
    return becoming(game, rules);
  } catch (error) {
    if (!(error instanceof Error) || !error.message.includes('`note: new`')) throw error;
    put(rules, [...entry, 'note'], 'new');
    return becoming(game, rules);
  }
}

/** With a formula, what has no cost is priced by it. Otherwise it would be free, which must be said outright. */
function entryCosting({ ruleset }: Game, cost: string): Entries {
  if (cost.trim() !== '')
    return entries({ cost: typedValue(shareIn(cost) ? cost.trim() : settledText(ruleset, ['cost'], cost.trim())) });
  return ruleset.priced && !ruleset.costs ? refuse('Give it a cost, or `0` if it is free.') : new Map();
}

export function withPart(game: Game, kind: 'unit' | 'gear', typed: string, cost: string): Game {
  const [rules, entry] = [rulesOf(game.ruleset), [HOMES[kind] as string, freeName(game.ruleset, kind, typed)]];
  put(rules, entry, entryCosting(game, cost));
  return withEntry(game, rules, entry);
}

/** What a unit has under a key by being like another becomes its own, so that it can be added to. */
function makeOwn(rules: Data, entry: Steps, key: string): void {
  const giver = giverOf(rules, entry, key);
  if (giver && giver !== entry) put(rules, [...entry, key], structuredClone(valueAt(rules, [...giver, key])));
}

export interface NewWeapon {
  name: string;
  rule: string;
  /** Empty for a weapon that is used only in contact. */
  range: string;
  /** The unit that always has it. Without one, it is gear that can be bought. */
  unit?: string;
  cost: string;
}

export function withWeapon(game: Game, { name: typed, rule, range, unit, cost }: NewWeapon): Game {
  const [rules, name] = [rulesOf(game.ruleset), freeName(game.ruleset, 'weapon', typed)];
  const bands = range.split('/').map((band) => readNumber(band) ?? 0);
  if (range.trim() !== '' && bands.some((band) => band <= 0))
    refuse('Give a range such as `18`, or bands such as `6/12/18`.');
  const reach = range.trim() === '' ? {} : bands.length > 1 ? { ranges: bands } : { range: bands[0] };
  const weapon = entries({ name: unit && name, rule, ...reach });
  if (unit === undefined) put(rules, ['gear', name], entryCosting(game, cost).set('weapon', weapon));
  else {
    makeOwn(rules, ['units', unit], 'weapon');
    append(rules, ['units', unit, 'weapon'], weapon);
  }
  const after = unit === undefined ? withEntry(game, rules, ['gear', name]) : becoming(game, rules);
  const isIdle = after.ruleset.unoffered.size > game.ruleset.unoffered.size;
  return {
    ...after,
    remarks: isIdle ? ['Nothing can use this weapon yet. Choose how shooting works, under Mechanics.'] : [],
  };
}

export function declare(rules: Data, ruleset: Ruleset, name: string, ofWeapon: boolean, value: Data): void {
  put(rules, [ofWeapon ? 'weapon_stats' : 'stats', name], value);
  keepChanges(rules, ruleset, name, ofWeapon);
  if (!ofWeapon) fixWounds(rules, ruleset, [name]);
}

export function withStat(game: Game, kind: 'stat' | 'weapon stat', typed: string, usual: string): Game {
  const name = freeName(game.ruleset, kind, typed);
  if (usual.trim() === '') refuse('Give the value that most have, such as `0`, `4+` or `D3`.');
  return changed(game, (rules) => declare(rules, game.ruleset, name, kind === 'weapon stat', typedValue(usual)));
}

/** A faction is only a label, so it is there for as long as something has it. `members` are name keys. */
export function withMembers(game: Game, faction: string, members: string[]): Game {
  const { units, gear } = game.ruleset;
  if (members.length === 0) refuse('Tick at least one unit or piece of gear.');
  const parts: (Unit | Gear)[] = [...units.values(), ...gear.values()];
  const isFaction = (name: Data): boolean => nameKey(String(name)) === nameKey(faction);
  return changed(game, (rules) => {
    const factionsOf = (entry: Steps): Data[] =>
      listOf(valueAt(rules, [...(giverOf(rules, entry, 'factions') ?? entry), 'factions']));
    const wanted = parts.map((part): [Steps, Data[]] => {
      const entry = [sectionOf(part), part.name];
      const [now, belongs] = [factionsOf(entry), members.includes(part.key)];
      return [
        entry,
        now.some(isFaction) === belongs ? now : belongs ? [...now, faction] : now.filter((each) => !isFaction(each)),
      ];
    });
    // One that is like another follows it, so each is set right until none has moved.
    for (let moved = true; moved; ) {
      moved = false;
      for (const [entry, names] of wanted.filter(([each, list]) => factionsOf(each).join() !== list.join())) {
        put(rules, [...entry, 'factions'], names.length > 0 || valueAt(rules, [...entry, 'like']) ? names : undefined);
        moved = true;
      }
    }
  });
}

export const membersOf = ({ units, gear }: Ruleset, faction: string): (Unit | Gear)[] =>
  [...units.values(), ...gear.values()].filter(({ factions }) => factions.includes(nameKey(faction)));

/** The copy starts with all that the original has, and plays as it does. */
export function copied(game: Game, thing: Thing, typed: string): Game {
  const { ruleset } = game;
  const { kind, name } = thing;
  const [rules, to] = [rulesOf(ruleset), freeName(ruleset, kind, typed)];
  if (kind === 'faction')
    return withMembers(
      game,
      to,
      membersOf(ruleset, name).map(({ key }) => key),
    );
  const entry = kind === 'weapon' ? stepsOfWeapon(rules, thing) : [HOMES[kind] as string, name];
  // The mission that a file without any has must stay the first.
  if (kind === 'scenario' && valueAt(rules, entry) === undefined) put(rules, entry, new Map());
  const copy = structuredClone(valueAt(rules, entry)) ?? refuse(`The rules no longer have ${quote(name)}.`);
  if (kind === 'stat' || kind === 'weapon stat') {
    declare(rules, ruleset, to, kind === 'weapon stat', copy);
    for (const { steps } of mentionsOf(ruleset).filter(
      (each) => each.isKey && each.sense === kind && each.key === nameKey(name),
    )) {
      const isChange = /^(add|set)$/i.test(String(steps[2]));
      if (steps.length > 2)
        put(
          rules,
          steps.with(-1, isChange && steps.at(-1) !== name ? `${kind === 'stat' ? 'self' : 'weapon'}.${to}` : to),
          valueAt(rules, steps),
        );
    }
    return becoming(game, rules);
  }
  const isTagged = kind !== 'scenario' && kind !== 'terrain' && isAskedFor(ruleset, name);
  if (isTagged) append(copy, ['tags'], name);
  const remarks = isTagged
    ? [`It has the tag ${quote(name)}, so what the rules say of the original holds for it too.`]
    : [];
  if (kind === 'weapon') {
    put(copy, ['name'], to);
    append(rules, entry.slice(0, -1), copy);
    return { ...becoming(game, rules), remarks };
  }
  replaceEntry(rules, entry, (key, value) => [
    [key, value],
    [to, copy],
  ]);
  return { ...withEntry(game, rules, entry.with(-1, to)), remarks };
}
