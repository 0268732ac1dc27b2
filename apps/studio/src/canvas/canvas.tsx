import { isRunning, useConversation } from '@mortise/chat';
import { CircleCheck, FileX, LayoutTemplate, Link2Off } from 'lucide-react';
import { type CSSProperties, type ReactNode, type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { Dragging } from '../editor/drag/dragging.ts';
import { EditNotice } from '../editor/edit-notice.tsx';
import { EditorPanels } from '../editor/editor-panels.tsx';
import { useEditorText } from '../editor/phrases.ts';
import { Surface, type SurfaceHandle } from '../editor/surface/surface.tsx';
import type { FrameMessage } from '../frame/protocol.ts';
import type { OpenPage } from '../pages/open-page.ts';
import { isBlank, type PageState } from '../pages/page-state.ts';
import { usePageState } from '../pages/use-page-state.ts';
import { useText } from '../preferences/preferences.ts';
import { CanvasBar, type Device } from './canvas-bar.tsx';
import { type FrameHandle, PageFrame } from './page-frame.tsx';
import { useMode } from './use-mode.ts';
import { useSize } from './use-size.ts';
import { VersionBar } from './version-bar.tsx';
import './canvas.css';

/** A narrower canvas shrinks the page instead of reflowing it, so that "desktop" shows the desktop layout. */
const LEAST_WIDTHS: Record<Device, number> = { desktop: 1024, tablet: 768, phone: 0 };
const NOTICE_MS = 5000;

type Notice = Extract<FrameMessage, { type: 'submitted' | 'navigate' }>;

interface CanvasProps {
  page: OpenPage;
  frameRef: RefObject<FrameHandle | null>;
  onHistory(): void;
  /** Says whether the link led to a page, which is now open. */
  onLink(href: string): boolean;
}

export function Canvas({ page, frameRef, onHistory, onLink }: CanvasProps): ReactNode {
  const text = useText();
  const state = usePageState(page);
  const { viewing, selection, changed } = state;
  const preview = useMemo(() => viewing?.preview ?? state.preview(), [viewing, state.preview]);
  const [device, setDevice] = useState<Device>(() => (innerWidth < 720 ? 'phone' : 'desktop'));
  const [area, sheet, surface] = [useRef<HTMLElement>(null), useRef<HTMLDivElement>(null), useRef<SurfaceHandle>(null)];
  const zoom = Math.min(1, useSize(sheet).width / LEAST_WIDTHS[device]);
  const [mode, setMode] = useMode();
  const editing = mode === 'edit' && !viewing;
  const dragging = useMemo(() => new Dragging(page), [page]);

  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <section ref={area} className="canvas" aria-label={text.canvas.title} data-editing={editing}>
      {viewing ? (
        <VersionBar page={page} version={viewing.version} />
      ) : (
        <CanvasBar
          {...{ page, mode, device, zoom, onHistory }}
          isDrafting={preview.draftIds.length > 0}
          onMode={setMode}
          onDevice={setDevice}
        />
      )}
      <div className="canvas-stage">
        <div ref={sheet} className="canvas-sheet" data-device={device} style={{ '--zoom': zoom } as CSSProperties}>
          <PageFrame
            key={`${page.key} ${viewing?.version.revision}`}
            ref={frameRef}
            live={page.live}
            {...{ preview, selection, editing, zoom }}
            changed={viewing?.changed ?? changed}
            edited={state.edited}
            onMessage={(message) =>
              message.type === 'selected'
                ? page.select(message.ids)
                : (message.type === 'navigate' && onLink(message.href)) || setNotice(message)
            }
          />
          {isBlank(preview.page) && (
            <div className="canvas-cover">
              <WhyBlank state={state} editing={editing} />
            </div>
          )}
          {editing && <Surface key={page.key} ref={surface} frame={frameRef} {...{ page, dragging, zoom }} />}
        </div>
        <div className="canvas-notice" role="status">
          {notice?.type === 'submitted' && <CircleCheck />}
          {notice?.type === 'navigate' && <Link2Off />}
          {notice && <span>{notice.type === 'submitted' ? text.canvas.submitted : text.canvas.link(notice.href)}</span>}
        </div>
        <EditNotice edits={page.edits} />
      </div>
      {editing && <EditorPanels key={page.key} {...{ page, dragging, area, surface }} />}
    </section>
  );
}

function WhyBlank({ state, editing }: { state: PageState; editing: boolean }): ReactNode {
  const { empty } = useEditorText();
  const { canvas, pages } = useText();
  const running = isRunning(useConversation(state.conversation));
  if (state.connection === 'loading') return <Loading />;
  if (state.connection === 'failed') return <Placeholder icon={FileX} title={pages.notOpened} detail="" />;
  if (!running && !canEdit()) return <Placeholder icon={LayoutTemplate} title={canvas.empty.title} detail="" />;
  return <Placeholder icon={LayoutTemplate} {...(running ? canvas.waiting : editing ? empty : canvas.empty)} />;
}
