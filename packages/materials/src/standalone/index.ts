export { App } from './app.tsx';
export { components } from './components.tsx';
export { localTables } from './local-tables.ts';
export { Page, usePage, usePageCode } from './page.tsx';
