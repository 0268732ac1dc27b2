import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { isRecord } from '../../json/values.ts';
import { positionIn } from '../../problems.ts';
import type { McpCardConfig, McpConfig, McpServerConfig, Variables } from './config.ts';
import { Entry, EntryError } from './entry.ts';
import { readServer } from './server-entry.ts';

/** Where clients keep their servers. The last two are VS Code's settings.json. */
const SERVER_LISTS = [['mcpServers'], ['servers'], ['mcp', 'servers'], ['mcp.servers']];
const MOST_ENTRIES = 1000;

type Note = (message: string, node: Pick<Node, 'offset'>) => void;

/** Reads the text of an mcp.json, in any client's dialect. It starts nothing, and never throws. */
export function parseMcpConfig(source: string, variables: Variables = {}): McpConfig {
  const text = source.replace(/^\uFEFF/, '');
  const config: McpConfig = { servers: [], cards: [], problems: [] };
  const note: Note = (message, { offset }) => config.problems.push({ message, ...positionIn(text, offset) });
  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    // Recovery could attach one server's secrets to the next, so a file that does not parse gives no servers.
    if (errors[0]) note(`It is not valid JSON: ${inWords(errors[0])}.`, errors[0]);
    else if (root) readRoot(root, config, variables, note);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    note('It is nested too deeply to be a list of MCP servers.', { offset: 0 });
  }
  return config;
}

function inWords({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

function readRoot(root: Node, config: McpConfig, given: Variables, note: Note): void {
  const cards = findNodeAtLocation(root, ['cards']);
  const lists = SERVER_LISTS.flatMap((path) => findNodeAtLocation(root, path) ?? []);
  // A plugin's .mcp.json has its servers at the top.
  const isBare = root.type === 'object' && membersOf(root).every(([, node]) => hasAny(node, 'command', 'url'));
  if (lists.length === 0 && isBare) lists.push(root);
  if (lists.length === 0 && !cards) note('It has no "mcpServers". Write {"mcpServers": {"name": {…}}}.', root);

  const entriesOf = (list: Node): [string, Node][] => {
    const members = membersOf(list);
    if (list.children && members.length <= MOST_ENTRIES) return members;
    note(`This must be an object with one entry for each name, and ${MOST_ENTRIES} at most.`, list);
    return [];
  };

  const variables = { ...inputDefaults(root), ...given };
  const servers = new Map<string, McpServerConfig>();
  for (const [name, node] of lists.flatMap(entriesOf)) {
    if (servers.has(name)) note(`MCP server "${name}" is listed twice, and this one is used. Rename one.`, node);
    const server: McpServerConfig = { name, disabled: false, autoApprove: [], disabledTools: [] };
    server.error = readEntry(`MCP server "${name}"`, node, note, (entry) => {
      readServer(entry, server, variables);
      return server.disabled ? [] : entry.unread;
    });
    servers.set(name, server);
  }
  config.servers = [...servers.values()];

  for (const [name, node] of cards ? entriesOf(cards) : []) {
    readEntry(`Card "${name}"`, node, note, (entry) => {
      config.cards.push(readCard(entry, name));
      return entry.unread;
    });
  }
}

/** `read` answers the fields that it had no use for. This answers why the entry is unusable, if it is. */
function readEntry(subject: string, node: Node, note: Note, read: (entry: Entry) => string[]): string | undefined {
  try {
    for (const key of read(new Entry(getNodeValue(node)))) {
      const field = findNodeAtLocation(node, [key]);
      const isBlank = field?.value === '' || field?.children?.length === 0;
      if (!isBlank) note(`${subject}: "${key}" does not apply, and is ignored.`, field?.parent ?? node);
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof EntryError)) throw error;
    note(`${subject} was not loaded: ${error.message}`, findNodeAtLocation(node, error.at) ?? node);
    return error.message;
  }
}

function readCard(entry: Entry, name: string): McpCardConfig {
  entry.key('name', 'description');
  const tool = entry.text('tool', 'toolName');
  const template = entry.any('template');
  if (!tool) throw new EntryError('it needs the "tool" whose results it shows.');
  if (!template) throw new EntryError('it needs a "template".');
  const when = entry.read(['when'], 'an object', isRecord) as McpCardConfig['when'];
  return { name, tool, template, when, server: entry.text('server'), format: entry.text('format') ?? 'a2ui' };
}

/** An object's values by key, or a list's items by their "name". */
function membersOf(list: Node): [string, Node][] {
  return (list.children ?? []).map((child, index) => {
    const [key, value = child] =
      child.type === 'property' ? (child.children ?? []) : [findNodeAtLocation(child, ['name'])];
    return [String(key?.value ?? index + 1), value];
  });
}

function hasAny(node: Node, ...keys: string[]): boolean {
  return keys.some((key) => findNodeAtLocation(node, [key]));
}

function inputDefaults(root: Node): Variables {
  const inputs = findNodeAtLocation(root, ['inputs']) ?? findNodeAtLocation(root, ['mcp', 'inputs']);
  const field = (input: Node, key: string): string | undefined => findNodeAtLocation(input, [key])?.value?.toString();
  return Object.fromEntries(
    inputs?.children?.map((input) => [`input:${field(input, 'id')}`, field(input, 'default')]) ?? [],
  );
}
