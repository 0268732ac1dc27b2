import { isDeepStrictEqual } from 'node:util';
import { node } from './page-tree.js';

export function casesOf({ pages, newPages }) {
  const edits = pages.flatMap(({ build, edits }) =>
    Object.entries(edits).map(([request, change]) => {
      const wanted = build();
      change(wanted);
      return { kind: 'edit', request, before: build().root, wanted: wanted.root };
    }),
  );
  const questions = pages.flatMap(({ build, questions }) =>
    questions.map((request) => ({ kind: 'question', request, before: build().root, wanted: build().root })),
  );
  return [
    ...edits,
    ...questions,
    ...newPages.map((request) => ({ kind: 'new page', request, before: node('Page', {}, []) })),
  ];
}

/** `right` is exactly the wanted page. A new page is not judged on quality: it is right if it has any content. */
export function judge({ before, wanted }, after) {
  if (wanted ? matches(after, wanted) : after.children?.length > 0) return 'right';
  return matches(after, before) ? 'unchanged' : 'wrong';
}

function matches(actual, wanted) {
  const props = actual.props ?? {};
  const children = actual.children ?? [];
  const wantedChildren = wanted.children ?? [];
  return (
    actual.componentName === wanted.componentName &&
    isDeepStrictEqual(props, wanted.isAdded ? { ...props, ...wanted.props } : wanted.props) &&
    (Array.isArray(children) && Array.isArray(wantedChildren)
      ? children.length === wantedChildren.length && children.every((child, at) => matches(child, wantedChildren[at]))
      : children === wantedChildren)
  );
}
