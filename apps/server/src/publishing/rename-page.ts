import { EditRefused, editPage, renameLinks } from '@mortise/pages';
import type { PageDetail } from '../api/schemas.ts';
import { storedPageHost } from '../runs/stored-page-host.ts';
import type { Workspace } from '../store/store.ts';
import { followPageName } from '../workflows/follow-page-name.ts';
import type { Machine } from '../workflows/host.ts';
import { pageIdsByName } from './page-names.ts';

/** Links lead to a page by its name, so each page that has one gets a commit that follows the change. */
export async function renamePage(
  workspace: Workspace,
  machine: Machine,
  id: string,
  name: string,
): Promise<PageDetail> {
  const { pages } = workspace;
  const { name: old } = await pages.get(id);
  const isLinkedByName = (await pageIdsByName(pages)).get(old) === id;
  await pages.rename(id, name);
  if (!isLinkedByName || !name) return pages.get(id);
  await followPageName(workspace, machine, old, name);
  for (const other of await pages.idsWithLinks()) {
    const ops = renameLinks((await pages.get(other)).page, old, name);
    if (ops.length === 0) continue;
    await editPage(storedPageHost(workspace, other), other, ops, { author: { kind: 'person' } }).catch((error) => {
      // The node has gone meanwhile. The agent's check reports any link that is left.
      if (!(error instanceof EditRefused)) throw error;
    });
  }
  return pages.get(id);
}
