import { AgentError } from '../errors.ts';
import type { Callee } from './provider-errors.ts';
import { DEFAULT_MODEL, findProvider, hostOf, providers } from './providers.ts';
import { RequestBody } from './request-body.ts';

export interface EndpointConfig {
  /** With or without a trailing slash or `/chat/completions`. In a browser it may be a path. */
  baseUrl?: string;
  apiKey?: string;
  model?: string;
  /** The id of a preset. It supplies `baseUrl` and `model`, or says what stands behind a proxy. */
  provider?: string;
  temperature?: number;
  maxOutputTokens?: number;
  headers?: Record<string, string>;
  /** Merged into every request, for options that only one provider has. */
  extraBody?: Record<string, unknown>;
}

export interface Endpoint {
  url: string;
  headers: Record<string, string>;
  callee: Callee;
  source: string;
  body: RequestBody;
}

export function resolveEndpoint(config: EndpointConfig): Endpoint {
  const preset = providers.find(({ id }) => id === config.provider);
  const baseUrl = config.baseUrl?.trim() || preset?.baseUrl || '';
  const model = config.model?.trim() || (preset?.model ?? DEFAULT_MODEL);
  const apiKey = config.apiKey?.trim() ?? '';

  // There is no default address: a key must never go to a provider that nobody chose.
  const problem =
    (config.provider && !preset && `Unknown provider. Use one of: ${providers.map(({ id }) => id).join(', ')}.`) ||
    (!/^(https?:\/\/[^\s/]|\/)/i.test(baseUrl) && 'Set the base URL of a model, starting with https:// or http://.') ||
    (!model && 'Set the name of a model.') ||
    (/[^ -~]/.test(apiKey) && 'The API key has a line break or a character outside ASCII. Paste it again.');
  if (problem) throw new AgentError('not_configured', problem);

  const provider = preset ?? findProvider(baseUrl, model);
  const source = `${provider?.id ?? ''}:${model}`;
  return {
    url: baseUrl.replace(/\/*(chat\/completions\/*)?(\?.*)?$/, '/chat/completions$2'),
    headers: {
      'content-type': 'application/json',
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...config.headers,
    },
    callee: { host: hostOf(baseUrl), model, apiKey },
    source,
    body: new RequestBody({ ...config, model, source, quirks: provider?.quirks ?? {} }),
  };
}
