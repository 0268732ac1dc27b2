import type { Change } from '@mortise/agent';
import { MessagesSquare, PanelLeft } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { followPageLink } from '../bridge/follow-page-link.ts';
import { Canvas } from '../canvas/canvas.tsx';
import type { FrameHandle } from '../canvas/page-frame.tsx';
import { ChatPanel } from '../chat/chat-panel.tsx';
import { ConversationsDialog } from '../chat/conversations-dialog.tsx';
import { NewConversationButton } from '../chat/new-conversation-button.tsx';
import { IconButton } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { TableList } from '../data/table-list.tsx';
import { OpenTable } from '../data/table-view.tsx';
import { useTables } from '../data/use-tables.ts';
import { ModelSettings } from '../model/model-settings.tsx';
import type { ModelControl } from '../model/use-model.ts';
import { HistoryDialog } from '../pages/history-dialog.tsx';
import { PageList } from '../pages/page-list.tsx';
import type { Workspace } from '../pages/workspace.ts';
import { useText } from '../preferences/preferences.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { Sidebar } from './sidebar.tsx';
import './studio.css';

export function Studio({ workspace, model }: { workspace: Workspace; model: ModelControl }): ReactNode {
  const text = useText();
  const { pages, open } = useSyncExternalStore(workspace.store.subscribe, workspace.store.getSnapshot);
  const tables = useTables(open);
  const frame = useRef<FrameHandle>(null);
  const [drawerOpen, setDrawerOpen] = useState(false);
  const [dialog, setDialog] = useState<'model' | 'tools' | 'conversations' | 'history'>();
  /** A phone has room for one of the two. */
  const [pane, setPane] = useState<'chat' | 'canvas'>('chat');

  const name = pages.find((page) => page.id === open.id)?.name || text.pages.untitled;
  useEffect(() => {
    document.title = `${name} · Mortise`;
  }, [name]);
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
      if (change?.id !== undefined) frame.current?.reveal([change.id]);
    },
    [tables],
  );

  const sidebar = (onOpened?: () => void): ReactNode => (
    <Sidebar onSettings={openSettings} onTools={() => setDialog('tools')}>
      <PageList
        workspace={workspace}
        pages={pages}
        openId={open.id}
        onOpened={() => {
          tables.open(undefined);
          onOpened?.();
        }}
      />
      <TableList
        tables={tables}
        onOpened={() => {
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
        <header className="bar page-bar">
          <IconButton
            className="drawer-button"
            icon={PanelLeft}
            label={text.pages.title}
            onClick={() => setDrawerOpen(true)}
          />
          <h1 className="truncated">{name}</h1>
          <Choice
            label={text.view}
            value={pane}
            onChange={setPane}
            options={[
              { value: 'chat', label: text.chat.title },
              { value: 'canvas', label: text.canvas.title },
            ]}
          />
          <IconButton
            icon={MessagesSquare}
            label={text.conversations.title}
            onClick={() => setDialog('conversations')}
          />
          <NewConversationButton page={open} />
        </header>
        <ChatPanel
          page={open}
          model={model.status}
          onReveal={reveal}
          onSettings={openSettings}
          onHistory={openHistory}
          onReopen={() => workspace.open(pages.find((page) => page.id === open.id)?.id ?? pages[0]?.id)}
        />
        <Canvas
          page={open}
          frameRef={frame}
          onHistory={openHistory}
          onLink={(href) => followPageLink(workspace, href)}
        />
        <OpenTable tables={tables} />
      </main>
      {drawerOpen && (
        <Dialog look="drawer" title={text.pages.title} onClose={() => setDrawerOpen(false)}>
          {sidebar}
        </Dialog>
      )}
      {dialog === 'conversations' && <ConversationsDialog page={open} onClose={closeDialog} />}
      {dialog === 'history' && <HistoryDialog page={open} onReveal={reveal} onClose={closeDialog} />}
      {dialog === 'tools' && <SettingsDialog api={open.api} onClose={closeDialog} />}
      {dialog === 'model' && (
        <Dialog title={text.model.settings} onClose={closeDialog}>
          {(close) => <ModelSettings model={model} onSaved={close} />}
        </Dialog>
      )}
    </div>
  );
}
