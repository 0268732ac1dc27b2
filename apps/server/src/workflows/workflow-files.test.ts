import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { workflowHostContract } from '@mortise/workflows/contract';
import { test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { WorkflowFiles } from './workflow-files.ts';

async function open() {
  const file = path.join(scratchFolder(), 'flow.json');
  function setByHand(nodeId, setting, value) {
    const workflow = JSON.parse(readFileSync(file, 'utf8'));
    workflow.nodes.find(({ id }) => id === nodeId).settings[setting] = value;
    writeFileSync(file, JSON.stringify(workflow));
  }
  const host = await WorkflowFiles.open(file);
  return { host, id: host.id, sample: { type: 'llm', setting: 'prompt' }, setByHand };
}

for (const { name, run } of workflowHostContract(open)) test(name, run);
