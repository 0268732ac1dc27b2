import { clip } from '@mortise/agent/documents';
import { type Code, readExpression, SECRETS } from './code.ts';

/** Stands for a secret until the host sends the request. */
export interface SecretName {
  secret: string;
}

/** Text in pieces, so that no data can spell its way to a secret. */
export type SecretText = (string | SecretName)[];

/** As it was written, for a run's history. */
export function showSecretText(text: SecretText): string {
  return text.map((piece) => (typeof piece === 'string' ? piece : `{{${SECRETS}.${piece.secret}}}`)).join('');
}

export type Template = (string | SecretName | Code)[];

export function isCode(part: Template[number]): part is Code {
  return typeof part === 'object' && 'source' in part;
}

export function isSecret(part: Template[number]): part is SecretName {
  return typeof part === 'object' && 'secret' in part;
}

/** Whether what follows these pieces of a URL is still in its path. */
export function isInPath(before: Template): boolean {
  return !before.some((part) => typeof part === 'string' && /[?#]/.test(part));
}

/** The expression, if the text is nothing else. Then its value keeps its type. */
export function soleCode([first, ...rest]: Template): Code | undefined {
  return first && rest.length === 0 && isCode(first) ? first : undefined;
}

/** Splits text at its `{{ expressions }}`. The parser finds where each ends, so they may hold braces. */
export function readTemplate(text: string): Template {
  const parts: Template = [];
  const closing = /\s*\}\}/y;
  let at = 0;
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', at)) {
    const { code, end } = readExpression(text, open + 2);
    closing.lastIndex = end;
    if (!closing.test(text)) throw new Error(`needs }} after \`${clip(code.source, 60)}\`.`);
    const [secret, ...further] = code.path?.name === SECRETS ? code.path.steps : [];
    parts.push(text.slice(at, open), typeof secret === 'string' && further.length === 0 ? { secret } : code);
    at = closing.lastIndex;
  }
  return [...parts, text.slice(at)].filter((part) => part !== '');
}
