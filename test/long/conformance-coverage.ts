/** Finds the rules and effects of a file that no battle used. */
import { nameKey } from '../../src/base/names.ts';
import { contentsOf, statementsIn } from '../../src/dice/walk.ts';
import { rulesInPlay } from '../../src/ruleset/play/in-play.ts';

/** Whether an outcome's effect can have come from a statement's deed. Enough wounds are a kill. */
function comesFrom(effect, deed) {
  if (deed.kind === 'each') return effect.area === deed.area;
  if (effect.name !== deed.name || effect.who?.role !== deed.who?.role) return false;
  if (deed.kind === 'wound') return effect.kind === 'kill' || (effect.kind === 'wound' && effect.amount > 0);
  if (deed.kind === 'heal') return effect.kind === 'wound' && effect.amount < 0;
  if (deed.kind === 'kill') return effect.kind === 'kill';
  if (effect.who?.extent !== deed.who?.extent) return false;
  if (deed.kind === 'give') return effect.kind === 'status' && effect.amount > 0;
  if (deed.kind === 'clear') return effect.kind === 'status' && effect.amount === 0;
  return effect.kind === deed.kind;
}

/** The effect statements of a rule and its helpers, under labels that hold across variants of one file. */
const effectsIn = (rule) =>
  [...contentsOf(rule).rules].flatMap(({ name, body }) =>
    statementsIn(body)
      .filter(({ kind }) => kind === 'effect')
      .map(({ deed, span: { source, start, end } }) => {
        const line = source.text.slice(0, start).split('\n').length;
        return { deed, label: `${name}, line ${line}: ${source.text.slice(start, end)}` };
      }),
  );

export class Coverage {
  #wanted = new Set();
  #seen = new Set();
  #counted = new Set();

  /** A roll that gives a value is not logged, so it is caught when a battle asks for its chances. */
  watch(ruleset) {
    const { rulebook, scenarios, turn } = ruleset;
    const tables = ruleset.battleTables;
    for (const name of rulebook.names.values()) this.#wanted.add(name);
    const rules = [...scenarios.values()].flatMap((scenario) => rulesInPlay(turn, scenario));
    for (const { label } of rules.flatMap(effectsIn)) this.#wanted.add(label);
    const row = tables.row.bind(tables);
    tables.row = (rule, ...rest) => {
      if (rule.gives !== 'effects') this.#count(rule);
      return row(rule, ...rest);
    };
  }

  add(events) {
    for (const { kind, rule, outcome } of events) {
      if (kind !== 'roll' || this.#counted.has(outcome)) continue;
      this.#counted.add(outcome);
      this.#count(rule);
      for (const { deed, label } of effectsIn(rule)) {
        if (outcome.effects.some((effect) => comesFrom(effect, deed))) this.#seen.add(label);
      }
    }
  }

  get unused() {
    return [...this.#wanted].filter((label) => !this.#seen.has(label) && !this.#seen.has(nameKey(label)));
  }

  #count(rule) {
    for (const { name } of contentsOf(rule).rules) this.#seen.add(nameKey(name));
  }
}
