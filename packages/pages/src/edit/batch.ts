import type { Edit } from '@mortise/agent/documents';
import { nearest } from '@mortise/agent/documents';
import type { Catalog } from '../catalog/catalog.ts';
import { applyOperation } from '../document/editor.ts';
import { sameJson } from '../document/json.ts';
import { nameNode } from '../document/node-text.ts';
import type { PageOperation, Position } from '../document/operations.ts';
import type { Page } from '../document/page.ts';
import { PageTree } from '../document/page-tree.ts';
import { Handles } from '../outline/handles.ts';
import { heedLocks } from './locks.ts';
import { type Place, Refusal } from './requests.ts';

/** No `h`, as `h1` reads as a tag; no `n`, which is for the ids added to a file; none that looks like a digit. */
const ID_LETTERS = 'abcdefgjkmpqrstuvwxyz';

const NO_CHILDREN: unknown[] = [null, ''];

export interface Fault {
  /** The operation that it is in: `ops[2] insert: `. */
  where: string;
  message: string;
  /** The id that the operation named and the page lacks. */
  missingId?: string;
}

export class MissingNode extends Refusal {
  readonly id: string;

  constructor(id: string, tree: PageTree) {
    const near = nearest(id, tree.ids()).map((other) => `${other} (${nameNode(tree.peek(other))})`);
    super(
      `there is no node "${id}". ${near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'Use an id from the page.'}`,
    );
    this.id = id;
  }
}

/** A batch as it is worked out on a copy of the page: its edits, and everything to tell its author. */
export class Batch {
  readonly before: Page;
  readonly catalog: Catalog;
  readonly tree: PageTree;
  readonly edits: Edit<PageOperation>[] = [];
  readonly faults: Fault[] = [];
  readonly notes: string[] = [];
  /** The roots of the subtrees that were written over, which an agent must have read in full. */
  readonly overwritten: string[] = [];
  /** Ids that this batch gave to new nodes; `true` if it asked for one twice. */
  readonly newIds = new Map<string, boolean>();
  readonly removedIds = new Set<string>();
  /** Set for an agent's batch. */
  heedsLocks = false;
  replacesPage = false;
  replacesCss = false;
  /** The operation at hand. */
  where = '';
  private readonly handles: Handles;
  private readonly idPrefix: string;
  /** Fields that may be left behind empty, where there was none, by adding to them and taking it out again. */
  private readonly touchedFields = new Set(['children']);
  private idCount = 0;
  private cssEdit: Edit<PageOperation> | undefined;

  /** A `tree` that is given must hold `page`, and is changed in place. */
  constructor(page: Page, revision: number, catalog: Catalog, tree = new PageTree(page)) {
    this.before = page;
    this.catalog = catalog;
    this.tree = tree;
    this.handles = new Handles(page);
    this.idPrefix = lettersOf(revision);
  }

  get page(): Page {
    return this.tree.subtree(this.tree.rootId);
  }

  /** False also when later operations took back the earlier ones. */
  get changesPage(): boolean {
    const isEmptyField = (key: string, value: unknown): boolean =>
      this.touchedFields.has(key) && typeof value === 'object' && value !== null && Object.keys(value).length === 0;
    return !sameJson(this.before, this.page, this.edits.length > 1 ? isEmptyField : undefined);
  }

  apply(operation: PageOperation): void {
    // In a file, `"children": null` or `""` means none, and must not become the first of them.
    if ('to' in operation && !operation.to.slot && NO_CHILDREN.includes(this.tree.peek(operation.to.parent).children)) {
      this.apply({ op: 'set', id: operation.to.parent, path: ['children'] });
    }
    const edit = this.perform(operation);
    if (!edit) return;
    this.edits.push(edit);
    if (operation.op === 'remove') for (const id of edit.writes) this.removedIds.add(id);
    if (operation.op === 'set' && operation.path.length === 2) this.touchedFields.add(operation.path[0]);
  }

  /** An edit holds the whole sheet twice, so a batch makes only one, however many rules it adds. */
  setCss(sheet: string | undefined): void {
    const id = this.tree.rootId;
    const edit = this.perform({
      op: 'set',
      id,
      path: ['css'],
      ...(sheet !== undefined && { value: sheet }),
    });
    if (!edit) return;
    if (this.cssEdit) this.cssEdit.operation = edit.operation;
    else this.edits.push(edit);
    this.cssEdit ??= edit;
  }

  /** Leaves the tree as the batch found it. */
  takeBack(): void {
    for (const { inverse } of this.edits.splice(0).reverse()) applyOperation(this.tree, inverse);
  }

  /** Records faults without stopping, so that one refusal names them all. `existing` ones are not this edit's doing. */
  report(faults: readonly string[], existing: () => readonly string[] = () => []): void {
    const tolerated = new Set(faults.length > 0 ? existing() : []);
    for (const message of new Set(faults))
      if (!tolerated.has(message)) this.faults.push({ where: this.where, message });
  }

  /** The letters come from the revision, so no id is ever generated twice, even after its node has gone. */
  nextId(): string {
    return this.idPrefix + ++this.idCount;
  }

  expand<Value>(value: Value): Value {
    return this.handles.expand(value, (handle) =>
      this.report([`${handle} stands for nothing in the page now. Read the node again, or write the value itself.`]),
    );
  }

  /** The id of a node that exists. `page` and `root` always reach the page, whatever its id is. */
  resolve(id: string): string {
    if (this.newIds.get(id)) throw new Refusal(`this batch gives the id "${id}" to two nodes. Give each its own.`);
    if (this.tree.has(id)) return id;
    if (this.removedIds.has(id)) throw new Refusal(`an earlier operation of this batch removed "${id}".`);
    if (id === 'page' || id === 'root') return this.tree.rootId;
    throw new MissingNode(id, this.tree);
  }

  locate(place: Place): Position {
    const parent = place.parent === undefined ? undefined : this.resolve(place.parent);
    const [after, before] = [place.after, place.before].map((id) => (id === undefined ? id : this.resolve(id)));
    const sibling = after ?? before;
    if (sibling === undefined) return { parent: parent ?? this.tree.rootId };
    if (sibling === this.tree.rootId)
      throw new Refusal('nothing can go beside the page. Use "parent" to go inside it.');

    const beside = this.tree.position(sibling);
    if (parent !== undefined && parent !== beside.parent) {
      throw new Refusal(
        `"${sibling}" is in "${beside.parent}", not in "${parent}". Give only one of parent, before and after.`,
      );
    }
    if (after !== undefined && before !== undefined && beside.before !== before) {
      throw new Refusal(`"${before}" does not come right after "${after}". Give only one of before and after.`);
    }
    return {
      parent: beside.parent,
      ...(beside.slot && { slot: beside.slot }),
      ...(after === undefined ? { before } : { after }),
    };
  }

  private perform(operation: PageOperation): Edit<PageOperation> | undefined {
    if (this.heedsLocks) heedLocks(this.tree, operation);
    return applyOperation(this.tree, operation);
  }
}

function lettersOf(count: number): string {
  const rest = Math.floor(count / ID_LETTERS.length);
  return (rest > 0 ? lettersOf(rest - 1) : '') + ID_LETTERS.charAt(count % ID_LETTERS.length);
}
