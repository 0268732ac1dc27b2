import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const read = (file) => readFileSync(file, 'utf8');
const jsonIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({ name: file.slice(0, -5), json: JSON.parse(read(path.join(folder, file))) }));

export const cardOf = (template, data = {}) => ({ name: 'test', tool: 'tool', format: 'a2ui', template, data });

/** The specification's examples, as `{ name, template }`. Those of v1.0 come with its reference implementation. */
export function examples(corpus) {
  const current = path.resolve('node_modules/@a2ui/web_core/src/v1_0/schemas/catalogs/basic/examples');
  // The stream's last message deletes what the others built.
  const stream = read(path.join(corpus, 'a2ui/test-cases/contact_form_example.jsonl')).replace(/.*deleteSurface.*/, '');
  return [
    ...jsonIn(path.join(corpus, 'a2ui/examples')).map(({ name, json }) => ({ name: `v0.9 ${name}`, template: json })),
    { name: 'v0.9 contact form', template: stream },
    ...jsonIn(current).map(({ name, json }) => ({ name: `v1.0 ${name}`, template: json })),
  ];
}

/** The specification's single messages. One `draws` if it is valid and has components. */
export function testCases(corpus) {
  return jsonIn(path.join(corpus, 'a2ui/test-cases')).flatMap(({ json }) =>
    json.tests.map(({ description, valid, data }) => ({
      name: description,
      template: [data],
      valid,
      forRenderer: json.schema === 'server_to_client.json',
      draws: valid && 'updateComponents' in data,
    })),
  );
}
