import { expect, test } from 'vitest';
import { runWorkflow } from '../renderer/run-workflow.ts';
import { localTables } from './local-tables.ts';

test('an exported project says that it has no workflows', async () => {
  const data = localTables('key', { tables: [], grants: [] });
  await expect(runWorkflow(data, { workflow: 'Expenses' })).rejects.toThrow('An exported project has no workflows');
});
