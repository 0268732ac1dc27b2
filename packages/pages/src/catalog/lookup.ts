import { own } from '../document/json.ts';
import type { Catalog, Material, Prop } from './catalog.ts';

const indexes = new WeakMap<Catalog, Map<string, Material>>();

export function findMaterial(catalog: Catalog, name: string): Material | undefined {
  const index = indexes.get(catalog) ?? new Map(catalog.materials.map((material) => [material.name, material]));
  indexes.set(catalog, index);
  return index.get(name);
}

export function findProp(catalog: Catalog, material: Material | undefined, name: string): Prop | undefined {
  return own(material?.props, name) ?? own(catalog.commonProps, name);
}

export function takesText({ children }: Material): boolean {
  return children === 'text' || children === 'any';
}
