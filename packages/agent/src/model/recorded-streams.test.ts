import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { describeWith } from '../../../../test/needs.ts';
import { AgentRuntime, LlmClient } from '../index.ts';
import { cannedPlatform } from './canned-platform.fixture.ts';

const hello = [{ role: 'user', content: 'Hello' }];
const PRESETS = {
  deepseek: 'deepseek',
  groq: 'groq',
  mistral: 'mistral',
  ollama: 'ollama',
  openai: 'openai',
  openrouter: 'openrouter',
  qwen: 'qwen',
  zai: 'glm',
  llamacpp: 'llama.cpp',
};
const ERRORS = {
  'groq-tool-use-failed.sse': 'Tool call validation failed',
  'openrouter-stream-error.sse': 'Token limit reached',
};

function load(file) {
  const text = readFileSync(file, 'utf8');
  const body = file.endsWith('.sse')
    ? text
    : `${text.trim().replace(/^/gm, 'data: ').replace(/\n/g, '\n\n')}\n\ndata: [DONE]\n\n`;
  return { body, chunks: [...body.matchAll(/^data: ?(\{.*)$/gm)].map(([, json]) => JSON.parse(json)) };
}

/** What a whole recording says, worked out naively and with none of the client's code. */
function meaningOf(chunks) {
  const deltas = chunks.map((chunk) => chunk.choices?.[0]?.delta ?? {});
  const join = (pick) => deltas.map((delta) => pick(delta) ?? '').join('');
  const content = join(({ content }) => (Array.isArray(content) ? content[0].text : content));
  const tagged = /^\s*<think>(.*?)<\/think>\s*(.*)$/s.exec(content);
  const calls = [];
  for (const { index = 0, id, function: part } of deltas.flatMap((delta) => delta.tool_calls ?? [])) {
    calls[index] ??= { id, name: part.name, arguments: '' };
    calls[index].arguments += part.arguments ?? '';
  }
  const usage = chunks.findLast((chunk) => chunk.usage)?.usage ?? {};
  return {
    content: tagged?.[2] ?? content,
    reasoning:
      tagged?.[1] ??
      join((delta) => delta.reasoning_content ?? delta.reasoning ?? delta.content?.[0]?.thinking?.[0].text),
    calls,
    details: deltas.flatMap((delta) => delta.reasoning_details ?? []),
    usage: {
      inputTokens: usage.prompt_tokens ?? 0,
      outputTokens: usage.completion_tokens ?? 0,
      cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
    },
  };
}

describeWith(['corpus'], 'recorded streams', ({ corpus }) => {
  const folder = path.join(corpus, 'streams');
  for (const name of readdirSync(folder).filter((file) => /\.(sse|txt)$/.test(file))) {
    const { body, chunks } = load(path.join(folder, name));
    const { content, reasoning, calls, details, usage } = meaningOf(chunks);
    const config = { baseUrl: '/v1', provider: PRESETS[name.split('-')[0]], model: chunks[0].model };

    async function expectMeaning(settings) {
      const heard = { content: '', reasoning: '', arguments: '' };
      const reply = new LlmClient({ ...config, ...settings }).chat(hello, [], '', undefined, {
        onText: (text) => (heard.content += text),
        onReasoning: (text) => (heard.reasoning += text),
        onToolCallDelta: (text) => (heard.arguments += text),
      });
      if (ERRORS[name]) {
        await expect(reply).rejects.toThrow(ERRORS[name]);
      } else {
        const { message, ...rest } = await reply;
        expect([message.content, message.reasoning ?? '', message.toolCalls ?? [], rest.usage]).toEqual([
          content,
          reasoning,
          calls,
          usage,
        ]);
      }
      expect(heard).toEqual({ content, reasoning, arguments: calls.map((call) => call.arguments).join('') });
    }

    test(`${name} means the same wherever it is split`, async () => {
      await expectMeaning({ platform: cannedPlatform([body]) });
      await expectMeaning({ platform: cannedPlatform([...body]) });
      await expectMeaning({ platform: cannedPlatform([body.replace(/\r?\n/g, '\r\n')]) });

      // Over a socket: cut inside every character that has several bytes, and at random places.
      const bytes = Buffer.from(body);
      const cuts = new Set(fc.sample(fc.nat(bytes.length), { seed: 3, numRuns: 200 }));
      for (const [at, byte] of bytes.entries()) if (byte >> 6 === 2) cuts.add(at);
      const endpoint = await serveEndpoint(async ({ response }) => {
        let from = 0;
        for (const cut of [...cuts].sort((a, b) => a - b)) {
          response.write(bytes.subarray(from, cut));
          from = cut;
          await tick();
        }
        response.end(bytes.subarray(from));
      });
      await expectMeaning({ baseUrl: endpoint.baseUrl }).finally(endpoint.close);
    });

    if (ERRORS[name]) continue;
    test(`${name} is followed by a request that gives its provider back what it needs`, async () => {
      const platform = cannedPlatform([body]);
      const tools = calls.map((call) => ({ name: call.name, description: '', inputSchema: {}, callback: () => 'ok' }));
      const runtime = new AgentRuntime({ ...config, platform, tools });
      const { messages } = await runtime.run('Hello');
      if (calls.length === 0) await runtime.run('Again', JSON.parse(JSON.stringify(messages)));

      const [, assistant, ...after] = platform.requests[1].messages;
      const { role, tool_calls = [], reasoning_details = [], content: sentContent, ...extra } = assistant;
      expect(sentContent).toBe(content);
      expect(tool_calls).toEqual(
        calls.map(({ id, ...call }) => ({
          id,
          type: 'function',
          function: { ...call, arguments: call.arguments || '{}' },
        })),
      );
      expect(after.flatMap((message) => message.tool_call_id ?? [])).toEqual(calls.map(({ id }) => id));
      for (const field of ['text', 'data', 'signature']) {
        const whole = (list) => list.map((detail) => detail[field] ?? '').join('');
        expect(whole(reasoning_details)).toBe(whole(details));
      }
      if (name.includes('signed')) expect(reasoning_details).toHaveLength(1);

      const field = ['reasoning_content', 'reasoning'].find((key) =>
        chunks.some((chunk) => chunk.choices[0]?.delta[key]),
      );
      if (/^(deepseek|avian-kimi|llm-variant)/.test(name)) expect(extra).toEqual({ reasoning_content: reasoning });
      else expect(extra).toEqual(field && calls.length > 0 && details.length === 0 ? { [field]: reasoning } : {});
    });
  }
});
