import { offer } from '@mortise/agent/documents';
import { mapChildNodes } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import { printMarkup } from '../markup/print-markup.ts';
import type { Catalog, Material, Prop, PropType } from './catalog.ts';
import { findMaterial } from './lookup.ts';

type Props = Readonly<Record<string, Prop>>;

const CHILDREN = { none: '', text: ' [text]', nodes: ' [nodes]', any: ' [text, nodes]' };

const LEGEND = 'Props are optional strings unless marked; ! is required.';
/** Characters of signatures, about 3,000 tokens. Past this, one more call costs less than sending them with every call. */
const LONGEST_IN_FULL = 10_000;
const LONGEST_EXAMPLE = 700;

/** Whether the model is told only the components' names, and asks for the props of those that it needs. */
export function isListedBriefly({ isForeign, materials }: Catalog): boolean {
  return Boolean(isForeign) && materials.map(describeMaterial).join('').length > LONGEST_IN_FULL;
}

/** The catalog as a model reads it: one line for each material. */
export function describeCatalog(catalog: Catalog): string {
  const { materials, commonProps, theme } = catalog;
  const known = materials.filter((material) => material.props);
  const bare = materials.filter((material) => !material.props).map(({ name }) => name);
  const named = new Map([commonProps, theme, ...known.map(({ props }) => props)].flatMap(namedTypes));
  const isBrief = isListedBriefly(catalog);
  return [
    isBrief
      ? 'Components, as Name [children]. Before you use any that the page does not show you, read their props in one call of get_canvas_materials_page_schema: {"components":["A","B"]}.'
      : known.length > 0 && `Components, as Name(props) [children]. ${LEGEND}`,
    ...known.map((material) => (isBrief ? material.name + describeUse(material) : describeMaterial(material))),
    bare.length > 0 && `Components whose props are not listed: ${bare.join(', ')}.`,
    commonProps && `Every component also takes: ${describeProps(commonProps)}`,
    theme && `theme: ${describeProps(theme)}`,
    ...Array.from(named, ([name, choices]) => `${name} = ${choices}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** All that is known of some components. */
export function describeDetails(catalog: Catalog, names: readonly string[]): string {
  const details = [...new Set(names)].flatMap((name) => {
    const material = findMaterial(catalog, name);
    if (!material)
      return `<${name}> is not a component. ${offer(
        name,
        catalog.materials.map((known) => known.name),
      )}`;
    if (!material.props) return `${name}: its props are not listed. Write it the way that the page does.`;
    const example = material.example ? printMarkup(withoutIds(material.example)) : '';
    return [describeMaterial(material), ...(example && example.length <= LONGEST_EXAMPLE ? [example] : [])];
  });
  return [LEGEND, ...details].join('\n');
}

function withoutIds({ componentName, props, children }: PageNode): PageNode {
  return mapChildNodes({ componentName, id: '', props, children }, withoutIds);
}

export function describeMaterial(material: Material): string {
  return `${material.name}(${describeProps(material.props ?? {})})${describeUse(material)}`;
}

function describeUse(material: Material): string {
  const { children, allowedChildren, allowedParents, requiredAncestors, forbiddenDescendants, description } = material;
  const holds = allowedChildren ? ` [${allowedChildren.join(', ')}]` : CHILDREN[children];
  const within = allowedParents ? ` only in ${allowedParents.join(' or ')}.` : '';
  const below = requiredAncestors ? ` only somewhere in ${requiredAncestors.join(' or ')}.` : '';
  const without = forbiddenDescendants ? ` never around ${forbiddenDescendants.join(' or ')}.` : '';
  return `${holds}${within}${below}${without} ${description}`.trimEnd();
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
