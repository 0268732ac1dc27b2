import { conformNode } from '../catalog/conform.ts';
import { isEmptyRecord, sameJson, withValueAt } from '../document/json.ts';
import { limits } from '../document/limits.ts';
import { isText, nameNode } from '../document/node-text.ts';
import { heightOf, mapChildNodes, subtreeIds } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import type { Batch } from './batch.ts';
import { Refusal } from './requests.ts';

/** Answers a function that readies the nodes of `roots` for the page: conformed, each with an id of its own. */
export function admitter(
  batch: Batch,
  roots: readonly PageNode[],
  freedIds: readonly string[],
): (node: PageNode) => PageNode {
  const { tree, newIds } = batch;
  const asked = subtreeIds(roots);
  if (tree.size + asked.length - freedIds.length > limits.nodes) {
    throw new Refusal(`a page holds at most ${limits.nodes} nodes.`);
  }
  const reserved = new Set(asked);
  const freed = new Set(freedIds);
  const used = new Set<string>();
  const isTaken = (id: string): boolean => used.has(id) || (tree.has(id) && !freed.has(id));

  function idFor(node: PageNode): string {
    const given = typeof node.id === 'string' || typeof node.id === 'number' ? String(node.id) : '';
    if (/\p{Cc}/u.test(given)) throw new Refusal(`the id ${JSON.stringify(given)} holds a control character.`);
    if (given && !isTaken(given)) return given;
    let id = batch.nextId();
    while (reserved.has(id) || tree.has(id) || batch.removedIds.has(id)) id = batch.nextId();
    if (given && (newIds.has(given) || used.has(given))) {
      newIds.set(given, true);
      batch.notes.push(`The id "${given}" was given twice, so the later ${node.componentName} is ${id}.`);
    } else if (given) {
      const holder = nameNode(tree.peek(given));
      batch.report([
        `the id "${given}" belongs to ${holder}. Leave id out for a new node; to change that one, use set or move.`,
      ]);
    }
    return id;
  }

  return function admit(node: PageNode): PageNode {
    const id = idFor(node);
    used.add(id);
    if (!freed.has(id)) newIds.set(id, false);
    const admitted = mapChildNodes(
      { ...conformNode(node, batch.catalog, freed.has(id) ? tree.peek(id) : undefined), id },
      admit,
    );
    return freed.has(id) ? shapedLike(tree.peek(id), admitted) : admitted;
  };
}

/** Markup cannot tell no props from empty ones, nor text from a list of only that text, so a node keeps its way. */
function shapedLike(old: PageNode, node: PageNode): PageNode {
  const shaped = old.props === undefined && isEmptyRecord(node.props) ? withValueAt(node, ['props'], undefined) : node;
  return sameJson(old.children, [node.children]) && isText(node.children)
    ? { ...shaped, children: old.children }
    : shaped;
}

export function requireRoom(batch: Batch, parent: string, node: PageNode): void {
  if (batch.tree.ancestors(parent).length + heightOf(node) > limits.depth) {
    throw new Refusal(`nodes can be nested at most ${limits.depth} deep.`);
  }
}
