// These go to OpenWorkflow's own tables, and so hold for the version that package.json pins. They suit both databases.

const FINISHED = `('completed', 'failed', 'canceled')`;

export const LIVE_RUNS = `
  select input ->> 'runId' as id from workflow_runs
  where namespace_id = 'default' and status in ('pending', 'running') and parent_step_attempt_id is null`;

/** A job's children lose their parent with it, and go in the next round. */
export const DELETE_FINISHED = `
  delete from workflow_runs where namespace_id = 'default' and id in (
    select id from workflow_runs
    where namespace_id = 'default' and status in ${FINISHED} and parent_step_attempt_id is null limit 200)
  returning id`;

export const DELETE_SIGNALS = `
  delete from workflow_signals where not exists (
    select 1 from step_attempts where namespace_id = 'default' and id = workflow_signals.step_attempt_id)`;

/** The library ends a child and wakes its parent in two statements, and a crash can come between them. */
export const WAKE_FORGOTTEN = `
  update workflow_runs set available_at = created_at
  where namespace_id = 'default' and status = 'running' and worker_id is null and exists (
    select 1 from step_attempts as step
    left join workflow_runs as child on child.namespace_id = 'default' and child.id = step.child_workflow_run_id
    left join workflow_signals as sent on sent.namespace_id = 'default' and sent.step_attempt_id = step.id
    where step.namespace_id = 'default' and step.workflow_run_id = workflow_runs.id and step.status = 'running'
      and (child.status in ${FINISHED} or sent.id is not null))`;

/** For a process that is alone with the store, and so need not wait for a dead one's leases to run out. */
export const RELEASE_HELD = `
  update workflow_runs set available_at = created_at, worker_id = null
  where namespace_id = 'default' and status = 'running' and worker_id is not null`;
