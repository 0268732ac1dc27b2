import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ChunkParser } from './chunk-parser.ts';

const awkward = fc.constantFrom('a', '"', '\\', '\n', '榫', '"content":', '","reasoning":"', '"}}]}');
const text = fc.string({ unit: awkward, maxLength: 3 });
const deltas = fc.oneof(
  { weight: 6, arbitrary: fc.record({ content: text }) },
  fc.record({ content: fc.option(text), reasoning: text }),
  fc.record({ content: fc.constant('a'), extra: fc.record({ content: text }) }),
  fc.record({ content: fc.tuple(fc.record({ text })) }),
  fc.record({ tool_calls: fc.tuple(fc.record({ index: fc.nat(1), function: fc.record({ arguments: text }) })) }),
);

test('gives what JSON.parse gives, whatever came before', () => {
  const property = fc.property(fc.array(deltas, { minLength: 8 }), fc.boolean(), (sequence, spaced) => {
    const parser = new ChunkParser();
    for (const delta of sequence) {
      const chunk = JSON.stringify({ id: 'x', choices: [{ delta }] }, null, spaced ? 1 : 0);
      expect(parser.parse(chunk)).toEqual(JSON.parse(chunk));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a chunk that is cut or malformed does not pass for the last one', () => {
  for (const broken of ['{"choices":[{"delta":{"content":"a}}]}', '{"choices":[{"delta":{"content":}}]}', '}}]}']) {
    const parser = new ChunkParser();
    parser.parse('{"choices":[{"delta":{"content":"a"}}]}');
    expect(parser.parse(broken)).toBeUndefined();
  }
});
