import { explainFaults, KeySet, splitKey } from '@mortise/agent/documents';
import { subtreeIds } from '../document/nodes.ts';
import { keyOf } from '../document/operations.ts';
import { PageTree } from '../document/page-tree.ts';
import type { Batch } from '../edit/batch.ts';
import { showCurrent } from '../outline/changes.ts';
import { type Excerpt, joinExcerpts, showWithin } from '../outline/excerpt.ts';
import { showField, showSubtree } from '../outline/node-views.ts';
import { budgets } from '../outline/outline.ts';
import type { Knowledge } from './knowledge.ts';

/** Why an agent may not commit a batch. Whatever it had yet to see is in the text, so the next try can pass. */
export function objectTo(batch: Batch, knowledge: Knowledge): (Excerpt & { conflict: boolean }) | undefined {
  const { before } = batch;
  const unseen = new KeySet(knowledge.unseen);
  const cssKey = keyOf(before.id, ['css']);
  // Adding a rule overwrites nothing.
  const writes = batch.edits.flatMap((edit) => edit.writes).filter((key) => batch.replacesCss || key !== cssKey);
  const overlaps = unseen.overlapping([...new Set(writes)]);
  const needsCss = batch.replacesCss && Boolean(before.css) && !knowledge.wasShown(cssKey);
  const overwrites = batch.overwritten.length > 0 || batch.replacesPage;
  if (batch.faults.length + overlaps.length === 0 && !overwrites && !needsCss) return undefined;

  const tree = new PageTree(before);
  const overwritten = batch.overwritten.filter((id) => tree.has(id)).map((id) => tree.subtree(id));
  const unread = overwritten.filter((node) => !subtreeIds([node]).every(knowledge.wasShown));
  const vanished = batch.faults.flatMap(({ missingId }) => (missingId ? unseen.overlapping([missingId]) : []));
  // Writing a subtree anew would bring back what someone took out of it.
  const rewritten = new Set([...subtreeIds(overwritten), ...(batch.replacesPage ? [before.id] : [])]);
  const departed = knowledge.departures.flatMap(({ key, parent }) => (rewritten.has(parent) ? key : []));
  // An id whose node someone removed is free to use again.
  const clashes = [...overlaps.filter((key) => tree.has(splitKey(key).id)), ...vanished, ...departed];
  if (batch.faults.length + clashes.length + unread.length === 0 && !needsCss) return undefined;

  const gone = new Set(vanished.map((key) => splitKey(key).id));
  const faults = batch.faults.filter(({ missingId }) => !missingId || !gone.has(missingId));
  const excerpt = joinExcerpts([
    explainFaults(faults),
    clashes.length > 0 && 'Someone else has changed the page. Keep their work unless the request overrides it. Now:',
    showCurrent(tree, clashes, budgets.subtree),
    unread.length > 0 &&
      'A subtree can be replaced only once it has been read in full. Keep what should stay, or use set:',
    ...showWithin(budgets.subtree, unread, (node) => showSubtree(node, budgets.subtree)),
    needsCss && 'css replaces the whole sheet, which you had not read. Keep what should stay, or use addCss:',
    needsCss && showField(before, ['css']),
  ]);
  return { ...excerpt, conflict: clashes.length > 0 && faults.length === 0 };
}
