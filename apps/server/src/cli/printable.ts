const CONTROL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Text that a terminal will show and not obey. It goes character by character, so it is
 * as safe for a stream that splits an escape sequence as for a whole text.
 */
export function printable(text: string): string {
  return text.replace(CONTROL, '');
}

export function warn(message: string): void {
  console.error(printable(message));
}

/** JSON with the same value, in which the controls that `JSON.stringify` lets through are escaped too. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    CONTROL,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
