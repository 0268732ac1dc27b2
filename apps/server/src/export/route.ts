import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { catalog } from '@mortise/materials/catalog';
import { grantsOf } from '@mortise/pages';
import { type AsyncZippable, strToU8, zip } from 'fflate';
import { z } from 'zod';
import { type Api, byId, refused } from '../api/route.ts';
import type { PageDetail } from '../api/schemas.ts';
import { linkedPages, pageIdsByName } from '../publishing/page-names.ts';
import { randomId } from '../random-id.ts';
import type { PageStore } from '../store/pages.ts';
import { exportTables } from './exported-tables.ts';
import { projectFiles } from './project-files.ts';

const zipFiles = promisify<AsyncZippable, Uint8Array<ArrayBuffer>>(zip);

export function addExportRoute(api: Api, built: string): void {
  api.openapi(
    {
      method: 'get',
      path: '/api/pages/{id}/export',
      summary: 'Export a page, and the pages that it leads to, as a React project',
      request: { params: byId },
      responses: { 200: { description: 'A zip', content: { 'application/zip': { schema: z.string() } } }, ...refused },
    },
    async (context) => {
      const { workspace } = context.var;
      const pages = await withLinkedPages(workspace.pages, context.req.valid('param').id);
      const schemas = await workspace.tables.schemas();
      const grants = pages.flatMap(({ page }) => grantsOf(page, catalog, schemas));
      const files = projectFiles({
        pages,
        grants,
        tables: await exportTables(workspace.tables, grants),
        runtime: await readFile(path.join(built, 'export/runtime.js'), 'utf8'),
        storageKey: `mortise-${randomId(6)}`,
      });
      const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
      return context.body(await zipFiles(Object.fromEntries(entries)), 200, { 'Content-Type': 'application/zip' });
    },
  );
}

async function withLinkedPages(store: PageStore, first: string): Promise<PageDetail[]> {
  const idsByName = await pageIdsByName(store);
  const pages: PageDetail[] = [];
  const ids = new Set([first]);
  for (const id of ids) {
    const detail = await store.get(id);
    pages.push(detail);
    for (const { pageId } of linkedPages(detail.page, idsByName)) ids.add(pageId);
  }
  return pages;
}
