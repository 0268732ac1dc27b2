import { TriangleAlert } from 'lucide-react';
import {
  type ReactNode,
  type Ref,
  useCallback,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { serveBridge } from '../bridge/host-end.ts';
import type { LivePage } from '../bridge/live-page.ts';
import { Button } from '../controls/buttons.tsx';
import { Placeholder } from '../controls/placeholder.tsx';
import type { FrameMessage, StudioMessage } from '../frame/protocol.ts';
import type { Preview } from '../pages/page-state.ts';
import { usePreferences, useText } from '../preferences/preferences.ts';
import { readFrameMessage } from './frame-messages.ts';

export interface FrameHandle {
  reveal(ids: string[]): void;
}

interface PageFrameProps {
  live: LivePage;
  preview: Preview;
  selection: string[];
  /** Brought into view whenever it changes. */
  edited: string[];
  onMessage(message: Exclude<FrameMessage, { type: 'ready' }>): void;
  ref: Ref<FrameHandle>;
}

/** Runs one page. It keeps the page's state while it lives, so give it a new key for another page. */
export function PageFrame(props: PageFrameProps): ReactNode {
  const text = useText();
  const [left, setLeft] = useState(false);
  const url = useSyncExternalStore(props.live.frameUrl.subscribe, props.live.frameUrl.getSnapshot);
  if (!left) return <Sandbox key={url} {...props} onLeft={() => setLeft(true)} />;
  return (
    <div className="canvas-cover">
      <Placeholder icon={TriangleAlert} title={text.canvas.left} detail={text.canvas.leftDetail}>
        <Button onClick={() => setLeft(false)}>{text.reload}</Button>
      </Placeholder>
    </div>
  );
}

function Sandbox({
  live,
  preview,
  selection,
  edited,
  onMessage,
  onLeft,
  ref,
}: PageFrameProps & { onLeft(): void }): ReactNode {
  const text = useText();
  const { colorScheme } = usePreferences();
  const frame = useRef<HTMLIFrameElement>(null);
  const loads = useRef(0);
  const [ready, setReady] = useState(false);

  const post = useCallback(
    (message: StudioMessage): void => {
      if (ready) frame.current?.contentWindow?.postMessage(message, '*');
    },
    [ready],
  );
  useEffect(() => post({ type: 'show', ...preview, colorScheme }), [post, preview, colorScheme]);
  useEffect(() => post({ type: 'select', ids: selection }), [post, selection]);
  useEffect(() => {
    if (edited.length > 0) post({ type: 'reveal', ids: edited });
  }, [post, edited]);
  useImperativeHandle(ref, () => ({ reveal: (ids: string[]) => post({ type: 'reveal', ids }) }));

  useLayoutEffect(() => serveBridge(frame.current as HTMLIFrameElement, live), [live]);

  const receive = useEffectEvent((event: MessageEvent): void => {
    const message = readFrameMessage(event, frame.current);
    if (message?.type === 'ready') setReady(true);
    else if (message) onMessage(message);
  });
  useEffect(() => {
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);

  return (
    <iframe
      ref={frame}
      title={text.canvas.frame}
      src={live.frameUrl.getSnapshot()}
      sandbox="allow-scripts allow-forms"
      // A second load means that page code navigated the frame. Whatever is there now gets no more of the page.
      onLoad={() => ++loads.current > 1 && onLeft()}
    />
  );
}
