import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useReducer, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { defineMaterial } from '../definition/define-material.ts';
import { TabsContext } from '../parts/tabs-context.ts';
import { useValue } from '../parts/use-value.ts';

export const tabs = defineMaterial({
  name: 'Tabs',
  description: 'Shows one Tab',
  props: { value: { type: 'string', hint: 'its label' }, onChange: { type: 'function' } },
  children: 'nodes',
  allowedChildren: ['Tab'],
  Component({ root, value, onChange, children }): ReactNode {
    const box = useRef<HTMLDivElement>(null);
    const [chosen, choose] = useValue(value, onChange);
    const [panels, setPanels] = useState<{ id: string; label: string }[]>([]);
    const [version, changed] = useReducer((count: number) => count + 1, 0);
    // Loops and conditions decide which Tabs there are, so they are read from what was drawn.
    useLayoutEffect(() => {
      const drawn = box.current?.querySelectorAll<HTMLElement>(':scope > [data-tab]') ?? [];
      setPanels(Array.from(drawn, ({ dataset, ariaLabel }) => ({ id: dataset.tab ?? '', label: ariaLabel ?? '' })));
    }, [version, children]);
    const current = Math.max(
      0,
      panels.findIndex(({ label }) => label === chosen),
    );

    // Whoever is about to scroll to something inside says so first, and needs it shown by the time that returns.
    useEffect(() => {
      const element = box.current;
      const uncover = ({ target }: Event): void => {
        const panel = Array.from(element?.children ?? []).find((child) => child.contains(target as Node));
        if (panel?.ariaLabel) flushSync(() => choose(panel.ariaLabel ?? undefined));
      };
      element?.addEventListener('beforematch', uncover);
      return (): void => element?.removeEventListener('beforematch', uncover);
    });

    function onKeyDown(event: KeyboardEvent): void {
      const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const index = (to + panels.length) % panels.length;
      choose(panels[index]?.label);
      event.currentTarget.querySelectorAll('button')[index]?.focus();
    }

    return (
      <div {...root} ref={box}>
        <div role="tablist" onKeyDown={onKeyDown}>
          {panels.map(({ id, label }, index) => (
            <button
              key={id}
              type="button"
              role="tab"
              aria-selected={index === current}
              tabIndex={index === current ? 0 : -1}
              onClick={() => choose(label)}
            >
              {label}
            </button>
          ))}
        </div>
        <TabsContext value={{ shown: panels[current]?.id, changed }}>{children}</TabsContext>
      </div>
    );
  },
  css: `
    .m-tabs { display: grid; align-content: start; gap: 20px; width: 100%; --m-align: flex-start; text-align: start; }
    .m-tabs > [role='tablist'] { display: flex; gap: 24px; overflow-x: auto; box-shadow: inset 0 -1px var(--m-border); scrollbar-width: none; }
    .m-tabs > * > [role='tab'] {
      flex: none;
      padding: 8px 1px;
      border: 0;
      border-bottom: 2px solid transparent;
      outline-offset: -2px;
      background: none;
      color: var(--m-muted);
      font: 520 14px / 1.5 var(--m-font);
      cursor: pointer;
      &:hover, &[aria-selected='true'] { color: var(--m-text); }
      &[aria-selected='true'] { border-color: var(--m-accent); }
    }
    .m-tab > .m-card:has(> .m-form, > .m-field) { max-width: 640px; }
  `,
});
