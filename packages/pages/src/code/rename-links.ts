import { isExpression, isFunction, walkNodes } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import { linkedPage, pageHref } from './page-links.ts';

/** A string in code, with the `navigate(` that may be before it. */
const QUOTED = /(\bnavigate\(\s*)?(['"])((?:(?!\2)[^\\\n])*)\2/g;

/** The operations after which a page's links to the page `from` lead to `to`. */
export function renameLinks(page: Page, from: string, to: string): object[] {
  const inCode = (whole: string, call = '', _quote: string, text: string): string => {
    if (call) return text === from ? call + JSON.stringify(to) : whole;
    return linkedPage(text) === from ? JSON.stringify(pageHref(to)) : whole;
  };
  const rename = (_key: string, value: unknown): unknown => {
    if (typeof value === 'string') return linkedPage(value) === from ? pageHref(to) : value;
    return isExpression(value) || isFunction(value) ? { ...value, value: value.value.replace(QUOTED, inCode) } : value;
  };
  const changedIn = (values: object | undefined): object | undefined => {
    const changed = Object.entries(values ?? {}).flatMap(([name, value]) => {
      const text = JSON.stringify(value, rename);
      return text === JSON.stringify(value) ? [] : [[name, JSON.parse(text)]];
    });
    return changed.length > 0 ? Object.fromEntries(changed) : undefined;
  };
  const ofNodes = [...walkNodes(page)].flatMap(({ id, props: old }) => {
    const props = changedIn(old);
    return props ? { op: 'set', id, props } : [];
  });
  const ofPage = (['state', 'methods', 'lifeCycles'] as const).flatMap((field) => {
    const changed = changedIn(page[field]);
    return changed ? { op: 'page', [field]: changed } : [];
  });
  return [...ofNodes, ...ofPage];
}
