import { type CardRenderData, messageOf } from '@mortise/agent';
import { A2uiCard } from '@mortise/agent/cards';
import { type ReactNode, use, useMemo, useReducer, useState } from 'react';
import { CardFallback } from '../card-fallback.tsx';
import type { CardViewProps } from '../card-props.ts';
import { CardContext, type CardControls } from './card-context.ts';
import { NodeView } from './node-view.tsx';

/** Kept outside React, so that what was typed survives when a virtual list unmounts the card. */
const opened = new WeakMap<CardRenderData, Promise<A2uiCard | string>>();

export function A2uiView(props: CardViewProps): ReactNode {
  const { card, locale } = props;
  const opening = opened.get(card) ?? A2uiCard.open(card, locale).catch(messageOf);
  opened.set(card, opening);
  const model = use(opening);
  return typeof model === 'string' ? <CardFallback card={card} reason={model} /> : <Surface {...props} model={model} />;
}

function Surface({ model, locale = 'en', disabled, onEvent }: CardViewProps & { model: A2uiCard }): ReactNode {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [attempted, setAttempted] = useState(false);
  const [failure, setFailure] = useState<string>();
  useMemo(() => model.resolve(locale), [model, locale]);

  const primary = model.nodes.filter((node) => node.type === 'Button' && node.variant === 'primary');
  const controls: CardControls = {
    locale,
    disabled: Boolean(disabled) || !onEvent,
    attempted,
    submitKey: primary.length === 1 ? primary[0]?.key : undefined,
    set(field, value) {
      try {
        model.set(field, value);
        setFailure(undefined);
      } catch (error) {
        setFailure(messageOf(error));
      }
      redraw();
    },
    press(button) {
      const event = model.press(button);
      if (event) onEvent?.(event);
      else if (button.problem) setAttempted(true);
    },
    Node: NodeView,
  };
  return (
    <CardContext value={controls}>
      <form className="mortise-a2ui" noValidate onSubmit={(event) => event.preventDefault()}>
        {model.roots.map((root) => (
          <NodeView key={root.key} node={root} />
        ))}
        {failure && (
          <p className="mortise-a2ui-problem" role="alert">
            {failure}
          </p>
        )}
      </form>
    </CardContext>
  );
}
