import { linkedPage } from '@mortise/pages';
import type { Workspace } from '../pages/workspace.ts';

/** Opens the page that a link names, but only after a person's click or key: one that left by itself could never be edited. */
export function followPageLink(workspace: Workspace, href: string): boolean {
  const wanted = linkedPage(href);
  const target = workspace.store.state.pages.find(({ name }) => name !== '' && name === wanted);
  const isByHand = navigator.userActivation.isActive && document.activeElement instanceof HTMLIFrameElement;
  if (!target || !isByHand) return false;
  workspace.open(target.id);
  return true;
}
