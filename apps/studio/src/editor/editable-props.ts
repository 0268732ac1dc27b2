import { type Catalog, findMaterial, type PageNode, type Prop } from '@mortise/pages';

/** The props that a node's material defines. Another platform's node may hold more, whose values tell their types. */
export function editableProps({ componentName, props = {} }: PageNode, catalog: Catalog): Record<string, Prop> {
  const material = findMaterial(catalog, componentName);
  if (material?.props && !material.takesOtherProps) return material.props;
  const held = Object.entries(props ?? {}).map(([name, value]): [string, Prop] => {
    const type = typeof value;
    return [name, { type: type === 'string' || type === 'boolean' ? type : 'any' }];
  });
  return { ...Object.fromEntries(held), ...material?.props };
}
