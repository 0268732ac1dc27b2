import { parseArgs } from 'node:util';
import { compare } from './compare.ts';
import type { ChatRequest } from './meter.ts';
import { streamMinimalReply } from './minimal-reply.ts';

const { values } = parseArgs({ options: { json: { type: 'boolean' }, scripted: { type: 'boolean' } } });
const { MORTISE_BASE_URL: baseUrl, MORTISE_API_KEY: apiKey, MORTISE_MODEL } = process.env;
const model = values.scripted ? 'scripted' : baseUrl && MORTISE_MODEL;
if (!model) {
  console.error('Set MORTISE_BASE_URL, MORTISE_MODEL and, if one is needed, MORTISE_API_KEY. Or pass --scripted.');
  process.exit(2);
}

function forward(request: ChatRequest): Promise<Response> {
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const url = `${baseUrl?.replace(/\/+$/, '')}/chat/completions`;
  return fetch(url, { method: 'POST', headers, body: JSON.stringify(request) });
}

const comparisons = await compare([50, 500, 2000], model, values.scripted ? streamMinimalReply : forward);
if (values.json) console.log(JSON.stringify({ model, comparisons }));
else console.table(comparisons);
