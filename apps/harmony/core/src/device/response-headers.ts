/** The device lists the status line as a header with no value, and cookies as a list. Neither is wanted. */
export function readHeaders(received: object): Map<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of Object.entries(received)) {
    if (typeof value === 'string' && /^[\w-]+$/.test(name)) headers.set(name.toLowerCase(), value);
  }
  return headers;
}
