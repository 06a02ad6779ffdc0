/** The game's mechanics, chosen from the cookbook, with their odds. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { listNames } from '../../../base/names.ts';
import { attempt, type Problem, refuse } from '../../../base/problems.ts';
import { profileOf } from '../../../ruleset/forces/profile.ts';
import type { Unit } from '../../../ruleset/model.ts';
import { readNumber } from '../../../ruleset/stat-values.ts';
import { type Game, unlessStale } from '../../edits/game.ts';
import type { Blank } from '../../edits/mechanics/blanks.ts';
import { guessedMechanics, unreadStats, withRecipe } from '../../edits/mechanics/guesses.ts';
import {
  isChosen,
  type Mechanics,
  mechanicsOf,
  overwrittenBy,
  withMechanics,
} from '../../edits/mechanics/mechanics.ts';
import { type Attack, RECIPES, recipeNamed, type Slot, type Step, stepsOf } from '../../edits/mechanics/recipes.ts';
import { SETTINGS, type SettingName } from '../../edits/mechanics/settings.ts';
import { shootersOf } from '../../edits/mechanics/shooters.ts';
import { withoutFlags } from '../../studies/questions.ts';
import { startingValuesOf } from '../../threads/starting-values.ts';
import { Prose } from '../../views/parts.tsx';
import { type Building, useTrying } from '../building.tsx';
import { type Choices, Entry, Pick, Section } from '../controls.tsx';
import { BlankField } from './blank-field.tsx';
import { GameFields } from './game-fields.tsx';
import { useChances } from './use-chances.ts';

/** What each slot's choice is called, and what leaving it empty means, if it may be. */
const WORDS: Record<Attack | Step | 'morale', [label: string, none?: string]> = {
  fight: ['How a figure attacks'],
  shoot: ['How a figure shoots', 'There is no shooting'],
  hits: ['To hit'],
  wounds: ['To wound', 'No roll: every hit wounds'],
  saved: ['To save', 'There is no save'],
  damage: ['Damage', 'One wound'],
  morale: ['When a group flees', 'There is no test'],
};
const WRITTEN = '(written)';
const MOST_LISTED = 200;

