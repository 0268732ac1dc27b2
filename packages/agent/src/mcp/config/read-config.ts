import { files } from '#files';
import { messageOf } from '../../errors.ts';
import { baseName } from '../../platform/files.ts';
import type { McpConfig, McpServerEntry, Variables } from './config.ts';
import { parseMcpConfig } from './parse-config.ts';

export interface McpSources {
  /** mcp.json files. A later one's server replaces an earlier one's of the same name. */
  mcpConfigPaths?: readonly string[];
  /** The `mcpServers` of an mcp.json, inline. They come after the files. */
  mcpServers?: Record<string, McpServerEntry>;
  /** Values for `${NAME}`, laid over the environment. */
  mcpVariables?: Variables;
}

const MOST_BYTES = 5_000_000;
/** An editor keeps its mcp.json in such a folder, one level below the project that it is for. */
const EDITOR_FOLDER = /^\.(vscode|cursor|roo|gemini)$/;

/** Reads the files and the inline servers into one configuration. It starts nothing, and never rejects. */
export async function readMcpConfig({ mcpConfigPaths = [], mcpServers, mcpVariables }: McpSources): Promise<McpConfig> {
  const variables = { ...files.variables(), ...mcpVariables };
  const parts = await Promise.all(mcpConfigPaths.map((path) => readFile(files.resolve(path), variables)));
  if (mcpServers) {
    const inline = parseMcpConfig(JSON.stringify({ mcpServers }), variables);
    parts.push({ ...inline, problems: inline.problems.map(({ message }) => ({ message })) });
  }
  return {
    servers: lastOfEachName(parts.flatMap((part) => part.servers)),
    cards: lastOfEachName(parts.flatMap((part) => part.cards)),
    problems: parts.flatMap((part) => part.problems),
  };
}

async function readFile(path: string, variables: Variables): Promise<McpConfig> {
  let text: string;
  try {
    text = await files.readText(path, MOST_BYTES);
  } catch (error) {
    return { servers: [], cards: [], problems: [{ path, message: messageOf(error) }] };
  }
  const folder = files.resolve(path, '..');
  const project = EDITOR_FOLDER.test(baseName(folder)) ? files.resolve(folder, '..') : folder;
  const config = parseMcpConfig(text, {
    workspaceFolder: project,
    workspaceFolderBasename: baseName(project),
    ...variables,
  });
  // Relative paths then mean the same wherever the host was started.
  for (const { endpoint } of config.servers) {
    if (endpoint?.transport !== 'stdio') continue;
    endpoint.cwd = files.resolve(project, endpoint.cwd ?? '.');
    endpoint.envFile &&= files.resolve(project, endpoint.envFile);
  }
  return { ...config, problems: config.problems.map((problem) => ({ ...problem, path })) };
}

function lastOfEachName<Item extends { name: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.name, item])).values()];
}
