import { editWorkflow } from '@mortise/workflows';
import type { Workspace } from '../store/store.ts';
import type { Machine } from './host.ts';
import { storedWorkflowHost } from './stored-host.ts';

/** A draft's trigger names its page, so it gets a commit when that is renamed. An active version holds the page's id. */
export async function followPageName(workspace: Workspace, machine: Machine, from: string, to: string): Promise<void> {
  const { workflows } = workspace;
  for (const id of await workflows.idsMentioning('page_event')) {
    const ops = (await workflows.read(id)).document.nodes
      .filter(({ type, settings }) => type === 'page_event' && settings?.page === from)
      .map((node) => ({ op: 'set', id: node.id, settings: { page: to } }));
    if (ops.length > 0)
      await editWorkflow(storedWorkflowHost(workspace, machine), id, ops, { author: { kind: 'person' } });
  }
}
