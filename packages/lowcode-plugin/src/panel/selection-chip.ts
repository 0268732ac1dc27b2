import { nameNode, type PageNode } from '@mortise/pages';
import type { EngineDocument, EngineProject, Unsubscribe } from '../engine/engine.ts';
import type { PanelText } from './text.ts';

const STYLE = `min-width: 0; padding: 0 6px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
  border-radius: var(--mortise-radius); font-size: 12px; line-height: 24px; color: var(--mortise-accent);
  background: color-mix(in srgb, var(--mortise-accent) 11%, transparent)`;

/** Names what "this" will mean in the next request. */
export function selectionChip(project: EngineProject, text: PanelText): { element: HTMLElement; stop: Unsubscribe } {
  const element = Object.assign(document.createElement('output'), { slot: 'accessories', hidden: true });
  element.ariaLabel = text.selected;
  element.style.cssText = STYLE;

  function show(open: EngineDocument): void {
    const [first, ...others] = open.selection.selected.flatMap(
      (id) => (id !== open.root?.id && open.getNodeById(id)) || [],
    );
    element.hidden = !first;
    if (!first) return;
    const name = nameNode(first.exportSchema('save') as PageNode);
    element.title = element.textContent = others.length > 0 ? `${name} +${others.length}` : name;
  }

  let stopFollowing: Unsubscribe[] = [];
  const stopDocument = project.onChangeDocument((open) => {
    for (const stop of stopFollowing) stop();
    const refresh = (): void => queueMicrotask(() => show(open));
    stopFollowing = [open.selection.onSelectionChange(refresh), open.onChangeNodeProp(refresh)];
    refresh();
  });
  return {
    element,
    stop(): void {
      for (const stop of [stopDocument, ...stopFollowing]) stop();
    },
  };
}
