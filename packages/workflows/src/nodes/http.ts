import { clip, isRecord } from '@mortise/agent/documents';
import type { NodeType } from '../definition/node-type.ts';
import type { SecretText } from '../expressions/template.ts';
import { type HttpResponse, need } from '../run/effects.ts';

interface Settings {
  url: SecretText;
  method?: string;
  headers: Record<string, SecretText>;
  body?: unknown;
  format: keyof typeof FORMATS;
  accept: number[];
}

const FORMATS = {
  json: { contentType: 'application/json', encode: (body: unknown): string => JSON.stringify(body) },
  form: { contentType: 'application/x-www-form-urlencoded', encode: encodeForm },
  text: { contentType: 'text/plain; charset=utf-8', encode: asText },
};

const CREDENTIAL = /authorization|cookie|api[-_]?key|token$|secret|password/i;

export const http: NodeType<Settings, HttpResponse> = {
  type: 'http',
  title: 'HTTP request',
  description: 'Sends a request. Values are encoded for you. A status from 400 up fails it, unless it is accepted.',
  group: 'action',
  settings: {
    url: { type: 'url', required: true, hint: 'the host must be written out' },
    method: {
      type: 'text',
      options: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      fixed: true,
      hint: 'by default POST with a body, and otherwise GET',
    },
    headers: { type: 'headers', default: {}, hint: 'such as {"Authorization":"Bearer {{secrets.CRM}}"}' },
    body: { type: 'json', hint: 'write JSON as an object, not as text' },
    format: { type: 'text', options: Object.keys(FORMATS), default: 'json', fixed: true },
    accept: { type: 'list', default: [], fixed: true, hint: 'statuses, such as [404]' },
  },
  output: '{status, headers, body}',
  check({ url, method, headers, body }) {
    if (!/^https?:\/\/[^/?#@{\s]+([/?#]|$)/i.test(String(url))) {
      return '"url" must start with its scheme and host written out, such as https://api.example.com/, with no password.';
    }
    const query = Array.from(String(url).matchAll(/[?&]([\w-]+)=([^&]+)/g), ([, name = '', value]) => [name, value]);
    const [exposed] =
      [...Object.entries(headers), ...query].find(
        ([name, value]) => CREDENTIAL.test(String(name)) && !String(value).includes('{{'),
      ) ?? [];
    if (exposed) return `"${exposed}" holds a credential, which a workflow must not. Write {{secrets.NAME}}.`;
    if (typeof body === 'string' && /^\s*(\{\s*"|\[\s*["{])/.test(body)) {
      return '"body" is JSON as text, in which values cannot be encoded. Write it as an object.';
    }
    return method === 'GET' && body !== undefined ? 'A GET has no "body". Put the values in the URL.' : undefined;
  },
  sample: () => ({ status: 200, headers: {}, body: {} }),
  async run({ url, headers, body, method = body === undefined ? 'GET' : 'POST', format, accept }, { effect }) {
    const { contentType, encode } = FORMATS[format];
    const given = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
    const request =
      body === undefined
        ? { method, url, headers: given }
        : { method, url, headers: { 'content-type': [contentType], ...given }, body: encode(body) };
    const response = await effect((effects, call) => need(effects, 'http')(request, call));
    if (response.status < 400 || accept.includes(response.status)) return response;
    throw new Error(`The server answered ${response.status}: ${clip(asText(response.body), 300)}`);
  },
};

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function encodeForm(body: unknown): string {
  if (!isRecord(body)) throw new Error('"body" must be an object to be sent as a form.');
  const fields = Object.entries(body).filter(([, value]) => value !== undefined);
  return fields.map(([name, value]) => [name, asText(value ?? '')].map(encodeURIComponent).join('=')).join('&');
}
