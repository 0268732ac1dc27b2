import { visit } from 'jsonc-parser';

/** The keys of a JSON text's outermost object, which tell its kind even if a syntax error follows them. */
export function outermostKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let depth = 0;
  const enter = (): boolean => ++depth === 1;
  const leave = (): void => {
    depth--;
  };
  const onObjectProperty = (key: string): void => {
    keys.add(key);
  };
  try {
    visit(text, { onObjectProperty, onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  } catch {
    // Nested too deep to walk. The reader that gets it says so.
  }
  return keys;
}