export function MechanicsPane({ building, onPrices }: { building: Building; onPrices: () => void }): JSX.Element {
  const { game } = building;
  const { ruleset } = game;
  const [tryEdit, refusal, clearRefusal] = useTrying(building);
  // A first turn, and anything that replaces a rule written by hand, waits for the designer's word.
  const [held, hold] = useState<Mechanics>();
  const [typing, setTyping] = useState<Mechanics>();
  useEffect(() => hold(undefined), [ruleset.hash]);
  const actual = useMemo(() => (ruleset.turn ? mechanicsOf(ruleset) : guessedMechanics(ruleset)), [ruleset]);
  const mechanics = held ?? actual;
  const isPending = held !== undefined || !ruleset.turn;
  const lost = useMemo(() => (isPending ? overwrittenBy(ruleset, mechanics) : []), [ruleset, mechanics]);
  const replaced = lost.map(({ name }) => name);
  const [tried, faults] = useMemo((): [Game | undefined, Problem[]] => {
    const problems: Problem[] = [];
    return [
      typing || isPending ? attempt(problems, () => withMechanics(game, typing ?? mechanics, replaced)) : game,
      problems,
    ];
  }, [ruleset, mechanics, typing]);

  const units = [...ruleset.units.values()].filter(({ fights }) => fights).slice(0, MOST_LISTED);
  const [picked, pick] = useState<Record<string, string>>({});
  const [fighter, target] = [picked.fighter, picked.target].map(
    (key, side) => units.find((unit) => unit.key === key) ?? units[side] ?? [...ruleset.units.values()][0],
  );
  const shooters = useMemo(
    () => (tried ? shootersOf(tried.ruleset, tried.ruleset.units.get(fighter.key) as Unit) : []),
    [tried, fighter],
  );
  const shooter = shooters.find(({ name }) => name === picked.shooter) ?? shooters.at(0);
  const distance = readNumber(picked.distance ?? '') ?? shooter?.range;
  const [self, other] = [fighter, target].map(
    (unit) => attempt([], () => profileOf(ruleset, unit, []).name) ?? unit.name,
  );
  const chances = useChances(tried?.files, { fighter: self, target: other, shooter: shooter?.name, distance });
  const unread = useMemo(() => (tried ? unreadStats(tried.ruleset) : []), [tried]);

  function change(next: Mechanics, what: string): boolean {
    setTyping(undefined);
    if (!isPending && overwrittenBy(ruleset, next).length === 0)
      return tryEdit(
        `the change to ${what}`,
        unlessStale(game, mechanicsOf, (now) => withMechanics(now, next)),
      );
    clearRefusal();
    hold(next);
    return true;
  }
  const use = (): boolean =>
    tryEdit(
      'the choice of mechanics',
      unlessStale(game, mechanicsOf, (now) => {
        const after = withMechanics(now, mechanics, replaced);
        // Until there was a turn, no study had anything to ask.
        return now.ruleset.turn
          ? after
          : { ...after, values: { ...after.values, ...startingValuesOf(after.ruleset) }, remarks: [] };
      }),
      { done: () => hold(undefined) },
    );

  const field = (key: string, blank: Blank, value: string, filled: (value: string) => Mechanics): JSX.Element => (
    <BlankField
      key={key}
      ruleset={ruleset}
      blank={blank}
      value={value}
      onChange={(next) => change(filled(next), 'the mechanics')}
      onTyping={(next) => setTyping(next === undefined ? undefined : filled(next))}
      onFault={(problems) => tryEdit('', () => refuse(problems[0].message))}
    />
  );
  const setting = (name: SettingName): JSX.Element =>
    field(name, SETTINGS[name], mechanics.settings[name], (value) => ({
      ...mechanics,
      settings: { ...mechanics.settings, [name]: value },
    }));

  function slotFields(slot: Slot): JSX.Element {
    const part = mechanics.parts[slot];
    const isStep = slot.includes('_');
    const [label, none] = WORDS[slot.replace(/.*_/, '') as Step];
    const was = actual.parts[slot];
    const choices: Choices = [
      ...(was && !isChosen(was)
        ? ([[WRITTEN, 'As it is written in the rule file']] as Choices)
        : none || !part
          ? ([['', none ?? 'There is none']] as Choices)
          : []),
      ...RECIPES[slot].map(({ name, title }): [string, string] => [name, title]),
    ];
    const choose = (name: string): boolean =>
      change(
        name === WRITTEN
          ? { ...mechanics, parts: { ...mechanics.parts, [slot]: was } }
          : withRecipe(ruleset, mechanics, slot, name),
        'the mechanics',
      );
    const blanks = isChosen(part) ? Object.entries(recipeNamed(slot, part.recipe).blanks) : [];
    return (
      <fieldset
        key={slot}
        class={isStep ? 'ed-fields pairs ed-step' : 'ed-fields pairs'}
        aria-label={`${label} (${slot.replace(/_.*/, '')})`}
      >
        <Pick
          wide
          label={label}
          value={isChosen(part) ? part.recipe : part ? WRITTEN : ''}
          choices={choices}
          onPick={choose}
        />
        {isStep && part && <output aria-live="off">{chances[slot]}</output>}
        {part && !isChosen(part) && <pre>{part.written.trimEnd()}</pre>}
        {isChosen(part) &&
          blanks
            .filter(([key]) => !(key === 'again' && mechanics.settings.together))
            .map(([key, blank]) =>
              field(`${part.recipe} ${key}`, blank, part.filling[key], (value) => ({
                ...mechanics,
                parts: { ...mechanics.parts, [slot]: { ...part, filling: { ...part.filling, [key]: value } } },
              })),
            )}
      </fieldset>
    );
  }

  const odds = (slot: Slot): JSX.Element | undefined =>
    mechanics.parts[slot] && (
      <output class="ed-odds">
        <Prose text={withoutFlags(chances[slot] ?? '')} />
      </output>
    );
  const steps = (attack: Attack): JSX.Element[] => {
    const part = mechanics.parts[attack];
    return isChosen(part)
      ? stepsOf(recipeNamed(attack, part.recipe)).map((step) => slotFields(`${attack}_${step}`))
      : [];
  };
  const unitChoices = units.map(({ key, name }): [string, string] => [key, name]);

  return (
    <div class="ed-form">
      <div class="ed-head">
        <Pick
          label="Odds for"
          value={fighter.key}
          choices={unitChoices}
          onPick={(key) => pick({ target: target.key, fighter: key })}
        />
        <Pick
          label="against"
          value={target.key}
          choices={unitChoices}
          onPick={(key) => pick({ ...picked, target: key })}
        />
      </div>
      <div class="ed-body">
        <Section title="In a fight">
          {odds('fight')}
          {slotFields('fight')}
          {steps('fight')}
        </Section>
        <Section title="Shooting">
          {odds('shoot')}
          {mechanics.parts.shoot && shooter && (
            <div class="ed-fields pairs">
              <Pick
                label="These odds are for"
                value={shooter.name}
                choices={shooters.map(({ name }) => [name, name])}
                onPick={(name) => pick({ ...picked, shooter: name, distance: '' })}
              />
              <Entry
                label="at a distance of"
                text={String(distance)}
                onCommit={(text) => {
                  pick({ ...picked, distance: text });
                  return true;
                }}
              />
            </div>
          )}
          {slotFields('shoot')}
          {mechanics.parts.shoot && <div class="ed-fields pairs">{setting('range')}</div>}
          {steps('shoot')}
        </Section>
        <Section title="Wounds">
          <div class="ed-fields pairs">{[setting('wounds'), mechanics.settings.wounds && setting('excess')]}</div>
        </Section>
        <Section title="Morale">
          {odds('morale')}
          {slotFields('morale')}
          <div class="ed-fields pairs">{setting('breaks')}</div>
        </Section>
        <Section title="The turn">
          <div class="ed-fields pairs">
            {(['order', 'strikes', 'first', 'initiative', 'move', 'run', 'charge', 'together'] as const).map(setting)}
          </div>
        </Section>
        {!isPending && <GameFields ruleset={ruleset} tryEdit={tryEdit} />}
      </div>
      {refusal}
      <div class={isPending ? 'ed-foot pending' : 'ed-foot'}>
        <p role="status">
          <Prose
            text={
              faults[0]?.message ??
              [
                lost.length > 0 && `This takes the place of ${listNames(replaced)}, as written by hand.`,
                !ruleset.turn && 'Nothing is in the rules yet. Check these guesses against your game.',
                unread.length > 0 &&
                  `No rule reads ${listNames(unread, 'or')}, so no price allows for ${unread.length > 1 ? 'them' : 'it'}.`,
              ]
                .filter(Boolean)
                .join(' ')
            }
          />
        </p>
        {held && ruleset.turn && (
          <button type="button" onClick={() => hold(undefined)}>
            Keep what I wrote
          </button>
        )}
        <button type="button" class="primary" disabled={isPending && !tried} onClick={isPending ? use : onPrices}>
          {!isPending
            ? 'Find fair prices'
            : lost.length > 0
              ? `Replace ${lost.length > 1 ? 'these rules' : 'the rule'}`
              : 'Use these mechanics'}
        </button>
        {lost.length > 0 && (
          <details>
            <summary>What would be replaced</summary>
            <pre>{lost.map(({ name, text }) => `${name}:\n${text.trimEnd().replace(/^/gm, '  ')}`).join('\n')}</pre>
          </details>
        )}
      </div>
    </div>
  );
}
