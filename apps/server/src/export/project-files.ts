import { detectLanguage } from '@mortise/materials';
import { catalog } from '@mortise/materials/catalog';
import { type Grant, type Page, printComponent } from '@mortise/pages';
import manifest from '../../../../package.json' with { type: 'json' };
import studio from '../../../studio/package.json' with { type: 'json' };
import type { ExportedTable } from './exported-tables.ts';

export interface Project {
  /** The first is the one that opens. */
  pages: { name: string; page: Page }[];
  tables: ExportedTable[];
  grants: Grant[];
  /** The materials, as one ES module. */
  runtime: string;
  /** Keeps its rows in local storage apart from those of another export. */
  storageKey: string;
}

const README = `# A React project from Mortise

\`\`\`sh
npm install
npm run dev     # or: npm run build
\`\`\`

| Path | Holds |
|---|---|
| \`src/pages/\` | one component for each page |
| \`src/tables.json\` | the tables, with the rows that the pages could read. Anyone who gets the built site gets these rows |
| \`src/mortise/\` | the components that the pages use, under the MIT licence |

Changes to rows are kept in the browser's local storage. For a back end of your own, give \`<App data>\` in
\`src/main.jsx\` another object with \`request\` and \`subscribe\`.

This project has no workflows: they run on a Mortise server. A form or code that starts one shows an error, and saves
nothing, until that object also has \`runWorkflow({ workflow, input })\`.

Page code runs here with no sandbox, so read it before you run it.
`;

const INDEX_HTML = `<!doctype html>
<html>
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <script type="module" src="/src/main.jsx"></script>
  </head>
  <body style="margin: 0">
    <div id="root"></div>
  </body>
</html>
`;

const VITE_CONFIG = `import { defineConfig } from 'vite';

export default defineConfig({ base: './' });
`;

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A Vite project, as the text of each file by its path. */
export function projectFiles({ pages, tables, grants, runtime, storageKey }: Project): Record<string, string> {
  const taken = new Set<string>();
  const named = pages.map((entry) => ({ ...entry, component: componentName(entry.name, taken) }));
  const { react, 'react-dom': reactDom } = studio.dependencies;
  const files: Record<string, string> = {
    'README.md': README,
    'index.html': INDEX_HTML,
    'vite.config.js': VITE_CONFIG,
    'package.json': json({
      name: 'mortise-export',
      private: true,
      type: 'module',
      scripts: { dev: 'vite', build: 'vite build', preview: 'vite preview' },
      dependencies: { react, 'react-dom': reactDom },
      devDependencies: { vite: manifest.devDependencies.vite },
    }),
    'src/tables.json': json({ tables, grants }),
    'src/mortise/runtime.js': runtime,
    'src/mortise/index.js': `import { components } from './runtime.js';

export { App, localTables, Page, usePage, usePageCode } from './runtime.js';
export const {
${catalog.materials.map(({ name }) => `  ${name},\n`).join('')}} = components;
`,
    'src/main.jsx': `import { createRoot } from 'react-dom/client';
import { App, localTables } from './mortise/index.js';
${named.map(({ component }) => `import ${component} from './pages/${component}.jsx';\n`).join('')}import seed from './tables.json';

const pages = [
${named.map(({ name, component }) => `  { name: ${JSON.stringify(name)}, Component: ${component} },\n`).join('')}];

createRoot(document.getElementById('root')).render(<App pages={pages} data={localTables('${storageKey}', seed)} />);
`,
  };
  for (const { page, component } of named) {
    const stylesheet = typeof page.css === 'string' && page.css ? `${component}.css` : undefined;
    if (stylesheet) files[`src/pages/${stylesheet}`] = page.css as string;
    const theme = { language: detectLanguage(page), ...page.theme };
    files[`src/pages/${component}.jsx`] = printComponent({ ...page, theme }, catalog, {
      name: component,
      runtime: '../mortise/index.js',
      stylesheet: stylesheet && `./${stylesheet}`,
    });
  }
  return files;
}

/** Safe as an identifier and as a file's name, also where case is ignored. */
function componentName(pageName: string, taken: Set<string>): string {
  const words = pageName.match(/[a-z][a-z\d]*/gi)?.slice(0, 4) ?? [];
  const stem = `${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1, 20)).join('') || 'Untitled'}Page`;
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}${number}`;
  taken.add(name.toLowerCase());
  return name;
}
