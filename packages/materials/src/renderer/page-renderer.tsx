import { type DataBridge, isForeignPage, type Page } from '@mortise/pages';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { type FormValues, SubmitListenerContext } from '../parts/form-controls.ts';
import { type ColorScheme, readTheme } from '../theme/tokens.ts';
import { DataContext } from './data-context.ts';
import { detectLanguage } from './detect-language.ts';
import { NodeStore, rootKey } from './node-store.ts';
import { NodeView, type RunningPage, RunningPageContext } from './node-view.tsx';
import { PageCode } from './page-code.ts';
import { PageSurface } from './page-surface.tsx';

export interface PageRendererProps {
  page: Page;
  /** The scheme for a page whose mode is `auto`; the system's by default. */
  colorScheme?: ColorScheme;
  /** Hears of every valid form submission that the page's own code did not refuse. */
  onSubmit?: (values: FormValues) => void;
  /** The page's way to its tables. */
  data?: DataBridge;
  /** Hears of `navigate('Name')`. Links, `page:Name` among them, are the host's to intercept. */
  onNavigate?: (pageName: string) => void;
}

/**
 * Draws a page and runs its code, unconfined: show a page that you do not trust only in a sandboxed frame.
 * A new `page` is taken as an edit of the last one, and keeps its state. Change the `key` to start another page.
 */
export function PageRenderer({ page, colorScheme, onSubmit, data, onNavigate }: PageRendererProps): ReactNode {
  const [{ store, code }] = useState(() => ({ store: new NodeStore(page), code: new PageCode(page) }));
  const isForeign = isForeignPage(page);
  const running = useMemo<RunningPage>(() => ({ store, code, isForeign }), [store, code, isForeign]);
  useLayoutEffect(() => {
    store.show(page);
    code.update(page);
  }, [store, code, page]);
  useLayoutEffect(() => {
    code.onNavigate = onNavigate;
  }, [code, onNavigate]);
  useEffect(() => code.data.connect(data), [code, data]);
  // Another platform's code calls on its own runtime, so its hooks are not run and its faults are not shown.
  const lifeCycles = JSON.stringify((!isForeign && page.lifeCycles) || {});
  useEffect(() => code.mount(JSON.parse(lifeCycles)), [code, lifeCycles]);

  const theme = readTheme(page.theme);
  const language = theme.language ?? detectLanguage(page);
  return (
    <PageSurface
      theme={theme}
      language={language}
      colorScheme={isForeign ? 'light' : colorScheme}
      css={page.css}
      code={isForeign ? undefined : code}
    >
      <RunningPageContext value={running}>
        <SubmitListenerContext value={onSubmit}>
          <DataContext value={data}>
            <NodeView nodeKey={rootKey} scope={code.scope} />
          </DataContext>
        </SubmitListenerContext>
      </RunningPageContext>
    </PageSurface>
  );
}
