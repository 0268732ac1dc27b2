import { ChatLabelsContext } from '@mortise/chat';
import { type ReactNode, use, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { ChatBar, type ShellControls } from '../chat/chat-bar.tsx';
import { type ChatControls, ChatPanel } from '../chat/chat-panel.tsx';
import { useListText } from './list/text.ts';
import type { Workflows } from './list/workflows.ts';
import { OpenWorkflow } from './open-workflow.ts';
import { useWorkflowText } from './text/use-text.ts';
import { WorkflowView } from './workflow-view.tsx';

const RECHECK_MS = 2000;

interface WorkflowScreenProps {
  id: string;
  workflows: Workflows;
  shell: ShellControls;
  chat: Omit<ChatControls, 'onReopen'>;
}

/** An open workflow: its chat and its canvas. The studio loads this, and React Flow with it, when one is first opened. */
export function WorkflowScreen({ id, workflows, shell, chat }: WorkflowScreenProps): ReactNode {
  const [text, { untitled }] = [useWorkflowText(), useListText()];
  const [open] = useState(() => new OpenWorkflow(workflows, id));
  const state = useSyncExternalStore(open.store.subscribe, open.store.getSnapshot);
  useEffect(() => {
    // A browser allows all its tabs six connections together, so one that is out of sight gives its two back.
    const follow = (): void => (document.hidden ? open.close() : open.connect());
    open.connect();
    document.addEventListener('visibilitychange', follow);
    return () => {
      document.removeEventListener('visibilitychange', follow);
      open.close();
    };
  }, [open]);
  // A missing secret or table may be added elsewhere at any moment.
  const isLacking = state.problems.some(({ code }) => code === 'missing_resource');
  useEffect(() => {
    const timer = isLacking ? setInterval(open.readResources, RECHECK_MS) : undefined;
    return () => clearInterval(timer);
  }, [open, isLacking]);
  const common = use(ChatLabelsContext);
  const labels = useMemo(() => ({ ...common, placeholder: text.chat.placeholder }), [common, text]);
  return (
    <ChatLabelsContext value={labels}>
      <ChatBar {...shell} subject={open} name={state.summary?.name || untitled} />
      <ChatPanel
        {...chat}
        subject={open}
        notOpened={text.notOpened}
        starters={state.workflow.nodes.length === 0 ? text.chat.start : text.chat.refine}
        onReopen={() => open.connect()}
      />
      <WorkflowView {...{ workflows, open, state }} />
    </ChatLabelsContext>
  );
}
