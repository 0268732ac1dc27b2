import type { Variables } from './config.ts';
import { EntryError, type KeyPath } from './entry.ts';

const REFERENCE = /\$\{(?:(env|input):)?([\w./-]+)(?::-([^${}]*))?\}/g;

/**
 * Fills in `${NAME}`, `${NAME:-default}`, `${env:NAME}` and `${input:some-id}`. Nobody can be prompted for
 * an input, so it comes from the variable SOME_ID, or else from the default in the file.
 */
export function expand(text: string, variables: Variables, at: KeyPath): string {
  const lookUp = (name: string): string | undefined => (Object.hasOwn(variables, name) ? variables[name] : undefined);
  return text.replace(REFERENCE, (reference, kind: string | undefined, id: string, fallback: string | undefined) => {
    const name = kind === 'input' ? id.replace(/\W/g, '_').toUpperCase() : id;
    const value = lookUp(name) ?? (kind === 'input' ? lookUp(`input:${id}`) : undefined);
    if (fallback !== undefined) return value || fallback;
    if (value === undefined) throw new EntryError(`${reference} has no value. Set the variable ${name}.`, ...at);
    return value;
  });
}
