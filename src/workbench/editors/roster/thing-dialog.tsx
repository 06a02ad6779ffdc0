/** Adds a thing, or renames, copies and changes one. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { nameKey } from '../../../base/names.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { attackPhasesOf } from '../../../ruleset/play/attacks.ts';
import { type Edit, type Game, rulesOf } from '../../edits/game.ts';
import { withMission } from '../../edits/missions.ts';
import { copied, membersOf, withMembers, withPart, withStat, withWeapon } from '../../edits/names/add.ts';
import { type Detail, detailOf, withDetails } from '../../edits/names/details.ts';
import { renamed } from '../../edits/names/rename.ts';
import { freeName, HOMES, isAskedFor, type Kind, spareName, type Thing } from '../../edits/names/things.ts';
import { Dialog } from '../../views/parts.tsx';
import { type Building, useTrying } from '../building.tsx';
import { type Choices, Line, Pick, Tick } from '../controls.tsx';
import { RemovalDialog } from './removal-dialog.tsx';

interface Props {
  building: Building;
  /** With no name, it is to be added. */
  thing: Thing;
  /** Is told the name of a thing that is new, or newly named. */
  onClose: (name?: string) => void;
}

export const nounOf = (kind: Kind): string =>
  ({ scenario: 'mission', terrain: 'kind of terrain' })[kind as string] ?? kind;
export const addingWords = (kind: Kind): string => `Add ${kind === 'gear' ? '' : 'a '}${nounOf(kind)}`;

const LABELS: [Detail, string, string][] = [
  ['factions', 'Factions', 'Empty for any'],
  ['tags', 'Tags', 'Such as `leader`'],
];
const DETAILS: Partial<Record<Kind, [Detail, label: string, hint: string][]>> = {
  unit: [
    ...LABELS,
    ['carries', 'Always carries', 'Gear that it has for nothing'],
    ['gear', 'May buy', 'Empty for all gear, or `none`'],
    ['group_size', 'Figures in a group', '`10`, or `5-10`. Empty for any'],
  ],
  gear: [
    ...LABELS,
    ['slot', 'Slot', 'Such as `hand`. A figure has one piece in each'],
    ['only', 'Only for', 'Units or tags. Empty for all'],
    ['excludes', 'Not with', 'Other gear, or tags'],
  ],
};
const MOST_MEMBERS = 400;

/** The rules with which a weapon can attack: those that the turn offers, or any if there is no turn yet. */
function weaponRules({ turn, rulebook }: Ruleset): Choices {
  const offers = (turn ? attackPhasesOf(turn) : []).flatMap((phase) => [...phase.shoot, ...phase.melee, ...phase.aid]);
  const offered = offers.map(({ key }) => key).filter((key) => rulebook.names.has(key));
  const keys = new Set([...offered, ...['shoot', 'fight'].filter((key) => rulebook.names.has(key))]);
  return [...(keys.size > 0 ? keys : rulebook.names.keys())].map((key) => [
    rulebook.names.get(key) as string,
    rulebook.names.get(key) as string,
  ]);
}

export function ThingDialog({ building, thing: opened, onClose }: Props): JSX.Element {
  const [thing, setThing] = useState(opened);
  const [removing, setRemoving] = useState(false);
  if (removing) return <RemovalDialog building={building} thing={thing} onClose={() => onClose()} />;
  return (
    <ThingForm
      key={thing.name}
      building={building}
      thing={thing}
      onClose={onClose}
      onCopy={setThing}
      onRemove={() => setRemoving(true)}
    />
  );
}

