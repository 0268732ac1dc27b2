import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { safeUrl } from '../parts/safe-url.ts';

export const button = defineMaterial({
  name: 'Button',
  description: 'Button or link',
  props: {
    variant: { type: { oneOf: ['primary', 'secondary', 'ghost'] } },
    href: { type: 'string' },
    onClick: { type: 'function' },
    disabled: { type: 'boolean' },
  },
  children: 'text',
  Component({ root, variant, href, onClick, disabled, children }): ReactNode {
    // Not the `disabled` attribute, which swallows clicks that an editor needs in order to select the button.
    const shared = {
      ...root,
      'data-variant': variant,
      'aria-disabled': disabled,
      onClick: disabled ? undefined : onClick,
    };
    if (href && !disabled)
      return (
        <a {...shared} href={safeUrl(href, 'link')}>
          {children}
        </a>
      );
    return (
      <button {...shared} type={onClick || disabled ? 'button' : 'submit'}>
        {children}
      </button>
    );
  },
  css: `
    .m-button {
      display: inline-flex;
      align-items: center;
      justify-content: center;
      min-height: 42px;
      padding: 8px 18px;
      border: 1px solid transparent;
      border-radius: var(--m-button-radius);
      background: var(--m-accent);
      box-shadow: 0 1px 2px rgb(16 18 28 / 0.14), inset 0 1px rgb(255 255 255 / 0.12);
      color: var(--m-on-accent);
      font: 550 15px / 1.3 var(--m-font);
      text-align: center;
      text-decoration: none;
      vertical-align: middle;
      cursor: pointer;
      transition: background-color 0.15s, filter 0.15s, scale 0.1s;
    }
    .m-button:hover { filter: brightness(0.93); }
    .m-button:active { scale: 0.98; }
    .m-button:is([data-variant='secondary'], [data-variant='ghost']) { --m-quiet-border: transparent; }
    .m-button[data-variant='secondary'] { --m-quiet-border: var(--m-border-strong); }
    .m-button:is([data-variant='secondary'], [data-variant='ghost']),
    /* Beside a featured plan the other plans' buttons step back, unless they ask for a variant. */
    :has(> .m-plan[data-featured]) > .m-plan:not([data-featured]) .m-button:not([data-variant]) {
      border-color: var(--m-quiet-border, var(--m-border-strong));
      background: transparent;
      box-shadow: none;
      color: var(--m-text);
      &:hover { background: color-mix(in srgb, currentColor 6%, transparent); filter: none; }
    }
    .m-button[aria-disabled='true'] { opacity: 0.5; cursor: not-allowed; filter: none; scale: none; }
    .m-page > .m-button { margin-block: 8px; margin-inline-end: 12px; }
    .m-page > .m-button:is(:first-child, .m-band + *) { margin-block: 48px; }
  `,
});
