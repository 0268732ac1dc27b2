import { AgentError, messageOf } from '../errors.ts';
import { isRecord } from '../json/values.ts';
import type { Model, ToolDefinition } from '../model/model.ts';
import { type CompiledSchema, compileSchema } from './input-schema.ts';
import { failure, invoke } from './invoke.ts';
import type { Tool, ToolContext, ToolResult } from './tool.ts';

export interface RegisteredTool {
  tool: Tool;
  /** Its name is the tool's, bent if need be into the form that every provider takes. */
  definition: ToolDefinition;
  schema: CompiledSchema;
}

export type Checked = { tool: Tool; args: Record<string, unknown> } | { tool?: undefined; problem: string };

const MOST_PROBLEMS = 10;

export class ToolRegistry {
  /** Gives a model its way to the tools that are `unlisted`. */
  declare adaptModel?: (model: Model) => Model;
  private entries: readonly RegisteredTool[] = [];
  private definitions: ToolDefinition[] | undefined;

  /** Replaces a tool of the same name. A run that is under way keeps the tools that it started with. */
  register(tool: Tool): void {
    const earlier = this.entries.find((entry) => entry.tool.name === tool.name);
    const schema = compile(tool);
    const name = portableName(tool.name);
    const definition: ToolDefinition = {
      type: 'function',
      function: { name, description: tool.description, parameters: schema.json },
    };
    const entry = { tool, definition, schema };
    this.entries = earlier ? this.entries.map((old) => (old === earlier ? entry : old)) : [...this.entries, entry];
    this.definitions = undefined;
  }

  remove(matches: (tool: Tool) => boolean): void {
    this.entries = this.entries.filter((entry) => !matches(entry.tool));
    this.definitions = undefined;
  }

  list(): readonly RegisteredTool[] {
    return this.entries;
  }

  /** Finds a tool by its own name or by the one that models know it by. */
  find(name: string): RegisteredTool | undefined {
    return this.entries.find((entry) => entry.tool.name === name || entry.definition.function.name === name);
  }

  getLLMToolDefinitions(): ToolDefinition[] {
    this.definitions ??= this.entries.filter((entry) => !entry.tool.unlisted).map((entry) => entry.definition);
    return this.definitions;
  }

  /** A copy that later registrations do not reach. */
  snapshot(): ToolRegistry {
    return Object.assign(new ToolRegistry(), { entries: this.entries, definitions: this.getLLMToolDefinitions() });
  }

  /** Validates a call. `args` is an object, or JSON text as a model writes it. */
  async check(name: string, args: unknown): Promise<Checked> {
    const entry = this.find(name);
    if (!entry) {
      const names = this.getLLMToolDefinitions().map((definition) => definition.function.name);
      return { problem: `There is no tool "${name}". The tools are: ${names.join(', ') || 'none'}.` };
    }
    try {
      const parsed = (typeof args === 'string' ? JSON.parse(args.trim() || '{}') : args) ?? {};
      if (!isRecord(parsed)) return { problem: `The arguments of ${name} must be a JSON object.` };
      const result = await entry.schema.validate(parsed);
      if (!result.problems) return { tool: entry.tool, args: result.value };
      return { problem: `Invalid arguments for ${name}:\n${result.problems.slice(0, MOST_PROBLEMS).join('\n')}` };
    } catch (error) {
      return { problem: `The arguments of ${name} could not be read: ${messageOf(error)}` };
    }
  }

  /** Validates and runs one call, without asking for approval: the caller is the host. Never rejects. */
  async execute(name: string, args: unknown, context: Partial<ToolContext> = {}): Promise<ToolResult> {
    const checked = await this.check(name, args);
    if (!checked.tool) return failure({ id: context.callId ?? '', name }, checked.problem);
    return invoke(checked.tool, checked.args, context);
  }
}

/** A name that has to be bent gains a hash of the original, so it stays distinct whatever else is registered. */
function portableName(name: string): string {
  if (/^[A-Za-z][\w-]{0,63}$/.test(name)) return name;
  const hash = [...name].reduce((sum, letter) => (sum * 131 + (letter.codePointAt(0) ?? 0)) % 36 ** 5, 0);
  const letters = name.replace(/[^\w-]+/g, '_').replace(/^(?![A-Za-z])/, 't');
  return `${letters.slice(0, 58)}_${hash.toString(36)}`;
}

function compile(tool: Tool): CompiledSchema {
  try {
    if (!tool.name || typeof tool.callback !== 'function') throw new Error('it needs a name and a callback');
    return compileSchema(tool.inputSchema ?? {});
  } catch (cause) {
    throw new AgentError('invalid_input', `Cannot register the tool "${tool.name}": ${messageOf(cause)}.`, { cause });
  }
}
