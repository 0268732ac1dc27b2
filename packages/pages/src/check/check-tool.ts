import type { Tool, ToolContext, ToolOutput } from '@mortise/agent';
import { clip, nameNode, plainText } from '../document/node-text.ts';
import { walkNodes } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import type { PageHost } from '../host/page-host.ts';
import { documentFindings } from './document-findings.ts';
import { distinctFindings, type Finding, type Inspection } from './finding.ts';
import { type PageTurn, withAndWithoutTurn } from './without-turn.ts';

export const CHECK_TOOL = 'check_page';

/** For the system prompt. Each fault that it averts saves a model call. */
export const CHECK_PROMPT = `${CHECK_TOOL} runs by itself after your edits. To pass it, give each Button outside a Form an href or onClick, each #link an anchor, and each field a label.`;

const MOST_SHOWN = 15;

export interface CheckSurroundings {
  pageNames?(): Promise<string[]>;
  workflowNames?(): Promise<string[]>;
  /** Runs the page in a browser. Answers nothing if none did. */
  inspect?(call: ToolContext): Promise<Inspection | undefined>;
}

/** The check of one turn, for the planner's `checkWith`. It reports only the faults that the turn brought. */
export function checkTool(host: PageHost, turn: PageTurn, around: CheckSurroundings): Tool {
  const { pageNames, workflowNames, inspect } = around;
  let faultyChecks = 0;
  return {
    name: CHECK_TOOL,
    title: 'Check the page',
    description: 'Finds the faults that this turn has brought to the page.',
    inputSchema: { type: 'object' },
    annotations: { readOnlyHint: true },
    unlisted: true,
    async callback(_args, call): Promise<ToolOutput> {
      const [inspection, names, workflows, { after, before }] = await Promise.all([
        inspect?.(call),
        pageNames?.(),
        workflowNames?.(),
        withAndWithoutTurn(host, turn),
      ]);
      const written = documentFindings(after, host.catalog, names, workflows);
      const old = written.length > 0 ? documentFindings(before, host.catalog, names, workflows) : [];
      const findings = distinctFindings(
        [...written, ...(inspection?.after ?? [])],
        [...old, ...(inspection?.before ?? [])],
      );
      faultyChecks = findings.length > 0 ? faultyChecks + 1 : 0;
      const lines = findings.length > 0 ? report(findings, after, faultyChecks) : ['No faults found.'];
      if (!inspection) lines.push('The layout was not checked: no canvas is attached.');
      // From the second in a row a check fails, so the rule of two failures ends the turn's edits after two repairs.
      return { content: [{ type: 'text', text: lines.join('\n') }], isError: faultyChecks > 1 };
    },
  };
}

function report(findings: Finding[], page: Page, faultyChecks: number): string[] {
  const nodes = new Map(Array.from(walkNodes(page), (node) => [node.id, node]));
  const lines = findings.slice(0, MOST_SHOWN).map(({ nodeId, problem, detail = '' }) => {
    const node = nodes.get(nodeId ?? page.id) ?? page;
    const subject = node === page ? 'Page' : `${node.id} ${nameNode(node)}`;
    // Page code chooses the words of its errors.
    return `- ${subject}: ${clip(plainText([problem, detail]), 300)}`;
  });
  if (findings.length > MOST_SHOWN) lines.push(`…and ${findings.length - MOST_SHOWN} more.`);
  const advice = faultyChecks > 2 ? [] : ['Repair them in one edit, or tell the user what is left.'];
  return ['Your edits left these faults:', ...lines, ...advice];
}
