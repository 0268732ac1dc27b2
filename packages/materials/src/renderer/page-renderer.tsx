import type { Page } from '@mortise/pages';
import { type ReactNode, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { type FormValues, SubmitListenerContext } from '../parts/form-controls.ts';
import { LanguageContext } from '../parts/phrases.ts';
import { type ColorScheme, readTheme, themeStyle } from '../theme/tokens.ts';
import { detectLanguage } from './detect-language.ts';
import { NodeStore, rootKey } from './node-store.ts';
import { NodeView, type RunningPage, RunningPageContext } from './node-view.tsx';
import { PageCode } from './page-code.ts';
import { stylesheet } from './stylesheet.ts';

export interface PageRendererProps {
  page: Page;
  /** The scheme for a page whose mode is `auto`; the system's by default. */
  colorScheme?: ColorScheme;
  /** Hears of every valid form submission that the page's own code did not refuse. */
  onSubmit?: (values: FormValues) => void;
}

/**
 * Draws a page and runs its code, unconfined: show a page that you do not trust only in a sandboxed frame.
 * A new `page` is taken as an edit of the last one, and keeps its state. Change the `key` to start another page.
 */
export function PageRenderer({ page, colorScheme, onSubmit }: PageRendererProps): ReactNode {
  const [running] = useState<RunningPage>(() => ({ store: new NodeStore(page), code: new PageCode(page) }));
  const { store, code } = running;
  useLayoutEffect(() => {
    store.show(page);
    code.update(page);
  }, [store, code, page]);
  const lifeCycles = JSON.stringify(page.lifeCycles ?? {});
  useEffect(() => code.mount(JSON.parse(lifeCycles)), [code, lifeCycles]);

  const theme = readTheme(page.theme);
  const language = theme.language ?? detectLanguage(page);
  return (
    <div className="m-theme" lang={language} style={themeStyle(theme, colorScheme)}>
      <style href="mortise-materials" precedence="mortise">
        {stylesheet}
      </style>
      {typeof page.css === 'string' && <style>{page.css}</style>}
      <RunningPageContext value={running}>
        <LanguageContext value={language}>
          <SubmitListenerContext value={onSubmit}>
            <NodeView nodeKey={rootKey} scope={code.scope} />
          </SubmitListenerContext>
        </LanguageContext>
      </RunningPageContext>
      <PageFaults code={code} />
    </div>
  );
}

function PageFaults({ code }: { code: PageCode }): ReactNode {
  useSyncExternalStore(code.subscribe, code.version, code.version);
  if (code.faults.size === 0) return null;
  return (
    <div className="m-stand-in m-faults">
      {Array.from(code.faults, ([place, message]) => (
        <small key={place} role="alert">
          {place}: {message}
        </small>
      ))}
    </div>
  );
}
