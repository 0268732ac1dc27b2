import { isRecord } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import type { WorkflowNode } from '../document/workflow.ts';

export interface TableUse {
  table: string;
  /** Those that are written out. An expression may read or make others. */
  fields: string[];
}

/** The table that a node names, and the fields that its settings of type `cells` do. */
export function tableUseOf({ settings = {} }: WorkflowNode, type: NodeType | undefined): TableUse | undefined {
  const given = Object.entries(type?.settings ?? {}).map(([name, setting]) => ({ setting, value: settings[name] }));
  const table = given.find(({ setting }) => setting.names === 'table')?.value;
  if (typeof table !== 'string') return undefined;
  const fields = given.flatMap(({ setting, value }) =>
    setting.type === 'cells' && isRecord(value) ? Object.keys(value) : [],
  );
  return { table, fields: [...new Set(fields)] };
}
