import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { Settings } from '../../data-folder/settings.ts';
import { randomId } from '../../random-id.ts';
import type { Secret, SecretSource } from './used-secrets.ts';

export const SECRETS = 'secrets';
export const SECRETS_KEY = 'secrets.key';

const NAME = /^[A-Z][A-Z0-9_]{0,63}$/;
const CIPHER = 'aes-256-gcm';
/** A shorter value would be hidden wherever its characters happen to occur in an answer. */
const SHORTEST = 6;

/** Secrets, a setting each. A value is encrypted together with its hosts, so neither can be swapped. */
export class SecretVault implements SecretSource {
  private readonly settings: Settings;
  private readonly givenKey: string | undefined;

  /** Without a key, one is generated and kept among the settings. */
  constructor(settings: Settings, key?: string) {
    this.settings = settings;
    this.givenKey = key || undefined;
  }

  async names(): Promise<string[]> {
    return (await this.settings.namesIn(SECRETS)).filter((name) => NAME.test(name)).sort();
  }

  /** A host means HTTPS, unless it is written with `http://`. Answers the origins that it is bound to. */
  async store(name: string, value: string, hosts: readonly string[]): Promise<string[]> {
    if (!NAME.test(name)) throw new Error("A secret's name is in capitals, digits and underscores, such as CRM_TOKEN.");
    if (value.length < SHORTEST || /[^ -~]/.test(value)) {
      throw new Error(`A secret is one line of ASCII, of ${SHORTEST} characters or more.`);
    }
    const origins = hosts.map(originOf);
    if (!this.givenKey) await this.settings.create(SECRETS_KEY, randomId(32));
    const iv = randomBytes(12);
    const cipher = createCipheriv(CIPHER, await this.keyFor(name), iv);
    const sealed = Buffer.concat([cipher.update(JSON.stringify({ value, origins })), cipher.final()]);
    await this.settings.write(
      `${SECRETS}/${name}`,
      Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString('base64'),
    );
    return origins;
  }

  async remove(name: string): Promise<void> {
    const names = await this.names();
    if (!names.includes(name))
      throw new Error(`There is no secret "${name}". There are: ${names.join(', ') || 'none'}.`);
    await this.settings.remove(`${SECRETS}/${name}`);
  }

  async reveal(name: string): Promise<Secret | undefined> {
    const stored = NAME.test(name) ? await this.settings.read(`${SECRETS}/${name}`) : undefined;
    if (stored === undefined) return undefined;
    const bytes = Buffer.from(stored, 'base64');
    try {
      const decipher = createDecipheriv(CIPHER, await this.keyFor(name), bytes.subarray(0, 12), { authTagLength: 16 });
      decipher.setAuthTag(bytes.subarray(12, 28));
      return { name, ...JSON.parse(Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString()) };
    } catch {
      throw new Error(
        `The secret ${name} cannot be decrypted. Restore the key that it was stored with, or store it again.`,
      );
    }
  }

  private async keyFor(name: string): Promise<Buffer> {
    const key = this.givenKey ?? (await this.settings.read(SECRETS_KEY));
    if (!key) throw new Error(`${this.settings.placeOf(SECRETS_KEY)} is missing or empty.`);
    return Buffer.from(hkdfSync('sha256', key, '', name, 32));
  }
}

function originOf(host: string): string {
  const address = host.includes('://') ? host : `https://${host}`;
  if (/^https?:\/\/[^/?#@*]+\/?$/i.test(address) && URL.canParse(address)) return new URL(address).origin;
  throw new Error(`"${host}" is not a host. Give one such as api.example.com, with no path or wildcard.`);
}
