import { isDeepStrictEqual } from 'node:util';
import { describeProblem, parseMcpConfig } from '@mortise/agent/mcp';
import { parse } from 'jsonc-parser';
import type { Supplies } from '../agent/equipment.ts';
import { type ServerFields, type ServerList, serverFields } from '../api/settings-schemas.ts';
import { notFound, Refusal } from '../refusal.ts';
import { setInJsonc } from './edit-jsonc.ts';
import { hasMarks, Secrets } from './secrets.ts';

type Entry = Record<string, unknown>;

const LISTS = ['mcpServers', 'servers'];
/** Other clients' names for a field. A file keeps the one that it has. */
const SPELLINGS: Record<string, string[]> = { url: ['serverUrl', 'httpUrl', 'baseUrl'], autoApprove: ['alwaysAllow'] };

/** Every server, with how it is doing. Those in the data folder's mcp.json have their `fields`, and can be changed. */
export async function listServers(equipment: Supplies): Promise<ServerList> {
  await equipment.refreshServers();
  const { config, files } = await equipment.readMcp();
  const entries = files.flatMap(({ file, text }) =>
    [...entriesIn(text)].map(([name, { entry }]) => ({
      name,
      file,
      secrets: new Secrets(fieldsOf(entry), equipment.markKey),
    })),
  );
  const scrub = (text: string): string => entries.reduce((rest, { secrets }) => secrets.scrub(rest), text);

  const running = new Map(equipment.mcp.servers.map((server) => [server.name, server]));
  const servers = config.servers.map(
    ({ name, transport, disabled, error: unusable }): ServerList['servers'][number] => {
      const source = entries.findLast((entry) => entry.name === name);
      const live = disabled || unusable ? undefined : running.get(name);
      const error = unusable ?? live?.error;
      const status = error ? 'failed' : live?.status === 'connected' ? 'connected' : 'connecting';
      return {
        name,
        transport: live?.transport ?? transport,
        status: disabled ? 'disabled' : status,
        error: error && scrub(error),
        wantsSignIn: (live && equipment.signIns?.isWantedBy(name)) || undefined,
        tools: live?.tools.map(({ name, description, needsApproval }) => ({ name, description, needsApproval })) ?? [],
        fields: source?.file === equipment.ownMcpFile ? source.secrets.shown : undefined,
      };
    },
  );
  const unexplained = equipment.mcp.problems
    .map((problem) => scrub(describeProblem(problem)))
    .filter((problem) => !servers.some(({ error }) => error && problem.includes(error.split('\n')[0] ?? '')));
  return { file: equipment.ownMcpFile, servers, problems: unexplained };
}

export function addServer(equipment: Supplies, name: string, fields: ServerFields): Promise<void> {
  return editConfig(equipment, (text) => {
    if (entriesIn(text).has(name))
      throw new Refusal('invalid_request', `There is a server "${name}" already. Choose another name.`);
    if (!fields.command === !fields.url) throw new Refusal('invalid_request', 'Give either a command or a URL.');
    const list = LISTS.find((key) => parse(text)?.[key]) ?? 'mcpServers';
    const given = Object.entries(new Secrets({}, equipment.markKey).restore(fields)).filter(
      ([, value]) => !isBlank(value),
    );
    return setInJsonc(text, [list, name], Object.fromEntries(given));
  });
}

/** Changes the fields that are given, and no others. An empty one is removed. */
export function changeServer(equipment: Supplies, name: string, change: ServerFields): Promise<void> {
  return editConfig(equipment, (text) => {
    const { list, entry } = entriesIn(text).get(name) ?? notFound('MCP server', name);
    const old = fieldsOf(entry);
    const secrets = new Secrets(old, equipment.markKey);
    const fields = secrets.restore(change);
    if (fields.url && originOf(fields.url) !== originOf(old.url) && hasMarks({ ...secrets.shown, ...change })) {
      throw new Refusal(
        'invalid_request',
        'A saved secret goes only to the host that it was saved for. Type it again.',
      );
    }
    const writes = Object.entries(fields)
      .filter(([field, value]) => !isDeepStrictEqual(value, old[field as keyof ServerFields]))
      .map(([field, value]) => [keyFor(entry, field), isBlank(value) ? undefined : value] as const);
    const switches = fields.disabled === false ? ['enabled', 'isActive'].map((key) => [key, undefined] as const) : [];
    return [...writes, ...switches].reduce(
      (edited, [key, value]) => setInJsonc(edited, [list, name, key], value),
      text,
    );
  });
}

export async function removeServer(equipment: Supplies, name: string): Promise<void> {
  const edit = (text: string): string =>
    setInJsonc(text, [(entriesIn(text).get(name) ?? notFound('MCP server', name)).list, name], undefined);
  await editConfig(equipment, edit, name);
  await equipment.signIns?.forget(name);
}

async function editConfig(equipment: Supplies, edit: (text: string) => string, removed?: string): Promise<void> {
  const file = equipment.ownMcpFile;
  const before = await equipment.readOwnMcp().catch((error) => byHand(file, error.message));
  const [, mark = '', body = ''] = /^(\uFEFF?)(.*)$/s.exec(before ?? '') ?? [];
  const { servers, problems } = parseMcpConfig(body);
  const broken = servers.length === 0 && problems.find(({ message }) => message.includes('not valid JSON'));
  if (broken) byHand(file, describeProblem(broken));
  const root = parse(body);
  if (root !== undefined && (!isEntry(root) || LISTS.some((key) => key in root && !isEntry(root[key])))) {
    byHand(file, 'It does not hold its servers by name.');
  }
  const text = edit(root === undefined ? `${body}${body && '\n'}{}\n` : body);

  const kept = new Set(parseMcpConfig(text).servers.map(({ name }) => name));
  if (servers.some(({ name }) => name !== removed && !kept.has(name)))
    byHand(file, 'Its servers are not under "mcpServers".');
  if (!(await equipment.replaceOwnMcp(mark + text, before))) return editConfig(equipment, edit, removed);
  await equipment.refreshServers(true);
}

function byHand(file: string, cause: string): never {
  throw new Refusal('edit_refused', `${file} was left as it is, and needs editing by hand. ${cause}`);
}

function entriesIn(text: string): Map<string, { list: string; entry: Entry }> {
  const root = parse(text.replace(/^\uFEFF/, ''));
  const lists = LISTS.filter((list) => isEntry(root?.[list]));
  const members = lists.flatMap((list) => Object.entries(root[list]).map(([name, entry]) => ({ list, name, entry })));
  return new Map(members.flatMap(({ list, name, entry }) => (isEntry(entry) ? [[name, { list, entry }]] : [])));
}

/** A field of the wrong type is left out, and a number or a flag in a list or a map reads as text. */
function fieldsOf(entry: Entry): ServerFields {
  const asText = (key: string, value: unknown): unknown =>
    key === '' || typeof value === 'object' ? (value ?? undefined) : String(value);
  const fields = Object.entries(serverFields.shape).map(([field, schema]) => {
    const value = entry[keyFor(entry, field)] ?? null;
    return [field, schema.safeParse(JSON.parse(JSON.stringify(value), asText)).data];
  });
  return Object.fromEntries(fields);
}

function keyFor(entry: Entry, field: string): string {
  return [field, ...(SPELLINGS[field] ?? [])].find((key) => key in entry) ?? field;
}

function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isBlank(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

function originOf(url = ''): string {
  return url.split(/(?<!\/)[/?](?!\/)/)[0] ?? '';
}
