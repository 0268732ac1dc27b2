import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@mortise/agent';
import { describeProblem, type Problem, readMcpConfig } from '@mortise/agent/mcp';
import { loadSkills } from '@mortise/agent/skills';
import { catalog } from '@mortise/materials/catalog';
import { readMaterials, readPageFile, walkNodes } from '@mortise/pages';
import { createScanner } from 'jsonc-parser';
import { quiet } from '../agent/equipment.ts';
import { outermostKeys } from '../files/outermost-keys.ts';
import { failedWith } from '../files/system-error.ts';
import { readText } from '../page-file/read-text.ts';
import { type CsvTable, readCsv } from '../tables/csv/read-csv.ts';
import { checkWorkflow, isWorkflow, type WorkflowReport } from '../workflows/check-workflow.ts';
import { cardProblems } from './card-problems.ts';
import type { CheckOptions } from './command-line.ts';
import { printable, printableJson } from './printable.ts';

type Understood =
  | { kind: 'page'; nodes: number; components: string[] }
  | {
      kind: 'materials';
      components: {
        name: string;
        props: string[];
        allowedChildren?: readonly string[];
        allowedParents?: readonly string[];
        requiredAncestors?: readonly string[];
        forbiddenDescendants?: readonly string[];
      }[];
    }
  | { kind: 'mcp'; servers: { name: string; transport?: string; disabled: boolean }[]; cards: string[] }
  | { kind: 'skills'; skills: { name: string; description: string }[] }
  | ({ kind: 'table' } & CsvTable)
  | WorkflowReport
  | { kind: 'unknown' };

type Report = Understood & { problems: readonly Problem[] };

const MCP_KEYS = ['mcpServers', 'servers', 'mcp', 'mcp.servers', 'cards', 'command'];
const MATERIALS_KEYS = ['data', 'materials', 'components', 'packages'];
const PAGE_KEYS = ['componentName', 'componentsTree'];

export async function check({ files, json }: CheckOptions): Promise<number> {
  const reports: (Report & { file: string })[] = [];
  for (const file of files) reports.push({ file, ...(await read(file)) });
  const ok = reports.every(({ problems }) => problems.length === 0);
  if (json) console.log(printableJson({ ok, files: reports }));
  else for (const report of reports) console.log(printable(describe(report)));
  return ok ? 0 : 1;
}

async function read(file: string): Promise<Report> {
  try {
    if ((await stat(file)).isDirectory() || /\.md$/i.test(file)) return await readSkills(file);
    if (/\.[ct]sv$/i.test(file)) return { kind: 'table', ...readCsv(await readFile(file, 'utf8')), problems: [] };
    const text = (await readText(file)) ?? '';
    if (!text.trim()) throw new Error('It is empty.');
    if (isWorkflow(text)) return await checkWorkflow(file, text);
    if (isMaterials(text)) return readBundle(text);
    return isMcpConfig(file, text) ? await readServers(file) : readPage(text);
  } catch (error) {
    const message = failedWith(error, 'ENOENT') ? 'There is no such file or folder.' : messageOf(error);
    return { kind: 'unknown', problems: [{ path: file, message }] };
  }
}

/** By the first key that tells, so that a file with a syntax error still gets the right reader's message. */
function isMcpConfig(file: string, text: string): boolean {
  const scanner = createScanner(text, true);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    if (PAGE_KEYS.includes(scanner.getTokenValue())) return false;
    if (MCP_KEYS.includes(scanner.getTokenValue())) return !PAGE_KEYS.some((key) => text.includes(`"${key}"`));
  }
  return /mcp/i.test(path.basename(file));
}

function isMaterials(text: string): boolean {
  const keys = outermostKeys(text);
  return MATERIALS_KEYS.some((key) => keys.has(key)) && ![...PAGE_KEYS, ...MCP_KEYS].some((key) => keys.has(key));
}

function readBundle(text: string): Report {
  const components = readMaterials(text).materials.flatMap(
    ({ name, props, allowedChildren, allowedParents, requiredAncestors, forbiddenDescendants }) =>
      props
        ? { name, props: Object.keys(props), allowedChildren, allowedParents, requiredAncestors, forbiddenDescendants }
        : [],
  );
  return { kind: 'materials', components, problems: [] };
}

function readPage(text: string): Report {
  const [, ...nodes] = walkNodes(readPageFile(text, catalog).page);
  const components = [...new Set(nodes.map(({ componentName }) => componentName))].sort();
  return { kind: 'page', nodes: nodes.length, components, problems: [] };
}

async function readServers(file: string): Promise<Report> {
  const config = await readMcpConfig({ mcpConfigPaths: [file] });
  const { servers, cards } = config;
  const problems = [...config.problems, ...(await cardProblems(config))];
  const safe = servers.map(({ name, transport, disabled }) => ({ name, transport, disabled }));
  return { kind: 'mcp', servers: safe, cards: cards.map(({ name }) => name), problems };
}

async function readSkills(file: string): Promise<Report> {
  const { list, problems } = await loadSkills({ skillPaths: [file], logger: quiet });
  const none = list.length + problems.length === 0 && [{ path: file, message: 'There is no SKILL.md in it.' }];
  return {
    kind: 'skills',
    skills: list.map(({ name, description }) => ({ name, description })),
    problems: none || problems,
  };
}

function describe(report: Report & { file: string }): string {
  const [summary, ...lines] = summarise(report);
  const problems = report.problems.map((problem) => `✗ ${describeProblem(problem)}`);
  return [
    `${report.file}: ${summary}`,
    ...[...lines, ...problems].map((line) => `  ${line.replace(/\s+/g, ' ')}`),
  ].join('\n');
}

function summarise(report: Understood): string[] {
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
  switch (report.kind) {
    case 'page':
      return [`a page of ${count(report.nodes, 'node')}`, ...(report.nodes > 0 ? [report.components.join(', ')] : [])];
    case 'materials':
      return [
        `materials of ${count(report.components.length, 'component')}`,
        ...report.components.map(
          ({ name, props, allowedChildren, allowedParents, requiredAncestors, forbiddenDescendants }) =>
            [
              `${name}: ${count(props.length, 'prop')}`,
              allowedChildren && `takes ${allowedChildren.join(', ')}`,
              allowedParents && `only in ${allowedParents.join(', ')}`,
              requiredAncestors && `only somewhere in ${requiredAncestors.join(', ')}`,
              forbiddenDescendants && `never around ${forbiddenDescendants.join(', ')}`,
            ]
              .filter(Boolean)
              .join('; '),
        ),
      ];
    case 'mcp':
      return [
        count(report.servers.length, 'MCP server'),
        ...report.servers.map(
          ({ name, transport = 'unknown', disabled }) => `${name}: ${transport}${disabled ? ', disabled' : ''}`,
        ),
        ...report.cards.map((name) => `${name}: a card`),
      ];
    case 'skills':
      return [
        count(report.skills.length, 'skill'),
        ...report.skills.map(({ name, description }) => `${name}: ${description}`),
      ];
    case 'table':
      return [
        `a table of ${count(report.rows.length, 'row')}`,
        ...report.fields.map(({ name, type }) => `${name}: ${type}`),
        ...report.notes,
      ];
    case 'workflow':
      return [
        `a workflow of ${count(report.nodes.length, 'node')}`,
        ...report.nodes.map(({ id, type }) => `${id}: ${type}`),
      ];
    case 'unknown':
      return ['not read'];
  }
}
