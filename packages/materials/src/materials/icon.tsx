import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Icon, iconType } from '../parts/icon.tsx';

export const icon = defineMaterial({
  name: 'Icon',
  description: 'Symbol',
  props: { name: { type: iconType, required: true }, size: { type: 'number' } },
  children: 'none',
  Component({ root, name, size = 20 }): ReactNode {
    return <span {...root}>{name && <Icon name={name} size={size} />}</span>;
  },
  css: '.m-icon { display: inline-flex; color: var(--m-ink); vertical-align: middle; }',
});
