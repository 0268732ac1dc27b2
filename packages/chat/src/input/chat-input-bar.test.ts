import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { useChat } from '../chat.fixture.ts';

/** Runs in the page: a recogniser that the test speaks through, and a microphone that plays a tone. */
function fakeDevices() {
  window.SpeechRecognition = class {
    start() {
      window.recognition = this;
    }
    stop() {
      this.onend();
    }
  };
  navigator.mediaDevices.getUserMedia = async () => {
    const audio = new AudioContext();
    const [tone, output] = [audio.createOscillator(), audio.createMediaStreamDestination()];
    tone.connect(output);
    tone.start();
    Object.assign(window, { audio, microphone: output.stream });
    return output.stream;
  };
}

describeWith(['chromium'], 'the input bar', ({ chromium }) => {
  const open = useChat(chromium);

  test('the Enter that confirms Chinese input does not send', async () => {
    const { page, input, prompts, ...chat } = await open([{ text: '好' }]);
    await input.focus();
    const devtools = await page.context().newCDPSession(page);
    const enter = (code) =>
      devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: code });
    await devtools.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
    await enter(13);
    await devtools.send('Input.insertText', { text: '你好' });
    await enter(229);
    expect(await input.inputValue()).toBe('你好');
    await enter(13);
    await chat.ended();
    expect(prompts).toEqual([[{ role: 'user', content: '你好' }]]);
  });

  test('images are picked, pasted and dropped, and a bad one is refused by name', async () => {
    const { page, input, prompts, ...chat } = await open([{ text: 'Nice.' }]);
    await page.evaluate(() => Object.assign(window.chat, { options: { images: { maxCount: 4 } } }));
    const png = await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } });
    const file = (name, buffer) => ({ name, buffer, mimeType: 'image/png' });
    const pick = (...files) => page.locator('[type="file"]').setInputFiles(files);
    const attached = () => page.locator('.mortise-thumbnail').count();
    await pick(file('good.png', png), file('huge.png', Buffer.alloc(5_000_001)), file('broken.png', Buffer.from('no')));
    expect(await page.getByRole('alert').textContent()).toMatch(
      /“huge.png” is over 5 MB.*“broken.png” is not a readable/,
    );

    const transfer = await page.evaluateHandle(
      (bytes) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], 'image.png', { type: 'image/png' }));
        return data;
      },
      [...png],
    );
    await input.evaluate(
      (box, clipboardData) => box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
      transfer,
    );
    await page.getByRole('log').dispatchEvent('drop', { dataTransfer: transfer });
    await expect.poll(attached).toBe(3);
    await pick(file('fourth.png', png), file('fifth.png', png));
    await page.getByText('at most 4 images').waitFor();
    await chat.button('Remove image 2').click();

    await chat.button('Send').click();
    expect(await (await chat.ended()).locator('img').count()).toBe(3);
    const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${png.toString('base64')}` } };
    expect(prompts[0][0].content.filter(({ type }) => type !== 'text')).toEqual([image, image, image]);
    expect(await attached()).toBe(0);
  });

  test("dictation uses the browser's recogniser, and says when that fails", async () => {
    const { page, input, button } = await open([], { prepare: fakeDevices });
    const hear = (transcript, isFinal) =>
      page.evaluate((result) => window.recognition.onresult({ resultIndex: 0, results: [result] }), {
        0: { transcript },
        isFinal,
      });
    await input.fill('Say');
    await button('Dictate').click();
    await hear('hello', true);
    await hear('世界', false);
    await page.getByRole('status').getByText('世界').waitFor();
    await button('Finish dictating').click();
    await expect.poll(() => input.inputValue()).toBe('Say hello世界');

    await button('Dictate').click();
    await page.evaluate("recognition.onerror({ error: 'not-allowed' })");
    await page.getByText('Allow the microphone').waitFor();
  });

  test.each([
    ['has no recogniser', 'delete window.SpeechRecognition; delete window.webkitSpeechRecognition', ''],
    ["cannot reach its recogniser's service", '', "recognition.onerror({ error: 'network' })"],
  ])('a browser that %s records, and sends that to be transcribed', async (_, before, during) => {
    const replies = [{ status: 200, body: { text: 'Spoken words' } }];
    const { page, input, button, recordings } = await open(replies, { prepare: `(${fakeDevices})(); ${before}` });
    await input.waitFor();
    expect(await button('Dictate').count()).toBe(before ? 0 : 1);
    await page.evaluate(() => {
      window.chat.options = { voice: { transcription: { url: '/transcribe', model: 'whisper-1' } } };
    });
    await button('Dictate').click();
    await page.evaluate(during);
    await expect.poll(() => page.evaluate('window.audio?.currentTime'), { timeout: 20_000 }).toBeGreaterThan(0.5);
    await button('Finish dictating').click();
    await expect.poll(() => input.inputValue(), { timeout: 10_000 }).toBe('Spoken words');
    expect(recordings[0].get('model')).toBe('whisper-1');
    expect(recordings[0].get('file').name).toBe('speech.webm');
    expect(recordings[0].get('file').size).toBeGreaterThan(500);
    expect(await page.evaluate('microphone.active')).toBe(false);
  });
});
