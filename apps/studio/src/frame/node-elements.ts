/** The elements that draw these nodes, in document order. A node with a loop has several. */
export function elementsOf(ids: Iterable<string>): HTMLElement[] {
  const wanted = new Set<string | undefined>(ids);
  if (wanted.size === 0) return [];
  // The browser finds a few ids sooner than we can look at every node.
  const selector =
    wanted.size > 8 ? '[data-node-id]' : [...wanted].map((id) => `[data-node-id="${CSS.escape(id ?? '')}"]`).join();
  return [...document.querySelectorAll<HTMLElement>(selector)].filter(({ dataset }) => wanted.has(dataset.nodeId));
}

/** The innermost node at an event's target. The page itself is the background, and no node. */
export function nodeIdAt(target: EventTarget | null): string | undefined {
  if (!(target instanceof Element)) return undefined;
  return target.closest<HTMLElement>('[data-node-id] [data-node-id]')?.dataset.nodeId;
}
