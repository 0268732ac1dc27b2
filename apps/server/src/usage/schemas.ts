import { z } from 'zod';

export const monthQuery = z.object({
  month: z
    .string()
    .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month, such as 2027-01')
    .optional()
    .describe('In UTC. By default, this one.'),
});

const dailyUse = z.object({
  day: z.string(),
  source: z.enum(['agent', 'workflow']),
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedTokens: z.number().describe('The part of `inputTokens` that the provider read from its cache.'),
});
export type DailyUse = z.infer<typeof dailyUse>;

export const monthlyUse = z
  .object({
    month: z.string(),
    tokens: z.number().describe('Input and output together, which is what the cap applies to.'),
    cap: z.number().nullable(),
    days: z.array(dailyUse),
  })
  .meta({ id: 'TokenUse' });
export type MonthlyUse = z.infer<typeof monthlyUse>;

export const useByWorkspace = z.object({
  month: z.string(),
  workspaces: z.array(z.object({ id: z.string(), tokens: z.number(), cap: z.number().nullable() })),
});
export type UseByWorkspace = z.infer<typeof useByWorkspace>;

export const capRequest = z.object({
  tokens: z.number().int().min(0).nullable().describe('For each month. With null, MORTISE_TOKENS_PER_MONTH applies.'),
});
