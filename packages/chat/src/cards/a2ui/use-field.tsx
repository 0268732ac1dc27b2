import type { InputNode } from '@mortise/agent/cards';
import { type ReactNode, useId, useState } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { useCard } from './card-context.ts';

interface Field {
  /** For the control. */
  attributes: { 'aria-invalid': boolean; 'aria-describedby'?: string; 'aria-label'?: string; onBlur(): void };
  caption: ReactNode;
  problem: ReactNode;
  set(value: InputNode['value']): void;
}

/** What all fields share. A problem shows once its field has been edited and left, or a button was refused. */
export function useField(node: InputNode): Field {
  const { attempted, set } = useCard();
  const labels = useCardLabels();
  const id = useId();
  const [stage, setStage] = useState<'fresh' | 'edited' | 'left'>('fresh');
  const problem = (attempted || stage === 'left') && node.problem;
  return {
    attributes: {
      'aria-invalid': Boolean(problem),
      'aria-describedby': problem ? id : undefined,
      'aria-label':
        node.accessibility?.label ??
        (node.label ? undefined : node.type === 'ChoicePicker' ? labels.options : labels.value),
      onBlur: () => stage === 'edited' && setStage('left'),
    },
    caption: node.label && (
      <span className="mortise-a2ui-caption">
        {node.label}
        {node.required && <span aria-hidden="true"> *</span>}
      </span>
    ),
    problem: problem && (
      <p id={id} className="mortise-a2ui-problem">
        {problem.message ?? (problem.missing ? labels.required : labels.invalid)}
      </p>
    ),
    set(value) {
      if (stage === 'fresh') setStage('edited');
      set(node, value);
    },
  };
}
