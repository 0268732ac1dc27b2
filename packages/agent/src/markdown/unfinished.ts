const ONLY_MARKS = /^[-+*_=#>|:~`\s]*$/;
const MARK = /\\.|`+|\*+|~~/g;
const UNFINISHED_LINK = /!?\[([^[\]]*)\]\([^()\s]*$/;

/** A last line of nothing but marks could become a list, a rule, a heading or a fence, so it waits. */
export function withoutUndecidedLine(source: string): string {
  const lineStart = source.lastIndexOf('\n') + 1;
  return ONLY_MARKS.test(source.slice(lineStart)) ? source.slice(0, lineStart) : source;
}

/** Completes inline text that is still arriving, so that `**bo` is already bold and no asterisk flashes. */
export function closeOpenMarks(arriving: string): string {
  const text = withoutTrailingMarks(arriving.replace(UNFINISHED_LINK, '$1'));
  const open: string[] = [];
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const innermost = open[open.length - 1];
    const before = text.charAt(index - 1);
    if (innermost?.startsWith('`')) {
      if (mark === innermost) open.pop();
    } else if (mark.startsWith('`')) {
      open.push(mark);
    } else if (mark === innermost && before.trim()) {
      open.pop();
    } else if (opens(mark, before, text.charAt(index + mark.length))) {
      open.push(mark);
    }
  }
  return text + open.reverse().join('');
}

function opens(mark: string, before: string, after: string): boolean {
  // The asterisks of `2*3` and `x**2` are arithmetic.
  return !mark.startsWith('\\') && after.trim() !== '' && !/\w/.test(before);
}

/** Whether such marks open or close is not known yet. If they close, they are put back. */
function withoutTrailingMarks(text: string): string {
  let end = text.length;
  while (end > 0 && '*~` \n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
