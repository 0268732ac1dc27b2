import { emptyPage, type Page as StoredPage } from '@mortise/pages';
import { type Context, createContext, type ReactNode, use, useEffect, useState, useSyncExternalStore } from 'react';
import { DataContext } from '../renderer/data-context.ts';
import type { Scope } from '../renderer/evaluate.ts';
import { PageCode } from '../renderer/page-code.ts';
import { PageSurface } from '../renderer/page-surface.tsx';
import { rootAttributes } from '../renderer/resolve-node.tsx';
import { readTheme } from '../theme/tokens.ts';
import { NavigateContext } from './app.tsx';

export const PageCodeContext: Context<PageCode> = createContext<PageCode>(undefined as never);

const codeOfPage = new WeakMap<Scope, PageCode>();
const codeOf = (page: Scope): PageCode => codeOfPage.get(page) as PageCode;

/** A page's `state`, `setState`, `data`, `navigate` and timers. The component draws again after every handler. */
export function usePage(state?: Record<string, unknown>): Scope {
  const [code] = useState(() => new PageCode({ ...emptyPage(), state }));
  const data = use(DataContext);
  code.onNavigate = use(NavigateContext);
  codeOfPage.set(code.scope, code);
  useSyncExternalStore(code.subscribe, code.version, code.version);
  useEffect(() => code.data.connect(data), [code, data]);
  return code.scope;
}

interface Code extends Pick<StoredPage, 'dataSource' | 'lifeCycles'> {
  methods?: object;
  /** The part of the first state that takes code to work out. */
  state?(): object;
}

export function usePageCode(page: Scope, { methods, state, dataSource, lifeCycles }: Code): void {
  const code = codeOf(page);
  Object.assign(page, methods);
  code.data.declare(dataSource);
  useState(() => Object.assign(page.state as object, state?.()));
  const [hooks] = useState(lifeCycles);
  useEffect(() => code.data.follow());
  useEffect(() => code.mount(hooks), [code, hooks]);
}

interface PageProps {
  of: Scope;
  theme?: Record<string, unknown>;
  css?: string;
  children?: ReactNode;
}

export function Page({ of, theme: tokens, css, children, ...common }: PageProps): ReactNode {
  const theme = readTheme(tokens);
  return (
    <PageSurface theme={theme} language={theme.language ?? 'en'} css={css} code={codeOf(of)}>
      <PageCodeContext value={codeOf(of)}>
        <div {...rootAttributes({ id: 'page', componentName: 'Page' }, 'Page', common)}>{children}</div>
      </PageCodeContext>
    </PageSurface>
  );
}
