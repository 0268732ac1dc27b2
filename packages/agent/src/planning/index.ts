export { PLANNING_PROMPT, submitPlanTool } from './plan.ts';
export { Planner } from './planner.ts';
