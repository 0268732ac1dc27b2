// Builds pages, and the pages that requests should turn them into.

export const node = (componentName, props, children) => ({ componentName, props, children });

/** A node that a request should add. The model is free to give it more props than these. */
export const added = (...parts) => ({ ...node(...parts), isAdded: true });

function siblingsOf(parent, target) {
  if (!Array.isArray(parent.children)) return undefined;
  if (parent.children.includes(target)) return parent.children;
  return parent.children.map((child) => siblingsOf(child, target)).find(Boolean);
}

export function remove(root, target) {
  const siblings = siblingsOf(root, target);
  siblings?.splice(siblings.indexOf(target), 1);
}

/** Inserts or moves `target` to be `'before'` or `'after'` the anchor. */
export function place(root, target, side, anchor) {
  remove(root, target);
  const siblings = siblingsOf(root, anchor);
  siblings.splice(siblings.indexOf(anchor) + (side === 'after' ? 1 : 0), 0, target);
}
