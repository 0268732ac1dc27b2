import type { OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Caller } from '../accounts/accounts.ts';
import type { Outfit } from '../accounts/outfits.ts';
import type { Role } from '../accounts/schemas.ts';
import type { Workspace } from '../store/store.ts';
import { apiError } from './schemas.ts';

/** What the guards have established about a request. */
export interface RequestEnvironment {
  Variables: {
    /** Our own origin, as the browser knows it. */
    origin: string;
    caller: Caller;
    /** The caller's workspace, their role in it, and what it may use. */
    workspace: Workspace;
    role: Role;
    outfit: Outfit;
  };
}

export type Api = OpenAPIHono<RequestEnvironment>;

type Json<Schema> = { content: { 'application/json': { schema: Schema } }; description: string };

export const byId = z.object({ id: z.string() });

export function json<Schema extends z.ZodType>(schema: Schema, description: string): Json<Schema> {
  return { content: { 'application/json': { schema } }, description };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { ...json(schema, ''), required: true };
}

/** Every route can be refused, always in this form. */
export const refused: object = { '4XX': json(apiError, 'Refused. Nothing changed.') };
