import { type ReactNode, use, useId, useLayoutEffect } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { TabsContext } from '../parts/tabs-context.ts';

export const tab = defineMaterial({
  name: 'Tab',
  description: 'One panel',
  props: { label: { type: 'string', required: true } },
  children: 'any',
  allowedParents: ['Tabs'],
  Component({ root, label = '', children }): ReactNode {
    const id = useId();
    const { shown = id, changed } = use(TabsContext) ?? {};
    useLayoutEffect(() => {
      changed?.();
      return changed;
    }, [changed, label]);
    // Hidden, not removed, so that what was typed into it is kept.
    return (
      <div
        {...root}
        className={`${root.className} m-column`}
        role="tabpanel"
        aria-label={label}
        data-tab={id}
        hidden={shown !== id}
      >
        {children}
      </div>
    );
  },
  css: '.m-tab[hidden] { display: none; }',
});
