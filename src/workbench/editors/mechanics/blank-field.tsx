/** The field for one blank of a mechanic. */
import type { JSX } from 'preact';
import { attempt, type Problem } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import type { Blank } from '../../edits/mechanics/blanks.ts';
import { TICKED } from '../../edits/mechanics/pattern.ts';
import { constantFor, constantIn, spelt, statChoices } from '../../edits/mechanics/values.ts';
import { type Choices, Entry, Pick, Tick } from '../controls.tsx';
import { TypedCell } from '../roster/cell.tsx';

interface Props {
  ruleset: Ruleset;
  blank: Blank;
  value: string;
  /** Gives false if the value is refused. */
  onChange: (value: string) => boolean;
  /** Is told a value that is still being typed, and is given nothing when the typing ends. */
  onTyping: (value?: string) => void;
  onFault: (problems: Problem[]) => void;
}

const CONSTANT = '(constant)';

export function BlankField({ ruleset, blank, value, onChange, onTyping, onFault }: Props): JSX.Element {
  const { kind, label, optional, stat, usual } = blank;
  if (kind === 'tick')
    return <Tick label={label} ticked={value !== ''} onTick={(ticked) => onChange(ticked ? TICKED : '')} />;
  const typing = {
    onDraft: (text?: string) => onTyping(text === undefined ? undefined : attempt([], () => constantFor(text, blank))),
    onCommit(text: string): boolean {
      const problems: Problem[] = [];
      const constant = attempt(problems, () => constantFor(text, blank));
      if (constant === undefined) onFault(problems);
      return constant !== undefined && onChange(constant);
    },
  };
  if (kind === 'number') return <Entry label={label} text={constantIn(value) ?? value} {...typing} />;
  const constant = kind === 'value' ? constantIn(value) : undefined;
  const choices: Choices = [
    ...(optional ? ([['', 'None']] as Choices) : []),
    ...(blank.choices ?? []),
    ...statChoices(ruleset, blank),
    ...(kind === 'value' ? ([[CONSTANT, 'A number']] as Choices) : []),
  ];
  const start = (): string => usual ?? constantFor(String(stat?.[1] ?? 1), blank);
  return (
    <Pick
      label={label}
      value={constant === undefined ? spelt(ruleset, value) : CONSTANT}
      choices={choices}
      wide={kind === 'choice' && choices.some(([, words]) => words.length > 30)}
      onPick={(picked) => onChange(picked === CONSTANT ? start() : picked)}
    >
      {constant !== undefined && <TypedCell label={`${label}: the number or roll`} text={constant} {...typing} />}
    </Pick>
  );
}
