import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { Settings } from '../../data-folder/settings.ts';
import { randomId } from '../../random-id.ts';

export const SECRETS_KEY = 'secrets.key';

const CIPHER = 'aes-256-gcm';

/** Settings that are kept as encrypted JSON. Each has a key of its own, so none can stand in for another. */
export class SealedSettings {
  private readonly settings: Settings;
  private readonly givenKey: string | undefined;
  private readonly keys: Settings;

  /** Without a key, one is generated and kept in `keys`. */
  constructor(settings: Settings, key?: string, keys = settings) {
    this.settings = settings;
    this.givenKey = key || undefined;
    this.keys = keys;
  }

  async write(name: string, value: unknown): Promise<void> {
    if (!this.givenKey) await this.keys.create(SECRETS_KEY, randomId(32));
    const iv = randomBytes(12);
    const cipher = createCipheriv(CIPHER, await this.keyFor(name), iv);
    const sealed = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    await this.settings.write(name, Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString('base64'));
  }

  /** `what` names it in an error. */
  async read<Value>(name: string, what: string): Promise<Value | undefined> {
    const stored = await this.settings.read(name);
    if (stored === undefined) return undefined;
    const bytes = Buffer.from(stored, 'base64');
    try {
      const decipher = createDecipheriv(CIPHER, await this.keyFor(name), bytes.subarray(0, 12), { authTagLength: 16 });
      decipher.setAuthTag(bytes.subarray(12, 28));
      return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString());
    } catch {
      throw new Error(`${what} cannot be decrypted. Restore the key that it was stored with, or store it again.`);
    }
  }

  private async keyFor(name: string): Promise<Buffer> {
    const key = this.givenKey ?? (await this.keys.read(SECRETS_KEY));
    if (!key) throw new Error(`${this.keys.placeOf(SECRETS_KEY)} is missing or empty.`);
    return Buffer.from(hkdfSync('sha256', key, '', name, 32));
  }
}
