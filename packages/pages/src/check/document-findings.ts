import { offer } from '@mortise/agent/documents';
import type { Catalog, Material } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { valuesIn } from '../code/code-in.ts';
import { pagesLinkedFrom } from '../code/page-links.ts';
import { type PagePart, readParts } from '../code/page-parts.ts';
import { workflowsCalledBy } from '../code/workflow-calls.ts';
import { isRecord } from '../document/json.ts';
import { isExpression, isFunction } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import { codeFindings } from './code-findings.ts';
import { distinctFindings, type Finding } from './finding.ts';

type Fault = Omit<Finding, 'nodeId'>;

const EMPTY_FUNCTION = /^(async\s*)?(function\s*\w*\s*)?\(?[\w\s,]*\)?\s*(=>)?\s*\{\s*\}$/;

/** The faults that can be found without running a page. Other pages and workflows are checked if their names are given. */
export function documentFindings(
  page: Page,
  catalog: Catalog,
  pageNames?: string[],
  workflowNames?: string[],
): Finding[] {
  const parts = readParts(page);
  const anchors = new Set(parts.flatMap(({ node }) => [node.id, node.props?.anchor]));
  const ofNodes = parts.flatMap((part) => {
    const { node } = part;
    const material = findMaterial(catalog, node.componentName);
    const faults = [
      ...(material ? controlFaults(part, material) : []),
      ...anchorFaults(part, anchors),
      ...(pageNames ? linkFaults(part, pageNames) : []),
      ...workflowsCalledBy(part, catalog).flatMap((name) => workflowFaults(name, workflowNames)),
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

function workflowFaults(name: string | undefined, known: string[] | undefined): Fault[] {
  if (name === undefined)
    return [{ problem: "A workflow's name is computed.", detail: 'Write it out, or it is refused.' }];
  if (!known || known.includes(name)) return [];
  return [{ problem: `There is no workflow "${name}".`, detail: known.length > 0 ? offer(name, known) : 'Build it.' }];
}

function linkFaults(part: PagePart, pageNames: string[]): Fault[] {
  return pagesLinkedFrom(part)
    .filter((name) => !pageNames.includes(name))
    .map((name) => ({ problem: `There is no page "${name}".`, detail: offer(name, pageNames) }));
}
