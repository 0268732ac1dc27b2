import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isWrite, linksOf } from '@mortise/pages';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { validator } from 'hono/validator';
import type { z } from 'zod';
import { refuseInvalid } from '../api/errors.ts';
import type { Api } from '../api/route.ts';
import { type CountRequest, perAddress } from '../operations/rate-limit.ts';
import { Refusal } from '../refusal.ts';
import type { Store, Workspace } from '../store/store.ts';
import { dataRequest } from '../tables/data-request.ts';
import { answerPageCall, workflowCall } from '../workflows/page-calls.ts';
import type { Publication } from './publication-store.ts';
import { reachFrom, staysWithin } from './reach.ts';
import type { PublishedPage, Terms } from './schemas.ts';

const BODY_KB = 64;
/** For one page, from one address. */
const PER_MINUTE = { requests: 600, writes: 60 };

const limitBody = bodyLimit({
  maxSize: BODY_KB * 1024,
  onError(): never {
    throw new Refusal('too_large', `A request may be ${BODY_KB} kB at most. Shorten what you entered.`);
  },
});

function parse<Body>(schema: z.ZodType<Body>, body: unknown): Body {
  const parsed = schema.safeParse(body);
  refuseInvalid(parsed);
  return parsed.data as Body;
}

/** All that can be reached without the token. The slug is the only credential. */
export function addVisitorRoutes(api: Api, store: Store, built: string, proxies: number): void {
  const requests = perAddress(PER_MINUTE.requests, proxies);
  const writes = perAddress(PER_MINUTE.writes, proxies);

  async function visit(context: Context): Promise<Publication & { workspace: Workspace }> {
    const slug = context.req.param('slug') ?? '';
    const workspace = await store.workspaceAt({ slug });
    const publication = await workspace?.publications.find({ slug });
    if (!workspace || !publication) throw new Refusal('not_found', 'This page is not published.');
    await count(requests, context);
    return { ...publication, workspace };
  }

  api.get('/p/:slug', async (context) => {
    const status = (await store.workspaceAt({ slug: context.req.param('slug') })) ? 200 : 404;
    const shell = await readFile(path.join(built, 'studio/published.html'), 'utf8');
    return context.html(shell, status, { 'X-Robots-Tag': 'noindex' });
  });

  api.get('/p/:slug/page', async (context) => {
    const { pageId, page, terms, workspace } = await visit(context);
    const { publications } = workspace;
    const published = async (id: string): Promise<Terms[]> =>
      [(await publications.find({ page_id: id }))?.terms ?? []].flat();
    const pages: PublishedPage['pages'] = [];
    for (const link of terms.links) {
      const target = await publications.find({ page_id: link.pageId });
      if (target && staysWithin(link, await reachFrom(link.pageId, pageId, published)))
        pages.push([link.name, target.path]);
    }
    return context.json<object>({ name: terms.name, page, pages, addresses: linksOf(page).addresses });
  });

  api.post(
    '/p/:slug/data',
    limitBody,
    validator('json', (body) => parse(dataRequest, body)),
    async (context) => {
      const { terms, workspace } = await visit(context);
      const request = context.req.valid('json');
      if (isWrite(request)) await count(writes, context);
      const author = { kind: 'person', name: `Visitor of ${terms.name}` } as const;
      return context.json({ ...(await workspace.tables.answer(request, terms.grants, author)) });
    },
  );

  api.post(
    '/p/:slug/workflow',
    limitBody,
    validator('json', (body) => parse(workflowCall, body)),
    async (context) => {
      const { pageId, terms, workspace } = await visit(context);
      await count(writes, context);
      const caller = { pageId, granted: terms.workflows };
      return context.json<object>(await answerPageCall(workspace, caller, context.req.valid('json')));
    },
  );
}

function count(limit: CountRequest, context: Context): Promise<void> {
  return limit(context, context.req.param('slug') ?? '');
}
