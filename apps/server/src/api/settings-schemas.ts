import { z } from 'zod';

const text = z.string().max(8000);
const values = z.record(z.string().min(1).max(200), text);

/** A secret reads as `<hidden:…>`, and that mark, sent back, keeps it. */
export const serverFields = z.object({
  command: text.optional(),
  args: z.array(text).max(200).optional(),
  env: values.optional(),
  url: text.optional(),
  headers: values.optional(),
  autoApprove: z.array(text).max(1000).optional(),
  disabled: z.boolean().optional(),
});
export type ServerFields = z.infer<typeof serverFields>;

export const newServer = serverFields.extend({
  name: z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u, 'must be letters, digits and hyphens, 64 at most'),
});

const serverStatus = z.object({
  name: z.string(),
  transport: z.enum(['stdio', 'http', 'sse']).optional(),
  status: z.enum(['connecting', 'connected', 'failed', 'disabled']),
  error: z.string().optional(),
  wantsSignIn: z.literal(true).optional(),
  tools: z.array(z.object({ name: z.string(), description: z.string(), needsApproval: z.boolean() })),
  fields: serverFields.optional().describe("Present if it is in the data folder's mcp.json, and so can be changed."),
});
export type ServerStatus = z.infer<typeof serverStatus>;

export const serverList = z.object({ file: z.string(), servers: z.array(serverStatus), problems: z.array(z.string()) });
export type ServerList = z.infer<typeof serverList>;

const skillStatus = z.object({
  name: z.string(),
  description: z.string(),
  path: z.string(),
  disabled: z.boolean(),
  editable: z.boolean(),
});
export type SkillStatus = z.infer<typeof skillStatus>;

export const skillList = z.object({ folder: z.string(), skills: z.array(skillStatus), problems: z.array(z.string()) });
export type SkillList = z.infer<typeof skillList>;

export const skillText = z.object({
  text: z
    .string()
    .refine((skill) => new Blob([skill]).size <= 200_000, 'must be 200 kB at most')
    .describe('The whole SKILL.md.'),
});
export const skillChange = skillText.partial().extend({
  disabled: z.boolean().optional(),
  was: z.string().optional().describe('The text that was read. If the file differs now, it is not replaced.'),
});
export type SkillChange = z.infer<typeof skillChange>;
