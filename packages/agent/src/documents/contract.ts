import type { Batch, Commit, DocumentHost } from './commit.ts';
import { isRecord, own } from './json.ts';

/** One clause of a contract. `run` rejects if it is broken, so any test runner can take it: `test(name, run)`. */
export interface ContractCase {
  name: string;
  run(): Promise<void>;
}

/** A host with one document in it that a case may change. Each case opens its own. */
export interface Subject<Host> {
  host: Host;
  id: string;
  close?(): unknown;
}

export interface DocumentSubject<Document, Operation> extends Subject<DocumentHost<Document, Operation>> {
  /** A valid change to the document, and another for each `variant`. */
  change(document: Document, variant: number): Batch<Document, Operation>;
}

export type Clauses<Given> = Record<string, (subject: Given) => Promise<void>>;

const PATIENCE_MS = 10_000;
const POLL_MS = 10;

/** What every host of documents must do, whatever the documents are. */
export function documentContract<Document, Operation>(
  open: () => DocumentSubject<Document, Operation> | Promise<DocumentSubject<Document, Operation>>,
): ContractCase[] {
  return casesOf(open, {
    'reading changes nothing': async ({ host, id }) => {
      const first = jsonCopy(await host.read(id));
      demandSame(await host.read(id), first, 'A second read');
      demandSame(await host.commitsAfter(id, first.revision), [], 'The commits after the current revision');
    },

    'reading a document that does not exist rejects': async ({ host }) => {
      const outcome = await host.read('no-such-document').catch((error) => error);
      demand(outcome instanceof Error && outcome.message, 'read() must reject with an Error that has a message.');
    },

    'a commit is stored with its document': async (subject) => {
      const { host, id } = subject;
      const { commit, document } = await nextCommit(subject, 1);
      demand(await host.append(id, commit, document), 'append() must answer true for the next revision.');
      demandHolds(await host.read(id), { document, revision: commit.revision }, 'A read after the commit');
      demandSame(await host.commitsAfter(id, commit.revision - 1), [commit], 'The log');
    },

    'commits are listed oldest first, from any revision': async (subject) => {
      const commits = [await commitNext(subject, 1), await commitNext(subject, 2), await commitNext(subject, 3)];
      for (const [index, { revision }] of commits.entries()) {
        const later = await subject.host.commitsAfter(subject.id, revision);
        demandSame(later, commits.slice(index + 1), `The commits after revision ${revision}`);
      }
    },

    'a commit for any revision but the next stores nothing': async (subject) => {
      const { host, id } = subject;
      await commitNext(subject, 1);
      const before = jsonCopy(await host.read(id));
      const { commit, document } = await nextCommit(subject, 2);
      for (const revision of [before.revision, before.revision + 2]) {
        const isStored = await host.append(id, { ...commit, revision }, document);
        demand(!isStored, `At revision ${before.revision}, append() must answer false for revision ${revision}.`);
      }
      demandSame(await host.read(id), before, 'A read after refused commits');
      demandSame(await host.commitsAfter(id, before.revision), [], 'The log after refused commits');
    },

    'of two writers at once, exactly one wins': async (subject) => {
      const { host, id } = subject;
      const rivals = [await nextCommit(subject, 1), await nextCommit(subject, 2)];
      const answers = await Promise.all(rivals.map(({ commit, document }) => host.append(id, commit, document)));
      const [winner, ...others] = rivals.filter((_, index) => answers[index]);
      demand(winner && others.length === 0, `append() answered ${answers.join(' and ')} for the same revision.`);
      demandHolds((await host.read(id)).document, winner.document, 'The document after the race');
    },

    'a document that was read never changes': async (subject) => {
      const { document } = await subject.host.read(subject.id);
      const copy = jsonCopy(document);
      await commitNext(subject, 1);
      demandSame(document, copy, 'A document that was read before a commit');
    },

    'a watcher hears of each commit until it stops': async (subject) => {
      const { host, id } = subject;
      const heard = { first: 0, second: 0 };
      const stops = [host.watch(id, () => heard.first++), host.watch(id, () => heard.second++)];
      try {
        await commitNext(subject, 1);
        await eventually(() => heard.first > 0 && heard.second > 0, 'watch() must call its listener after a commit.');
        stops.shift()?.();
        const earlier = { ...heard };
        await commitNext(subject, 2);
        await eventually(() => heard.second > earlier.second, 'Stopping one watcher must leave the others.');
        demand(heard.first === earlier.first, 'A watcher that has stopped must hear nothing.');
      } finally {
        for (const stop of stops) stop();
      }
    },
  });
}

export function casesOf<Given extends Subject<unknown>>(
  open: () => Given | Promise<Given>,
  clauses: Clauses<Given>,
): ContractCase[] {
  return Object.entries(clauses).map(([name, clause]) => ({
    name,
    async run(): Promise<void> {
      const subject = await open();
      try {
        await clause(subject);
      } finally {
        await subject.close?.();
      }
    },
  }));
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** A host may add fields of its own to what it stores, as designers do. It may not drop or change any. */
export function demandHolds(actual: unknown, expected: unknown, what: string): void {
  const lack = firstLack(actual, expected, '');
  demand(!lack, `${what} is not as expected: ${lack}`);
}

export function demandSame(actual: unknown, expected: unknown, what: string): void {
  demandHolds(actual, expected, what);
  const surplus = firstLack(expected, actual, '');
  demand(!surplus, `${what} has more than expected: ${surplus}`);
}

export async function eventually(condition: () => boolean | Promise<boolean>, message: string): Promise<void> {
  for (let waited = 0; !(await condition()); waited += POLL_MS) {
    demand(waited < PATIENCE_MS, message);
    await new Promise<void>((resolve) => setTimeout(() => resolve(), POLL_MS));
  }
}

function firstLack(actual: unknown, expected: unknown, path: string): string | undefined {
  if (actual === expected || expected === undefined) return undefined;
  const areLists = Array.isArray(actual) && Array.isArray(expected) && actual.length === expected.length;
  if (!areLists && !(isRecord(actual) && isRecord(expected))) {
    return `at ${path || 'the top'}, ${JSON.stringify(actual)} in place of ${JSON.stringify(expected)}.`;
  }
  return Object.entries(expected as object)
    .map(([key, value]) => firstLack(own(actual as Record<string, unknown>, key), value, `${path}/${key}`))
    .find(Boolean);
}

function jsonCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

async function nextCommit<Document, Operation>(
  { host, id, change }: DocumentSubject<Document, Operation>,
  variant: number,
): Promise<{ commit: Commit<Operation>; document: Document }> {
  const snapshot = await host.read(id);
  const { document, edits } = change(snapshot.document, variant);
  const author = { kind: 'agent', name: 'contract' } as const;
  return { document, commit: { revision: snapshot.revision + 1, author, turn: `turn-${variant}`, at: variant, edits } };
}

async function commitNext<Document, Operation>(
  subject: DocumentSubject<Document, Operation>,
  variant: number,
): Promise<Commit<Operation>> {
  const { commit, document } = await nextCommit(subject, variant);
  demand(await subject.host.append(subject.id, commit, document), `append() refused revision ${commit.revision}.`);
  return commit;
}
