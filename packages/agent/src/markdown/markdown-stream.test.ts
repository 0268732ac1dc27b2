import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MarkdownStream, parseMarkdown } from './index.ts';

/** Inline tokens in a notation that is easy to read: `strong(a)`, `link<url>(a)`. */
function show(content) {
  return content
    .map((token) => {
      if (token.type === 'text') return token.text;
      const url = token.href ?? token.source;
      const inside = token.content ? show(token.content) : (token.text ?? token.description ?? '');
      return `${token.type}${url ? `<${url}>` : ''}(${inside})`;
    })
    .join('');
}

const inline = (text, options) => show(parseMarkdown(text, options).at(-1)?.content ?? []);

function expectEveryPrefixToMatch(text, step = 1) {
  for (const streaming of [false, true]) {
    const stream = new MarkdownStream();
    for (let end = 0; end <= text.length; end += step) {
      const prefix = text.slice(0, end);
      const [grown, whole] = [stream.update(prefix, { streaming }), parseMarkdown(prefix, { streaming })];
      if (JSON.stringify(grown) !== JSON.stringify(whole)) expect(grown, JSON.stringify(prefix)).toEqual(whole);
    }
  }
}

const answer = `# Plans

See [the guide][guide] and **the [FAQ]**.

1. One

2. Two
   - [x] nested \`code\`

> A quote
lazily continued

| Plan | Price |
|:-----|------:|
| Free | $0<br>forever |

\`\`\`ts
const a = 1;

const b = 2;
\`\`\`

Title
=====

[guide]: https://example.com/guide "Guide"

More text.

[faq]: https://example.com/faq

The [guide] again.
`;

describe('a growing text parses as the whole text does', () => {
  test('with late link definitions', () => {
    expectEveryPrefixToMatch(answer);
    expect(show(parseMarkdown(answer)[1].content)).toBe(
      'See link<https://example.com/guide>(the guide) and strong(the link<https://example.com/faq>(FAQ)).',
    );
  });

  test('with CRLF', () => {
    const windows = answer.replaceAll('\n', '\r\n');
    expectEveryPrefixToMatch(windows);
    expect(parseMarkdown(windows)).toEqual(parseMarkdown(answer));
  });

  test('whatever the text', () => {
    const breaks = ['\n', '\n', '\n\n', '\n\n', '\r\n', '  ', '    ', '\t'];
    const blocks = ['- ', '1. ', '> ', '# ', '```', '---', '===', '|a|b|', '|-|-|', '[a]: http://a.b', '<div>'];
    const inlines = ['word', '注意：', '**', '*', '`', '[a]', '[', '](', '"', '~~', '\\'];
    const pieces = fc.array(fc.constantFrom(...breaks, ...blocks, ...inlines), { maxLength: 24, size: 'max' });
    fc.assert(
      fc.property(pieces, (parts) => expectEveryPrefixToMatch(parts.join(''))),
      { seed: 7, numRuns: 500 },
    );
  });

  test('whatever the lines of a table or a code block, in deltas of any size', () => {
    const starts = ['', 'Before\n', '- item\n', '[a]: http://a.b\n\n'];
    const heads = ['|a|b|\n|-|-|', 'a|b\n-|-', '```ts', '~~~', ' ```'];
    const lines = ['|1|**2|', '|[a]|`b`|', 'x', '', ' ', '\t', '||', '```', '~~~', '===', '- y', '[a]: http://c.d'];
    const of = (values) => fc.constantFrom(...values);
    const texts = fc.tuple(of(starts), of(heads), fc.array(of(lines), { maxLength: 8, size: 'max' }));
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 9 }), ([start, head, rest], step) =>
        expectEveryPrefixToMatch(start + [head, ...rest].join('\n'), step),
      ),
      { seed: 7, numRuns: 600 },
    );
  });

  test('when the text is replaced instead of extended', () => {
    const stream = new MarkdownStream();
    stream.update(answer);
    expect(stream.update('Other')).toEqual(parseMarkdown('Other'));
  });
});

test('finished blocks and table rows keep their identity', () => {
  const stream = new MarkdownStream();
  const start = 'First\n\n|a|\n|-|\n|1|\n|2';
  const [paragraph, table] = stream.update(start, { streaming: true });
  const after = stream.update(`${start}2|\n|3`, { streaming: true });
  expect(after[0]).toBe(paragraph);
  expect(after[1].rows[0]).toBe(table.rows[0]);
  expect(after[1].rows.map(([cell]) => show(cell))).toEqual(['1', '22', '3']);
});

test.each([
  ['**注意：**请保存', 'strong(注意：)请保存'],
  ['请点击**「保存」**按钮', '请点击strong(「保存」)按钮'],
  ['用**`Form`**组件', '用strong(code(Form))组件'],
  ['**甲**：**乙**。', 'strong(甲)：strong(乙)。'],
  [
    '见 https://example.com/a，**然后 继续**',
    '见 link<https://example.com/a>(https://example.com/a)，strong(然后 继续)',
  ],
  ['Returns Promise<User> or Map<string, T>', 'Returns Promise<User> or Map<string, T>'],
  ['<script>alert(1)</script> **x**', '<script>alert(1)</script> strong(x)'],
  ['a &amp; b &lt;c&gt; `&amp;` &#38;lt;', 'a & b <c> code(&amp;) &lt;'],
  ['[a](javascript:alert(1)) [b](JaVa&#115;cript:x) <javascript:c> [d](/api)', 'a b javascript:c d'],
  ['![a](data:image/svg+xml,x) ![b](https://example.com/b.png)', 'a image<https://example.com/b.png>(b)'],
  ['an unclosed **mark', 'an unclosed **mark'],
])('reads %s', (text, expected) => {
  expect(inline(text)).toBe(expected);
});

describe('while streaming', () => {
  test.each(['**Bold** and *slanted* and ~~gone~~ and `code`.', '这是**注意：**请看[文档](https://example.com/a)。'])(
    'no mark of %s is ever shown',
    (text) => {
      for (let end = 1; end <= text.length; end++) {
        expect(inline(text.slice(0, end), { streaming: true })).not.toMatch(/[*~`]|\]\(/);
      }
    },
  );

  test.each([
    ['so **very imp', 'so strong(very imp)'],
    ['2 * 3 and x**2 and 4*5', '2 * 3 and x**2 and 4*5'],
    ['`a ** b` then', 'code(a ** b) then'],
    ['Not a heading yet\n-', 'Not a heading yet'],
  ])('%j is shown as %j', (text, expected) => {
    expect(inline(text, { streaming: true })).toBe(expected);
  });

  test('code is left as it is', () => {
    expect(parseMarkdown('```py\nf(**options', { streaming: true })).toEqual([
      { type: 'code', language: 'py', text: 'f(**options' },
    ]);
  });
});

test('a paragraph with thousands of marks is left as plain text', () => {
  const text = '**a** '.repeat(5000).trim();
  expect(parseMarkdown(text)).toEqual([{ type: 'paragraph', content: [{ type: 'text', text }] }]);
});

test('nesting too deep to parse is shown as it was written', () => {
  const text = `${'>'.repeat(20_000)} deep`;
  expect(parseMarkdown(text)).toEqual([{ type: 'code', language: '', text }]);
});
