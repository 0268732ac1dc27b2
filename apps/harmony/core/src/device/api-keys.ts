import { host } from './host.ts';

/** A key belongs to an origin, so changing the model's address never sends it to another provider. */
function aliasFor(baseUrl: string): string | undefined {
  const address = baseUrl.trim();
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? `mortise ${new URL(address).origin}` : undefined;
}

export async function saveApiKey(baseUrl: string, apiKey: string): Promise<void> {
  const alias = aliasFor(baseUrl);
  if (!alias) throw new Error('The base URL must be an address that starts with https:// or http://.');
  await (apiKey.trim() ? host.secrets.write(alias, apiKey.trim()) : host.secrets.remove(alias));
}

export async function readApiKey(baseUrl: string): Promise<string | undefined> {
  const alias = aliasFor(baseUrl);
  return alias && host.secrets.read(alias);
}

export async function hasApiKey(baseUrl: string): Promise<boolean> {
  return Boolean(await readApiKey(baseUrl));
}
