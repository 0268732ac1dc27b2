import { type AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
import { messageOf } from '@mortise/agent';
import { APP_SANDBOX_FLAGS, APP_SANDBOX_PAGE } from '@mortise/agent/cards';
import { AppWindow } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { CardFallback, CardSkeleton } from '../card-fallback.tsx';
import { useCardLabels } from '../card-labels.ts';
import type { CardMcpAccess, CardViewProps } from '../card-props.ts';
import { useTheme } from '../use-theme.tsx';
import { createBridge, describeHost, sendCall, TALLEST } from './create-bridge.ts';
import { readApp } from './read-app.ts';
import { useConfirmation } from './use-confirmation.tsx';

const START_TIMEOUT_MS = 15_000;

export function McpAppView(props: CardViewProps): ReactNode {
  const { card, mcp } = props;
  const labels = useCardLabels();
  if (!mcp) return <CardFallback card={card} reason={labels.noServer} />;
  // A sandbox page holds one app for its whole life.
  return <App key={JSON.stringify([card.server, card.resourceUri, card.callId])} {...props} mcp={mcp} />;
}

function App({ card, mcp, onEvent, disabled, locale, sandboxUrl }: CardViewProps & { mcp: CardMcpAccess }): ReactNode {
  const { server = '', resourceUri = '' } = card;
  const labels = useCardLabels();
  const { theme, probe } = useTheme();
  const { confirm, prompt } = useConfirmation();
  const [bridge, setBridge] = useState<AppBridge>();
  const [started, setStarted] = useState(false);
  const [height, setHeight] = useState(160);
  const [failure, setFailure] = useState<string>();
  const latest = useRef({ mcp, onEvent, disabled });
  latest.current = { mcp, onEvent, disabled };
  const fail = (error: unknown): void => setFailure(messageOf(error));

  async function start(element: HTMLIFrameElement): Promise<void> {
    const app = await readApp(mcp, server, resourceUri);
    const sandbox = element.contentWindow;
    if (!app) throw new Error(labels.notAnApp(resourceUri));
    if (!sandbox) return;

    const made = createBridge(card, server, theme && describeHost(theme, locale), {
      callTool: (...call) => latest.current.mcp.callTool(...call),
      readResource: (...read) => latest.current.mcp.readResource(...read),
      confirm,
      isInUse: () =>
        navigator.userActivation?.isActive && (element.getRootNode() as Document).activeElement === element,
      send(event) {
        const send = latest.current.disabled ? undefined : latest.current.onEvent;
        send?.(event);
        return send !== undefined;
      },
    });
    made.addEventListener('sizechange', (size) => size.height && setHeight(Math.min(size.height, TALLEST)));
    made.addEventListener('initialized', () => {
      setStarted(true);
      sendCall(made, card).catch(fail);
    });
    await made.connect(new PostMessageTransport(sandbox, sandbox));
    if (!element.isConnected) return made.close();
    setBridge(made);
    sandbox.postMessage({ ...app, title: element.title }, '*');
  }

  useEffect(() => () => void bridge?.close(), [bridge]);
  useEffect(() => {
    if (started && theme && bridge?.transport) bridge.setHostContext(describeHost(theme, locale));
  }, [bridge, started, theme, locale]);
  useEffect(() => {
    const timer = started
      ? undefined
      : setTimeout(() => setFailure((earlier) => earlier ?? labels.didNotStart), START_TIMEOUT_MS);
    return () => clearTimeout(timer);
  }, [started, labels.didNotStart]);

  if (failure) return <CardFallback card={card} reason={failure} />;
  return (
    <div className="mortise-app" data-started={started}>
      {probe}
      <div className="mortise-app-source">
        <AppWindow />
        {labels.app(server)}
      </div>
      {!started && <CardSkeleton />}
      {theme && (
        <iframe
          title={labels.app(server)}
          sandbox={APP_SANDBOX_FLAGS}
          referrerPolicy="no-referrer"
          {...(sandboxUrl ? { src: sandboxUrl } : { srcDoc: APP_SANDBOX_PAGE })}
          style={{ height }}
          onLoad={(event) => start(event.currentTarget).catch(fail)}
        />
      )}
      {prompt}
    </div>
  );
}
