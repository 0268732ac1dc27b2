import { messageOf } from '@mortise/agent';
import { FrameStore } from '@mortise/chat';
import type { ModelStatus } from '@mortise/server/api';
import { Api } from '../api/api.ts';
import { Workspace } from '../pages/workspace.ts';
import { forgetToken, signIn } from '../sign-in/sign-in.ts';

export interface Session {
  api: Api;
  workspace: Workspace;
  /** As it was at the start. */
  modelStatus: ModelStatus;
}

type Startup =
  | { stage: 'starting' }
  | { stage: 'signed-out'; codeRefused: boolean }
  | { stage: 'failed'; reason: string }
  | { stage: 'ready'; session: Session };

export const startup = new FrameStore<Startup>({ stage: 'starting' });

/** Signs in, and loads what the first screen needs. */
export async function startUp(): Promise<void> {
  startup.set({ stage: 'starting' });
  try {
    const signedIn = await signIn();
    if (signedIn.token === undefined) return startup.set({ stage: 'signed-out', codeRefused: signedIn.codeRefused });
    const api = new Api(signedIn.token, () => {
      forgetToken(signedIn.token);
      startup.set({ stage: 'signed-out', codeRefused: false });
    });
    const [modelStatus, pages] = await Promise.all([api.readModel(), api.listPages()]);
    startup.set({ stage: 'ready', session: { api, workspace: new Workspace(api, pages), modelStatus } });
  } catch (error) {
    if (startup.state.stage !== 'signed-out') startup.set({ stage: 'failed', reason: messageOf(error) });
  }
}
