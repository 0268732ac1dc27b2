import type { Problem } from '@mortise/agent/mcp';
import { describeProblem, NotReady, readWorkflowFile, releaseWorkflow } from '@mortise/workflows';
import { visit } from 'jsonc-parser';
import { WorkflowFiles } from './workflow-files.ts';

export interface WorkflowReport {
  kind: 'workflow';
  nodes: { id: string; type: string }[];
}

/** By a key of the outermost object, which is found even if a syntax error follows. */
export function isWorkflow(text: string): boolean {
  const keys = new Set<string>();
  let depth = 0;
  const enter = (): boolean => ++depth === 1;
  const leave = (): void => {
    depth--;
  };
  const onObjectProperty = (key: string): void => {
    keys.add(key);
  };
  try {
    visit(text, { onObjectProperty, onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  } catch {
    // Nested too deep to walk. The reader that gets it says so.
  }
  return keys.has('nodes') && !keys.has('componentName');
}

/** All that would stop its activation, short of secrets, tools and tables, which depend on where it runs. */
export async function checkWorkflow(file: string, text: string): Promise<WorkflowReport & { problems: Problem[] }> {
  const nodes = readWorkflowFile(text).workflow.nodes.map(({ id, type }) => ({ id, type }));
  const files = await WorkflowFiles.open(file);
  try {
    await releaseWorkflow(files, files.id);
    return { kind: 'workflow', nodes, problems: [] };
  } catch (error) {
    if (!(error instanceof NotReady)) throw error;
    const problems = error.problems.map((problem) => ({ path: file, message: describeProblem(problem) }));
    return { kind: 'workflow', nodes, problems };
  }
}
