import type { Catalog, Material } from '../catalog/catalog.ts';
import { VOID_TAGS } from '../markup/attributes.ts';

const HTML_TAGS = 'div span p h1 h2 h3 h4 a img ul ol li button input label hr br'.split(' ');

const GUIDANCE = `This page belongs to another low-code platform. Write a component the way that the page already uses it, \
with its text in the same prop; read an example first if you have not seen one in full.`;

/** For another platform's page, whose materials we lack: the components that it is known to use, and plain HTML. */
export function foreignCatalog(names: Iterable<string>): Catalog {
  const materials = [...new Set([...[...names].sort(), ...HTML_TAGS])].map(
    (name): Material => ({ name, description: '', children: VOID_TAGS.includes(name) ? 'none' : 'any' }),
  );
  return { materials, guidance: GUIDANCE };
}
