import { Check } from 'lucide-react';
import type { ReactNode } from 'react';

export const checksCss = `
  .m-checks { padding: 0; list-style: none; }
  .m-checks li { display: flex; gap: 10px; }
  .m-checks svg { height: 1lh; color: var(--m-ink); }
`;

/** The items of a list. With `checked`, the list needs the class `m-checks`. */
export function ListItems({ items = [], checked }: { items: string[] | undefined; checked: boolean }): ReactNode {
  return items.map((item, index) => (
    <li key={index}>
      {checked && <Check size={17} strokeWidth={2.5} aria-hidden />}
      {item}
    </li>
  ));
}
