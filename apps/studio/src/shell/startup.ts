import { messageOf } from '@mortise/agent';
import { FrameStore } from '@mortise/chat';
import type { Account, Membership, ModelStatus, ServerAccess } from '@mortise/server/api';
import { enterStudio, standing, takeStanding } from '../accounts/standing.ts';
import { Api } from '../api/api.ts';
import { Workspace } from '../pages/workspace.ts';
import { finishSignIn, type SignInOutcome } from '../settings/mcp-sign-in.ts';
import { forgetToken, inAddress, keptToken, redeemCode } from '../sign-in/sign-in.ts';
import { showInAddress } from './address.ts';

export interface Session {
  api: Api;
  workspace: Workspace;
  /** As it was at the start. */
  modelStatus: ModelStatus;
  signInOutcome?: SignInOutcome;
}

type Startup =
  | { stage: 'starting' | 'claim' | 'sign-in' | 'no-workspace' | 'not-a-member' }
  | { stage: 'invited'; secret: string }
  | { stage: 'signed-out'; codeRefused: boolean }
  | { stage: 'failed'; reason: string }
  | { stage: 'ready'; session: Session };

const ROLE_MS = 5000;

export const startup = new FrameStore<Startup>({ stage: 'starting' });

/** Signs in, and loads what the first screen needs. */
export async function startUp(): Promise<void> {
  startup.set({ stage: 'starting' });
  try {
    startup.set(await firstStage());
  } catch (error) {
    if (startup.state.stage === 'starting') startup.set({ stage: 'failed', reason: messageOf(error) });
  }
}

async function firstStage(): Promise<Startup> {
  const { accounts } = await new Api().json<ServerAccess>('GET', '/access');
  const secret = inAddress('invite');
  if (accounts === 'unclaimed') return { stage: 'claim' };
  if (accounts === 'claimed' && secret !== null) return { stage: 'invited', secret };
  const signedOut: Startup =
    accounts === 'claimed' ? { stage: 'sign-in' } : { stage: 'signed-out', codeRefused: await redeemCode() };
  const token = keptToken();
  if (!token) return signedOut;

  const onSignedOut = (): void => {
    forgetToken(token);
    startup.set(accounts === 'claimed' ? signedOut : { stage: 'signed-out', codeRefused: false });
  };
  let api = new Api(token, onSignedOut);
  if (accounts === 'claimed') {
    const account = await api.json<Account>('GET', '/account');
    const membership = takeStanding(account)?.workspace;
    if (!membership) return { stage: account.workspaces.length > 0 ? 'not-a-member' : 'no-workspace' };
    api = new Api(token, onSignedOut, membership.id);
    followRole(api, membership);
  }
  const signInOutcome = await finishSignIn(api);
  showInAddress({ workspace: standing()?.workspace.id });
  const [modelStatus, pages] = await Promise.all([api.readModel(), api.listPages()]);
  return { stage: 'ready', session: { api, workspace: new Workspace(api, pages), modelStatus, signInOutcome } };
}

/** What the studio offers depends on the role, so a change to it loads the studio again. */
function followRole(api: Api, { id, role }: Membership): void {
  const look = async (): Promise<void> => {
    const { workspaces } = await api.json<Account>('GET', '/account');
    const now = workspaces.find((workspace) => workspace.id === id);
    if (!now) enterStudio();
    else if (now.role !== role) location.reload();
  };
  setInterval(() => document.hidden || startup.state.stage !== 'ready' || look().catch(() => {}), ROLE_MS);
}
