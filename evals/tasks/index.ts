import type { Task } from '../harness/task.ts';
import { dataApps } from './data-apps.ts';
import { impossible } from './impossible.ts';
import { newPages } from './new-pages.ts';
import { pagesWithWorkflows } from './pages-with-workflows.ts';
import { personEditing } from './person-editing.ts';
import { questions } from './questions.ts';
import { realPages } from './real-pages.ts';
import { restyling } from './restyling.ts';
import { smallEdits } from './small-edits.ts';
import { unclear } from './unclear.ts';
import { workflows } from './workflows.ts';

const byKind: Record<string, Task[]> = {
  question: questions,
  'new-page': newPages,
  'small-edit': smallEdits,
  'real-page': realPages,
  restyling,
  'data-app': dataApps,
  workflow: workflows,
  'page-and-workflow': pagesWithWorkflows,
  unclear,
  impossible,
  'person-editing': personEditing,
};

/** All are model-written. Each is named `kind/name`, and the names of those in Chinese end in `-zh`. */
export const tasks: Task[] = Object.entries(byKind).flatMap(([kind, ofKind]) =>
  ofKind.map((task) => ({ ...task, name: `${kind}/${task.name}` })),
);
