import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client';
import { isRecord, tryParse } from '../../json/values.ts';
import { compileSchema } from '../../tools/input-schema.ts';
import type { Question } from '../../tools/tool.ts';

/** Answers nothing when nobody is there to ask. */
export type Ask = (question: Question) => Promise<string | undefined>;

type Values = NonNullable<ElicitResult['content']>;
type Fields = Record<string, { type: string; default?: Values[string] }>;

const MOST_TRIES = 3;

/** Puts a server's form to the person, again if their answer does not fit it. An empty answer declines. */
export async function elicit(server: string, form: ElicitRequestParams, ask: Ask): Promise<ElicitResult> {
  if (form.mode === 'url') return { action: 'decline' };
  const { message, requestedSchema } = form;
  const fields = requestedSchema.properties as Fields;
  const schema = compileSchema(requestedSchema);
  const defaults = Object.entries(fields).flatMap(([name, field]) =>
    'default' in field ? [[name, field.default]] : [],
  );
  let text = message;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const answer = await ask({ text, fields: requestedSchema, server });
    if (answer === undefined) break;
    if (!answer.trim()) return { action: 'decline' };
    const values = valuesOf(answer, fields);
    const content: Values = { ...Object.fromEntries(defaults), ...values };
    const { problems } = values ? await schema.validate(content) : { problems: ['Answer with a JSON object.'] };
    if (!problems) return { action: 'accept', content };
    text = `${message}\n\n${problems.join('\n')}`;
  }
  return { action: 'cancel' };
}

/** The answer is a JSON object. For a form of one field the bare value will do, so a plain prompt can serve. */
function valuesOf(answer: string, fields: Fields): Record<string, unknown> | undefined {
  const parsed = tryParse(answer);
  if (isRecord(parsed))
    return Object.fromEntries(Object.entries(parsed).filter(([name]) => Object.hasOwn(fields, name)));
  const [only, ...others] = Object.entries(fields);
  if (!only || others.length > 0) return undefined;
  return { [only[0]]: only[1].type === 'string' ? answer : (parsed ?? answer) };
}
