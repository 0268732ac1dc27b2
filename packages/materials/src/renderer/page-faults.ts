/** An error that the page is showing. One in `state`, `methods`, a hook or a data source has no node. */
export interface PageFault {
  nodeId?: string;
  message: string;
}

/** The errors now on show in a rendered page. The items of a loop that fail alike count once. */
export function listFaults(container: ParentNode): PageFault[] {
  const faults = new Map<string, PageFault>();
  for (const element of container.querySelectorAll<HTMLElement>('[data-error], .m-stand-in > small[role="alert"]')) {
    const nodeId = element.closest<HTMLElement>('[data-node-id]')?.dataset.nodeId;
    const message = element.dataset.error ?? element.textContent;
    faults.set(`${nodeId} ${message}`, { nodeId, message });
  }
  return [...faults.values()];
}
