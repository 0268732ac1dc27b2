import { requireJson } from '@mortise/agent/documents';
import { isRecord } from '../document/json.ts';
import { limits } from '../document/limits.ts';

export const BYTE_ORDER_MARK = '\ufeff';

/** The value in a file's text. Throws, with the line and column, if it is not JSON. */
export function parseJson(text: string): unknown {
  if (text.length > limits.fileLength)
    throw new Error(`It is over ${limits.fileLength} characters, which is too large.`);
  const json = text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  requireJson(json, limits.jsonDepth);
  return JSON.parse(json);
}

/** What a file seems to be, for telling someone that it is not what was asked for. */
export function kindOf(value: unknown): string {
  if (!isRecord(value)) return Array.isArray(value) ? 'a JSON list' : 'a single JSON value';
  if (value.componentName || value.componentsTree) return 'a page';
  if (value.materials || (isRecord(value.data) && value.data.materials) || Array.isArray(value.components)) {
    return 'a bundle of materials';
  }
  if (value.mcpServers) return 'a list of MCP servers';
  if (value.nodes && (value.edges || value.connections)) return 'a workflow';
  if (value.name && (value.dependencies || value.scripts)) return 'an npm manifest';
  return 'another kind of JSON';
}
