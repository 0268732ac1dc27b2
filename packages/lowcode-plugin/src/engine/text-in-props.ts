import { toList } from '@mortise/agent/documents';
import { type Catalog, findMaterial, isNode, mapChildNodes, type Page, type PageNode, walkNodes } from '@mortise/pages';

/**
 * `after`, with the text of its new nodes in the prop `children` where their component has one. That is where the
 * designer's property pane edits it: text between the tags would stay on the canvas beside whatever was typed there.
 */
export function withTextInProps(before: Page, after: Page, catalog: Catalog): Page {
  const oldNodes = new Map(Array.from(walkNodes(before), (node) => [node.id, node]));

  function convert(node: PageNode): PageNode {
    const old = oldNodes.get(node.id);
    if (old === node) return node;
    const { children, ...fields } = node;
    const [text, ...others] = toList(children);
    const isPlainText = text !== undefined && others.length === 0 && !isNode(text);
    const hasFreeProp =
      findMaterial(catalog, node.componentName)?.props?.children && node.props?.children === undefined;
    const wasBetweenTags = old?.componentName === node.componentName && old.props?.children === undefined;
    const moves = isPlainText && hasFreeProp && !wasBetweenTags;
    return mapChildNodes(moves ? { ...fields, props: { ...node.props, children: text } } : node, convert);
  }
  return convert(after) as Page;
}
