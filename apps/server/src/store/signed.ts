import type { Author } from '@mortise/agent/documents';
import type { Scope } from './store.ts';

/** The store names the member on a commit, so that no way of making one can leave the name out or choose it. */
export function signed<Signed extends { author: Author }>(commit: Signed, { member }: Scope): Signed {
  return member === undefined ? commit : { ...commit, author: { ...commit.author, member } };
}
