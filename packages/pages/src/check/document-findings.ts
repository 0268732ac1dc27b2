import { offer } from '@mortise/agent/documents';
import type { Catalog, Material } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { valuesIn } from '../code/code-in.ts';
import { pagesLinkedFrom } from '../code/page-links.ts';
import { type PagePart, readParts } from '../code/page-parts.ts';
import type { Grant } from '../data/data-request.ts';
import type { TableSchema } from '../data/table.ts';
import { isRecord } from '../document/json.ts';
import { isExpression, isFunction } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import { codeFindings } from './code-findings.ts';
import { distinctFindings, type Finding } from './finding.ts';

/** What a page may refer to outside itself. Whatever a host leaves out is not checked. */
export interface Neighbours {
  tables?: TableSchema[];
  pageNames?: string[];
}

type Fault = Omit<Finding, 'nodeId'>;

const EMPTY_FUNCTION = /^(async\s*)?(function\s*\w*\s*)?\(?[\w\s,]*\)?\s*(=>)?\s*\{\s*\}$/;

/** The faults that can be found without running a page. */
export function documentFindings(page: Page, catalog: Catalog, { tables, pageNames }: Neighbours = {}): Finding[] {
  const parts = readParts(page);
  const anchors = new Set(parts.flatMap(({ node }) => [node.id, node.props?.anchor]));
  const ofNodes = parts.flatMap((part) => {
    const { node } = part;
    const material = findMaterial(catalog, node.componentName);
    const needs = node === page ? sourceNeeds(page) : (material?.grants?.(node) ?? []);
    const faults = [
      ...(material ? controlFaults(part, material) : []),
      ...anchorFaults(part, anchors),
      ...(pageNames ? linkFaults(part, pageNames) : []),
      ...(tables ? needs.flatMap((need) => tableFaults(need, tables)) : []),
    ];
    return faults.map((fault) => ({ nodeId: node.id, ...fault }));
  });
  return distinctFindings([...codeFindings(page, parts), ...ofNodes]);
}

function controlFaults(part: PagePart, { name, props: defined = {} }: Material): Fault[] {
  const { bind, label, href, onClick, disabled } = part.node.props ?? {};
  if (bind && !(defined.value && defined.onChange)) return [{ problem: 'It has no value to bind.' }];
  const isUnlabelled = typeof label === 'string' ? label.trim() === '' : !label && defined.label?.required;
  if (defined.onChange && isUnlabelled) return [{ problem: 'It has no label.' }];
  if (name !== 'Button' || !defined.href || disabled === true) return [];
  const handler = isFunction(onClick) || isExpression(onClick) ? onClick.value.trim() : undefined;
  const acts = handler === undefined ? isInForm(part) : !EMPTY_FUNCTION.test(handler);
  if (acts || (href && href !== '#')) return [];
  return [{ problem: 'It does nothing.', detail: 'Give it an href or an onClick, or ask the user where it leads.' }];
}

function isInForm({ parent }: PagePart): boolean {
  return parent !== undefined && (parent.node.componentName === 'Form' || isInForm(parent));
}

function anchorFaults({ node }: PagePart, anchors: Set<unknown>): Fault[] {
  return [...valuesIn(node.props)].flatMap((value) => {
    const href = isRecord(value) ? value.href : undefined;
    if (typeof href !== 'string' || !/^#(?!top$)./.test(href) || anchors.has(href.slice(1))) return [];
    return { problem: `${href} leads nowhere.`, detail: `Set anchor="${href.slice(1)}" on its target.` };
  });
}

function linkFaults(part: PagePart, pageNames: string[]): Fault[] {
  return pagesLinkedFrom(part)
    .filter((name) => !pageNames.includes(name))
    .map((name) => ({ problem: `There is no page "${name}".`, detail: offer(name, pageNames) }));
}

type Need = Omit<Grant, 'verb'>;

function sourceNeeds({ dataSource = {} }: Page): Need[] {
  return Object.values(dataSource).filter((source): source is Need => isRecord(source) && 'table' in source);
}

function tableFaults({ table, fields, where, summary }: Need, tables: TableSchema[]): Fault[] {
  const schema = tables.find(({ name }) => name === table);
  if (!schema) {
    const names = tables.map(({ name }) => name);
    return [
      { problem: `There is no table "${table}".`, detail: names.length > 0 ? offer(table, names) : 'Create it.' },
    ];
  }
  const known = [...schema.fields.map(({ name }) => name), 'id', 'createdAt'];
  const filtered = isRecord(where) && !isExpression(where) ? Object.keys(where) : [];
  return [fields, filtered, summary?.field, summary?.by].flat().flatMap((field) => {
    if (typeof field !== 'string' || known.includes(field)) return [];
    return { problem: `"${table}" has no field "${field}".`, detail: offer(field, known) };
  });
}
