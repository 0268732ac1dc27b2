import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { workflowHostContract } from '@mortise/workflows/contract';
import { describe, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { inProcessNotifier } from '../store/notifier.ts';
import { openSqlite } from '../store/sqlite.ts';
import { Store } from '../store/store.ts';
import { QuickJsSandbox } from './sandbox/sandbox.ts';
import { storedWorkflowHost } from './stored-host.ts';
import { WorkflowFiles } from './workflow-files.ts';

const sample = { type: 'llm', setting: 'prompt' };

async function inFile() {
  const file = path.join(scratchFolder(), 'flow.json');
  function setByHand(nodeId, setting, value) {
    const workflow = JSON.parse(readFileSync(file, 'utf8'));
    workflow.nodes.find(({ id }) => id === nodeId).settings[setting] = value;
    writeFileSync(file, JSON.stringify(workflow));
  }
  const host = await WorkflowFiles.open(file);
  return { host, id: host.id, sample, setByHand };
}

async function inDatabase() {
  const store = new Store(await openSqlite(path.join(scratchFolder(), 'store.db')), inProcessNotifier());
  const workspace = store.workspace('contract');
  const sandbox = new QuickJsSandbox();
  const host = storedWorkflowHost(workspace, { sandbox, effects: {}, resources: async () => ({}) });
  const close = () => Promise.all([store.close(), sandbox.close()]);
  return { host, id: await workspace.workflows.create('Contract'), sample, close };
}

describe.each([inFile, inDatabase].map((open) => [open.name, open]))('%s', (_name, open) => {
  for (const { name, run } of workflowHostContract(open)) test(name, run);
});
