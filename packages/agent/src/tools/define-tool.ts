import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { InputSchema, Tool } from './tool.ts';

/** The arguments that a schema lets through. */
export type ArgumentsOf<Schema> = Schema extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Schema>
  : Schema extends Record<string, StandardSchemaV1>
    ? { [Name in keyof Schema]: StandardSchemaV1.InferOutput<Schema[Name]> }
    : Schema extends JSONSchema
      ? FromSchema<Schema, { keepDefaultedPropertiesOptional: true }>
      : never;

/** Gives `callback` the argument type that `inputSchema` describes. It does nothing at run time. */
export function defineTool<const Schema extends InputSchema>(
  tool: Omit<Tool<ArgumentsOf<Schema>>, 'inputSchema'> & { inputSchema: Schema },
): Tool<ArgumentsOf<Schema>> {
  return tool;
}
