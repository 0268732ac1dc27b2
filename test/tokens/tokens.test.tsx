import { catalog, PageRenderer } from '@mortise/materials';
import { emptyPage } from '@mortise/pages';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { callArguments, countUi } from '../../bench/src/tokens/count.ts';
import { catchFirstRequest, countFixedPrompt } from '../../bench/src/tokens/fixed-prompt.ts';
import { contentOf, readOriginals } from '../../bench/src/tokens/originals.ts';
import { openPage } from '../../packages/pages/src/pages.fixture.ts';
import { describeWith } from '../needs.ts';

test('the prompt that the studio sends on every call, with every material, is under 5,000 tokens', async () => {
  const request = await catchFirstRequest();
  for (const { name } of catalog.materials) expect(request.messages[0].content).toContain(`\n${name}(`);
  expect(countFixedPrompt(request).total).toBeLessThan(5000);
});

async function build(sent) {
  const { edit, page } = openPage(emptyPage(), catalog);
  await edit(JSON.parse(sent).ops);
  return page();
}

/** The page's text and the attributes that people read. */
function shownIn(html) {
  const attributes = Array.from(html.matchAll(/ (?:placeholder|alt|src|aria-label)="([^"]*)"/g), ([, text]) => text);
  const text = html.replace(/<style.*?<\/style>/gs, '').replace(/<\/?(b|strong|span)\b[^>]*>/g, '');
  const lines = [text.replace(/<[^>]*>/g, '\n'), ...attributes].join('\n');
  return lines.replaceAll('&#x27;', "'").replaceAll('&amp;', '&');
}

describeWith(['corpus'], "the OpenUI benchmark's UIs in our markup", ({ corpus }) => {
  const originals = readOriginals(corpus);

  test.each(originals)('$name is valid, and shows every string and figure', async (ui) => {
    const page = await build(callArguments(ui));
    const html = renderToStaticMarkup(<PageRenderer page={page} />);
    expect(html).not.toContain('class="m-stand-in');
    const shown = shownIn(html);
    const figures = shown.match(/\d[\d,]*(\.\d+)?/g)?.map((figure) => Number(figure.replaceAll(',', ''))) ?? [];
    const content = contentOf(ui.tree);
    expect(content.filter((item) => !(typeof item === 'number' ? figures : shown).includes(item))).toEqual([]);

    // So that nothing escapes the list above: any other string of the source is an identifier or a rule.
    const strings = ui.source.match(/"(\\.|[^"\\])*"/g).map((literal) => JSON.parse(literal));
    const isMarkdown = (text) =>
      text.includes('\n') &&
      content.includes(
        text
          .split(/\n(- )?/)
          .at(-1)
          .replaceAll('**', ''),
      );
    const others = strings.filter((text) => !content.includes(text) && !isMarkdown(text));
    expect(others.filter((text) => !/^[a-z\d][\w.:-]*$/.test(text))).toEqual([]);

    const otherwise = await build(callArguments(ui, { quote: '"', indented: true }));
    expect(shownIn(renderToStaticMarkup(<PageRenderer page={otherwise} />))).toBe(shown);
  });

  test('each costs fewer tokens than in OpenUI Lang, however it is quoted', () => {
    const counts = originals.map(countUi);
    expect(counts.reduce((sum, count) => sum + count['OpenUI Lang'], 0)).toBe(4800);
    for (const count of counts) {
      expect(Math.max(count.Mortise, count['Mortise, double quotes and indented'])).toBeLessThan(count['OpenUI Lang']);
    }
  });
});
