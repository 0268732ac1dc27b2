import type { Problem } from '@mortise/agent/mcp';
import { describeProblem, NotReady, readWorkflowFile, releaseWorkflow } from '@mortise/workflows';
import { outermostKeys } from '../files/outermost-keys.ts';
import { WorkflowFiles } from './workflow-files.ts';

export interface WorkflowReport {
  kind: 'workflow';
  nodes: { id: string; type: string }[];
}

export function isWorkflow(text: string): boolean {
  const keys = outermostKeys(text);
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
