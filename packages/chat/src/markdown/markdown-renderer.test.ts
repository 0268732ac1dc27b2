import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { liveReply, useChat } from '../chat.fixture.ts';

describeWith(['chromium'], 'Markdown in the chat', ({ chromium }) => {
  const open = useChat(chromium);

  test('Chinese punctuation ends emphasis and a URL, a type stays, and an open mark never shows', async () => {
    const answer = liveReply();
    const chat = await open([answer]);
    const turn = await chat.send('Hello');
    const shown = () => turn.locator('.mortise-markdown').textContent();
    await answer.write('**注意');
    await expect.poll(shown).toBe('注意');
    await answer.write('：**请看 https://example.com/a，返回 Promise<User>');
    await answer.end();
    await chat.ended(turn);
    expect(await shown()).toBe('注意：请看 https://example.com/a，返回 Promise<User>');
    expect(await turn.getByRole('strong').textContent()).toBe('注意：');
    expect(await turn.getByRole('link').getAttribute('href')).toBe('https://example.com/a');
  });

  test('what a model or a tool wrote stays text, and an image waits for a click', async () => {
    const replies = [];
    const { page, origin, urls, ...chat } = await open(replies, { bypassCSP: true });
    const html = `<img src="${origin}/leak" onerror="window.ran = true">`;
    const text = `${html}\n\n[Click](javascript:window.ran=true)\n\n![Chart](${origin}/leak.png)\n\n\`\`\`html\n${html}\n\`\`\``;
    replies.push({ reasoning: html, calls: [{ name: 'echo', arguments: { html } }] }, { text });
    const turn = await chat.ask(html);
    await chat.button('Thought process').click();
    await turn.getByRole('button', { name: 'echo' }).click();
    await turn.locator('[data-kind]').first().waitFor();
    expect(await turn.locator('img, a').count()).toBe(0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
    expect(urls.join()).not.toContain('leak');

    await turn.getByRole('button', { name: 'Load image from' }).click();
    await expect.poll(() => urls).toContain('/leak.png');
  });

  test('the highlighter is fetched for the first code block, and goes on from line to line', async () => {
    const answer = liveReply();
    const chat = await open([{ text: 'No code.' }, answer]);
    await chat.ask('Hello');
    expect(chat.urls.join()).not.toContain('highlighter');

    const turn = await chat.send('Code');
    const coloured = (kind) => () => turn.locator(`[data-kind="${kind}"]`).allTextContents();
    await answer.write('```ts\nconst a = 1; /* one\n');
    await expect.poll(coloured('keyword'), { timeout: 20_000 }).toEqual(['const']);
    await answer.write('\nconst b\n*/ let c = "d";\n```\n\n```constructor\nconst e\n```');
    await expect.poll(coloured('keyword')).toEqual(['const', 'let']);
    expect(await coloured('comment')()).toEqual(['/* one', 'const b', '*/']);
    const selected = await turn
      .locator('code')
      .first()
      .evaluate((code) => {
        getSelection().selectAllChildren(code);
        return getSelection().toString();
      });
    expect(selected.trim()).toBe('const a = 1; /* one\n\nconst b\n*/ let c = "d";');
  });

  test('a large code block is coloured between frames, and has its colours at once when it is drawn again', async () => {
    const answer = liveReply();
    const { page, ...chat } = await open([answer]);
    const code = Array.from({ length: 1000 }, (_, index) => `const value${index} = compute(${index});`).join('\n');
    await chat.send('Code');
    const counts = page.evaluate(async () => {
      const seen = new Set();
      while (!seen.has(1000)) {
        await new Promise(requestAnimationFrame);
        seen.add(window.chat.shadowRoot.querySelectorAll('[data-kind="keyword"]').length);
      }
      return [...seen];
    });
    await answer.write(`\`\`\`ts\n${code}\n\`\`\``);
    await answer.end();
    expect((await counts).length).toBeGreaterThan(3);

    const atFirstSight = await page.evaluate(async () => {
      const { chat } = window;
      chat.remove();
      await new Promise((resolve) => setTimeout(resolve));
      document.querySelector('main').append(chat);
      await new Promise((resolve) => new MutationObserver(resolve).observe(chat.shadowRoot, { childList: true }));
      return chat.shadowRoot.querySelectorAll('[data-kind="keyword"]').length;
    });
    expect(atFirstSight).toBe(1000);
  });
});
