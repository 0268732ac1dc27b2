import { createHash } from 'node:crypto';
import { catalog } from '@mortise/materials/catalog';
import { grantsOf, type Page, workflowsOf } from '@mortise/pages';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';
import { linkedPages, pageIdsByName } from './page-names.ts';
import type { Version } from './publication-store.ts';
import { type OwnTerms, reachFrom } from './reach.ts';
import { imageOrigins, type PublicationStatus, publicationStatus, publishRequest, type Terms } from './schemas.ts';

/** What publishing a page would pin, as things stand. */
async function offer({ pages, tables, publications }: Workspace, id: string): Promise<Version> {
  const [{ page, name, revision }, schemas, ids] = [
    await pages.get(id),
    await tables.schemas(),
    await pageIdsByName(pages),
  ];
  const termsOf = (draft: Page): OwnTerms => ({
    grants: grantsOf(draft, catalog, schemas),
    workflows: workflowsOf(draft, catalog),
    links: linkedPages(draft, ids),
  });
  // A linked page counts as it is published, and as it would be.
  async function versionsOf(pageId: string): Promise<OwnTerms[]> {
    const published = (await publications.find({ page_id: pageId }))?.terms;
    const draft = [...ids.values()].includes(pageId) && termsOf((await pages.get(pageId)).page);
    return [published, draft].flatMap((version) => version || []);
  }
  const { grants, workflows, links: linked } = termsOf(page);
  const links: Terms['links'] = [];
  for (const link of linked) links.push({ ...link, ...(await reachFrom(link.pageId, id, versionsOf)) });
  const terms = { name, revision, grants, workflows, imageOrigins: await publications.imageOrigins(id), links };
  return { page, terms: { ...terms, digest: createHash('sha256').update(JSON.stringify(terms)).digest('base64url') } };
}

async function statusOf(workspace: Workspace, id: string, { terms }: Version): Promise<PublicationStatus> {
  const found = await workspace.publications.find({ page_id: id });
  return { offer: terms, published: found && { ...found.terms, path: found.path, publishedAt: found.publishedAt } };
}

/** A person's decisions about a page. No tool of the agent or of the MCP server reaches these. */
export function addPublishingRoutes(api: Api): void {
  const publication = { path: '/api/pages/{id}/publication', request: { params: byId } } as const;
  const responses = { 200: json(publicationStatus, 'What is published, and what would be'), ...refused };

  api.openapi(
    { ...publication, method: 'get', summary: 'Read what publishing a page would allow', responses },
    async (context) => {
      const [{ workspace }, { id }] = [context.var, context.req.valid('param')];
      return context.json(await statusOf(workspace, id, await offer(workspace, id)), 200);
    },
  );

  api.openapi(
    {
      ...publication,
      method: 'put',
      summary: 'Publish a page, exactly as it was offered',
      request: { params: byId, body: jsonBody(publishRequest) },
      responses,
    },
    async (context) => {
      const [{ workspace }, { id }] = [context.var, context.req.valid('param')];
      const version = await offer(workspace, id);
      if (version.terms.digest !== context.req.valid('json').digest) {
        throw new Refusal('changed_meanwhile', 'The page or its tables changed after you looked. Review it again.');
      }
      await workspace.publications.publish(id, version);
      return context.json(await statusOf(workspace, id, version), 200);
    },
  );

  api.openapi(
    {
      ...publication,
      method: 'delete',
      summary: 'Unpublish a page. Its address is never used again',
      responses: { 204: { description: 'It is not published' }, ...refused },
    },
    async (context) => {
      await context.var.workspace.pages.read(context.req.valid('param').id);
      await context.var.workspace.publications.unpublish(context.req.valid('param').id);
      return context.body(null, 204);
    },
  );

  const images = {
    path: '/api/pages/{id}/image-origins',
    responses: { 200: json(imageOrigins, 'Where its images may come from'), ...refused },
  } as const;

  api.openapi(
    { ...images, method: 'get', summary: 'Read where a page may load images from', request: { params: byId } },
    async (context) => {
      const { pages, publications } = context.var.workspace;
      const { id } = await pages.get(context.req.valid('param').id);
      return context.json({ origins: await publications.imageOrigins(id) }, 200);
    },
  );

  api.openapi(
    {
      ...images,
      method: 'put',
      summary: 'Set where a page may load images from',
      request: { params: byId, body: jsonBody(imageOrigins) },
    },
    async (context) => {
      const { pages, publications } = context.var.workspace;
      const { id } = await pages.get(context.req.valid('param').id);
      await publications.allowImageOrigins(id, context.req.valid('json').origins);
      return context.json({ origins: await publications.imageOrigins(id) }, 200);
    },
  );
}
