import type { Task } from '@mortise/agent';
import { memo, type ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { taskLabel } from '../labels/tool-label.ts';
import { MarkdownRenderer } from '../markdown/markdown-renderer.tsx';
import { Disclosure } from './disclosure.tsx';
import { StatusIcon } from './status-icon.tsx';
import { CallDetails } from './tool-view.tsx';

/** The turn's tasks as a checklist. A task opens to its rounds. */
export function PlanView({ tasks }: { tasks: Task[] }): ReactNode {
  const labels = useLabels();
  const done = tasks.filter((task) => task.status === 'completed').length;
  return (
    <section className="mortise-card" aria-label={labels.plan}>
      {tasks.length > 1 && (
        <header>
          {labels.plan}
          <span className="mortise-muted">{`${done}/${tasks.length}`}</span>
        </header>
      )}
      <ol className="mortise-tasks">
        {tasks.map((task) => (
          <TaskRow key={task.id} task={task} />
        ))}
      </ol>
    </section>
  );
}

const TaskRow = memo(({ task }: { task: Task }): ReactNode => {
  const labels = useLabels();
  const { status, rounds } = task;
  return (
    <li data-status={status}>
      <Disclosure
        icon={<StatusIcon status={status} />}
        label={taskLabel(labels, task)}
        note={status === 'pending' || status === 'completed' ? undefined : labels.status[status]}
      >
        {task.description && task.description !== task.name && <p>{task.description}</p>}
        {rounds.length === 0 && <p>{labels.noRounds}</p>}
        {rounds.map(({ thought, action }, index) => (
          <div key={index} className="mortise-round">
            {rounds.length > 1 && <strong>{labels.round(index + 1)}</strong>}
            {thought && <MarkdownRenderer text={thought} />}
            <CallDetails activity={action} />
          </div>
        ))}
      </Disclosure>
      {task.error && <p className="mortise-task-error">{task.error}</p>}
    </li>
  );
});
