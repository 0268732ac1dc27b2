import type { NodeType } from '../definition/node-type.ts';

export const join: NodeType<Record<never, never>, null> = {
  type: 'join',
  title: 'Join',
  description: "Goes on when all branches of a parallel node have ended. Later nodes can read the branches' nodes.",
  group: 'logic',
  structure: 'join',
  settings: {},
  output: 'nothing',
  run: () => null,
};
