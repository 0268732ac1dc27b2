import { messageOf } from '@mortise/agent';
import { clip } from '@mortise/agent/documents';
import { catalog as builtInCatalog } from '@mortise/materials/catalog';
import { readMaterials, readPageFile } from '@mortise/pages';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { importPageRequest, type NamedFile, namedFile, pageDetail } from '../api/schemas.ts';
import { Refusal } from '../refusal.ts';

const LONGEST_NAME = 100;

export function addPageFileRoutes(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/pages/import',
      summary: 'Create a page from a file: ours, a TinyEngine page, or a lowcode-engine page or project',
      request: { body: jsonBody(importPageRequest) },
      responses: { 201: json(pageDetail, 'The new page'), ...refused },
    },
    async (context) => {
      const { file, materials } = context.req.valid('json');
      const given = materials ? readAs('materials', materials, readMaterials) : builtInCatalog;
      const { page, catalog } = readAs('a page', file, (text) => readPageFile(text, given));
      const name = clip(file.name.replace(/\.json$/i, ''), LONGEST_NAME);
      const source = { page, file, catalog: catalog.isForeign ? catalog : undefined };
      return context.json(await context.var.workspace.pages.create(name, source), 201);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/pages/{id}/file',
      summary: 'A page as a file. An imported one is the file that it came from, with only the edits changed',
      request: { params: byId },
      responses: { 200: json(namedFile, 'The file'), ...refused },
    },
    async (context) => {
      const { id } = context.req.valid('param');
      const { pages } = context.var.workspace;
      const [{ name, page }, file, catalog] = await Promise.all([
        pages.get(id),
        pages.sourceOf(id),
        pages.ownCatalog(id),
      ]);
      // The same text gives its nodes the same added ids as it did on import, so they are left out again.
      const text = readPageFile(file?.text, catalog ?? builtInCatalog).write(page);
      return context.json({ name: file?.name ?? `${name || 'page'}.json`, text }, 200);
    },
  );
}

function readAs<Result>(kind: string, { name, text }: NamedFile, read: (text: string) => Result): Result {
  try {
    if (!text.trim()) throw new Error('It is empty.');
    return read(text);
  } catch (error) {
    throw new Refusal('invalid_request', `${name} cannot be read as ${kind}. ${messageOf(error)}`);
  }
}
