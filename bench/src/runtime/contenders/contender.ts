import type { Validator } from '@cfworker/json-schema';
import type { ZodObject } from 'zod';

export interface BenchTool {
  name: string;
  description: string;
  json: Record<string, unknown>;
  /** When present, it is the schema to use. */
  zod?: ZodObject;
  execute(args: unknown): string;
}

export interface Setup {
  baseUrl: string;
  tools: BenchTool[];
}

/** Takes one request to its answer. Rejects if the library reports an error. */
export type Ask = (request: string, onText: (text: string) => void) => Promise<void>;

export type Contender = (setup: Setup) => Promise<Ask>;

export const MODEL = 'bench';
export const SYSTEM_PROMPT = 'You are a helpful assistant.';
export const MOST_STEPS = 15;

/** For a library that does not validate against a JSON Schema: the validator that Mortise uses, loaded as late. */
export function jsonValidator(schema: object): (args: unknown) => Promise<boolean> {
  let validator: Validator | undefined;
  return async (args) => {
    validator ??= new (await import('@cfworker/json-schema')).Validator(structuredClone(schema));
    return validator.validate(args).valid;
  };
}
