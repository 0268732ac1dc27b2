import { AgentError, type AgentErrorCode, messageOf } from '../errors.ts';
import { isRecord, tryParse } from '../json/values.ts';
import { DEFAULT_MODEL } from './providers.ts';

/** Whom we called, for messages. The key is here only to be kept out of them. */
export interface Callee {
  host: string;
  model: string;
  /** Absent when another library holds it. */
  apiKey?: string;
}

const DETAIL_LIMIT = 400;
const WRONG_KEY = /api.?key.{0,12}(not valid|invalid|expired)|(invalid|incorrect|valid).{0,4}api.?key/i;
const NO_CREDIT = /insufficient.(quota|balance|credit)|credit balance|余额不足/i;
const TOO_LONG = /context.(length|window|size)|(prompt|input) is too long|input (length|token count)|token limit:/i;
const NO_MODEL =
  /model.{0,80}(not.{0,3}(found|exist)|decommissioned|retired)|(unknown|invalid|valid|supported).{0,8}model|模型不存在/i;

/** Explains an HTTP error, or an error sent inside a stream, whose `status` is then 200. */
export function refusal(callee: Callee, httpStatus: number, body: string): AgentError {
  // Gemini wraps its error in an array.
  const [parsed] = [tryParse(body)].flat();
  const error = isRecord(parsed) ? (parsed.error ?? parsed) : undefined;
  const fields = isRecord(error) ? error : { message: error };
  const said = fields.message ?? fields.detail ?? (body.trimStart().startsWith('<') ? '' : body);
  const detail = (typeof said === 'string' ? said : JSON.stringify(said)).trim();
  const innerStatus = Number(fields.status_code ?? fields.code);
  const status = httpStatus >= 300 ? httpStatus : innerStatus >= 400 && innerStatus < 600 ? innerStatus : 500;

  const [code, advice] = classify(callee, status, `${detail} ${fields.code ?? ''}`);
  const quoted = detail && ` It said: ${withoutKey(detail, callee).slice(0, DETAIL_LIMIT)}`;
  return new AgentError(code, advice + quoted);
}

function classify({ host, model, apiKey }: Callee, status: number, said: string): [AgentErrorCode, string] {
  if (status === 402 || NO_CREDIT.test(said))
    return ['no_credit', `The account at ${host} is out of credit. Top it up.`];
  if (status === 401 || (status === 403 && !/region|country/i.test(said)) || WRONG_KEY.test(said)) {
    return [
      'unauthorized',
      apiKey === '' ? `${host} needs an API key. Set one.` : `${host} refused the API key. Check the key.`,
    ];
  }
  if (status === 429) return ['rate_limited', `${host} is limiting requests. Try again later.`];
  if (status === 413 || TOO_LONG.test(said)) {
    return ['context_too_long', `The conversation is too long for "${model}". Shorten it or start a new one.`];
  }
  if (status >= 500 || status === 408) return ['provider_failed', `${host} failed (HTTP ${status}). Try again.`];
  if (/not support tools|support tool use/.test(said))
    return ['request_refused', `"${model}" cannot call tools. Choose a model that can.`];
  if (NO_MODEL.test(said) || (status === 404 && said.includes(model))) {
    const advice = model === 'deepseek-chat' ? `It was retired: use "${DEFAULT_MODEL}".` : 'Check its name.';
    return ['unknown_model', `${host} does not offer the model "${model}". ${advice}`];
  }
  if (status < 400 || status === 404 || status === 405) return ['not_configured', notAnEndpoint(host, status)];
  return ['request_refused', `${host} refused the request (HTTP ${status}).`];
}

export function notAnEndpoint(host: string, status: number): string {
  return `${host} has no chat endpoint at this base URL (HTTP ${status}). Check the URL: most end in /v1.`;
}

export function unreachable(callee: Callee, cause: unknown): AgentError {
  // Node reports a failure to connect to several addresses as an error with a code and no message.
  const reason = withoutKey(messageOf(cause) || String((cause as { code?: string }).code), callee);
  const advice = 'Check the base URL, and that the server is running.';
  return new AgentError('unreachable', `Could not reach ${callee.host} (${reason}). ${advice}`, { cause });
}

export function silent({ host }: Callee, ms: number): AgentError {
  return new AgentError('timeout', `${host} sent nothing for ${ms / 1000} s. Try again.`);
}

export function brokenOff({ host }: Callee): AgentError {
  return new AgentError('incomplete_reply', `The reply from ${host} broke off before its end. Try again.`);
}

function withoutKey(text: string, { apiKey = '' }: Callee): string {
  // Servers that need no key are given placeholders such as "x", which would match ordinary words.
  return apiKey.length < 6 ? text : text.split(apiKey).join('[key]');
}
