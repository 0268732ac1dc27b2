import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { NamedFile, PageDetail } from '../../apps/server/src/api/schemas.ts';
import type { WorkflowDetail } from '../../apps/server/src/workflows/api/schemas.ts';
import type { Api } from './api.ts';
import type { Task } from './task.ts';

/** No task mentions it, so any change to it is damage. */
const BYSTANDER = { table: 'office_keys', fields: [{ name: 'room', type: 'text' }], rows: [['Archive'], ['Workshop']] };

/** Gives the server a task's documents and no others. */
export async function setUp(api: Api, task: Task, corpus = ''): Promise<{ pageId: string; conversationId: string }> {
  await api.clear();
  const tables = [BYSTANDER, ...(task.tables ?? [])];
  await api.call('POST', '/tables/edits', { ops: tables.map((table) => ({ op: 'create', ...table })) });
  const { id: pageId, conversationId } = await addPage(api, task, corpus);
  if (!task.workflow) return { pageId, conversationId };

  const { name, nodes } = task.workflow;
  const workflow = await api.call<WorkflowDetail>('POST', '/workflows', { name });
  const ops = nodes?.map((node) => ({ op: 'add', ...node }));
  if (ops) await api.call('POST', `/workflows/${workflow.id}/edits`, { ops });
  return { pageId, conversationId: workflow.conversationId };
}

async function addPage(api: Api, { page }: Task, corpus: string): Promise<PageDetail> {
  if (typeof page === 'object') {
    const read = async (file: string): Promise<NamedFile> => ({
      name: path.basename(file),
      text: await readFile(path.join(corpus, 'pages', file), 'utf8'),
    });
    return api.call('POST', '/pages/import', { file: await read(page.file), materials: await read(page.materials) });
  }
  const added = await api.call<PageDetail>('POST', '/pages', { name: 'Home' });
  if (page) await api.call('POST', `/pages/${added.id}/edits`, { ops: [{ op: 'insert', markup: page }] });
  return added;
}
