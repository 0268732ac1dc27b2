import {
  type Author,
  type Commit,
  commitBatch,
  EditRefused,
  explainFaults,
  MOST_FAULTS,
  type Snapshot,
} from '@mortise/agent/documents';
import { ancestryFaults, hasAncestryRules } from '../catalog/ancestry.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { bareNameFaults } from '../code/bare-names.ts';
import { isRecord } from '../document/json.ts';
import type { PageOperation } from '../document/operations.ts';
import type { Page } from '../document/page.ts';
import { catalogOf, type PageHost } from '../host/page-host.ts';
import { Batch, type Fault, MissingNode } from './batch.ts';
import { type EditRequest, operationsIn, Refusal, readRequest } from './requests.ts';
import { setFields } from './set-fields.ts';
import { setPage } from './set-page.ts';
import { insert, move, remove, replace } from './structure.ts';

export { EditRefused };

/** Applies a batch, all or none. Answers nothing if it leaves the page as it was. */
export function editPage(
  host: PageHost,
  pageId: string,
  ops: unknown,
  origin: { author: Author; turn?: string },
): Promise<Commit<PageOperation> | undefined> {
  return commitBatch(host, pageId, origin, async (snapshot) => {
    const batch = workOut(snapshot, ops, await catalogOf(host, pageId), origin.author.kind);
    await askHost(host, batch);
    if (batch.faults.length > 0) throw new EditRefused(explainFaults(batch.faults));
    return { document: batch.page, edits: batch.changesPage ? batch.edits : [] };
  });
}

/** Adds the faults that the host finds in what a batch leaves, unless they were there before. */
export async function askHost(host: PageHost, batch: Batch): Promise<void> {
  const faults = (await host.faultsIn?.(batch.page)) ?? [];
  const existing = faults.length > 0 ? await host.faultsIn?.(batch.before) : [];
  batch.where = '';
  batch.report(faults, () => existing ?? []);
}

/** Tries a batch on a copy of the page. */
export function workOut(
  { document, revision }: Snapshot<Page>,
  ops: unknown,
  catalog: Catalog,
  by: Author['kind'],
): Batch {
  const batch = new Batch(document, revision, catalog);
  batch.heedsLocks = by === 'agent';
  applyRequests(batch, ops);
  // A page that already has a bare name may be from a designer that is set up to allow it.
  if (catalog.isForeign && !catalog.isTinyEngine)
    batch.report(bareNameFaults(batch.page), () => bareNameFaults(document));
  return batch;
}

export function applyRequests(batch: Batch, ops: unknown): Batch {
  eachRequest(ops, batch.faults, (request, where) => {
    batch.where = where;
    applyRequest(batch, request);
  });
  batch.where = '';
  if (hasAncestryRules(batch.catalog)) batch.report(addedAncestryFaults(batch));
  return batch;
}

/** Only the result counts, so a node may be inserted first and wrapped later. An old fault excuses one node, not all. */
function addedAncestryFaults({ before, page, catalog }: Batch): string[] {
  const spare = new Map<string, number>();
  for (const fault of ancestryFaults(before, catalog)) spare.set(fault, (spare.get(fault) ?? 0) + 1);
  return ancestryFaults(page, catalog).filter((fault) => {
    const left = spare.get(fault) ?? 0;
    spare.set(fault, left - 1);
    return left <= 0;
  });
}

/** What is wrong with a batch in which no operation is well formed. Any other is worth trying on a page. */
export function formFaults(ops: unknown): string[] {
  const faults: Fault[] = [];
  let isWorthTrying = false;
  eachRequest(ops, faults, () => {
    isWorthTrying = true;
  });
  return isWorthTrying ? [] : faults.map(({ where, message }) => where + message);
}

/** It carries on after a fault, to find the others too. */
function eachRequest(ops: unknown, faults: Fault[], use: (request: EditRequest, where: string) => void): void {
  const attempt = (where: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push({ where, message: error.message, missingId: error instanceof MissingNode ? error.id : undefined });
    }
  };
  attempt('', () => {
    for (const [index, operation] of operationsIn(ops).entries()) {
      if (faults.length > MOST_FAULTS) break;
      const name = isRecord(operation) && typeof operation.op === 'string' ? ` ${operation.op}` : '';
      const where = `ops[${index}]${name}: `;
      attempt(where, () => use(readRequest(operation), where));
    }
  });
}

export function applyRequest(batch: Batch, request: EditRequest): void {
  if (request.op === 'insert') insert(batch, request);
  else if (request.op === 'replace') replace(batch, request);
  else if (request.op === 'move') move(batch, request);
  else if (request.op === 'remove') remove(batch, request);
  else if (request.op === 'set') setFields(batch, request);
  else setPage(batch, request.fields);
}
