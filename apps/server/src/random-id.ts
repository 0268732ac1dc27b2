import { randomBytes } from 'node:crypto';

/** Safe in a URL. The default size suits a record's id; a secret needs 16 bytes or more. */
export function randomId(bytes = 12, encoding: 'base64url' | 'hex' = 'base64url'): string {
  return randomBytes(bytes).toString(encoding);
}
