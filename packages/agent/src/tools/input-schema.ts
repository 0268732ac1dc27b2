import type { Validator } from '@cfworker/json-schema';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../model/model.ts';
import type { InputSchema } from './tool.ts';

type Arguments = Record<string, unknown>;
export type Validation = { value: Arguments; problems?: undefined } | { problems: string[] };

export interface CompiledSchema {
  json: JsonSchema;
  validate(args: Arguments): Promise<Validation>;
}

/** One view of the three kinds of schema, without depending on any schema library. */
export function compileSchema(schema: InputSchema): CompiledSchema {
  if (isStandard(schema)) return { json: toJson(schema), validate: (args) => check(schema, args, []) };
  const fields = Object.entries(schema);
  const isShape = fields.length > 0 && fields.every(([, field]) => isStandard(field));
  return isShape ? compileShape(fields as [string, StandardSchemaV1][]) : compileJson(schema);
}

function isStandard(value: unknown): value is StandardSchemaV1 {
  return Boolean((value as Partial<StandardSchemaV1> | undefined)?.['~standard']);
}

function toJson(schema: StandardSchemaV1): JsonSchema {
  const { jsonSchema } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema)
    throw new Error('its schema cannot describe itself. Use zod 4.2 or later (not mini), or a JSON Schema');
  const { $schema, ...json } = jsonSchema.input({ target: 'draft-07' });
  return json;
}

async function check(schema: StandardSchemaV1, value: unknown, prefix: string[]): Promise<Validation> {
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { value: result.value as Arguments };
  const problems = result.issues.map(({ path = [], message }) => {
    const keys = path.map((part) => String(typeof part === 'object' ? part.key : part));
    return problem([...prefix, ...keys].join('.'), message);
  });
  return { problems };
}

function problem(path: string, message: string): string {
  return path ? `${path}: ${message}` : message;
}

function compileShape(fields: [string, StandardSchemaV1][]): CompiledSchema {
  const isRequired = ([, field]: [string, StandardSchemaV1]): boolean => {
    const result = field['~standard'].validate(undefined);
    return result instanceof Promise || Boolean(result.issues);
  };
  // A field's references point at its own root, which is now one level down.
  const nested = ([name, field]: [string, StandardSchemaV1]): [string, unknown] => [
    name,
    JSON.parse(JSON.stringify(toJson(field)), (key, value) =>
      key === '$ref' && typeof value === 'string' ? value.replace('#', `#/properties/${name}`) : value,
    ),
  ];
  const required = fields.filter(isRequired).map(([name]) => name);
  return {
    json: { type: 'object', properties: Object.fromEntries(fields.map(nested)), required },
    async validate(args: Arguments): Promise<Validation> {
      const value: Arguments = {};
      const problems: string[] = [];
      for (const [name, field] of fields) {
        const result = await check(field, args[name], [name]);
        if (result.problems) problems.push(...result.problems);
        else if (result.value !== undefined) value[name] = result.value;
      }
      return problems.length > 0 ? { problems } : { value };
    },
  };
}

function compileJson(json: JsonSchema): CompiledSchema {
  let validator: Validator | undefined;
  return {
    json,
    async validate(value: Arguments): Promise<Validation> {
      // The validator marks the schema that it is given, so it gets a copy. The copy has no `url` format,
      // which is not in the standard and whose pattern takes exponential time.
      validator ??= new (await import('./json-validator.ts')).Validator(
        JSON.parse(JSON.stringify(json), (key, item) => (key === 'format' && item === 'url' ? 'uri' : item)),
        String(json.$schema).includes('draft-04') ? '4' : '2019-09',
        false,
      );
      const { valid, errors } = validator.validate(value);
      if (valid) return { value };
      const causes = errors.filter(({ keyword }) => !['properties', 'items', '$ref', 'false'].includes(keyword));
      const problems = (causes.length > 0 ? causes : errors).map(({ instanceLocation, error }) =>
        problem(decodeURI(instanceLocation).slice(2).replace(/\//g, '.'), error),
      );
      return { problems };
    },
  };
}
