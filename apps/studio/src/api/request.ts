import type { ApiError } from '@mortise/server/api';
import { currentText } from '../preferences/preferences.ts';

/** The server answered, and said no. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface RequestOptions {
  token?: string;
  body?: unknown;
  signal?: AbortSignal;
}

/** Rejects, with a message for the user, unless the server answers with success. */
export async function request(
  method: string,
  path: string,
  { token, body, signal }: RequestOptions,
): Promise<Response> {
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (body !== undefined) headers.set('Content-Type', 'application/json');
  const response = await fetch(`/api${path}`, { method, headers, signal, body: JSON.stringify(body) }).catch(
    (cause) => {
      throw new Error(currentText().serverUnreachable, { cause });
    },
  );
  if (response.ok) return response;
  // A proxy in front of the server has error pages of its own.
  const refusal: Partial<ApiError> = await response.json().catch(() => ({}));
  throw new Refused(response.status, refusal.error?.message ?? `HTTP ${response.status}`);
}
