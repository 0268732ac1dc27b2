import type { CardRenderData, ToolOutput } from '@mortise/agent';
import type { ComponentType } from 'react';
import type { CardLabels } from '../labels/cards.ts';

/** How an MCP App reaches the server that it came from. A rejection's message is shown. */
export interface CardMcpAccess {
  /**
   * `name` is the server's own name for the tool. Reject if the tool's visibility leaves out `app`. If the tool needs
   * approval and `approved` is not set, run nothing and answer `{ needsApproval: true }`: the card then asks the person.
   */
  callTool(
    server: string,
    call: { name: string; arguments?: Record<string, unknown>; approved?: boolean },
  ): Promise<ToolOutput | { needsApproval: true }>;
  readResource(server: string, uri: string): Promise<{ contents: readonly McpResourceContent[] }>;
}

export interface McpResourceContent {
  uri: string;
  mimeType?: string;
  text?: string;
  blob?: string;
  _meta?: Record<string, unknown>;
}

/** What a renderer gets, the built-in ones and a host's alike. */
export interface CardViewProps {
  card: CardRenderData;
  /** A click or a submitted form, as the text that `handleCardEvent` takes. */
  onEvent?(event: string): void;
  /** Actions are held back, as they must be while a turn runs. Fields stay editable. */
  disabled?: boolean;
  /** The language of the card's own words, dates and numbers, such as `zh-CN`. Default: the page's. */
  locale?: string;
  mcp?: CardMcpAccess;
  /** The URL of the page that holds MCP Apps, for a host whose own CSP forbids inline scripts. */
  sandboxUrl?: string;
}

export interface FlexCardViewProps extends CardViewProps {
  /** By format. They may be lazy, and take precedence over the built-in `a2ui` and `mcp-app`. */
  renderers?: Readonly<Record<string, ComponentType<CardViewProps>>>;
  /** Replaces some of the card's own words, as for a third language. */
  labels?: Partial<CardLabels>;
}
