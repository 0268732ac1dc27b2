import { defineTool, type Read, type Tool } from '@mortise/agent';
import { catalog as builtInCatalog } from '@mortise/materials/catalog';
import { type Catalog, type PageHost, pageAgent } from '@mortise/pages';
import { z } from 'zod';
import type { Supplies } from '../agent/equipment.ts';
import { listQuery } from '../api/schemas.ts';
import type { FileHost } from '../page-file/file-host.ts';
import { storedPageHost } from '../runs/stored-page-host.ts';
import type { PageStore } from '../store/pages.ts';
import type { Workspace } from '../store/store.ts';
import { tableTools } from '../tables/agent/tools.ts';
import { workflowToolsForMcp } from '../workflows/agent/tools.ts';
import type { Machine } from '../workflows/host.ts';

/** What an outside agent works on: a workspace, or one page in a file. */
export interface Site {
  catalog: Catalog;
  tools(): Promise<Tool[]>;
  /** The page that a tool means when it is given no `pageId`. */
  openPage(): string | undefined;
  nameRevision(revision: number): string;
  /** If a revision's name means the same to every process: the least that its reader knows. */
  readAt?(name: string): Read | undefined;
}

const GUIDE = 'get_page_guide';
const NO_ARGUMENTS = { type: 'object', properties: {} };
const READ_ONLY = { readOnlyHint: true };

export function workspaceSite(
  workspace: Workspace,
  equipment: Supplies,
  machine: Machine,
  openPage: Site['openPage'],
): Site {
  const host = storedPageHost(workspace);
  return {
    catalog: builtInCatalog,
    // A new kind of tool is one more line here.
    tools: async () => [
      ...pageListTools(workspace.pages, openPage),
      ...pageTools(host),
      ...tableTools(workspace.tables).map((tool) => ({ ...tool, tracksReads: true })),
      ...workflowToolsForMcp(workspace, machine),
      ...(await skillTools(equipment)),
      ...equipment.tools,
    ],
    openPage,
    nameRevision: String,
  };
}

export function fileSite(host: FileHost, equipment: Supplies): Site {
  return {
    catalog: host.catalog,
    tools: async () => [...pageTools(host), ...(await skillTools(equipment)), ...equipment.tools],
    openPage: () => host.id,
    nameRevision: (revision) => String(host.digestAt(revision)),
    readAt(digest: string): Read | undefined {
      const revision = host.revisionOf(digest);
      return revision === undefined ? undefined : { document: host.id, revision, run: '', shown: [] };
    },
  };
}

/** Whether a tool reads or writes under the rules that need a record of reads. */
export function takesRevision(tool: Tool): boolean {
  return 'tracksReads' in tool;
}

export function instructionsFor(catalog: Catalog): string {
  return `These tools build pages in Mortise. If what follows is cut short, ${GUIDE} has all of it.\n\n${guideTo(catalog)}`;
}

function guideTo(catalog: Catalog): string {
  const { systemPrompt } = pageAgent({ catalog } as PageHost);
  return `Read the page with get_canvas_materials_page_schema before you edit it.\n\n${systemPrompt}`;
}

function pageTools(host: PageHost): Tool[] {
  // Many clients never show a server's instructions to their model.
  const guide: Tool = {
    name: GUIDE,
    description:
      'The components that pages are made of, and how to write them. Call it once before you edit, ' +
      "unless this server's instructions already list them.",
    inputSchema: NO_ARGUMENTS,
    annotations: READ_ONLY,
    callback: () => guideTo(host.catalog),
  };
  return [guide, ...pageAgent(host).tools.map((tool) => ({ ...tool, tracksReads: true }))];
}

function pageListTools(pages: PageStore, openPage: Site['openPage']): Tool[] {
  return [
    defineTool({
      name: 'list_pages',
      description: 'The pages, the last changed first. `open` is the one that the user has on the canvas, if any.',
      inputSchema: { cursor: listQuery.shape.cursor.describe('The `next` of an earlier answer.') },
      annotations: READ_ONLY,
      callback: async ({ cursor }) => JSON.stringify({ open: openPage(), ...(await pages.list(100, cursor)) }),
    }),
    defineTool({
      name: 'create_page',
      description: 'Creates an empty page. Pass the id that it answers as `pageId` to the other page tools.',
      inputSchema: { name: z.string().trim().min(1).max(200) },
      annotations: { readOnlyHint: false, destructiveHint: false },
      callback: async ({ name }) => JSON.stringify({ pageId: (await pages.create(name)).id }),
    }),
  ];
}

async function skillTools(equipment: Supplies): Promise<Tool[]> {
  const { list, tool } = await equipment.enabledSkills();
  const listing: Tool = {
    name: 'list_skills',
    description: `The user's skills: instructions for kinds of task. If one fits yours, load it with ${tool.name}.`,
    inputSchema: NO_ARGUMENTS,
    annotations: READ_ONLY,
    callback: () => JSON.stringify(list.map(({ name, description }) => ({ name, description }))),
  };
  return [listing, tool];
}
