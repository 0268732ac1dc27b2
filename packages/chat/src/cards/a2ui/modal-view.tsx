import type { NodeOf } from '@mortise/agent/cards';
import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { ButtonView } from './button-view.tsx';
import { CardContext, useCard } from './card-context.ts';

export function ModalView({ node: { key, trigger, content, accessibility } }: { node: NodeOf<'Modal'> }): ReactNode {
  const controls = useCard();
  const labels = useCardLabels();
  const dialog = useRef<HTMLDialogElement>(null);
  const button: NodeOf<'Button'> =
    trigger.type === 'Button'
      ? trigger
      : { key, type: 'Button', child: trigger, variant: 'borderless', action: undefined };

  /** The answer comes in the chat, which the dialog would cover. */
  function press(pressed: NodeOf<'Button'>): void {
    controls.press(pressed);
    if (!pressed.problem) dialog.current?.close();
  }

  return (
    <>
      <ButtonView node={button} onOpen={() => dialog.current?.showModal()} />
      <dialog ref={dialog} closedby="any" aria-label={accessibility?.label ?? labels.card}>
        <CardContext value={{ ...controls, press }}>
          <controls.Node node={content} />
        </CardContext>
        <button
          type="button"
          className="mortise-icon-button"
          aria-label={labels.close}
          onClick={() => dialog.current?.close()}
        >
          <X />
        </button>
      </dialog>
    </>
  );
}