function ThingForm({
  building,
  thing,
  onClose,
  onCopy,
  onRemove,
}: Props & { onCopy: (copy: Thing) => void; onRemove: () => void }): JSX.Element {
  const { ruleset } = building.game;
  const { kind, name: was, owner } = thing;
  const [tryEdit, refusal] = useTrying(building);
  const [entry, details] = [[HOMES[kind] ?? '', was], was ? (DETAILS[kind] ?? []) : []];
  const rules = weaponRules(ruleset);
  const [typed, setTyped] = useState((): Record<string, string> => {
    const data = rulesOf(ruleset);
    const own = details.map(([detail]) => [detail, detailOf(data, entry, detail)]);
    const rule = rules.find(([each]) => each === 'shoot') ?? rules[0];
    return {
      name: was,
      cost: '',
      usual: '0',
      of: kind,
      rule: rule?.[0] ?? '',
      range: '',
      unit: '',
      ...Object.fromEntries(own),
    };
  });
  const [members, setMembers] = useState(() =>
    kind === 'faction' ? membersOf(ruleset, was).map(({ key }) => key) : [],
  );
  const form = JSON.stringify([typed, members.toSorted()]);
  const [untouched] = useState(form);
  const { name, cost, usual, of, rule, range, unit } = typed;
  const set = (key: string) => (text: string) => setTyped({ ...typed, [key]: text });
  const line = (key: string, label: string, hint?: string): JSX.Element => (
    <Line key={key} label={label} hint={hint} value={typed[key]} onInput={set(key)} first={key === 'name'} />
  );

  const add: Edit = (game) => {
    if (kind === 'unit' || kind === 'gear') return withPart(game, kind, name, cost);
    if (kind === 'weapon') return withWeapon(game, { name, rule, range, cost, unit: unit || undefined });
    if (kind === 'faction') return withMembers(game, freeName(game.ruleset, kind, name), members);
    return kind === 'scenario' ? withMission(game, name) : withStat(game, of as 'stat' | 'weapon stat', name, usual);
  };
  const detailed = (game: Game, named: string, texts = typed): Game => {
    const own = Object.fromEntries(details.map(([detail]) => [detail, texts[detail]]));
    return kind === 'faction' ? withMembers(game, named, members) : withDetails(game, [entry[0], named], own);
  };
  const change: Edit = (game) =>
    name.trim() === was ? detailed(game, was) : renamed(detailed(game, was), thing, name);
  const submit = (event: Event): void => {
    event.preventDefault();
    const what = !was ? `adding ${name}` : name.trim() === was ? `the change to ${was}` : `renaming ${was}`;
    tryEdit(what, was ? change : add, { done: () => onClose(name.trim()) });
  };
  const isChanged = form !== untouched;
  // What has been typed is the copy's, and the original stays as it was.
  const copy = (): void => {
    const to = nameKey(name) === nameKey(was) ? spareName(ruleset, kind, was) : name.trim();
    const count = owner && ruleset[owner.section].get(nameKey(owner.name))?.weapons.length;
    const done = (): void => onCopy({ kind, name: to, owner: owner && { ...owner, index: count ?? 0 } });
    const edit: Edit = (game) => {
      const made = copied(game, thing, to);
      if (!isChanged) return made;
      // The copy may have been given the original's name as a tag, which it must keep.
      const tags = [typed.tags, isAskedFor(ruleset, was) && was].filter(Boolean).join(', ');
      return { ...detailed(made, to, { ...typed, tags }), remarks: made.remarks };
    };
    tryEdit(`copying ${was}`, edit, { done });
  };

  const isPriced = !was && (kind === 'unit' || kind === 'gear' || (kind === 'weapon' && !unit));
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()].slice(0, MOST_MEMBERS);
  const owners: Choices = [
    ['', 'Any unit that buys it'],
    ...[...ruleset.units.values()]
      .slice(0, MOST_MEMBERS)
      .map((each): [string, string] => [each.name, `${each.name}, always`]),
  ];
  return (
    <Dialog title={was ? `The ${nounOf(kind)} ${was}` : addingWords(kind)} onClose={() => onClose()}>
      <form onSubmit={submit}>
        <div class="ed-fields pairs">
          {line('name', 'Name', was && 'Rules, lists, sheets and studies follow a new name.')}
          {details.map((detail) => line(...detail))}
          {!was &&
            kind === 'weapon' && [
              <Pick key="rule" label="It attacks by the rule" value={rule} choices={rules} onPick={set('rule')} />,
              line('range', 'Range', '`18`, or bands such as `6/12/18`. Empty for a hand weapon'),
              <Pick key="unit" label="Carried by" value={unit} choices={owners} onPick={set('unit')} />,
            ]}
          {!was &&
            kind === 'stat' && [
              <Pick
                key="of"
                label="A stat of"
                value={of}
                choices={[
                  ['stat', 'Figures'],
                  ['weapon stat', 'Weapons'],
                ]}
                onPick={set('of')}
              />,
              line('usual', 'Default', 'Such as `0`, `4+`, `D3`, `small` or `false`'),
            ]}
          {isPriced &&
            line(
              'cost',
              'Cost',
              ruleset.costs ? 'Empty for the formula' : 'A guess will do. Price suggests a fair one',
            )}
        </div>
        {kind === 'faction' && (
          <fieldset class="ed-fields ed-members" aria-label="Its units and gear">
            {parts.map(({ key, name: part }) => (
              <Tick
                key={key}
                label={part}
                ticked={members.includes(key)}
                onTick={(ticked) => setMembers(ticked ? [...members, key] : members.filter((each) => each !== key))}
              />
            ))}
          </fieldset>
        )}
        {refusal}
        <div class="buttons">
          <button type="submit" class="primary">
            {was ? 'Done' : 'Add'}
          </button>
          {was && kind !== 'role' && (
            <>
              <button type="button" class="apart" onClick={copy}>
                {isChanged ? 'Make a copy with these changes' : 'Make a copy'}
              </button>
              <button type="button" class="removing" onClick={onRemove}>
                Remove…
              </button>
            </>
          )}
        </div>
      </form>
    </Dialog>
  );
}
