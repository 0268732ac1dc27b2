export * from './answer-request.ts';
export * from './cells.ts';
export * from './data-request.ts';
export * from './filters.ts';
export { MemoryTables } from './memory-tables.ts';
export * from './names.ts';
export * from './page-grants.ts';
export * from './table.ts';
export { tableFaults } from './table-faults.ts';
