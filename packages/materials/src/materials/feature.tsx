import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Icon, iconType } from '../parts/icon.tsx';

export const feature = defineMaterial({
  name: 'Feature',
  description: 'Benefit; children describe it',
  props: { icon: { type: iconType }, title: { type: 'string', required: true } },
  children: 'any',
  Component({ root, icon, title, children }): ReactNode {
    return (
      <div {...root} className={`${root.className} m-surface`}>
        {icon && (
          <span className="m-feature-icon">
            <Icon name={icon} size={20} />
          </span>
        )}
        <div>
          {title && <h3 className="m-title">{title}</h3>}
          <div className="m-note">{children}</div>
        </div>
      </div>
    );
  },
  css: `
    .m-feature { display: flex; flex-direction: column; gap: 20px; }
    .m-feature .m-title { margin-bottom: 6px; }
    .m-feature .m-note > * + * { margin-top: 12px; }
    .m-feature-icon {
      display: grid;
      flex: none;
      place-items: center;
      width: 42px;
      height: 42px;
      border-radius: calc(var(--m-radius) * 1.1);
      background: var(--m-wash);
      box-shadow: inset 0 0 0 1px var(--m-wash);
      color: var(--m-ink);
    }
    .m-stack > .m-feature, .m-card > .m-feature { flex-direction: row; gap: 16px; }
    .m-card .m-feature { padding: 0; border: 0; box-shadow: none; }
    @container page (width < 560px) { .m-feature { flex-direction: row; gap: 16px; } }
  `,
});
