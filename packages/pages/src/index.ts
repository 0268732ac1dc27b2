export type * from './catalog/catalog.ts';
export * from './document/page.ts';
