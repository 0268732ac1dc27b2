import type { NodeOf } from '@mortise/agent/cards';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { useCard } from './card-context.ts';

export function TabsView({ node: { tabs } }: { node: NodeOf<'Tabs'> }): ReactNode {
  const { Node } = useCard();
  const id = useId();
  const [current, setCurrent] = useState(0);
  const shown = tabs[current]?.child;

  function move(event: KeyboardEvent): void {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = (target + tabs.length) % tabs.length;
    setCurrent(next);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }

  return (
    <>
      <div role="tablist" onKeyDown={move}>
        {tabs.map(({ title, child }, index) => (
          <button
            key={child.key}
            id={id + index}
            type="button"
            role="tab"
            aria-selected={index === current}
            aria-controls={id}
            tabIndex={index === current ? 0 : -1}
            onClick={() => setCurrent(index)}
          >
            {title}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={id + current}>
        {shown && <Node key={shown.key} node={shown} />}
      </div>
    </>
  );
}
