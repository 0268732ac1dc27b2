// For a page with no bundler, which has no other way to get a runtime.
export * from '@mortise/agent';
export * from '../conversation/index.ts';
export * from '../server/index.ts';
