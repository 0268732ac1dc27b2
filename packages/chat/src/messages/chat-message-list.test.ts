import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { liveReply, useChat } from '../chat.fixture.ts';

const lines = (name, length = 40) => Array.from({ length }, (_, index) => `${name} ${index + 1}\n\n`).join('');

describeWith(['chromium'], 'the message list', ({ chromium }) => {
  const open = useChat(chromium);

  test('follows an answer, leaves a reader who scrolled up alone, and follows again', async () => {
    const answer = liveReply();
    const { page, position, ...chat } = await open([answer]);
    async function write(name) {
      await answer.write(lines(name));
      await page.getByText(`${name} 40`).waitFor();
      await chat.frames();
    }
    await chat.send('Count');
    await write('Early');
    expect(await position()).toMatchObject({ atEnd: true });

    const { top } = await position();
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, -20);
    await expect.poll(position).toEqual({ top: top - 20, atEnd: false });
    await write('Late');
    expect(await position()).toEqual({ top: top - 20, atEnd: false });

    await chat.button('Jump to latest').click();
    await write('Last');
    expect(await position()).toMatchObject({ atEnd: true });
  });

  test('a stream of 20,000 deltas is drawn whole, and at most once a frame', async () => {
    const { page, ...chat } = await open([{ text: `${lines('A line of some words, number', 2400)}End.` }]);
    await page.getByRole('log').evaluate((log) => {
      const counts = Object.assign(window, { draws: 0, ticks: 0 });
      const tick = () => requestAnimationFrame(tick, counts.ticks++);
      tick();
      new MutationObserver(() => counts.draws++).observe(log, { subtree: true, childList: true, characterData: true });
    });
    await chat.send('Go');
    await page.locator('footer').waitFor();
    expect(await page.locator('.mortise-markdown p').count()).toBe(2401);
    expect(await page.evaluate('draws - ticks')).toBeLessThanOrEqual(2);
    await expect.poll(chat.position).toMatchObject({ atEnd: true });
  });

  test('10,000 messages open at the end with few in the page, and scroll without a jump', async () => {
    const { page, turns, ...chat } = await open();
    await chat.showHistory(5000);
    await page.getByText('Answer 4999').waitFor();
    await chat.frames();
    expect(await chat.position()).toMatchObject({ atEnd: true });
    expect(await turns.count()).toBeLessThan(15);
    expect(await turns.last().getAttribute('aria-posinset')).toBe('5000');

    await page.mouse.move(400, 300);
    for (let step = 0; step < 10; step++) {
      const row = await page.evaluateHandle(() => window.chat.shadowRoot.elementFromPoint(400, 50).closest('article'));
      const top = () => row.evaluate((element) => element.getBoundingClientRect().top);
      const before = await top();
      await page.mouse.wheel(0, -300);
      // Heights have fractions, and a scroll position has none.
      await expect.poll(async () => Math.abs((await top()) - before - 300)).toBeLessThan(2);
    }
    expect(await turns.count()).toBeLessThan(15);
    expect(await page.getByRole('log').getAttribute('aria-live')).toBe('off');
  });

  test('a half-edited message survives scrolling far away', async () => {
    const { page, ...chat } = await open();
    await chat.showHistory(500);
    await chat.button('Edit and resend', page.locator('[aria-posinset="499"]')).click();
    await page.keyboard.type(' and more');
    await page.getByRole('log').evaluate((log) => log.parentElement.scrollTo(0, 0));
    await page.getByText('Question 0').waitFor();
    await chat.button('Jump to latest').click();
    await expect.poll(chat.position).toMatchObject({ atEnd: true });
    expect(await page.getByRole('textbox', { name: 'Edit and resend' }).inputValue()).toBe('Question 498 and more');
  });
});
