import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const divider = defineMaterial({
  name: 'Divider',
  description: 'Line',
  props: {},
  children: 'none',
  Component: ({ root }): ReactNode => <hr {...root} />,
  css: '.m-divider { width: 100%; border: 0; border-top: 1px solid var(--m-border); }',
});
