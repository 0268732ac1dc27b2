import { isRunning, useConversation } from '@mortise/chat';
import { CircleCheck, FileX, History, LayoutTemplate, Link2Off, Monitor, Smartphone } from 'lucide-react';
import {
  type CSSProperties,
  type ReactNode,
  type Ref,
  type RefObject,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { IconButton, Spinner } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import type { FrameMessage } from '../frame/protocol.ts';
import type { OpenPage } from '../pages/open-page.ts';
import { isBlank, type PageState } from '../pages/page-state.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';
import { type FrameHandle, PageFrame } from './page-frame.tsx';
import './canvas.css';

/** A narrower canvas shrinks the page instead of reflowing it, so that "desktop" shows the desktop layout. */
const DESKTOP_WIDTH = 1024;
const NOTICE_MS = 5000;

type Notice = Extract<FrameMessage, { type: 'submitted' | 'navigate' }>;

interface CanvasProps {
  page: OpenPage;
  frameRef: Ref<FrameHandle>;
  onHistory(): void;
}

export function Canvas({ page, frameRef, onHistory }: CanvasProps): ReactNode {
  const text = useText();
  const state = usePageState(page);
  const preview = useMemo(() => state.preview(), [state.preview]);
  const [device, setDevice] = useState<'desktop' | 'phone'>(() => (innerWidth < 720 ? 'phone' : 'desktop'));
  const sheet = useRef<HTMLDivElement>(null);
  const width = useWidth(sheet);
  const zoom = device === 'desktop' ? Math.min(1, width / DESKTOP_WIDTH) : 1;

  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <section className="canvas" aria-label={text.canvas.title}>
      <header className="bar">
        <span className="canvas-activity">
          {preview.draftIds.length > 0 && (
            <>
              <Spinner />
              {text.canvas.drafting}
            </>
          )}
        </span>
        <Choice
          label={text.canvas.width}
          value={device}
          onChange={setDevice}
          options={[
            { value: 'desktop', label: text.canvas.desktop, symbol: <Monitor /> },
            { value: 'phone', label: text.canvas.phone, symbol: <Smartphone /> },
          ]}
        />
        <span className="canvas-zoom">
          {Math.round(zoom * 100)}%
          <IconButton icon={History} label={text.history.title} onClick={onHistory} />
        </span>
      </header>
      <div className="canvas-stage">
        <div ref={sheet} className="canvas-sheet" data-device={device} style={{ '--zoom': zoom } as CSSProperties}>
          <PageFrame
            key={page.key}
            ref={frameRef}
            preview={preview}
            selection={state.selection}
            edited={state.edited}
            onMessage={(message) => (message.type === 'selected' ? page.select(message.ids) : setNotice(message))}
          />
          {isBlank(preview.page) && (
            <div className="canvas-cover">
              <WhyBlank state={state} />
            </div>
          )}
        </div>
        <div className="canvas-notice" role="status">
          {notice?.type === 'submitted' && <CircleCheck />}
          {notice?.type === 'navigate' && <Link2Off />}
          {notice && <span>{notice.type === 'submitted' ? text.canvas.submitted : text.canvas.link(notice.href)}</span>}
        </div>
      </div>
    </section>
  );
}

function WhyBlank({ state }: { state: PageState }): ReactNode {
  const { canvas, pages } = useText();
  const running = isRunning(useConversation(state.conversation));
  if (state.connection === 'loading') return <Loading />;
  if (state.connection === 'failed') return <Placeholder icon={FileX} title={pages.notOpened} detail="" />;
  return <Placeholder icon={LayoutTemplate} {...(running ? canvas.waiting : canvas.empty)} />;
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(DESKTOP_WIDTH);
  useEffect(() => {
    const observer = new ResizeObserver(() => setWidth(element.current?.clientWidth || DESKTOP_WIDTH));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}
