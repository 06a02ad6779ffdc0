/** Builds a force by picking, in step with the same force as text. */

import type { JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../base/limits.ts';
import { namesOf } from '../../../base/names.ts';
import { attempt, type Problem } from '../../../base/problems.ts';
import { keptBy } from '../../../ruleset/forces/carried.ts';
import { type Body, type Group, sizeOfGroup } from '../../../ruleset/forces/force.ts';
import { profileOf } from '../../../ruleset/forces/profile.ts';
import type { Gear, Ruleset } from '../../../ruleset/model.ts';
import { textOfValue } from '../../../ruleset/stat-values.ts';
import { withGear } from '../../../studies/field/troops.ts';
import { Prose } from '../../views/parts.tsx';
import { armedLines, type Entry, gearOffer, newBody, readDraft, textOfDraft, unitOffer, withBody } from './draft.ts';
import { ForcePicker, pointsText } from './picker.tsx';
import { Stepper } from './stepper.tsx';

/** What its study holds a force to: nothing, the rules for lists, or those and the budget. */
export type Held = 'nothing' | 'lists' | 'budget';

interface Props {
  label: string;
  ruleset: Ruleset;
  value: string;
  onChange: (value: string) => void;
  budget?: number;
  held?: Held;
  /** In a scenario whose sides have roles. */
  roleName?: string;
}

const MOST_FAULTS = 4;

export function ForceBuilder({
  label,
  ruleset,
  value,
  onChange,
  budget,
  held = 'budget',
  roleName,
}: Props): JSX.Element {
  const id = useId();
  const root = useRef<HTMLFieldSetElement>(null);
  /** The name of the button whose picker is open. */
  const [open, setOpen] = useState<string>();
  const [refusal, setRefusal] = useState<Problem>();
  const [draft, problems] = useMemo(() => {
    const found: Problem[] = [];
    return [readDraft(ruleset, value, held === 'budget' ? budget : undefined, found), found];
  }, [ruleset, value, budget, held]);
  const entries = draft?.entries ?? [];
  const room = LIMITS.sideFigures - (draft?.figures ?? 0);

  // The keyboard must not lose its place when what it was on goes.
  const next = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (next.current) root.current?.querySelector<HTMLElement>(`[data-opens="${next.current}"]`)?.focus();
    next.current = undefined;
  });
  const close = (focus: string | undefined): void => {
    next.current = focus;
    setOpen(undefined);
  };

  function change(make: () => Entry[], focus?: string): void {
    const refusals: Problem[] = [];
    const text = attempt(refusals, () => textOfDraft(make()));
    if (text !== undefined && readDraft(ruleset, text, budget, refusals)) onChange(text);
    setRefusal(refusals[0]);
    close(focus);
  }

  const opener = (name: string, text: string, about: string, style = 'ed-add'): JSX.Element => (
    <button
      type="button"
      class={style}
      data-opens={name}
      aria-label={about}
      aria-expanded={open === name}
      onClick={() => setOpen(open === name ? undefined : name)}
    >
      {text}
    </button>
  );

  const unitPicker = (name: string, add: (body: Body) => Entry[], host?: Group): JSX.Element | false =>
    open === name && (
      <ForcePicker
        title="Units"
        parts={[...ruleset.units.values()]}
        priced={ruleset.priced}
        offer={(unit) => unitOffer(ruleset, entries, unit, host)}
        onPick={(unit) => change(() => add(newBody(ruleset, unit, name === 'unit')), name)}
        onClose={() => close(name)}
      />
    );

  function line({ group, times }: Entry, place: number, index: number): JSX.Element {
    const { profile, count } = group[index];
    const { unit, gear, overrides, typedTactic: tactic } = profile;
    const name = `gear-${place}-${index}`;
    const kept = keptBy(ruleset, profile);
    const put = (...bodies: Body[]): Entry[] =>
      entries.with(place, { group: group.toSpliced(index, 1, ...bodies), times });
    const arm = (pieces: Gear[]): void =>
      change(() => put({ count, profile: withGear(ruleset, profile, pieces) }), name);
    const mayDouble = (piece: Gear): boolean => !gearOffer(ruleset, group, index, piece).objection;
    const unset = (key?: string): void => {
      const left = new Map([...overrides].filter(([each]) => each !== key));
      change(
        () => put({ count, profile: profileOf(ruleset, unit, gear, left, key ? tactic : undefined) }),
        ruleset.gear.size > 0 ? name : 'unit',
      );
    };
    const chip = (text: string, remove: () => void): JSX.Element => (
      <button type="button" class="ed-chip" aria-label={`Take ${text} from ${unit.name}`} onClick={remove}>
        {text} <span aria-hidden="true">×</span>
      </button>
    );
    return (
      <div class="ed-line" key={index}>
        <Stepper
          label={unit.name}
          value={count}
          most={count + Math.floor(room / times)}
          onChange={(more) => change(() => put({ profile, count: more }))}
        />
        <div class="ed-profile">
          <strong>{unit.name}</strong>
          {kept.length > 0 && <span class="ed-carried">with {namesOf(kept).join(', ')}</span>}
          {gear.map((piece, at) => chip(piece.name, () => arm(gear.toSpliced(at, 1))))}
          {[...overrides].map(([key, set]) => {
            const stat = ruleset.stats.get(key);
            return chip(`${stat?.name}=${stat?.type === 'truth' ? set === 1 : textOfValue(set)}`, () => unset(key));
          })}
          {tactic && chip(`tactic=${tactic}`, () => unset())}
          {ruleset.gear.size > 0 && opener(name, '+ gear', `Add gear to ${unit.name}`)}
        </div>
        <button type="button" class="ed-remove" aria-label={`Remove ${unit.name}`} onClick={() => change(put, 'unit')}>
          ×
        </button>
        {open === name && (
          <ForcePicker
            title={`Gear for ${unit.name}`}
            parts={[...ruleset.gear.values()].filter((piece) => !kept.includes(piece) || mayDouble(piece))}
            priced={ruleset.priced}
            offer={(piece) => gearOffer(ruleset, group, index, piece)}
            onPick={(piece) => change(() => put(...armedLines(ruleset, group, index, piece)), name)}
            onClose={() => close(name)}
          />
        )}
      </div>
    );
  }

  function card(entry: Entry, place: number): JSX.Element {
    const { group, times } = entry;
    const name = `join-${place}`;
    const repeat = (more: number): void => change(() => entries.with(place, { group, times: more }));
    return (
      <li key={place}>
        {group.map((_, index) => line(entry, place, index))}
        <div class="ed-group">
          <Stepper
            label={`groups of ${group[0].profile.unit.name}`}
            value={times}
            most={times + Math.floor(room / sizeOfGroup(group))}
            onChange={repeat}
          />
          <span>{times === 1 ? 'group' : 'groups'}</span>
          {opener(name, '+ mix in a unit', `Mix a unit into the group of ${group[0].profile.unit.name}`, 'plain')}
          {ruleset.priced && <span class="ed-cost">{pointsText(draft?.costs[place] ?? 0)} pts</span>}
        </div>
        {unitPicker(name, (body) => entries.with(place, { group: [...group, body], times }), group)}
      </li>
    );
  }

  const broken = held === 'nothing' ? [] : (draft?.faults ?? []);
  const over = budget !== undefined && (draft?.points ?? 0) > budget;
  const errors = refusal ? [refusal] : problems;
  const faults = errors.length > 0 ? errors.map(({ message }) => message) : broken;
  return (
    <fieldset class="ed-force" ref={root} aria-label={`${label}: builder`}>
      <div class="ed-head">
        <span>
          <label for={id}>{label}</label>
          {roleName && <span class="ed-role">{roleName}</span>}
        </span>
        <span class="ed-total" role="status">
          {draft && entries.length > 0 && (
            <>
              {draft.figures} {draft.figures === 1 ? 'figure' : 'figures'}
              {ruleset.priced && (
                <b>
                  {' '}
                  {pointsText(draft.points)}
                  {budget !== undefined && held !== 'nothing' && ` / ${pointsText(budget)}`} pts
                </b>
              )}{' '}
              {held !== 'nothing' && (
                <span
                  class={broken.length > 0 || over ? 'ed-badge illegal' : 'ed-badge'}
                  title={broken[0]?.replaceAll('`', '')}
                >
                  {broken.length > 0 ? 'Not legal' : over ? 'Over the usual budget' : 'Legal'}
                </span>
              )}
            </>
          )}
        </span>
      </div>
      <textarea
        id={id}
        rows={1}
        value={value}
        placeholder="Type a force, or add units below"
        aria-invalid={!draft}
        aria-describedby={`${id}-faults`}
        autocapitalize="off"
        spellcheck={false}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && event.preventDefault()}
        onInput={({ currentTarget }) => {
          setRefusal(undefined);
          setOpen(undefined);
          onChange(currentTarget.value);
        }}
      />
      {entries.length > 0 && <ul class="ed-groups">{entries.map(card)}</ul>}
      {draft && opener('unit', '+ Add a unit', `Add a unit to ${label}`, 'ed-button')}
      {draft && unitPicker('unit', (body) => withBody(ruleset, entries, body))}
      <ul id={`${id}-faults`} class={errors.length > 0 ? 'ed-faults refused' : 'ed-faults'} aria-live="polite">
        {faults.slice(0, MOST_FAULTS).map((text) => (
          <li key={text}>
            <Prose text={text} />
          </li>
        ))}
        {faults.length > MOST_FAULTS && <li>…and {faults.length - MOST_FAULTS} more.</li>}
      </ul>
    </fieldset>
  );
}
