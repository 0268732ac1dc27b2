import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../notice.tsx';
import { usePhrases } from '../phrases.ts';
import type { Loaded } from './use-answer.ts';

export const loadStatesCss = `
  .m-skeleton { display: grid; align-content: start; gap: 18px; padding-block: 10px; }
  .m-skeleton > i { height: 12px; border-radius: 6px; background: var(--m-border); }
  .m-skeleton > i:nth-of-type(2n) { width: 72%; }
  @media (prefers-reduced-motion: no-preference) { .m-skeleton { animation: m-pulse 1s infinite alternate; } }
  @keyframes m-pulse { to { opacity: 0.45; } }
  .m-retry { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-decoration: underline; cursor: pointer; }
  .m-unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); text-overflow: ellipsis; white-space: nowrap; }
`;

export function Skeleton({ lines }: { lines: number }): ReactNode {
  return (
    <div className="m-skeleton" role="progressbar" aria-label={usePhrases().loading}>
      {Array.from({ length: lines }, (_, index) => (
        <i key={index} />
      ))}
    </div>
  );
}

export function LoadFailure({ of }: { of: Pick<Loaded<unknown>, 'error' | 'reload'> }): ReactNode {
  const phrases = usePhrases();
  return (
    <Notice className="m-alert m-load-failure" tone="danger" role="alert" heading={phrases.notLoaded}>
      {of.error}{' '}
      <button type="button" className="m-retry" onClick={of.reload}>
        {phrases.retry}
      </button>
      {/* Counts it among the page's faults, which the agent hears of. */}
      <span hidden data-error={of.error} />
    </Notice>
  );
}

export function NoData({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="m-empty">
      <Inbox size={20} aria-hidden />
      <p>{children}</p>
    </div>
  );
}
