import { type ReactNode, useSyncExternalStore } from 'react';
import { type Language, LanguageContext } from '../parts/phrases.ts';
import { type ColorScheme, type Theme, themeStyle } from '../theme/tokens.ts';
import type { PageCode } from './page-code.ts';
import { stylesheet } from './stylesheet.ts';

interface PageSurfaceProps {
  theme: Theme;
  language: Language;
  colorScheme?: ColorScheme;
  css: unknown;
  /** The code whose faults to show. */
  code?: PageCode;
  children: ReactNode;
}

/** What lies around a page's nodes: its theme, its styles, and the faults that belong to no node. */
export function PageSurface({ theme, language, colorScheme, css, code, children }: PageSurfaceProps): ReactNode {
  return (
    <div className="m-theme" lang={language} data-preset={theme.preset} style={themeStyle(theme, colorScheme)}>
      <style href="mortise-materials" precedence="mortise">
        {stylesheet}
      </style>
      {typeof css === 'string' && <style>{css}</style>}
      <LanguageContext value={language}>{children}</LanguageContext>
      {code && <PageFaults code={code} />}
    </div>
  );
}

function PageFaults({ code }: { code: PageCode }): ReactNode {
  useSyncExternalStore(code.subscribe, code.version, code.version);
  const unloaded = Object.entries(code.data.byName).flatMap(([name, { error }]) =>
    error ? [[`data.${name}`, error]] : [],
  );
  const faults = [...code.faults, ...unloaded];
  if (faults.length === 0) return null;
  return (
    <div className="m-stand-in m-faults">
      {faults.map(([place, message]) => (
        <small key={place} role="alert">
          {place}: {message}
        </small>
      ))}
    </div>
  );
}
