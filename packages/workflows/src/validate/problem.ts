/** What each kind of problem stops. Each stage also stops those after it. */
export const BLOCKS = {
  bad_id: 'saving',
  unknown_type: 'saving',
  bad_setting: 'saving',
  bad_wire: 'saving',
  cycle: 'saving',
  missing_setting: 'running',
  no_trigger: 'running',
  unreachable: 'running',
  unwired_port: 'running',
  crossed_branches: 'running',
  not_upstream: 'running',
  too_many_steps: 'running',
  bad_sub_workflow: 'running',
  missing_resource: 'activation',
} as const;

export interface Problem {
  code: keyof typeof BLOCKS;
  blocks: 'saving' | 'running' | 'activation';
  /** Absent if it is the whole workflow's. */
  node?: string;
  /** What is wrong, and how to repair it. */
  message: string;
  /** The setting that is not set, or the port that leads nowhere, for a canvas that words these itself. */
  subject?: string;
}

export function problem(code: Problem['code'], node: string | undefined, message: string, subject?: string): Problem {
  return { code, blocks: BLOCKS[code], node, message, subject };
}

export function describeProblem({ node, message }: Problem): string {
  return node ? `${node}: ${message}` : message;
}
