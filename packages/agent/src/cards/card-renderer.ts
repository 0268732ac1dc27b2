import { tryParse } from '../json/values.ts';
import type { ToolResult } from '../tools/tool.ts';
import type { CardRenderData } from './card.ts';
import type { CardRegistry } from './card-registry.ts';

/** Matches a tool's result to a card. Drawing it is the UI's job. */
export class CardRenderer {
  private readonly registry: CardRegistry;

  constructor(registry: CardRegistry) {
    this.registry = registry;
  }

  /** The design that the tool sent with its result, or else the first entry that fits. A failure has no card. */
  resolve(toolOutput: Pick<ToolResult, 'name' | 'text'> & Partial<ToolResult>): CardRenderData | undefined {
    const { name, text, callId, mcp } = toolOutput;
    if (toolOutput.isError) return undefined;
    const data = toolOutput.structuredContent ?? tryParse(text) ?? text;
    const design =
      toolOutput.card ??
      this.registry
        .getAll()
        .find(
          ({ tool, when = {} }) => tool === name && Object.keys(when).every((key) => Object(data)[key] === when[key]),
        );
    return design && { format: 'a2ui', ...design, tool: name, callId, data, mcp: design.resourceUri ? mcp : undefined };
  }
}
