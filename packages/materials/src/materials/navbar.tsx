import { Menu, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Icon, iconType } from '../parts/icon.tsx';
import { Links, linksProp } from '../parts/links.tsx';
import { usePhrases } from '../parts/phrases.ts';

export const navbar = defineMaterial({
  name: 'Navbar',
  description: 'Top bar; children are Buttons',
  props: { brand: { type: 'string', required: true }, icon: { type: iconType }, links: linksProp },
  children: 'nodes',
  Component({ root, brand, icon, links, children }): ReactNode {
    const phrases = usePhrases();
    const [open, setOpen] = useState(false);
    return (
      <header {...root} className={`${root.className} m-band`} data-open={open || undefined}>
        <strong>
          {icon && (
            <span>
              <Icon name={icon} size={16} />
            </span>
          )}
          {brand}
        </strong>
        <button
          type="button"
          className="m-navbar-toggle"
          aria-label={phrases.menu}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? <X size={20} aria-hidden /> : <Menu size={20} aria-hidden />}
        </button>
        {/* biome-ignore lint/a11y: this only hears the clicks of the links and buttons inside, which keys also cause */}
        <div className="m-navbar-menu" onClick={() => setOpen(false)}>
          <Links links={links} />
          <div className="m-row">{children}</div>
        </div>
      </header>
    );
  },
  css: `
    .m-navbar {
      display: flex;
      align-items: center;
      gap: 40px;
      min-height: 64px;
      border-bottom: 1px solid var(--m-border);
    }
    .m-page > .m-navbar {
      position: sticky;
      top: 0;
      z-index: 10;
      background: color-mix(in srgb, var(--m-background) 88%, transparent);
      backdrop-filter: blur(14px);
    }
    .m-navbar > strong { display: flex; align-items: center; gap: 10px; font: 680 18px / 1.2 var(--m-heading-font); letter-spacing: var(--m-tracking); }
    .m-navbar > strong span { display: flex; flex: none; padding: 6px; border-radius: calc(var(--m-radius) * 0.8); background: var(--m-accent); color: var(--m-on-accent); }
    .m-navbar-menu { display: flex; flex: 1; align-items: center; gap: 24px; padding-block: 8px; }
    .m-navbar-menu > .m-row { flex: none; max-width: 100%; gap: 8px; margin-inline-start: auto; }
    .m-navbar-menu > .m-row:empty { display: none; }
    .m-navbar-menu:has(> .m-row:empty) { justify-content: end; }
    .m-navbar .m-links { font-weight: 500; }
    .m-navbar .m-button { min-height: 36px; padding: 6px 14px; font-size: 14px; }
    .m-navbar-toggle { display: none; flex: none; margin-inline: auto -12px; padding: 12px; border: 0; background: none; color: inherit; cursor: pointer; }
    @container page (width < 760px) {
      .m-navbar { position: relative; gap: 16px; }
      .m-navbar:has(.m-links, .m-row > :nth-child(2)) {
        .m-navbar-toggle { display: flex; }
        &:not([data-open]) .m-navbar-menu { display: none; }
        .m-navbar-menu {
          position: absolute;
          inset: 100% 0 auto;
          z-index: 10;
          flex-direction: column;
          align-items: stretch;
          gap: 12px;
          padding: 8px var(--m-inset) 20px;
          border-block: 1px solid var(--m-border);
          background: var(--m-background);
          box-shadow: 0 16px 24px -12px rgb(16 18 28 / 0.18);
        }
        .m-links { flex-direction: column; gap: 0; font-size: 16px; }
        .m-links a { padding-block: 10px; }
        .m-row { margin: 0; }
        .m-button { flex: 1; min-height: 42px; }
      }
    }
  `,
});
