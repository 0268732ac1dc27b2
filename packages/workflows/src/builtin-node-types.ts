import type { NodeType } from './definition/node-type.ts';
import { agent } from './nodes/agent.ts';
import { approval } from './nodes/approval.ts';
import { code } from './nodes/code.ts';
import { condition } from './nodes/condition.ts';
import { delay } from './nodes/delay.ts';
import { http } from './nodes/http.ts';
import { join } from './nodes/join.ts';
import { llm } from './nodes/llm.ts';
import { loop } from './nodes/loop.ts';
import { parallel } from './nodes/parallel.ts';
import { respond } from './nodes/respond.ts';
import { set } from './nodes/set.ts';
import { subWorkflow } from './nodes/sub-workflow.ts';
import { switchNode } from './nodes/switch.ts';
import { tableRead } from './nodes/table-read.ts';
import { tableWrite } from './nodes/table-write.ts';
import { tool } from './nodes/tool.ts';
import { manual } from './triggers/manual.ts';
import { pageEvent } from './triggers/page-event.ts';
import { schedule } from './triggers/schedule.ts';
import { webhook } from './triggers/webhook.ts';

export const builtinNodeTypes: readonly NodeType[] = [
  ...[manual, pageEvent, webhook, schedule],
  ...[condition, switchNode, loop, parallel, join, set, code, delay],
  ...[http, llm, agent, tool, tableRead, tableWrite, approval, subWorkflow, respond],
];
