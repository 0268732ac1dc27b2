import type { Settings } from '../../data-folder/settings.ts';
import { SealedSettings } from './sealed-settings.ts';
import type { Secret, SecretSource } from './used-secrets.ts';

export const SECRETS = 'secrets';

const NAME = /^[A-Z][A-Z0-9_]{0,63}$/;
/** A shorter value would be hidden wherever its characters happen to occur in an answer. */
const SHORTEST = 6;

/** Secrets, a setting each. A value is encrypted together with its hosts, so neither can be swapped. */
export class SecretVault implements SecretSource {
  private readonly settings: Settings;
  private readonly sealed: SealedSettings;

  /** Without a key, one is generated and kept in `keys`. */
  constructor(settings: Settings, key?: string, keys = settings) {
    this.settings = settings;
    this.sealed = new SealedSettings(settings, key, keys);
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
    await this.sealed.write(`${SECRETS}/${name}`, { value, origins });
    return origins;
  }

  async remove(name: string): Promise<void> {
    const names = await this.names();
    if (!names.includes(name))
      throw new Error(`There is no secret "${name}". There are: ${names.join(', ') || 'none'}.`);
    await this.settings.remove(`${SECRETS}/${name}`);
  }

  async reveal(name: string): Promise<Secret | undefined> {
    if (!NAME.test(name)) return undefined;
    const found = await this.sealed.read<Omit<Secret, 'name'>>(`${SECRETS}/${name}`, `The secret ${name}`);
    return found && { name, ...found };
  }
}

function originOf(host: string): string {
  const address = host.includes('://') ? host : `https://${host}`;
  if (/^https?:\/\/[^/?#@*]+\/?$/i.test(address) && URL.canParse(address)) return new URL(address).origin;
  throw new Error(`"${host}" is not a host. Give one such as api.example.com, with no path or wildcard.`);
}
