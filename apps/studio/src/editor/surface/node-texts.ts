import {
  type Catalog,
  isRecord,
  LABEL_PROPS,
  type PageNode,
  type Path,
  type PropType,
  withValueAt,
} from '@mortise/pages';
import { editableProps } from '../editable-props.ts';

/** A plain string in a node. `path` leads to it in the props, and is empty for the text between the tags. */
export interface NodeText {
  path: Path;
  text: string;
}

/** All of a node's own strings that the page might show, the most telling first. */
export function textsOf(node: PageNode, catalog: Catalog): NodeText[] {
  const [only, ...others] = [node.children].flat();
  const between = typeof only === 'string' && others.length === 0 ? [{ path: [], text: only }] : [];
  const inProps = stringsIn(node.props, { fields: editableProps(node, catalog) }, []);
  const rank = ({ path }: NodeText): number => LABEL_PROPS.indexOf(String(path[0])) + 1 || LABEL_PROPS.length + 1;
  return [...between, ...inProps.sort((a, b) => rank(a) - rank(b))];
}

function stringsIn(value: unknown, type: PropType | undefined, path: Path): NodeText[] {
  if (typeof value === 'string') return type === 'string' ? [{ path, text: value }] : [];
  if (typeof type !== 'object' || 'oneOf' in type) return [];
  if ('listOf' in type) {
    return Array.isArray(value) ? value.flatMap((item, index) => stringsIn(item, type.listOf, [...path, index])) : [];
  }
  const entries = isRecord(value) ? Object.entries(value) : [];
  return entries.flatMap(([name, inner]) => stringsIn(inner, type.fields[name]?.type, [...path, name]));
}

export function setText({ id, props = {} }: PageNode, { path, text }: NodeText): object {
  const [name] = path;
  return name === undefined
    ? { op: 'set', id, text }
    : { op: 'set', id, props: { [name]: withValueAt(props, path, text)[name] } };
}
