import { isRecord, mapChildNodes, type PageNode, walkNodes } from '@mortise/pages';
import type { Draft } from '../agent/designer.ts';
import type { EngineDocument, EngineProject } from './engine.ts';

/** What the canvas's renderer keeps for each open page. It draws whatever `schema` answers. */
interface DrawnDocument {
  document: { rootNode: { internalToShellNode(): unknown } | null };
  schema?: unknown;
}

type CanvasWindow = Window & { SimulatorRenderer?: { documentInstances?: DrawnDocument[] } };

/**
 * Has the canvas draw a draft in place of the page, or without one the page again. The designer's document never
 * holds a draft, so its history, an autosave and a person's edits cannot take one in. The price is the one use of
 * something that the engine does not document; under a renderer without it, edits show when they commit.
 */
export function drawDraft({ simulatorHost }: EngineProject, document: EngineDocument, draft: Draft | undefined): void {
  const drawn = (simulatorHost?.contentWindow as CanvasWindow | undefined)?.SimulatorRenderer?.documentInstances?.find(
    (instance) => instance.document.rootNode?.internalToShellNode() === document.root,
  );
  if (!drawn) return;
  // An own property hides the getter of the renderer's class, which is back once that is deleted.
  if (draft) Object.defineProperty(drawn, 'schema', { configurable: true, value: schemaOf(document, draft) });
  else delete drawn.schema;
  simulatorHost?.rerender();
}

function schemaOf(document: EngineDocument, { page, draftIds, committed }: Draft): PageNode {
  const untouched = new Set(walkNodes(committed));
  const arriving = new Set(draftIds);

  function forRenderer(node: PageNode): PageNode {
    const own = untouched.has(node) && document.getNodeById(node.id);
    if (own) return own.exportSchema('render') as PageNode;
    // The renderer writes into what it is given, and skips a node with no props.
    const props = { ...node.props };
    if (arriving.has(node.id)) props.style = { ...(isRecord(props.style) && props.style), opacity: 0.6 };
    return mapChildNodes({ ...node, props, condition: true }, forRenderer);
  }
  return forRenderer(page);
}
