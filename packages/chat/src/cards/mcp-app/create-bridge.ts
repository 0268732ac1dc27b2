import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/client';
import { AppBridge, type McpUiHostContext, type McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';
import type { CardRenderData } from '@mortise/agent';
import { abridge, describeEvent, isSafeLink } from '@mortise/agent/cards';
import type { CardMcpAccess } from '../card-props.ts';
import type { Theme } from '../use-theme.tsx';

export const TALLEST = 800;

export type AppRequest = { kind: 'tool'; name: string; detail: string } | { kind: 'link' | 'message'; detail: string };

/** The chat, as an app's requests see it. */
export interface AppHost extends CardMcpAccess {
  /** Asks the person. */
  confirm(request: AppRequest, signal: AbortSignal): Promise<boolean>;
  /** Whether the person has just clicked or typed in the app. */
  isInUse(): boolean;
  /** False if the chat cannot take a message now. */
  send(event: string): boolean;
}

const CAPABILITIES = {
  openLinks: {},
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
};

/** Answers an app's requests. It reaches its own server only, and the model only through the person. */
export function createBridge(
  card: CardRenderData,
  server: string,
  hostContext: McpUiHostContext | undefined,
  host: AppHost,
): AppBridge {
  const bridge = new AppBridge(null, { name: 'Mortise', version: '0.1.0' }, CAPABILITIES, { hostContext });
  let context: unknown;

  bridge.oncalltool = async ({ name, arguments: args }, { mcpReq }) => {
    const call = { name, arguments: args };
    const result = await host.callTool(server, call);
    if (!('needsApproval' in result)) return result as CallToolResult;
    if (await host.confirm({ kind: 'tool', name, detail: JSON.stringify(args ?? {}, null, 2) }, mcpReq.signal)) {
      return (await host.callTool(server, { ...call, approved: true })) as CallToolResult;
    }
    return { isError: true, content: [{ type: 'text', text: 'Not run: the user declined.' }] };
  };
  bridge.onreadresource = async ({ uri }) => (await host.readResource(server, uri)) as ReadResourceResult;

  // A link can carry data to any host, so the person always sees it first.
  bridge.onopenlink = async ({ url }, { mcpReq }) => {
    const allowed = isSafeLink(url) && (await host.confirm({ kind: 'link', detail: url }, mcpReq.signal));
    if (allowed) window.open(url, '_blank', 'noreferrer');
    return { isError: !allowed };
  };
  bridge.onmessage = async ({ content }, { mcpReq }) => {
    const label = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    const allowed =
      label !== '' && (host.isInUse() || (await host.confirm({ kind: 'message', detail: label }, mcpReq.signal)));
    return { isError: !(allowed && host.send(describeEvent(card, { action: 'message', label, context }))) };
  };
  bridge.onupdatemodelcontext = async ({ content, structuredContent }) => {
    context = abridge(structuredContent ?? content);
    return {};
  };
  return bridge;
}

/** Gives the app the call that it is there to show. */
export async function sendCall(bridge: AppBridge, { mcp, data }: CardRenderData): Promise<void> {
  await bridge.sendToolInput({ arguments: (mcp?.arguments ?? {}) as Record<string, unknown> });
  await bridge.sendToolResult({ content: [], ...(mcp?.result ?? { structuredContent: data }) } as CallToolResult);
}

export function describeHost(theme: Theme, locale: string | undefined): McpUiHostContext {
  const variables: Partial<McpUiStyles> = {
    '--color-background-primary': theme.raised,
    '--color-background-secondary': theme.surface,
    '--color-text-primary': theme.text,
    '--color-text-secondary': theme['text-muted'],
    '--color-border-primary': theme.border,
    '--color-ring-primary': theme.accent,
    '--font-sans': theme.font,
  };
  return {
    theme: theme.dark ? 'dark' : 'light',
    styles: { variables: variables as McpUiStyles },
    locale,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web',
    displayMode: 'inline',
    availableDisplayModes: ['inline'],
    containerDimensions: { maxHeight: TALLEST },
  };
}
