import type { Account, Membership } from '@mortise/server/api';

/** Who is signed in, and where. It is fixed until the page loads again, which any change to it brings about. */
export interface Standing {
  account: Account;
  workspace: Membership;
}

const WORKSPACE = 'mortise.workspace';

let current: Standing | undefined;

/** Nothing, on a server with no accounts. */
export function standing(): Standing | undefined {
  return current;
}

/** A link names its workspace. Otherwise each tab keeps its own, and a new tab starts in the last one chosen. */
export function takeStanding(account: Account): Standing | undefined {
  const linked = new URLSearchParams(location.search).get('workspace');
  const wanted = linked ?? sessionStorage.getItem(WORKSPACE) ?? localStorage.getItem(WORKSPACE);
  const workspace = account.workspaces.find(({ id }) => id === wanted) ?? (linked ? undefined : account.workspaces[0]);
  current = workspace && { account, workspace };
  if (workspace) sessionStorage.setItem(WORKSPACE, workspace.id);
  return current;
}

/** Loads the studio afresh, so that nothing of one workspace or person is left for the next. */
export function enterStudio(workspaceId?: string): void {
  if (workspaceId) for (const storage of [sessionStorage, localStorage]) storage.setItem(WORKSPACE, workspaceId);
  history.replaceState(null, '', location.pathname);
  location.reload();
}

// These only decide what is offered. The server decides what is allowed.

export function canEdit(): boolean {
  return current?.workspace.role !== 'viewer';
}

export function isOperator(): boolean {
  return current?.account.isOperator ?? true;
}

export function canChange(what: 'servers' | 'skills'): boolean {
  if (!current || current.workspace.isOperators) return isOperator();
  return what === 'servers' ? current.workspace.role === 'owner' : canEdit();
}
