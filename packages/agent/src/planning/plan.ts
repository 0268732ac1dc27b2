import { isRecord, tryParse } from '../json/values.ts';
import type { Tool, ToolOutput } from '../tools/tool.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';

export const SUBMIT_PLAN = 'submit_plan';
const MOST_STEPS = 12;

export const PLANNING_PROMPT = `Answer a question directly. For one change, call its tool directly. For a job with several parts, call ${SUBMIT_PLAN} with 2 to 5 steps, each a whole piece of work, named in the user's language. Steps run in order. One with complete args needs no further reply, so write them in the plan whenever you can; leave args out only if they need an earlier step's result, and you will be asked for that call. Call one tool per reply. <result> holds the output of a call that was made for you.`;

export interface PlanStep {
  step_id: number | string;
  name: string;
  description?: string;
  tool?: string;
  args?: Record<string, unknown>;
  depends_on?: (number | string)[];
}

/** Checks a plan and hands its steps to the planner. `type` and `plan_id` are accepted, and carry nothing. */
export function submitPlanTool(registry: ToolRegistry): Tool<{ steps: PlanStep[] }> {
  // Models quote ids at random, so ids are compared as text.
  const stepId = { anyOf: [{ type: 'integer' }, { type: 'string' }] };
  return {
    name: SUBMIT_PLAN,
    description: 'Run a plan, which the user sees as a checklist.',
    inputSchema: {
      type: 'object',
      properties: {
        steps: {
          type: 'array',
          items: {
            type: 'object',
            properties: {
              step_id: stepId,
              name: { type: 'string' },
              tool: { type: 'string' },
              args: { type: 'object' },
              depends_on: { type: 'array', items: stepId },
            },
            required: ['step_id', 'name'],
          },
        },
      },
      required: ['steps'],
    },
    annotations: { readOnlyHint: true },
    callback({ steps }): ToolOutput {
      const problems = problemsOf(steps, registry);
      const text = problems.length > 0 ? `The plan was refused, and nothing ran.\n${problems.join('\n')}` : 'Accepted.';
      return { content: [{ type: 'text', text }], isError: problems.length > 0 };
    },
  };
}

function problemsOf(steps: PlanStep[], registry: ToolRegistry): string[] {
  if (steps.length === 0 || steps.length > MOST_STEPS) {
    return [`It has ${steps.length} steps. Use 2 to 5, and ${MOST_STEPS} at most.`];
  }
  const ids = steps.map((step) => String(step.step_id));
  const tools = registry
    .list()
    .flatMap(({ tool, definition }) => (tool.name === SUBMIT_PLAN || tool.unlisted ? [] : definition.function.name));
  const problems: string[] = [];
  for (const [index, { step_id: id, tool, depends_on = [] }] of steps.entries()) {
    if (ids.indexOf(String(id)) < index) problems.push(`Two steps have the step_id ${id}.`);
    if (tool && (tool === SUBMIT_PLAN || !registry.find(tool))) {
      problems.push(`Step ${id}: "${tool}" is not a tool for a step. The tools are: ${tools.join(', ')}.`);
    }
    // Depending only on earlier steps also rules out cycles.
    for (const needed of depends_on.filter((other) => !ids.slice(0, index).includes(String(other)))) {
      problems.push(`Step ${id} depends on ${needed}, which is not an earlier step. List the steps in order.`);
    }
  }
  return problems;
}

/** The JSON of a plan that the model wrote as its reply instead of as a call. */
export function barePlan(text: string): string | undefined {
  const json = text.trim().replace(/^```(json)?|```$/g, '');
  const plan = json.trimStart().startsWith('{') ? tryParse(json) : undefined;
  return isRecord(plan) && Array.isArray(plan.steps) && (plan.type === 'plan' || 'plan_id' in plan) ? json : undefined;
}
