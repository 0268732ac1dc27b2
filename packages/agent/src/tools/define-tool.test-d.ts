// The type checker runs this file: it compiles only if each schema gives its callback the right arguments.
import { expectTypeOf } from 'vitest';
import { z } from 'zod';
import { AgentRuntime, defineTool } from '../index.ts';

const about = { name: 'weather', description: 'The weather in a city.' };

const fromZod = defineTool({
  ...about,
  inputSchema: z.object({ city: z.string(), days: z.number().default(1) }),
  callback: (args) => String(expectTypeOf(args).toEqualTypeOf<{ city: string; days: number }>()),
});

const fromShape = defineTool({
  ...about,
  inputSchema: { unit: z.enum(['C', 'F']) },
  callback: ({ unit }) => String(expectTypeOf(unit).toEqualTypeOf<'C' | 'F'>()),
});

const fromJson = defineTool({
  ...about,
  inputSchema: {
    type: 'object',
    properties: { city: { type: 'string' }, days: { type: 'integer', default: 1 } },
    required: ['city'],
  },
  callback({ city, days }) {
    expectTypeOf(days).toEqualTypeOf<number | undefined>();
    return String(expectTypeOf(city).toEqualTypeOf<string>());
  },
});

new AgentRuntime({ tools: [fromZod, fromShape, fromJson], beforeTool(): void {}, async afterTool(): Promise<void> {} });
