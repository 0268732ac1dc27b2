import { conformNode } from '../catalog/conform.ts';
import { mapStrings, mapValues } from '../document/json.ts';
import { isNode, mapChildNodes } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import type { Batch } from '../edit/batch.ts';
import { applyRequest } from '../edit/edit-page.ts';
import { operationsIn, readRequest } from '../edit/requests.ts';
import { insertAll, vacancy, withoutPageTag } from '../edit/structure.ts';
import { MarkupParser } from '../markup/markup-parser.ts';
import { readMarkup } from '../markup/read-markup.ts';

/** One operation of a batch that is still being written. */
export class OperationDraft {
  /** Those that are complete. */
  readonly fields = new Map<string, unknown>();
  isComplete = false;
  private readonly idPrefix: string;
  private readonly ids = new Set<string>();
  private readonly parser = new MarkupParser((given) => this.assignId(given));
  /** A finished node is the same object in every preview, so the canvas need not look at it again. */
  private readonly conformed = new WeakMap<PageNode, PageNode>();
  /** The nodes of markup that came as a JSON tree, which shows once it is complete. */
  private tree: PageNode[] | undefined;

  constructor(idPrefix: string) {
    this.idPrefix = idPrefix;
  }

  /** Answers whether there is more to see. */
  addMarkup(text: string): boolean {
    const { version } = this.parser;
    this.parser.push(text);
    return this.parser.version !== version;
  }

  complete(): void {
    this.isComplete = true;
    this.parser.end();
  }

  /** Throws if it cannot apply as it stands. */
  applyTo(batch: Batch): void {
    const [operation] = operationsIn({
      markup: this.isComplete ? undefined : ' ',
      ...Object.fromEntries(this.fields),
    });
    const isMarkup = this.fields.has('markup') || this.parser.version > 0;
    if (!isMarkup && !this.isComplete) return;
    const request = readRequest(operation);
    if (request.op !== 'insert' && request.op !== 'replace') {
      applyRequest(batch, request);
      return;
    }
    const nodes = withoutPageTag(batch, this.nodes()).map((node) => this.conform(node, batch));
    if (nodes.length === 0) return;
    const { old, to } =
      request.op === 'insert' ? { old: [], to: batch.locate(request) } : vacancy(batch, batch.resolve(request.id));
    for (const { id } of old) batch.apply({ op: 'remove', id });
    insertAll(batch, nodes, to);
  }

  private nodes(): PageNode[] {
    const streamed = this.parser.items().filter(isNode);
    if (streamed.length > 0 || !this.isComplete) return streamed;
    const identify = (node: PageNode): PageNode =>
      mapChildNodes({ ...node, id: this.assignId(String(node.id ?? '')) }, identify);
    this.tree ??= readMarkup(this.fields.get('markup')).nodes.map(identify);
    return this.tree;
  }

  private assignId(given: string): string {
    // The node that takes another's place takes its id, here as in the commit.
    const inherited = this.ids.size === 0 && this.fields.get('op') === 'replace' ? this.fields.get('id') : undefined;
    const wanted = given || (typeof inherited === 'string' && inherited !== 'page' ? inherited : '');
    const id = wanted && !this.ids.has(wanted) ? wanted : `${this.idPrefix}${this.ids.size}`;
    this.ids.add(id);
    return id;
  }

  private conform(node: PageNode, batch: Batch): PageNode {
    const known = this.conformed.get(node);
    if (known) return known;
    const filled = mapChildNodes(conformNode(node, batch.catalog), (child) => this.conform(child, batch));
    const result = mapValues(filled, (value) => mapStrings(value, (text) => batch.expand(text), isNode)) as PageNode;
    this.conformed.set(node, result);
    return result;
  }
}
