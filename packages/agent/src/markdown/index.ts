export { MarkdownStream, parseMarkdown } from './markdown-stream.ts';
export type * from './tokens.ts';
