import type { NodeOf } from '@mortise/agent/cards';
import { type ReactNode, useId } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { InButtonContext, useCard } from './card-context.ts';
import { iconWords } from './icon-view.tsx';

/** `onOpen` takes the place of the action, for the button that opens a Modal. */
export function ButtonView({ node, onOpen }: { node: NodeOf<'Button'>; onOpen?(): void }): ReactNode {
  const { Node, press, disabled, attempted, submitKey } = useCard();
  const labels = useCardLabels();
  const problemId = useId();
  const { action, child, problem } = node;
  const message = problem && attempted && (problem.message ?? labels.checkFields);
  const iconName =
    child.type === 'Icon' &&
    (iconWords(child.name) || (action && (action.url === undefined ? action.name : action.url)));
  const shared = {
    className: 'mortise-a2ui-button',
    'data-variant': node.variant,
    'aria-label': node.accessibility?.label ?? (iconName || undefined),
    children: (
      <InButtonContext value={true}>
        <Node node={child} />
      </InButtonContext>
    ),
  };

  if (onOpen) return <button type="button" aria-haspopup="dialog" onClick={onOpen} {...shared} />;
  if (action?.url && !problem)
    return <a href={action.url} title={action.url} target="_blank" rel="noreferrer" {...shared} />;
  return (
    <>
      {/* It stays pressable while a check fails, because a press is how a person finds out which. */}
      <button
        type={node.key === submitKey ? 'submit' : 'button'}
        disabled={disabled || !action}
        aria-describedby={message ? problemId : undefined}
        onClick={() => press(node)}
        {...shared}
      />
      {message && (
        <p id={problemId} className="mortise-a2ui-problem" role="alert">
          {message}
        </p>
      )}
    </>
  );
}
