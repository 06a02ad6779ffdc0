/** A button for each scenario, which adds it to those that are typed or takes it out. */
import type { JSX } from 'preact';
import { toggled, typedScenarios } from '../../studies/scenarios.ts';

interface Props {
  names: string[];
  value: string;
  onChange: (value: string) => void;
}

export function ScenarioPicks({ names, value, onChange }: Props): JSX.Element {
  const picked = typedScenarios(value, names);
  return (
    <div class="picks">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={picked.includes(name)}
          onClick={() => onChange(toggled(value, name))}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
