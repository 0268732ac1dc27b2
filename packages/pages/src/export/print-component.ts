import type { Catalog } from '../catalog/catalog.ts';
import { PAGE_NAMES } from '../check/code-findings.ts';
import { codeIn } from '../code/code-in.ts';
import { readParts } from '../code/page-parts.ts';
import type { Page } from '../document/page.ts';
import { syntaxFault } from '../markup/javascript.ts';
import { block, JsxPrinter } from './jsx-printer.ts';

export interface ComponentOptions {
  name: string;
  /** The module that has `Page`, the hooks and the materials. */
  runtime: string;
  /** The file that has the page's `css`. */
  stylesheet?: string;
}

/** A page as the source of a React component. */
export function printComponent(page: Page, catalog: Catalog, { name, runtime, stylesheet }: ComponentOptions): string {
  const parts = readParts(page);
  const used = new Set(parts.flatMap(({ uses }) => uses.flatMap((use) => [...use.names])));
  const methods = Object.entries(page.methods ?? {});
  const declared = methods.filter(([method]) => isIdentifier(method));
  const source = JSON.stringify([page.methods, page.lifeCycles, page.state, page.children]);
  const unused = (wanted: string): string =>
    new RegExp(`\\b${wanted}\\b(?!:[^ ])`).test(source) ? unused(`${wanted}_`) : wanted;
  const [self, css] = [unused('page'), unused('css')];
  const printer = new JsxPrinter(catalog, self);

  const state = Object.entries(page.state ?? {});
  const plain = state.filter(([, value]) => codeIn(value).length === 0);
  const computed = state.filter((entry) => !plain.includes(entry));
  const sources = Object.entries(page.dataSource ?? {}).filter(([, value]) => Object(value).table);
  const members = methods.map(([method, code]) =>
    isIdentifier(method) ? method : `${JSON.stringify(method)}: ${printer.value(code)}`,
  );
  const code = [
    ...(methods.length > 0 ? [`methods: ${block('{', members, '}')}`] : []),
    ...(computed.length > 0 ? [`state: () => (${printer.value(Object.fromEntries(computed))})`] : []),
    ...(sources.length > 0 ? [`dataSource: ${printer.value(Object.fromEntries(sources))}`] : []),
    ...(Object.keys(page.lifeCycles ?? {}).length > 0 ? [`lifeCycles: ${printer.value(page.lifeCycles)}`] : []),
  ];
  const names = PAGE_NAMES.filter((own) => used.has(own) && !page.methods?.[own]);
  const root = printer.page(page, [`of={${self}}`, ...(stylesheet ? [`css={${css}}`] : [])]);

  const body = [
    `const ${self} = usePage(${plain.length > 0 ? printer.value(Object.fromEntries(plain)) : ''});`,
    ...(names.length > 0 ? [`const { ${names.join(', ')} } = ${self};`] : []),
    ...declared.map(([method, value]) => `const ${method} = ${printer.value(value)};`),
    ...(code.length > 0 ? [`usePageCode(${self}, ${block('{', code, '}')});`] : []),
    '',
    `return ${block('(', [root], ')', '')};`,
  ];
  const imports = [...[...printer.components].sort(), 'usePage', ...(code.length > 0 ? ['usePageCode'] : [])];
  return printer.finish(
    [
      `import ${block('{', imports, '}')} from '${runtime}';`,
      ...(stylesheet ? [`import ${css} from '${stylesheet}?raw';`] : []),
      '',
      `export default function ${name}() ${block('{', body, '}', '')}`,
      '',
    ].join('\n'),
  );
}

function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name) && !syntaxFault(`() => { 'use strict'; const ${name} = 0; }`);
}
