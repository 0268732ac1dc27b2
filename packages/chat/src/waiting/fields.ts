/** The ways in which MCP's elicitation lists the values to choose from. */
interface Choices {
  enum?: string[];
  enumNames?: string[];
  oneOf?: { const: string; title?: string }[];
  anyOf?: { const: string; title?: string }[];
}

interface FieldSchema extends Choices {
  type?: string;
  title?: string;
  description?: string;
  format?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  items?: Choices;
  minItems?: number;
  maxItems?: number;
}

export interface Field extends FieldSchema {
  name: string;
  required: boolean;
  choices?: { value: string; label: string }[];
}

/** The fields of a flat JSON Schema, in its order. */
export function fieldsOf(schema: { properties?: Record<string, FieldSchema>; required?: string[] }): Field[] {
  return Object.entries(schema.properties ?? {}).map(([name, field]) => ({
    ...field,
    name,
    required: schema.required?.includes(name) ?? false,
    choices: choicesOf(field.items ?? field),
  }));
}

function choicesOf({ enum: values, enumNames, oneOf, anyOf }: Choices): Field['choices'] {
  return (
    values?.map((value, index) => ({ value, label: enumNames?.[index] ?? value })) ??
    (oneOf ?? anyOf)?.map(({ const: value, title }) => ({ value, label: title ?? value }))
  );
}

/** What was entered, with the schema's types. An optional field that was left empty is left out. */
export function readFields(fields: Field[], form: Pick<FormData, 'getAll'>): Record<string, unknown> {
  return Object.fromEntries(fields.map((field) => [field.name, read(field, form.getAll(field.name) as string[])]));
}

function read({ type, format, required }: Field, entered: string[]): unknown {
  const [first] = entered;
  if (type === 'boolean') return first !== undefined;
  if (type === 'array') return entered.length > 0 || required ? entered : undefined;
  if (!first) return undefined;
  if (type === 'number' || type === 'integer') return Number(first);
  return format === 'date-time' ? new Date(first).toISOString() : first;
}
