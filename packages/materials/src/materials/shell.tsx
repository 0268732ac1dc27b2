import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Icon, iconType } from '../parts/icon.tsx';
import { usePhrases } from '../parts/phrases.ts';
import { safeUrl } from '../parts/safe-url.ts';
import { useValue } from '../parts/use-value.ts';

const link = { label: { type: 'string', required: true }, href: { type: 'string' }, icon: { type: iconType } } as const;

export const shell = defineMaterial({
  name: 'Shell',
  description: 'Sidebar round a whole app page',
  props: {
    brand: { type: 'string', required: true },
    links: { type: { listOf: { fields: link } } },
    value: { type: 'string', hint: 'current label' },
    onChange: { type: 'function' },
  },
  children: 'nodes',
  Component({ root, brand, links = [], value, onChange, children }): ReactNode {
    const [chosen, choose] = useValue(value, onChange);
    const current = chosen ?? links.find(({ href }) => !href || href.startsWith('#'))?.label;
    return (
      <div {...root} className={`${root.className} m-band`}>
        <div className="m-shell-side">
          <strong>
            <span aria-hidden>{typeof brand === 'string' && Array.from(brand)[0]}</span>
            {brand}
          </strong>
          <nav aria-label={usePhrases().menu}>
            {links.map(({ label, href, icon }, index) => {
              const Tag = href ? 'a' : 'button';
              const own = href ? { href: safeUrl(href, 'link') } : { type: 'button' as const };
              return (
                <Tag
                  key={index}
                  {...own}
                  aria-current={label === current ? 'page' : undefined}
                  onClick={() => (!href || href.startsWith('#')) && choose(label)}
                >
                  {icon && <Icon name={icon} size={16} />}
                  {label}
                </Tag>
              );
            })}
          </nav>
        </div>
        <main className="m-column">{children}</main>
      </div>
    );
  },
  css: `
    .m-shell { display: grid; grid-template-columns: 228px 1fr; min-height: 100vh; }
    .m-page > .m-shell.m-band { padding: 0; }
    .m-shell > main { gap: 20px; padding: 28px max(clamp(16px, 3cqi, 36px), (100cqi - 1500px) / 2) 48px; }
    .m-shell-side { padding: 18px 12px; border-inline-end: 1px solid var(--m-border); background: var(--m-subtle); font-size: 14px; }
    .m-shell-side > strong { position: sticky; top: 18px; display: flex; align-items: center; gap: 9px; padding: 4px 8px; font: var(--m-heading-weight) 15px / 24px var(--m-heading-font); }
    .m-shell-side > strong span { flex: none; width: 24px; border-radius: min(var(--m-radius), 7px); background: var(--m-accent); color: var(--m-on-accent); font-size: 13px; text-align: center; }
    .m-shell-side nav { position: sticky; top: 66px; display: grid; gap: 2px; margin-top: 16px; }
    .m-shell-side nav > * {
      display: flex;
      flex: none;
      align-items: center;
      gap: 10px;
      padding: 6px 10px;
      border: 0;
      border-radius: min(var(--m-radius), 8px);
      outline-offset: -2px;
      background: none;
      color: var(--m-muted);
      font: 500 14px / 20px var(--m-font);
      text-align: start;
      text-decoration: none;
      cursor: pointer;
      &:hover, &[aria-current] { color: var(--m-text); }
      &[aria-current] { background: color-mix(in srgb, var(--m-text) 7%, transparent); }
    }
    @container page (width < 760px) {
      .m-shell { grid-template: auto 1fr / 1fr; }
      .m-shell > main { gap: 16px; padding-top: 20px; }
      .m-shell-side { padding: 10px 8px 8px; border-inline-end: 0; border-bottom: 1px solid var(--m-border); }
      .m-shell-side > :is(strong, nav) { position: static; }
      .m-shell-side nav { display: flex; margin-top: 6px; overflow-x: auto; scrollbar-width: none; }
    }
  `,
});
