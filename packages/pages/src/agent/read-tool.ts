import type { Tool, ToolContext, ToolOutput } from '@mortise/agent';
import { fieldKey, unseenWrites } from '@mortise/agent/documents';
import { describeCatalog, describeDetails, isListedBriefly } from '../catalog/signatures.ts';
import { toList } from '../document/json.ts';
import type { Page } from '../document/page.ts';
import { PageTree } from '../document/page-tree.ts';
import { MissingNode } from '../edit/batch.ts';
import { catalogOf, type PageHost } from '../host/page-host.ts';
import { showCurrent } from '../outline/changes.ts';
import { type Excerpt, joinExcerpts, showWithin } from '../outline/excerpt.ts';
import { showMatches } from '../outline/find.ts';
import { Handles, isHandle, withFileHandles } from '../outline/handles.ts';
import { pageFields, showField, showInside, showSubtree } from '../outline/node-views.ts';
import { budgets, showOutline, showWholePage } from '../outline/outline.ts';
import { type Arguments, advertise, answer, failure, optionalText, pageIdOf, READ_TOOL } from './tool-parts.ts';

const COMPONENTS = { type: 'array', items: { type: 'string' }, description: 'Names whose props and examples to read' };

export function readTool(host: PageHost): Tool<Arguments> {
  const offersDetails = isListedBriefly(host.catalog) || host.ownCatalog !== undefined;
  return {
    name: READ_TOOL,
    title: 'Read the page',
    description:
      "Read the page's outline. nodeId: that subtree in full (the page's own id: also its state, code and css). find: the nodes that hold this text.",
    inputSchema: advertise({
      type: 'object',
      properties: {
        nodeId: { type: 'string' },
        find: { type: 'string' },
        ...(offersDetails && { components: COMPONENTS }),
        pageId: { type: 'string', description: 'Omit for the open page' },
      },
    }),
    annotations: { readOnlyHint: true },
    async callback(args: Arguments, context: ToolContext): Promise<ToolOutput> {
      const pageId = pageIdOf(args, context);
      const { document: page, revision } = await host.read(pageId);
      const tree = new PageTree(page);
      const given = optionalText(args.nodeId);
      const query = optionalText(args.find);
      const id = given === undefined || (!tree.has(given) && ['page', 'root'].includes(given)) ? page.id : given;

      const catalog = await catalogOf(host, pageId);
      const components = toList(args.components).flatMap((names) => optionalText(names)?.match(/[^\s,]+/g) ?? []);
      const details = components.length > 0 && describeDetails(catalog, components);

      let excerpt: Excerpt | undefined;
      if (details && (given ?? query) === undefined) excerpt = undefined;
      else if (isHandle(id)) {
        const value = new Handles(page).get(id);
        if (value === undefined) return failure(`${id} stands for nothing in the page now. Read its node again.`);
        const text = withFileHandles(value);
        excerpt = {
          text: text === id ? `${id} is an embedded file: ${value.slice(0, value.indexOf(','))}` : text,
          shown: [],
        };
      } else if (!tree.has(id)) return failure(`Cannot read: ${new MissingNode(id, tree).message}`);
      else if (query !== undefined) excerpt = showMatches(page, id === page.id ? page : tree.subtree(id), query);
      else if (given === undefined) {
        const overview = await showOverview(host, pageId, page, tree, context);
        const isOpen = pageId === context.context.pageId;
        const selection = (isOpen ? context.context.selection : undefined) ?? (await host.selection?.(pageId));
        const materials =
          catalog !== host.catalog &&
          `This page has components of its own, in place of the usual ones.\n${describeCatalog(catalog)}\n${catalog.guidance ?? ''}`;
        excerpt = joinExcerpts([materials, overview, showSelection(tree, selection, overview)]);
      } else excerpt = id === page.id ? showPage(page) : showSubtree(tree.subtree(id), budgets.subtree);
      return answer(joinExcerpts([`Revision ${revision}.`, excerpt, details]), {
        document: pageId,
        revision,
        run: context.runId,
      });
    },
  };
}

/** A small page whole, or an outline. To open a turn, only what is new since the model last saw one. */
async function showOverview(
  host: PageHost,
  pageId: string,
  page: Page,
  tree: PageTree,
  { opening, reads, runId }: ToolContext,
): Promise<Excerpt> {
  const outlineKey = fieldKey(page.id, 'outline');
  const marked = (excerpt: Excerpt): Excerpt => ({ ...excerpt, shown: [...excerpt.shown, outlineKey] });
  const whole = showWholePage(page, budgets.smallPage);
  if (whole) return marked(whole);

  const seen = reads.findLast((read) => read.document === pageId && read.shown.includes(outlineKey));
  if (opening && seen) {
    const since = reads.filter((read) => read.revision >= seen.revision);
    const changes = showCurrent(tree, await unseenWrites(host, pageId, since, runId), budgets.list);
    if (!changes.text) return joinExcerpts(['The page is as you last saw it, with your edits.']);
    if (changes.left === 0) return joinExcerpts(['The page is as you last saw it, except that now:', changes]);
  }
  return marked(showOutline(page));
}

function showPage(page: Page): Excerpt {
  return (
    showWholePage(page, budgets.subtree) ??
    joinExcerpts([...pageFields(page).map((path) => showField(page, path)), showInside(page, budgets.mostOutline)])
  );
}

/** "This" in a request is the selection, so showing it in full saves a read. */
function showSelection(tree: PageTree, selection: unknown, overview: Excerpt): Excerpt | undefined {
  const ids = toList(selection)
    .map(String)
    .filter((id) => tree.has(id) && id !== tree.rootId);
  if (ids.length === 0) return undefined;
  const shown = new Set(overview.shown);
  const unshown = ids.filter((id) => !shown.has(id));
  return joinExcerpts([
    `Selected: ${ids.join(', ')}`,
    ...showWithin(budgets.list, unshown, (id) => showSubtree(tree.subtree(id), budgets.smallPage)),
  ]);
}
