import { isRecord } from '@mortise/agent/documents';
import { isInPath, type SecretText } from '@mortise/workflows';

export interface Secret {
  name: string;
  value: string;
  /** The only ones that it may be sent to. */
  origins: string[];
}

export interface SecretSource {
  reveal(name: string): Promise<Secret | undefined>;
}

/** The secrets of one request. Their values leave it only on the way to their hosts. */
export class UsedSecrets {
  private readonly secrets: Secret[];

  static async gather(source: SecretSource, texts: SecretText[]): Promise<UsedSecrets> {
    const names = new Set(texts.flat().flatMap((piece) => (typeof piece === 'string' ? [] : piece.secret)));
    const secrets: Secret[] = [];
    for (const name of names) {
      const secret = await source.reveal(name);
      if (!secret) throw new Error(`There is no secret "${name}". Add it with: mortise secret ${name} HOST`);
      secrets.push(secret);
    }
    return new UsedSecrets(secrets);
  }

  private constructor(secrets: Secret[]) {
    // Longest first, in case one holds another.
    this.secrets = secrets.toSorted((a, b) => b.value.length - a.value.length);
  }

  spell(text: SecretText): string {
    return text.map((piece) => (typeof piece === 'string' ? piece : this.reveal(piece.secret))).join('');
  }

  spellUrl(text: SecretText): string {
    const encode = (name: string, index: number): string =>
      (isInPath(text.slice(0, index)) ? encodePath : encodeURIComponent)(this.reveal(name));
    return text.map((piece, index) => (typeof piece === 'string' ? piece : encode(piece.secret, index))).join('');
  }

  requireBoundTo({ origin }: URL): void {
    const stray = this.secrets.find(({ origins }) => !origins.includes(origin));
    if (stray) throw new Error(`the secret ${stray.name} goes only to ${stray.origins.join(', ')}, not to ${origin}.`);
  }

  occurIn(text: string): boolean {
    return this.hideIn(text) !== text;
  }

  /** Servers echo what they were sent, above all in errors. */
  hideIn<Json>(json: Json): Json {
    if (this.secrets.length === 0) return json;
    const hide = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(hide);
      if (isRecord(value)) return Object.fromEntries(Object.entries(value).map((entry) => entry.map(hide)));
      let text = String(value);
      for (const secret of this.secrets) {
        for (const form of formsOf(secret.value)) text = text.replaceAll(form, `[secret ${secret.name}]`);
      }
      return text === String(value) ? value : text;
    };
    return hide(json) as Json;
  }

  private reveal(wanted: string): string {
    return this.secrets.find(({ name }) => name === wanted)?.value ?? '';
  }
}

/** The secret part of a chat service's webhook URL spans several segments. */
function encodePath(value: string): string {
  return value.split('/').map(encodeURIComponent).join('/');
}

function formsOf(value: string): string[] {
  const inJson = JSON.stringify(value).slice(1, -1);
  const inUrl = encodeURIComponent(value);
  const inQuery = new URLSearchParams({ value }).toString().slice('value='.length);
  return [
    value,
    inJson,
    inJson.replaceAll('/', '\\/'),
    inUrl,
    encodePath(value),
    inUrl.replaceAll("'", '%27'),
    inQuery,
    Buffer.from(value).toString('base64'),
  ];
}
