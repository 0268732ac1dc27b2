import { createHmac } from 'node:crypto';
import { replaceSecrets } from '@mortise/agent/mcp';
import type { ServerFields } from '../api/settings-schemas.ts';
import { Refusal } from '../refusal.ts';

const MARK = /<hidden:[\da-f]{8}>/g;
const VARIABLE = /^(Bearer )?\$\{[\w:-]+\}$/;

/** Stands a mark in for each secret of one server, so that its entry can be edited without being seen. */
export class Secrets {
  /** The entry as a browser may have it. */
  readonly shown: ServerFields;
  private readonly byMark = new Map<string, string>();
  private readonly key: string;

  constructor(fields: ServerFields, key: string) {
    this.key = key;
    const { command, url, args, env, headers } = fields;
    const hideValues = (values: typeof env): typeof env =>
      values && Object.fromEntries(Object.entries(values).map(([name, value]) => [name, this.hide(value)]));
    this.shown = {
      ...fields,
      command: command && this.hideParts(command),
      url: url && this.hideParts(url),
      args: args?.map((arg, index) => this.hideParts(arg, args[index - 1])),
      env: hideValues(env),
      headers: hideValues(headers),
    };
  }

  /** For a message, which may quote the command line. */
  scrub(text: string): string {
    const long = [...this.byMark.values()].filter(({ length }) => length >= 8);
    return long.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
  }

  restore(fields: ServerFields): ServerFields {
    return JSON.parse(JSON.stringify(fields), (_, value) => (typeof value === 'string' ? this.reveal(value) : value));
  }

  private reveal(text: string): string {
    return text.replace(MARK, (mark) => {
      const secret = this.byMark.get(mark);
      if (secret !== undefined) return this.reveal(secret);
      throw new Refusal(
        'invalid_request',
        `${mark} stands for no saved value. Type the value, or open the form again.`,
      );
    });
  }

  private hideParts(text: string, after?: string): string {
    return replaceSecrets(text, (secret) => this.hide(secret), after);
  }

  private hide(secret: string): string {
    if (!secret || (VARIABLE.test(secret) && !secret.includes(':-'))) return secret;
    const mark = `<hidden:${createHmac('sha256', this.key).update(secret).digest('hex').slice(0, 8)}>`;
    this.byMark.set(mark, secret);
    return mark;
  }
}

export function hasMarks(fields: ServerFields): boolean {
  return JSON.stringify(fields).search(MARK) >= 0;
}
