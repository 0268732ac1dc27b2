import type { Change } from '@mortise/agent';
import { type Author, type Commit, listChanges } from '@mortise/agent/documents';
import type { PageOperation } from '../document/operations.ts';

/** A longer pause between hand edits starts a new version. */
const PAUSE_MS = 5 * 60_000;

/** An agent's turn, a run of hand edits, the undoing of a turn, or a restore. */
export interface Version {
  kind: 'turn' | 'hand' | 'undo' | 'restore';
  /** That of its last commit, as is `at`. */
  revision: number;
  at: number;
  author: Author;
  /** The name by which a turn or a restore is undone. */
  turn?: string;
  undone: boolean;
  changes: Change[];
}

type PageCommit = Commit<PageOperation>;

/** A page's whole log as people think of it, the newest first. */
export function listVersions(pageId: string, log: readonly PageCommit[]): Version[] {
  const undone = new Set(log.flatMap(({ undoes }) => undoes ?? []));
  const handTurns = new Set<string>();
  const groups: { kind: Version['kind']; commits: PageCommit[]; last: PageCommit }[] = [];
  const turns = new Map<string | undefined, (typeof groups)[number]>();
  let previous: (typeof groups)[number] | undefined;

  for (const commit of log) {
    const kind = kindOf(commit, handTurns);
    const isSameHand =
      kind === 'hand' && previous?.kind === kind && previous.last.author.member === commit.author.member;
    const goesOn = isSameHand && previous && commit.at - previous.last.at < PAUSE_MS;
    let group = goesOn ? previous : turns.get(commit.turn);
    if (!group) {
      group = { kind, commits: [], last: commit };
      groups.push(group);
    }
    group.commits.push(commit);
    group.last = commit;
    if (commit.turn && kind === 'turn') turns.set(commit.turn, group);
    if (commit.turn && kind === 'hand') handTurns.add(commit.turn);
    previous = group;
  }

  const versions = groups.map(({ kind, commits, last: { revision, at, author, turn } }): Version => {
    const name = kind === 'hand' ? undefined : turn;
    const edits = commits.flatMap((commit) => commit.edits);
    const isUndone = name !== undefined && undone.has(name);
    return { kind, revision, at, author, turn: name, undone: isUndone, changes: listChanges(pageId, edits) };
  });
  return versions.sort((a, b) => b.revision - a.revision);
}

function kindOf({ author, undoes, restores }: PageCommit, handTurns: ReadonlySet<string>): Version['kind'] {
  if (restores !== undefined) return 'restore';
  if (undoes !== undefined) return handTurns.has(undoes) ? 'hand' : 'undo';
  return author.kind === 'agent' ? 'turn' : 'hand';
}
