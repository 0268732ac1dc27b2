import type { AgentEvent } from '@mortise/agent';
import type { MortiseServer } from '@mortise/chat';
import { CHECK_TOOL, type DataBridge, type Finding, type Inspection, isWrite, type Page } from '@mortise/pages';
import { openViewer } from '../viewer/open-viewer.ts';
import { WRITE_REFUSED } from '../viewer/protocol.ts';

const PHONE = { width: '375', height: '740' };
const PATIENCE_MS = 15_000;

/** Does the browser's part of the agent's check, whenever a conversation's stream shows that one has begun. */
export class PageInspector {
  private readonly api: MortiseServer;
  private readonly data: DataBridge;
  private runId = '';
  private due: string | undefined;

  constructor(api: MortiseServer, data: DataBridge) {
    this.api = api;
    this.data = data;
  }

  accept(event: AgentEvent): void {
    if (event.type === 'run_start') this.runId = event.runId;
    if (event.type === 'tool_call_start' && event.call.name === CHECK_TOOL) this.due = event.call.id;
    if (event.type === 'tool_call_end' || event.type === 'run_end') this.due = undefined;
  }

  /** Call it only when the stream has caught up, since a check that it replays has long been over. */
  answerDue(): void {
    // If this fails, the turn goes on without it and says so.
    if (this.due !== undefined) this.answer(`/runs/${this.runId}/check`, this.due).catch(() => {});
    this.due = undefined;
  }

  private async answer(path: string, callId: string): Promise<void> {
    const pages = await this.api.json<{ pageId: string; after: Page; before: Page }>('GET', path);
    const after = await this.inspect(pages.pageId, pages.after);
    const inspection: Inspection = {
      after,
      before: after.length > 0 ? await this.inspect(pages.pageId, pages.before) : [],
    };
    await this.api.request('POST', path, { callId, ...inspection });
  }

  private inspect(pageId: string, page: Page): Promise<Finding[]> {
    const readOnly: DataBridge = {
      request: (request) => (isWrite(request) ? Promise.reject(new Error(WRITE_REFUSED)) : this.data.request(request)),
      runWorkflow: () => Promise.reject(new Error(WRITE_REFUSED)),
      subscribe: () => () => {},
    };
    return new Promise((resolve, reject) => {
      const { frame, close } = openViewer({
        order: { type: 'inspect', page },
        query: { page: pageId },
        data: readOnly,
        onMessage(message): void {
          if (message.type !== 'inspected') return;
          clearTimeout(timer);
          close();
          resolve(message.findings);
        },
      });
      const timer = setTimeout(() => {
        close();
        reject(new Error('The page did not finish drawing.'));
      }, PATIENCE_MS);
      // Laid out, but not seen, and unable to take the focus.
      Object.assign(frame, PHONE, { inert: true });
      Object.assign(frame.style, { position: 'fixed', top: '0', border: '0', visibility: 'hidden', maxWidth: 'none' });
      document.body.append(frame);
    });
  }
}
