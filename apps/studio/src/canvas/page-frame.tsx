import { diffJson, type Page } from '@mortise/pages';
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
import type { EditingMessage, Question } from '../frame/editing-protocol.ts';
import type { FrameMessage, StudioMessage } from '../frame/protocol.ts';
import type { Preview } from '../pages/page-state.ts';
import { usePreferences, useText } from '../preferences/preferences.ts';
import { readFrameMessage } from './frame-messages.ts';

export interface FrameHandle {
  reveal(ids: string[]): void;
  post(message: StudioMessage | EditingMessage | Question, ports?: MessagePort[]): void;
}

interface PageFrameProps {
  live: LivePage;
  preview: Preview;
  selection: string[];
  /** Brought into view whenever it changes, unless the person is at work on a node. */
  edited: string[];
  /** Highlighted. */
  changed: string[];
  editing: boolean;
  zoom: number;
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

function Sandbox(props: PageFrameProps & { onLeft(): void }): ReactNode {
  const { live, preview, selection, edited, changed, editing, zoom, onMessage, onLeft, ref } = props;
  const text = useText();
  const { colorScheme } = usePreferences();
  const frame = useRef<HTMLIFrameElement>(null);
  const loads = useRef(0);
  const [ready, setReady] = useState(false);

  const post = useCallback<FrameHandle['post']>(
    (message, ports) => {
      if (ready) frame.current?.contentWindow?.postMessage(message, '*', ports);
    },
    [ready],
  );
  const shown = useRef<Page>(undefined);
  useEffect(() => {
    if (!ready) return;
    const { page, draftIds } = preview;
    post({
      type: 'show',
      ...(shown.current ? { patch: diffJson(shown.current, page) } : { page }),
      draftIds,
      colorScheme,
    });
    shown.current = page;
  }, [ready, post, preview, colorScheme]);

  const holdStill = editing && selection.length > 0;
  useEffect(() => post({ type: 'mode', editing, holdStill, zoom }), [post, editing, holdStill, zoom]);
  useEffect(() => post({ type: 'mark', ids: changed }), [post, changed]);
  useEffect(() => {
    post({ type: 'select', ids: selection });
    const id = selection.at(-1);
    if (editing && id !== undefined) post({ type: 'approach', id });
  }, [post, selection, editing]);
  const follow = useEffectEvent((ids: string[]) => holdStill || post({ type: 'reveal', ids }));
  useEffect(() => {
    if (ready && edited.length > 0) follow(edited);
  }, [ready, edited]);
  useImperativeHandle(ref, () => ({ post, reveal: (ids: string[]) => post({ type: 'reveal', ids }) }), [post]);

  useLayoutEffect(() => serveBridge(frame.current as HTMLIFrameElement, live), [live]);

  const receive = useEffectEvent((event: MessageEvent): void => {
    const message = readFrameMessage(event, frame.current);
    if (message?.type === 'ready') setReady(true);
    // Nobody can touch the page while it is edited, so only its code could be speaking.
    else if (message && !editing) onMessage(message);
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
      tabIndex={editing ? -1 : undefined}
      sandbox="allow-scripts allow-forms"
      // A second load means that page code navigated the frame. Whatever is there now gets no more of the page.
      onLoad={() => ++loads.current > 1 && onLeft()}
    />
  );
}
