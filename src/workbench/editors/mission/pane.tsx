/** A game's missions: a map to lay each out on, and how it is played and won. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { nameKey, namesOf } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import type { Scenario } from '../../../ruleset/model.ts';
import { readNumber } from '../../../ruleset/stat-values.ts';
import { type Data, put, type Steps, typedValue, valueAt } from '../../edits/data.ts';
import { changed, type Edit, unlessStale } from '../../edits/game.ts';
import {
  addingObjective,
  addingTerrain,
  missionIn,
  type Pair,
  type Piece,
  piecesOf,
  placing,
  removing,
  resizing,
  setting,
  startingWith,
  USUAL_TERRAIN,
  winningBy,
  withRoles,
} from '../../edits/missions.ts';
import { renamed } from '../../edits/names/rename.ts';
import type { Thing } from '../../edits/names/things.ts';
import { WAYS_TO_WIN, type WayToWin, wayToWinOf } from '../../edits/winning.ts';
import { type Building, useTrying } from '../building.tsx';
import { type Choices, Entry, Pick, Section, Tick } from '../controls.tsx';
import { ThingDialog } from '../roster/thing-dialog.tsx';
import { idOfPiece, MissionMap, titleOfPiece } from './map.tsx';

const HELD: Choices = [
  ['alone', 'The side that is alone on it'],
  ['by-most', 'The side with most figures on it'],
  ['seized', 'The last side that was alone on it'],
];
const SCATTERED = 4;

const lengthIn = (text: string): number => {
  const length = readNumber(text);
  return length !== undefined && Number.isFinite(length) ? length : refuse(`${quote(text)} is not a number.`);
};

export function MissionPane({ building }: { building: Building }): JSX.Element {
  const { ruleset, values } = building.game;
  const [tryEdit, refusal] = useTrying(building);
  const [wanted, setWanted] = useState(values['skirmish.scenario'] ?? '');
  const [chosen, choose] = useState<string>();
  const [opened, open] = useState<Thing>();
  const [first] = ruleset.scenarios.values();
  const scenario: Scenario = ruleset.scenarios.get(nameKey(wanted)) ?? first;
  const { name, table, roles, objectives, terrain } = scenario;
  const mission = useMemo(() => missionIn(ruleset, name), [ruleset, name]);
  const way = wayToWinOf(mission);
  const piece = piecesOf(scenario).find((each) => idOfPiece(each) === chosen);

  // A piece is known by its place in a list, which may since have become another's.
  const asShown = (made: Edit): Edit => unlessStale(building.game, (now) => missionIn(now, name), made);
  const edit = (made: Edit, done?: () => void): boolean => tryEdit(`the change to ${name}`, asShown(made), { done });
  /** What is typed is read inside the edit, so that a fault in it is shown as any other refusal is. */
  const entry = (label: string, text: Data | undefined, make: (typed: string) => Edit): JSX.Element => (
    <Entry label={label} text={String(text ?? '')} onCommit={(typed) => edit((game) => make(typed)(game))} />
  );
  const value = (label: string, steps: Steps, usual?: Data): JSX.Element =>
    entry(label, valueAt(mission, steps) ?? usual, (typed) =>
      setting(name, steps, typed ? typedValue(typed) : undefined),
    );
  const remove = ({ kind, index }: Pick<Piece, 'kind' | 'index'>): boolean =>
    kind !== 'zone' && edit(removing(name, kind, index), () => choose(undefined));

  const kinds = [
    ...new Set([
      ...namesOf(ruleset.terrain),
      ...Object.keys(USUAL_TERRAIN).filter((kind) => !ruleset.terrain.has(kind)),
    ]),
  ];
  const adder = (words: string, scattered?: number): JSX.Element => (
    <select
      aria-label={words}
      value=""
      onChange={({ currentTarget }) => {
        const kind = currentTarget.value;
        currentTarget.value = '';
        edit(addingTerrain(name, kind, scattered), () => choose(idOfPiece({ kind: 'terrain', index: terrain.length })));
      }}
    >
      <option value="">{words}…</option>
      {kinds.map((kind) => (
        <option key={kind}>{kind}</option>
      ))}
    </select>
  );

  function pieceFields(shown: Piece): JSX.Element {
    const axis = (label: string, key: 'at' | 'size', along: number): JSX.Element =>
      entry(label, shown[key][along], (typed) =>
        placing(name, { ...shown, [key]: shown[key].with(along, lengthIn(typed)) }),
      );
    return (
      <fieldset key={chosen} class="ed-fields small" aria-label={titleOfPiece(shown)}>
        <div class="ed-row wide">
          <b>{titleOfPiece(shown)}</b>
          {shown.kind !== 'zone' && (
            <button type="button" class="plain removing" onClick={() => remove(shown)}>
              Remove
            </button>
          )}
        </div>
        {axis('Centre across', 'at', 0)}
        {axis('Centre up', 'at', 1)}
        {shown.kind === 'objective'
          ? entry('Radius', shown.size[0] / 2, (typed) =>
              placing(name, { ...shown, size: [2 * lengthIn(typed), 2 * lengthIn(typed)] }),
            )
          : [axis('Width', 'size', 0), axis('Depth', 'size', 1)]}
      </fieldset>
    );
  }

  const kindFields = [...ruleset.terrain.values()].map(({ name: kind, cover, going, blocksSight, impassable }) => {
    const set =
      (key: string, data: Data | undefined): Edit =>
      (game) =>
        changed(game, (rules) => put(rules, ['terrain', kind, key], data));
    return (
      <fieldset key={kind} class="ed-fields ed-step" aria-label={kind}>
        <div class="ed-row wide">
          <button
            type="button"
            class="plain"
            aria-haspopup="dialog"
            title="Rename, copy or remove"
            onClick={() => open({ kind: 'terrain', name: kind })}
          >
            {kind}
          </button>
          <Tick
            label="Blocks sight"
            ticked={blocksSight}
            onTick={(ticked) => edit(set('blocks_sight', ticked || undefined))}
          />
          <Tick
            label="Impassable"
            ticked={impassable}
            onTick={(ticked) => edit(set('impassable', ticked || undefined))}
          />
        </div>
        {entry('Cover', cover, (typed) => set('cover', lengthIn(typed || '0') || undefined))}
        {entry('Going: 2 is half speed', going, (typed) =>
          set('going', lengthIn(typed || '1') === 1 ? undefined : lengthIn(typed)),
        )}
      </fieldset>
    );
  });

  const isPlayed = nameKey(values['skirmish.scenario']?.trim() || first.name) === nameKey(name);
  const play: Edit = (game) => ({ ...game, values: { ...game.values, 'skirmish.scenario': name } });
  return (
    <div class="ed-form">
      <div class="ed-head">
        <Pick
          label="Mission"
          value={name}
          choices={namesOf(ruleset.scenarios).map((each) => [each, each])}
          onPick={setWanted}
        />
        <button type="button" onClick={() => open({ kind: 'scenario', name })}>
          Rename…
        </button>
        <button type="button" aria-label="Add a mission" onClick={() => open({ kind: 'scenario', name: '' })}>
          Add
        </button>
      </div>
      <div class="ed-body" key={name}>
        <MissionMap
          scenario={scenario}
          chosen={chosen}
          onChoose={choose}
          onRemove={remove}
          onPlace={(placed, typed) =>
            tryEdit(`moving ${titleOfPiece(placed).toLowerCase()}`, asShown(placing(name, placed)), { typed })
          }
        />
        <div class="ed-placed">
          <div class="ed-row">
            <button
              type="button"
              onClick={() =>
                edit(addingObjective(name), () => choose(idOfPiece({ kind: 'objective', index: objectives.length })))
              }
            >
              Add an objective
            </button>
            {adder('Add terrain')}
            {adder('Scatter terrain', SCATTERED)}
          </div>
          {piece && pieceFields(piece)}
          {terrain.map(({ at, kinds: among, perFigures }, index) =>
            at ? undefined : (
              <fieldset key={index} class="ed-fields ed-step" aria-label={`Scattered ${namesOf(among).join(', ')}`}>
                <div class="ed-row wide">
                  <b>Scattered anew for each battle: {namesOf(among).join(', ')}</b>
                  <button type="button" class="plain removing" onClick={() => remove({ kind: 'terrain', index })}>
                    Remove
                  </button>
                </div>
                {perFigures
                  ? value('Figures for each piece', ['terrain', index, 'per_figures'])
                  : value('Pieces', ['terrain', index, 'count'], 1)}
                {value('Clear of the edges by', ['terrain', index, 'margin'], 0)}
              </fieldset>
            ),
          )}
        </div>
        <Section title="The table and the sides">
          <div class="ed-fields">
            {['Table width', 'Table depth'].map((label, axis) =>
              entry(label, table[axis], (typed) => resizing(name, table.with(axis, lengthIn(typed)) as Pair)),
            )}
            {!roles?.[0].zone && value('Gap between the sides', ['gap'], scenario.gap)}
            <Tick
              label="Each side has a role, and a zone of its own"
              ticked={roles !== undefined}
              onTick={(ticked) => edit(withRoles(name, ticked))}
            />
            {roles?.map((role, side) => (
              <fieldset key={side} class="ed-fields wide" aria-label={`Side ${'AB'[side]}`}>
                {entry(
                  `Role of side ${'AB'[side]}`,
                  role.name,
                  (typed) => (game) => renamed(game, { kind: 'role', name: role.name }, typed),
                )}
                {entry('Its share of the points', valueAt(mission, ['sides', role.name, 'points']) ?? '100%', (typed) =>
                  setting(name, ['sides', role.name, 'points'], typed ? typed.replace(/\s*%?$/, '%') : undefined),
                )}
              </fieldset>
            ))}
            {roles && (
              <Pick
                label="Who starts"
                value={roles.find((role) => role.first)?.name ?? ''}
                choices={[['', 'By chance'], ...roles.map((role): [string, string] => [role.name, role.name])]}
                onPick={(role) => edit(startingWith(name, role))}
              />
            )}
          </div>
        </Section>
        <Section title="Winning">
          <div class="ed-fields pairs">
            <Pick
              wide
              label="How it is won"
              value={typeof way === 'string' ? way : way.written}
              choices={Object.entries(WAYS_TO_WIN)}
              onPick={(picked) => edit(winningBy(name, picked as WayToWin))}
            />
            {value('Rounds: a number, or a roll', ['rounds'], scenario.rounds)}
            {objectives.length > 0 && (
              <Pick
                label="An objective is held by"
                value={scenario.held}
                choices={HELD}
                onPick={(held) => edit(setting(name, ['held'], held === 'alone' ? undefined : held))}
              />
            )}
          </div>
        </Section>
        {kindFields.length > 0 && <Section title="Kinds of terrain, in every mission">{kindFields}</Section>}
      </div>
      {refusal}
      {!isPlayed && (
        <div class="ed-foot">
          <p>The skirmish is set up in another mission.</p>
          <button type="button" onClick={() => tryEdit('the choice of mission', play)}>
            Play this one
          </button>
        </div>
      )}
      {opened && (
        <ThingDialog
          building={building}
          thing={opened}
          onClose={(named) => {
            if (named && opened.kind === 'scenario') setWanted(named);
            open(undefined);
          }}
        />
      )}
    </div>
  );
}
