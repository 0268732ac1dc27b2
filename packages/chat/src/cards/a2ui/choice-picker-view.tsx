import type { NodeOf } from '@mortise/agent/cards';
import { type ReactNode, useId, useState } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { useField } from './use-field.tsx';

export function ChoicePickerView({ node }: { node: NodeOf<'ChoicePicker'> }): ReactNode {
  const { attributes, caption, problem, set } = useField(node);
  const labels = useCardLabels();
  const group = useId();
  const [filter, setFilter] = useState('');
  const several = node.variant === 'multipleSelection';
  const options = node.options.filter(({ label }) => label.toLowerCase().includes(filter.trim().toLowerCase()));

  function choose(value: string, chosen: boolean): void {
    const kept = several ? node.value.filter((other) => other !== value) : [];
    set(chosen ? [...kept, value] : kept);
  }

  return (
    <fieldset {...attributes}>
      {caption && <legend>{caption}</legend>}
      {node.filterable && (
        <input
          type="search"
          placeholder={labels.filter}
          aria-label={labels.filter}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      <div data-style={node.displayStyle}>
        {options.map(({ label, value }, index) => (
          <label key={`${index} ${value}`} className="mortise-a2ui-option">
            <input
              type={several ? 'checkbox' : 'radio'}
              name={group}
              checked={node.value.includes(value)}
              onChange={(event) => choose(value, event.target.checked)}
            />
            {label}
          </label>
        ))}
        {options.length === 0 && <span className="mortise-muted">{labels.noMatches}</span>}
      </div>
      {problem}
    </fieldset>
  );
}
