// The tools that the suite's server scenarios call, written as any user's tools are.
import { setTimeout as sleep } from 'node:timers/promises';

const tool = (name, callback, inputSchema = { type: 'object' }) => ({
  name,
  description: `For ${name}.`,
  inputSchema,
  callback,
});
const giving = (name, ...content) => tool(name, () => ({ content }));
const asking = (name, properties) =>
  tool(
    name,
    async ({ message = 'Fill this in.' }, { ask }) =>
      `Answered ${await ask({ text: message, fields: { type: 'object', properties } })}`,
  );

const text = { type: 'text', text: 'Some text.' };
const image = { type: 'image', mimeType: 'image/gif', data: 'R0lGODlhAQABAAAAACw=' };
const resource = { type: 'resource', resource: { uri: 'test://note', mimeType: 'text/plain', text: 'A note.' } };
const plain = ['option1', 'option2', 'option3'];
const titled = plain.map((value) => ({ const: value, title: value.toUpperCase() }));

export const tools = [
  giving('test_simple_text', text),
  giving('test_image_content', image),
  giving('test_audio_content', { type: 'audio', mimeType: 'audio/wav', data: 'UklGRiQAAABXQVZF' }),
  giving('test_embedded_resource', resource),
  giving('test_multiple_content_types', text, image, resource),
  tool('test_error_handling', () => Promise.reject(new Error('It always fails.'))),
  tool('test_tool_with_progress', async (_, { progress }) => {
    for (const done of [0, 50, 100]) await sleep(50, progress({ progress: done, total: 100 }));
    return 'Done.';
  }),
  // Its approval is the one input that a stateless client is asked for.
  { ...giving('test_input_required_result_elicitation', text), annotations: { destructiveHint: true } },
  tool('json_schema_2020_12_tool', () => 'Done.', {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: { type: 'string' } } } },
    properties: { address: { $ref: '#/$defs/address' }, contactMethod: { type: 'string' } },
    allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
    if: { required: ['contactMethod'] },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: { required: ['phone'] },
    else: { required: ['email'] },
    additionalProperties: false,
  }),
  asking('test_streaming_elicitation', { name: { type: 'string' } }),
  asking('test_elicitation', { username: { type: 'string' }, email: { type: 'string' } }),
  asking('test_elicitation_sep1034_defaults', {
    name: { type: 'string', default: 'John Doe' },
    age: { type: 'integer', default: 30 },
    score: { type: 'number', default: 95.5 },
    status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
    verified: { type: 'boolean', default: true },
  }),
  asking('test_elicitation_sep1330_enums', {
    untitledSingle: { type: 'string', enum: plain },
    titledSingle: { type: 'string', oneOf: titled },
    legacyEnum: { type: 'string', enum: plain, enumNames: ['One', 'Two', 'Three'] },
    untitledMulti: { type: 'array', items: { type: 'string', enum: plain } },
    titledMulti: { type: 'array', items: { anyOf: titled } },
  }),
];
