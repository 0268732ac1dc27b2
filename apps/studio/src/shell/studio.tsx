import type { Change } from '@mortise/agent';
import {
  Activity,
  lazy,
  type ReactNode,
  Suspense,
  useCallback,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { followPageLink } from '../bridge/follow-page-link.ts';
import { Canvas } from '../canvas/canvas.tsx';
import type { FrameHandle } from '../canvas/page-frame.tsx';
import { ChatBar, type Pane } from '../chat/chat-bar.tsx';
import { PageChat } from '../chat/page-chat.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Loading } from '../controls/placeholder.tsx';
import { TableList } from '../data/table-list.tsx';
import { OpenTable } from '../data/table-view.tsx';
import { useTables } from '../data/use-tables.ts';
import { ModelSettings } from '../model/model-settings.tsx';
import type { ModelControl } from '../model/use-model.ts';
import { HistoryDialog } from '../pages/history-dialog.tsx';
import { PageList } from '../pages/page-list.tsx';
import type { Workspace } from '../pages/workspace.ts';
import { useText } from '../preferences/preferences.ts';
import type { SignInOutcome } from '../settings/mcp-sign-in.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { useWorkflows, useWorkflowsState } from '../workflows/list/use-workflows.ts';
import { WorkflowList } from '../workflows/list/workflow-list.tsx';
import { Sidebar } from './sidebar.tsx';
import './studio.css';

const WorkflowScreen = lazy(async () => ({ default: (await import('../workflows/screen.tsx')).WorkflowScreen }));

interface StudioProps {
  workspace: Workspace;
  model: ModelControl;
  signInOutcome?: SignInOutcome;
}

export function Studio({ workspace, model, signInOutcome }: StudioProps): ReactNode {
  const text = useText();
  const { pages, open } = useSyncExternalStore(workspace.store.subscribe, workspace.store.getSnapshot);
  const tables = useTables(open);
  const workflows = useWorkflows(open.api);
  const workflowId = useWorkflowsState(workflows).open?.id;
  const frame = useRef<FrameHandle>(null);
  const [drawerOpen, setDrawerOpen] = useState(false);
  const [dialog, setDialog] = useState<'model' | 'tools' | 'history' | undefined>(signInOutcome && 'tools');
  const [signInFailure, setSignInFailure] = useState(signInOutcome?.failure);
  const [pane, setPane] = useState<Pane>('chat');

  const name = pages.find((page) => page.id === open.id)?.name || text.pages.untitled;
  useEffect(() => workspace.watch(), [workspace]);

  const openSettings = useCallback((): void => setDialog('model'), []);
  const closeDialog = (): void => setDialog(undefined);
  const openHistory = (): void => {
    open.dismissVisit();
    setDialog('history');
  };
  const reveal = useCallback(
    (change?: Change): void => {
      setPane('canvas');
      tables.reveal(change);
      if (!workflows.reveal(change) && change?.id !== undefined) frame.current?.reveal([change.id]);
    },
    [tables, workflows],
  );
  const shell = { pane, onPane: setPane, onDrawer: (): void => setDrawerOpen(true) };
  const chat = { model: model.status, onReveal: reveal, onSettings: openSettings };

  const sidebar = (onOpened?: () => void): ReactNode => (
    <Sidebar api={open.api} onSettings={openSettings} onTools={() => setDialog('tools')}>
      <PageList
        workspace={workspace}
        pages={pages}
        openId={open.id}
        isCovered={workflowId !== undefined}
        onOpened={() => {
          tables.open(undefined);
          workflows.open(undefined);
          onOpened?.();
        }}
      />
      <WorkflowList
        workflows={workflows}
        onOpened={() => {
          tables.open(undefined);
          setPane('canvas');
          onOpened?.();
        }}
      />
      <TableList
        tables={tables}
        onOpened={() => {
          workflows.open(undefined);
          setPane('canvas');
          onOpened?.();
        }}
      />
    </Sidebar>
  );
  return (
    <div className="studio">
      {sidebar()}
      <main data-pane={pane}>
        <Activity mode={workflowId ? 'hidden' : 'visible'}>
          <ChatBar {...shell} subject={open} name={name} />
          <PageChat
            {...chat}
            page={open}
            onHistory={openHistory}
            onReopen={() => workspace.open(pages.find((page) => page.id === open.id)?.id ?? pages[0]?.id)}
          />
        </Activity>
        <Canvas
          page={open}
          frameRef={frame}
          onHistory={openHistory}
          onLink={(href) => followPageLink(workspace, href)}
        />
        <OpenTable tables={tables} />
        {workflowId && (
          <Suspense
            fallback={
              <div className="workflow-loading">
                <Loading />
              </div>
            }
          >
            <WorkflowScreen key={workflowId} id={workflowId} {...{ workflows, shell, chat }} />
          </Suspense>
        )}
      </main>
      {drawerOpen && (
        <Dialog look="drawer" title={text.pages.title} onClose={() => setDrawerOpen(false)}>
          {sidebar}
        </Dialog>
      )}
      {dialog === 'history' && <HistoryDialog page={open} onReveal={reveal} onClose={closeDialog} />}
      {dialog === 'tools' && (
        <SettingsDialog
          api={open.api}
          signInFailure={signInFailure}
          onClose={() => {
            closeDialog();
            setSignInFailure(undefined);
          }}
        />
      )}
      {dialog === 'model' && (
        <Dialog title={text.model.settings} onClose={closeDialog}>
          {(close) => <ModelSettings model={model} onSaved={close} />}
        </Dialog>
      )}
    </div>
  );
}
