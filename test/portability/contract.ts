// What the runtime must do on every platform. This file runs there, so it uses nothing but the runtime.
import { AgentRuntime, emptyChat, reduceChat } from '@mortise/agent';
import { parseMarkdown } from '@mortise/agent/markdown';
import { z } from 'zod';

// Otherwise zod tries eval once, which a content security policy reports.
z.config({ jitless: true });

const call = (name, args) => ({ calls: [{ name, arguments: args }] });
const done = { text: 'Done.' };
const toolTexts = ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const cityJson = {
  type: 'object',
  properties: { city: { $ref: '#/$defs/name' } },
  $defs: { name: { type: 'string' } },
};
const weather = (extra = {}) => ({
  name: 'weather',
  description: 'The weather in a city.',
  inputSchema: cityJson,
  callback: ({ city }) => `Snow in ${city}`,
  ...extra,
});

const validates = (inputSchema) => ({
  replies: [call('weather', { city: 7 }), call('weather', { city: 'Oslo' }), done],
  async run(config) {
    const result = await new AgentRuntime({ ...config, tools: [weather({ inputSchema })] }).run('Go');
    return toolTexts(result).map((text) => text.split(/: (?=[A-Z])/)[0]);
  },
  expected: ['Invalid arguments for weather:\ncity', 'Snow in Oslo'],
});

/** Each case has the endpoint's `replies`, and what `run` must make of them. */
export const contract = {
  'streams reasoning, text and usage': {
    replies: [{ reasoning: 'Hm.', text: '**榫卯** 🪵 holds', usage: { prompt_tokens: 7, completion_tokens: 5 } }],
    async run(config) {
      const events = [];
      const { text, usage } = await new AgentRuntime(config).run('Go', [], { onEvent: (event) => events.push(event) });
      const [{ parts }] = events.reduce(reduceChat, emptyChat).turns;
      return [parts, usage.inputTokens, JSON.stringify(parseMarkdown(text)).includes('"strong"')];
    },
    expected: [
      [
        { type: 'reasoning', text: 'Hm.' },
        { type: 'text', text: '**榫卯** 🪵 holds' },
      ],
      7,
      true,
    ],
  },
  'validates against a JSON Schema': validates(cityJson),
  'validates against a zod schema': validates(z.object({ city: z.string() })),
  'parses arguments as they stream': {
    replies: [call('weather', { city: 'Trondheim' }), done],
    async run(config) {
      const seen = [];
      const onToolCallDelta = (_fragment, { args }) => args.city && seen.push(args.city);
      await new AgentRuntime({ ...config, tools: [weather()] }).run('Go', [], { onToolCallDelta });
      return seen;
    },
    expected: ['Tro', 'Trondhe', 'Trondheim'],
  },
  'calculates exactly': {
    replies: [call('calculate', { expression: '0.1 + 0.2' }), done],
    run: async (config) => toolTexts(await new AgentRuntime(config).run('Go')),
    expected: ['0.3'],
  },
  'runs a plan': {
    replies: [
      call('submit_plan', {
        steps: ['Oslo', 'Bergen'].map((city) => ({ step_id: city, name: city, tool: 'weather', args: { city } })),
      }),
      done,
    ],
    async run(config) {
      const { changes, modelCalls } = await new AgentRuntime({ ...config, tools: [weather()], planning: true }).run(
        'Go',
      );
      return [changes.length, modelCalls];
    },
    expected: [2, 2],
  },
  'waits for approval as JSON': {
    replies: [call('weather', { city: 'Oslo' }), done],
    async run(config) {
      const start = () => new AgentRuntime({ ...config, tools: [weather({ annotations: { destructiveHint: true } })] });
      const { status, state } = await start().run('Go');
      return [status, toolTexts(await start().resume(JSON.parse(JSON.stringify(state)), true))];
    },
    expected: ['waiting', ['Snow in Oslo']],
  },
  'stops in the middle of a reply': {
    replies: [{ text: 'One '.repeat(500), delayMs: 5 }],
    async run(config) {
      const runtime = new AgentRuntime(config);
      const { status, text } = await runtime.run('Go', [], { onTextDelta: () => runtime.cancel() });
      return [status, text];
    },
    expected: ['cancelled', 'One '],
  },
  'gives up on a tool that hangs': {
    replies: [call('weather', {}), done],
    async run(config) {
      const tools = [weather({ timeoutMs: 20, callback: () => new Promise(() => {}) })];
      return toolTexts(await new AgentRuntime({ ...config, tools }).run('Go'));
    },
    expected: ['weather did not finish in 0.02 s. It may have taken effect.'],
  },
  'retries a passing fault and names a lasting one': {
    replies: [
      { status: 429, body: {}, headers: { 'retry-after': '0' } },
      { status: 401, body: { error: { message: 'No.' } } },
    ],
    run: (config) => new AgentRuntime(config).run('Go').catch(({ code }) => code),
    expected: 'unauthorized',
  },
};

/** Runs a case against the endpoint at `origin`. The result is JSON text, which can cross into any engine. */
export async function runCase(name, origin, platform) {
  const baseUrl = `${origin}/${Object.keys(contract).indexOf(name)}`;
  return JSON.stringify(await contract[name].run({ baseUrl, model: 'scripted', platform }));
}
