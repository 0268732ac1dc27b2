import type { NodeType } from '../definition/node-type.ts';

export const parallel: NodeType<Record<never, never>, void> = {
  type: 'parallel',
  title: 'Parallel',
  description: 'Runs each node in its next as a branch, all at once. If one fails, it fails once all have ended.',
  group: 'logic',
  structure: 'fork',
  settings: {},
  output: 'branches, which meet in a join',
  run: (_settings, { runBranches }) => runBranches(),
};
