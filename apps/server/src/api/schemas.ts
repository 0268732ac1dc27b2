// What crosses the HTTP API. The studio imports the types alone, so nothing here may need Node.
import type { ConversationSummary, ServerEvent } from '@mortise/chat';
import type { Catalog, Page, PageOperation, Version } from '@mortise/pages';
import { z } from 'zod';

export const apiError = z.object({ error: z.object({ code: z.string(), message: z.string() }) }).meta({ id: 'Error' });
export type ApiError = z.infer<typeof apiError>;

export const listQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(200),
  cursor: z
    .string()
    .regex(/^\d{1,15}\.[\w-]+$/, 'must be the `next` of an earlier answer')
    .optional(),
});

export const signInRequest = z.object({ code: z.string() });
export const signInResponse = z.object({ token: z.string() });
export type SignInResponse = z.infer<typeof signInResponse>;

export const endpoint = z.object({
  baseUrl: z
    .url({ protocol: /^https?$/, error: 'must be set to an http:// or https:// URL' })
    .max(2000, 'is too long')
    .regex(/^[^/]*\/\/[^/@]*(\/|$)/, 'must not hold a user name or password'),
  model: z.string().trim().min(1, 'must not be empty').max(200, 'is too long'),
  apiKey: z
    .string()
    .trim()
    .max(8000, 'is too long')
    .regex(/^[ -~]*$/, 'must be one line of plain ASCII; copy the key again')
    .optional()
    .describe('If absent, the key in use is reused, provided that the base URL is the same.'),
});
export type Endpoint = z.infer<typeof endpoint>;

export const modelSetting = z.discriminatedUnion('kind', [
  endpoint.extend({ kind: z.literal('endpoint') }),
  z.object({ kind: z.literal('local') }),
]);
export type ModelSetting = z.infer<typeof modelSetting>;

export const modelStatus = z
  .object({
    state: z.enum(['unset', 'preparing', 'ready', 'failed']),
    source: z.enum(['environment', 'settings']).optional(),
    kind: z.enum(['endpoint', 'local']).optional(),
    model: z.string().optional(),
    baseUrl: z.string().optional(),
    hasKey: z.boolean().optional(),
    progress: z
      .object({
        step: z.enum(['engine', 'download', 'load']),
        done: z.number().optional(),
        total: z.number().optional(),
      })
      .optional(),
    error: z.string().optional(),
    transcribes: z.literal(true).optional().describe('Set if /api/transcriptions has an endpoint behind it.'),
    local: z.object({ name: z.string(), bytes: z.number() }).describe('The local model on offer.'),
  })
  .meta({ id: 'ModelStatus' });
export type ModelStatus = z.infer<typeof modelStatus>;

export const connectionTest = z.union([z.object({ ok: z.literal(true) }), apiError.extend({ ok: z.literal(false) })]);
export type ConnectionTest = z.infer<typeof connectionTest>;

const pageName = z.string().trim().max(200).describe('An empty name is replaced by the first request.');
export const newPageRequest = z.object({ name: pageName.optional() });
export const namedFile = z.object({ name: z.string().trim().min(1).max(255), text: z.string() });
export type NamedFile = z.infer<typeof namedFile>;
export const importPageRequest = z.object({
  file: namedFile,
  materials: namedFile.optional().describe('A TinyEngine bundle or a lowcode-engine assets.json.'),
});
export const renamePageRequest = z.object({ name: pageName });

export const pageSummary = z
  .object({ id: z.string(), name: z.string(), updatedAt: z.number().describe('Milliseconds since the epoch.') })
  .meta({ id: 'PageSummary' });
export type PageSummary = z.infer<typeof pageSummary>;

export const pageList = z.object({
  pages: z.array(pageSummary).describe('The last changed first.'),
  next: z.string().optional().describe('If there are more pages: the `cursor` that lists them.'),
});
export type PageList = z.infer<typeof pageList>;

/** The answer to creating, reading or renaming a page. */
export const pageDetail = pageSummary
  .extend({
    revision: z.number(),
    page: z.custom<Page>().meta({ type: 'object', description: 'The componentName / id / props / children tree.' }),
    conversationId: z.string(),
    catalog: z
      .custom<Catalog>()
      .meta({ type: 'object', description: "Only for another platform's page: its materials." })
      .optional(),
  })
  .meta({ id: 'PageDetail' });
export type PageDetail = z.infer<typeof pageDetail>;

const change = z
  .object({
    action: z.enum(['added', 'changed', 'moved', 'removed', 'ran']),
    subject: z.string(),
    document: z.string().optional(),
    id: z.string().optional(),
    fields: z.array(z.string()).optional(),
  })
  .meta({ id: 'Change' });

