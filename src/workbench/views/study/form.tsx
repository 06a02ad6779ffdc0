/** A study's options, as its schema describes them. */

import type { JSX } from 'preact';
import { capitalized } from '../../../report/text/numbers.ts';
import { TACTICS } from '../../../ruleset/built-in.ts';
import type { Role, Ruleset } from '../../../ruleset/model.ts';
import { ForceBuilder, type Held } from '../../editors/force/builder.tsx';
import {
  type Field,
  fieldsShown,
  holdsFile,
  labelOf,
  type View,
  withoutFlags,
  withValue,
} from '../../studies/questions.ts';
import { rolesIn } from '../../studies/scenarios.ts';
import { useOpenGame } from '../page.ts';
import { Suggestions } from '../parts.tsx';
import { FileField } from './file-field.tsx';
import { ScenarioPicks } from './scenario-picks.tsx';

/** The names that an option can take, where the rules list them. */
function hintsFor(key: string, ruleset?: Ruleset): string[] {
  const namesIn = (things?: Map<string, { name: string }>): string[] =>
    [...(things?.values() ?? [])].map(({ name }) => name);
  if (key === 'tactics') return [...TACTICS];
  if (key === 'scenario') return namesIn(ruleset?.scenarios);
  if (key === 'rule') return [...(ruleset?.rulebook.names.values() ?? [])];
  return ['self', 'target', 'unit'].includes(key) ? namesIn(ruleset?.units) : [];
}

interface InputProps {
  field: Field;
  value: string;
  ruleset?: Ruleset;
  budget?: number;
  held: Held;
  role?: Role;
  onChange: (value: string) => void;
}

function Control({ field, value, ruleset, onChange }: InputProps): JSX.Element {
  const { id, key, kind, choices, required } = field;
  const named = { id, 'aria-describedby': `${id}.about` };
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => onChange(currentTarget.value);
  const typed = { ...named, value, onInput, spellcheck: false, autocapitalize: 'off', autocomplete: 'off' } as const;
  if (holdsFile(field)) return <FileField field={field} value={value} onChange={onChange} />;
  if (kind === 'switch')
    return <input {...named} type="checkbox" checked={value !== ''} onChange={() => onChange(value ? '' : 'true')} />;
  if (kind === 'lines')
    return <textarea {...typed} rows={Math.min(8, value.split('\n').length + 1)} placeholder="One on each line" />;
  if (kind === 'choice') {
    return (
      <select {...named} value={value || (required ? choices[0] : '')} onChange={onInput}>
        {!required && <option value="">—</option>}
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const hints = hintsFor(key, ruleset);
  if (kind === 'scenarios' && hints.length > 1) {
    return (
      <>
        <input {...typed} type="text" />
        <ScenarioPicks names={hints} value={value} onChange={onChange} />
      </>
    );
  }
  if (hints.length === 0) return <input {...typed} type="text" required={required} />;
  return (
    <>
      <input {...typed} type="text" required={required} list={`${id}.hints`} />
      <Suggestions id={`${id}.hints`} values={hints} />
    </>
  );
}

function Input(props: InputProps): JSX.Element {
  const { field, value, ruleset, budget, held, role, onChange } = props;
  const { id, kind, description, main } = field;
  const label = labelOf(field);
  if (kind === 'force' && ruleset) {
    return (
      <div class="field force">
        <ForceBuilder
          label={label}
          ruleset={ruleset}
          value={value}
          budget={budget && budget * (role?.points ?? 1)}
          held={held}
          roleName={role?.name}
          onChange={onChange}
        />
        {!main && <small>{capitalized(withoutFlags(description))}</small>}
      </div>
    );
  }
  return (
    <div class={`field ${holdsFile(field) ? 'lines file' : kind}`}>
      <label for={id}>{label}</label>
      <Control {...props} />
      <small id={`${id}.about`}>{capitalized(withoutFlags(description))}</small>
    </div>
  );
}

export function Form({ view, ruleset }: { view: View; ruleset?: Ruleset }): JSX.Element {
  const { work, store } = useOpenGame();
  const { values } = work;
  const fields = fieldsShown(view, values);
  const usual = ruleset?.priced ? ruleset.lists.budget : undefined;
  const typed = Number(values[`${view.name}.budget`]);
  const scenario = fields.find(({ key }) => key === 'scenario');
  const roles = ruleset && scenario ? rolesIn(ruleset, values[scenario.id]) : [];
  const inputOf = (field: Field): JSX.Element => (
    <Input
      key={field.id}
      field={field}
      value={values[field.id] ?? ''}
      ruleset={ruleset}
      budget={typed || usual}
      role={roles[['a', 'b'].indexOf(field.key)]}
      held={view.name === 'duel' ? 'nothing' : typed ? 'budget' : 'lists'}
      onChange={(value) =>
        store.edit(
          (now) => ({ values: withValue(now.values, field.id, value) }),
          `the change to ${labelOf(field)}`,
          true,
        )
      }
    />
  );
  const [main, others] = [fields.filter((field) => field.main), fields.filter((field) => !field.main)];
  const set = others.flatMap(({ id, key, kind }) =>
    values[id]?.trim() ? (kind === 'switch' || kind === 'sheet' ? key : `${key} ${values[id]}`) : [],
  );
  return (
    <div class="form">
      {main.length > 0 && <div class="fields main">{main.map(inputOf)}</div>}
      {others.length > 0 && (
        <details>
          <summary>
            Options <span>{set.length > 0 ? set.join(' · ') : others.map(({ key }) => key).join(', ')}</span>
          </summary>
          <div class="fields">{others.map(inputOf)}</div>
        </details>
      )}
    </div>
  );
}
