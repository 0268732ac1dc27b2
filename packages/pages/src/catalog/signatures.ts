import type { Catalog, Material, Prop, PropType } from './catalog.ts';

type Props = Readonly<Record<string, Prop>>;

const CHILDREN = { none: '', text: ' [text]', nodes: ' [nodes]', any: ' [text, nodes]' };

/** The catalog as a model reads it: one line for each material. */
export function describeCatalog(catalog: Catalog): string {
  const { materials, commonProps, theme } = catalog;
  const known = materials.filter((material) => material.props);
  const bare = materials.filter((material) => !material.props).map(({ name }) => name);
  const named = new Map([commonProps, theme, ...known.map(({ props }) => props)].flatMap(namedTypes));
  return [
    known.length > 0 &&
      'Components, as Name(props) [children]. Props are optional strings unless marked; ! is required.',
    ...known.map(describeMaterial),
    bare.length > 0 && `Components whose props are not listed: ${bare.join(', ')}.`,
    commonProps && `Every component also takes: ${describeProps(commonProps)}`,
    theme && `theme: ${describeProps(theme)}`,
    ...Array.from(named, ([name, choices]) => `${name} = ${choices}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function describeMaterial(material: Material): string {
  const { name, props = {}, children, allowedChildren, allowedParents, description } = material;
  const holds = allowedChildren ? ` [${allowedChildren.join(', ')}]` : CHILDREN[children];
  const within = allowedParents ? ` only in ${allowedParents.join(' or ')}.` : '';
  return `${name}(${describeProps(props)})${holds}${within} ${description}`.trimEnd();
}

export function describeType(type: PropType): string {
  if (typeof type === 'string') return type;
  if ('oneOf' in type) return type.name ?? type.oneOf.join('|');
  if ('fields' in type) return `{${describeProps(type.fields)}}`;
  const item = describeType(type.listOf);
  return /^[^{]*\|/.test(item) ? `(${item})[]` : `${item}[]`;
}

function describeProps(props: Props): string {
  return Object.entries(props)
    .map(([name, prop]) => {
      const type = prop.type === 'string' ? '' : `:${describeType(prop.type)}`;
      const usual = prop.default === undefined ? '' : `=${plain(prop.default)}`;
      return `${name}${prop.required ? '!' : ''}${type}${usual}${prop.hint ? ` (${prop.hint})` : ''}`;
    })
    .join(', ');
}

function plain(value: unknown): string {
  return typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value);
}

function namedTypes(props: Props | undefined): [string, string][] {
  const within = (type: PropType): [string, string][] => {
    if (typeof type === 'string') return [];
    if ('oneOf' in type) return type.name ? [[type.name, type.oneOf.join('|')]] : [];
    return 'fields' in type ? namedTypes(type.fields) : within(type.listOf);
  };
  return Object.values(props ?? {}).flatMap(({ type }) => within(type));
}
