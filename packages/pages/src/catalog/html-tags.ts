import { VOID_TAGS } from '../markup/attributes.ts';
import type { Material } from './catalog.ts';

/** The tags that only show things. None of them runs code or embeds another document. */
export const HTML_TAGS: readonly string[] = `div span p h1 h2 h3 h4 h5 h6 a img ul ol li button input label hr br \
form select option textarea table thead tbody tr th td section header footer nav main aside article \
strong em b i u small code pre blockquote`.split(' ');

/** A component of which only the name is known. */
export function bareMaterial(name: string): Material {
  return { name, description: '', children: VOID_TAGS.includes(name) ? 'none' : 'any' };
}