const handTurn = z
  .string()
  .regex(/^hand-[\w-]{1,64}$/, 'must be "hand-" and up to 64 letters or digits')
  .optional()
  .describe('A name of your choice, which the commit carries and by which it can be undone.');

export const editRequest = z.object({
  ops: z.array(z.unknown()).describe('As for diff_update_page_dsl. `set` also takes `locked`.'),
  turn: handTurn,
});
export const editResponse = z.object({ revision: z.number(), changes: z.array(change) });
export type EditResponse = z.infer<typeof editResponse>;

export const newConversationRequest = z
  .object({ pageId: z.string().optional(), workflowId: z.string().optional() })
  .refine(({ pageId, workflowId }) => !(pageId && workflowId), {
    path: ['workflowId'],
    error: 'cannot go with pageId',
  });
export const renameConversationRequest = z.object({ title: z.string().trim().min(1).max(200) });

export const conversationSummary: z.ZodType<ConversationSummary> = z
  .object({
    id: z.string(),
    title: z.string(),
    pageId: z.string().nullable(),
    updatedAt: z.number(),
    status: z.enum(['idle', 'running', 'waiting']),
  })
  .meta({ id: 'Conversation' });

export const conversationQuery = listQuery.extend({
  pageId: z.string().optional(),
  workflowId: z.string().optional(),
  search: z.string().trim().max(200).optional().describe('Text in the title, or in a request or an answer.'),
});
export type ConversationQuery = z.infer<typeof conversationQuery>;

export const conversationList = z.object({ conversations: z.array(conversationSummary), next: z.string().optional() });
export type ConversationList = z.infer<typeof conversationList>;

const image = z
  .string()
  .max(7_000_000, 'must be 5 MB at most')
  .regex(
    /^data:image\/(png|jpeg|webp|gif);base64,[\w+/]+=*$/,
    'must be a PNG, JPEG, WebP or GIF, as a base64 data: URL',
  );

export const runRequest = z
  .object({
    message: z.string().trim().max(200_000).optional(),
    images: z.array(image).max(8).optional(),
    cardEvent: z
      .string()
      .min(1)
      .max(200_000)
      .optional()
      .describe('A click or a form on a card, in place of a message.'),
    replaces: z.string().optional().describe('The run to go back to. Alone, it sends the same message again.'),
    selection: z
      .array(z.string())
      .max(1000)
      .optional()
      .describe(
        "The ids of the selected nodes. A canvas always sends it, and then does the browser's part of the check.",
      ),
  })
  .refine((run) => run.message || run.images?.length || run.cardEvent || run.replaces, {
    path: ['message'],
    error: 'must not be empty',
  })
  .refine((run) => !(run.cardEvent && (run.message || run.images?.length)), {
    path: ['cardEvent'],
    error: 'cannot go with a message or images',
  });
export type RunRequest = z.infer<typeof runRequest>;
export const continueRequest = z.object({
  message: z.string().trim().min(1).max(200).default('Continue').describe("The word for it in the user's language."),
  selection: runRequest.shape.selection,
});
export const runResponse = z.object({ runId: z.string() });

export const answerRequest = z.object({
  callId: z.string(),
  answer: z.union([z.boolean(), z.string().max(200_000)]).describe('A boolean for an approval, text for a question.'),
});

const version: z.ZodType<Version> = z
  .object({
    kind: z.enum(['turn', 'hand', 'undo', 'restore']),
    revision: z.number(),
    at: z.number(),
    author: z.object({
      kind: z.enum(['person', 'agent']),
      name: z.string().optional().describe("The MCP client, if it was not Mortise's own agent."),
      member: z.string().optional().describe('The person who did it, or for whom it was done.'),
    }),
    turn: z.string().optional().describe('What to undo it by.'),
    undone: z.boolean(),
    changes: z.array(change),
  })
  .meta({ id: 'Version' });
export const pageHistory = z.object({ versions: z.array(version) });
export const pageVersion = pageDetail.pick({ revision: true, page: true });
export const restoreRequest = z.object({ revision: z.number(), turn: handTurn });

export const undoRequest = z.object({
  turn: z.string().describe("A run's id, or the `turn` of an edit or a version."),
});
export const undoResponse = z.object({
  changes: z.array(change),
  kept: z.array(change).describe('Changes that stay, because reverting them would destroy later work.'),
});
export type UndoResponse = z.infer<typeof undoResponse>;

export type { ConversationSummary };
export type StreamEvent = ServerEvent<PageOperation>;

export type * from '../accounts/schemas.ts';
export type { PublicationStatus, PublishedPage, Terms } from '../publishing/schemas.ts';
export type * from '../usage/schemas.ts';
export type * from './settings-schemas.ts';
