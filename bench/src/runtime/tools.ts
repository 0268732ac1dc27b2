import type { BenchTool } from './contenders/contender.ts';

export type SchemaKind = 'json' | 'zod';
type Schemas = Pick<BenchTool, 'json' | 'zod'>;

/** `search_0` and onwards: tools of the size that real ones have. */
export async function searchTools(count: number, kind: SchemaKind, execute: () => string): Promise<BenchTool[]> {
  const z = kind === 'zod' ? (await import('zod')).z : undefined;
  const schemas = (): Schemas => ({
    json: {
      type: 'object',
      properties: {
        query: { type: 'string', description: 'What to look for' },
        limit: { type: 'integer', minimum: 1, maximum: 100 },
        order: { type: 'string', enum: ['newest', 'oldest', 'relevance'] },
        tags: { type: 'array', items: { type: 'string' } },
      },
      required: ['query'],
    },
    zod: z?.object({
      query: z.string().describe('What to look for'),
      limit: z.int().min(1).max(100).optional(),
      order: z.enum(['newest', 'oldest', 'relevance']).optional(),
      tags: z.array(z.string()).optional(),
    }),
  });
  return Array.from({ length: count }, (_, index) => ({
    name: `search_${index}`,
    description: `Searches collection ${index} and returns the best matches, with their titles and dates.`,
    execute,
    ...schemas(),
  }));
}

/** Tools that take any arguments, for the calls in recorded streams. */
export function openTools(names: string[], execute: () => string): BenchTool[] {
  return names.map((name) => ({ name, description: name, json: { type: 'object', properties: {} }, execute }));
}
