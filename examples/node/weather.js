// MORTISE_BASE_URL=… MORTISE_API_KEY=… MORTISE_MODEL=… node examples/node/weather.js "Do I need a coat in Oslo?"
import { AgentRuntime, defineTool } from '@mortise/agent';
import { z } from 'zod';

const forecasts = new Map([
  ['Oslo', '-4 °C, snow'],
  ['Lisbon', '16 °C, sun'],
]);

const getWeather = defineTool({
  name: 'get_weather',
  description: "Today's weather in a city, from sample data.",
  inputSchema: z.object({ city: z.string() }),
  annotations: { readOnlyHint: true },
  callback: ({ city }) => forecasts.get(city) ?? `There is no forecast for ${city}.`,
});

const runtime = new AgentRuntime({
  baseUrl: process.env.MORTISE_BASE_URL,
  apiKey: process.env.MORTISE_API_KEY,
  model: process.env.MORTISE_MODEL,
  tools: [getWeather],
});

const { usage } = await runtime.run(process.argv[2] ?? 'Do I need a coat in Oslo?', [], {
  onTextDelta: (text) => process.stdout.write(text),
  onToolCallEnd: ({ name, result }) => console.error(`${name}: ${result.text}`),
});
console.log(`\n${usage.inputTokens} tokens in, ${usage.outputTokens} out`);
