import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PartialJson } from './partial-json.ts';

test('however the text is cut, it gives what JSON.parse gives', () => {
  const values = fc
    .array(fc.jsonValue({ stringUnit: 'binary' }))
    .filter((value) => !JSON.stringify(value).includes('__proto__'));
  const property = fc.property(values, fc.integer({ min: 1, max: 9 }), fc.boolean(), (value, size, spaced) => {
    const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const text = spaced ? JSON.stringify(value, null, 1).replace(/[^\0-~]/g, escaped) : JSON.stringify(value);
    const json = new PartialJson();
    for (let at = 0; at < text.length; at += size) json.push(text.slice(at, at + size));
    expect(json.value).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an unfinished string is visible, with its path', () => {
  const deltas = [];
  const json = new PartialJson({ onStringDelta: (path, text) => deltas.push([path.join('.'), text]) });
  for (const fragment of ['{"ops":[1,{"markup":"<a\\', 'n b']) json.push(fragment);
  expect(json.value).toEqual({ ops: [1, { markup: '<a\n b' }] });
  expect(deltas).toEqual([
    ['ops.1.markup', '<a'],
    ['ops.1.markup', '\n b'],
  ]);
});

test('malformed text neither throws nor reaches a prototype', () => {
  const pieces = fc.array(fc.constantFrom(...'{}[]",:\\u1 ', '"__proto__"', '"length"', '"x"', '-1'), {
    maxLength: 30,
  });
  const property = fc.property(pieces, (fragments) => {
    const json = new PartialJson();
    for (const fragment of fragments) json.push(fragment);
    expect({}.x).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
