import type { ReactNode } from 'react';

export const panelHeadingCss = `
  .m-panel-heading h3 { font-size: 15px; line-height: 1.5; letter-spacing: calc(var(--m-tracking) / 3); }
  .m-panel-heading p { color: var(--m-muted); font-size: 13.5px; }
`;

export function PanelHeading({ title, subtitle }: { title?: string; subtitle?: string }): ReactNode {
  if (!title && !subtitle) return null;
  return (
    <div className="m-panel-heading">
      {title && <h3>{title}</h3>}
      {subtitle && <p>{subtitle}</p>}
    </div>
  );
}
