import {
  type Catalog,
  findMaterial,
  HTML_TAGS,
  LABEL_PROPS,
  type Material,
  mapChildNodes,
  type PageNode,
  type Prop,
  type PropType,
} from '@mortise/pages';

export function randomName(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ((byte % 26) + 10).toString(36)).join('');
}

/** The studio names new nodes itself, so that it can select and edit them before the server has answered. */
export function withNewIds(node: PageNode): PageNode {
  return mapChildNodes({ ...node, id: randomName(6) }, withNewIds);
}

/** A valid node with something to see, made from its material's definition. */
export function starterNode({ name, props = {}, children, allowedChildren }: Material, catalog: Catalog): PageNode {
  const node: PageNode = { componentName: name, id: '', props: starterFields(props, name) };
  const child = allowedChildren?.[0] && findMaterial(catalog, allowedChildren[0]);
  if (child && child.name !== name) return { ...node, children: [starterNode(child, catalog)] };
  // An empty tag has no size, so it could not be picked up again.
  return children === 'text' || (children === 'any' && HTML_TAGS.includes(name)) ? { ...node, children: name } : node;
}

export function starterValue(type: PropType, name: string): unknown {
  if (type === 'number') return 0;
  if (type === 'boolean') return false;
  if (type === 'function') return { type: 'JSFunction', value: '() => {}' };
  if (typeof type === 'string') return name;
  if ('oneOf' in type) return type.oneOf[0];
  return 'listOf' in type ? [starterValue(type.listOf, name)] : starterFields(type.fields, name);
}

/** The required fields, and the one that names the thing. */
function starterFields(fields: Readonly<Record<string, Prop>>, name: string): Record<string, unknown> {
  const label = LABEL_PROPS.find((field) => fields[field]?.type === 'string');
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([field, { required }]) => required || field === label)
      .map(([field, { type }]) => [field, starterValue(type, field === label ? name : spellOut(field))]),
  );
}

/** `submitLabel` as "Submit label". */
export function spellOut(name: string): string {
  return name
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());
}
