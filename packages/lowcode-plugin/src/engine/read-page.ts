import { mapValues, sameJson, toList } from '@mortise/agent/documents';
import { isRecord, mapChildNodes, type Page, type PageNode, walkNodes } from '@mortise/pages';
import type { EngineDocument } from './engine.ts';

/** The designer writes these into every node. They say nothing, and the model would pay to read them. */
export const BLANK_FIELDS: Readonly<Record<string, unknown>> = {
  hidden: false,
  title: '',
  isLocked: false,
  condition: true,
  conditionGroup: '',
};

/** The designer's page as it would be saved. Whatever is as in `known` is taken from there, so that it is no edit. */
export function readPage(document: EngineDocument, known?: Page): Page {
  const knownNodes = new Map(known && Array.from(walkNodes(known), (node) => [node.id, node]));

  function read(saved: PageNode): PageNode {
    const { isLocked, ...fields } = withoutBlanks(saved);
    const node = mapChildNodes({ ...fields, ...(isLocked === true && { locked: true }) } as PageNode, read);
    const old = knownNodes.get(node.id);
    if (!old) return node;
    // The designer keeps all children as a list and all props as an object, and drops a list that is empty.
    if (sameJson(toList(old.children), toList(node.children))) node.children = old.children;
    if (old.props === undefined && sameJson(node.props, {})) node.props = undefined;
    const result = withoutUndefined(node);
    return sameJson(result, old) ? old : result;
  }

  // A slot's id is the designer's own invention, and changes whenever the slot is written.
  const json = JSON.stringify(document.exportSchema('save'), (_key, value) =>
    isRecord(value) && value.type === 'JSSlot' ? { ...value, id: undefined, value: value.value ?? [] } : value,
  );
  return read(JSON.parse(json));
}

function withoutBlanks(node: PageNode): PageNode {
  return withoutUndefined(mapValues(node, (value, field) => (value === BLANK_FIELDS[field] ? undefined : value)));
}

function withoutUndefined(fields: Record<string, unknown>): PageNode {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as PageNode;
}
