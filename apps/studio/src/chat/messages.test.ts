import { expect, onTestFinished, test } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { describeWith } from '../../../../test/needs.ts';
import { PAUSE, useStudio } from '../studio.fixture.ts';

describeWith(['chromium'], 'messages in the studio', ({ chromium }) => {
  const open = useStudio(chromium);

  test('the Enter that confirms Chinese input does not send', async () => {
    const studio = await open([{ text: '**注意：**请看 https://example.com/a，然后继续' }]);
    const { page, input } = studio;
    await input.fill('什么是');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Input.imeSetComposition', { text: 'zujian', selectionStart: 6, selectionEnd: 6 });
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
    await devtools.send('Input.insertText', { text: '组件' });
    // Safari sends the key after the composition has ended.
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await input.press('Shift+Enter');
    expect(await input.inputValue()).toBe('什么是组件\n');

    await input.press('Enter');
    const turn = await studio.ended();
    expect(await turn.getByRole('strong').textContent()).toBe('注意：');
    expect(await turn.getByRole('link').getAttribute('href')).toBe('https://example.com/a');
    expect(await turn.textContent()).toMatch(/^什么是组件.*No changes1 model call/);
  });

  test('hostile Markdown stays text, and an image waits for a click', async () => {
    const images = await serveEndpoint(({ response }) => response.end());
    onTestFinished(images.close);
    const text = [
      '<script>window.ran = true</script>',
      `<img src="${images.baseUrl}/tag" onerror="window.ran = true"> Promise<User>`,
      '[Click](javascript:window.ran=true)',
      `![Chart](${images.baseUrl}/markdown)`,
    ].join('\n\n');
    // The server's policy would stop all of this too. Without it, the test is of the chat alone.
    const studio = await open([{ text }], { bypassCSP: true });
    const turn = await studio.ask('<b>Hello</b>');
    expect(await turn.textContent()).toMatch(
      /^<b>Hello<\/b>.*<script>window.ran = true<\/script><img .*Promise<User>Click/,
    );
    expect(await turn.locator('script, img, a, b').count()).toBe(0);
    expect(await studio.page.evaluate('window.ran')).toBeUndefined();
    expect(images.requests).toHaveLength(0);

    await turn.getByRole('button', { name: 'Load image from' }).click();
    await turn.getByRole('link', { name: 'Chart' }).waitFor();
    expect(images.requests).toHaveLength(1);
  });

  test('the view follows a stream, and stays where a reader has scrolled to', async () => {
    const lines = (name) => Array.from({ length: 60 }, (_, index) => `${name} ${index + 1}`).join('\n\n');
    const studio = await open([{ text: `${lines('Early')}${PAUSE}\n\n${lines('Late')}` }]);
    const position = () =>
      studio.log.evaluate(({ parentElement: { scrollTop, scrollHeight, clientHeight } }) => ({
        top: scrollTop,
        atEnd: scrollHeight - clientHeight - scrollTop <= 1,
      }));
    const turn = await studio.send('Count');
    await turn.getByText('Early 60').waitFor();
    await expect.poll(position).toMatchObject({ atEnd: true });

    await turn.getByText('Early 55').hover();
    await studio.page.mouse.wheel(0, -5000);
    await expect.poll(position).toEqual({ top: 0, atEnd: false });
    studio.endpoint.resume();
    await studio.ended(turn);
    expect(await position()).toEqual({ top: 0, atEnd: false });

    await studio.button('Jump to latest').click();
    await expect.poll(position).toMatchObject({ atEnd: true });
  });
});
