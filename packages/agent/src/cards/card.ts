import type { McpExchange } from '../tools/tool.ts';

/** How a card is drawn. */
export interface CardDesign {
  name: string;
  /** `a2ui`, the default, `mcp-app`, or a format that the host has a renderer for. */
  format?: string;
  /** For `a2ui`: a list of messages, a list of components, or one nested component. Otherwise the renderer's own. */
  template?: unknown;
  /** For `mcp-app`: the server's name, and the `ui://` resource on it. */
  server?: string;
  resourceUri?: string;
}

/** A design, and the results that it is for. */
export interface CardRegistryEntry extends CardDesign {
  /** The tool's name in the `ToolRegistry`. */
  tool: string;
  /** Top-level fields that the result's data must have, so that one tool can have several cards. */
  when?: Record<string, string | number | boolean | null>;
}

/** A card to show. Plain JSON, so it is stored and sent like any other part of a turn. */
export interface CardRenderData extends CardRegistryEntry {
  format: string;
  /** The call that it came from. */
  callId?: string;
  /** The result's `structuredContent`, or else its text, parsed if that is JSON. */
  data: unknown;
  /** For `mcp-app`: the call and its result, as the server made it. */
  mcp?: McpExchange;
}
