import type { ReactNode } from 'react';

/** Literal text in a box that may scroll, and so takes the keyboard's focus. */
export function Preformatted({ children }: { children: ReactNode }): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari cannot scroll it by keyboard otherwise
  return <pre tabIndex={0}>{children}</pre>;
}
