import type { NodeType } from '../definition/node-type.ts';
import { need } from '../run/effects.ts';

interface Decision {
  approved: boolean;
  by?: string;
  comment?: string;
}

export const approval: NodeType<{ message: string; approver?: string }, Decision> = {
  type: 'approval',
  title: 'Approval',
  description: 'Waits for a person to approve or reject. With no answer by its timeout, a week by default, it fails.',
  group: 'action',
  steps: 3,
  asksPerson: true,
  settings: {
    message: { type: 'text', required: true },
    approver: { type: 'text', hint: 'a label in the shared inbox, such as Finance' },
  },
  output: '{approved, by, comment}',
  ports: () => ['approved', 'rejected'],
  route: (decision) => (decision?.approved === true ? 'approved' : 'rejected'),
  sample: () => ({ approved: true, by: 'sample', comment: '' }),
  async run(request, { effect, wait }) {
    await effect((effects, call) => need(effects, 'approvals')(request, call));
    return { by: '', comment: '', ...((await wait()) as Decision) };
  },
};
