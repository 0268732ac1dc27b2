import { expect, test } from 'vitest';
import { describeWith } from '../../../test/needs.ts';
import { liveReply, useChat } from './chat.fixture.ts';

const call = (name, args) => ({ calls: [{ name, arguments: args }] });
const ask = (question) => call('echo', { content: [], _meta: { mortise: { ask: question } } });
const contents = (messages) => messages.map((message) => message.content);

const form = {
  text: 'Who is the booking for?',
  server: 'hotel',
  fields: {
    type: 'object',
    properties: {
      email: { type: 'string', format: 'email', title: 'Email', description: 'For the receipt' },
      guests: { type: 'integer', title: 'Guests', minimum: 1, default: 2 },
      room: { type: 'string', title: 'Room', oneOf: [{ const: 'sea', title: 'Sea view' }] },
      meals: { type: 'array', title: 'Meals', items: { enum: ['Lunch', 'Dinner'] }, maxItems: 1 },
      arrival: { type: 'string', format: 'date-time', title: 'Arrival', default: '2030-01-02T03:04:00Z' },
      late: { type: 'boolean', title: 'Late check-out' },
      note: { type: 'string' },
    },
    required: ['email'],
  },
};

describeWith(['chromium'], 'the chat', ({ chromium }) => {
  const open = useChat(chromium);

  test('copy, retry and edit-and-resend, which drop the later turns from what the model sees', async () => {
    const refusal = { status: 400, body: { error: { message: 'Bad luck.' } } };
    const replies = [{ text: '**One**' }, refusal, { text: 'Two' }, { text: 'Again' }, { text: 'New' }];
    const chat = await open(replies, { permissions: ['clipboard-read', 'clipboard-write'] });
    const { page, button, turns, prompts } = chat;
    await button('Copy', await chat.ask('First')).click();
    await button('Copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe('**One**');

    await (await chat.ask('Second')).getByText('Bad luck.').waitFor();
    for (const answer of ['Two', 'Again']) {
      await button('Retry').click();
      await page.getByText(answer, { exact: true }).waitFor();
      expect(contents(prompts.at(-1))).toEqual(['First', '**One**', 'Second']);
    }

    await button('Edit and resend', turns.first()).click();
    await page.keyboard.type(', edited');
    await page.keyboard.press('Enter');
    await page.getByText('New').waitFor();
    expect(contents(prompts.at(-1))).toEqual(['First, edited']);
    expect(await turns.count()).toBe(1);
  });

  test('a reload keeps a pending approval, and the answer, whole or not', async () => {
    const answer = liveReply();
    const { page, button, ...chat } = await open([call('delete_file', { path: '<b>a.txt' }), answer]);
    const saved = (text) =>
      expect
        .poll(() =>
          page.evaluate(
            "import('/agent.js').then((agent) => agent.browserStorage('test').load()).then(JSON.stringify)",
          ),
        )
        .toContain(text);
    await chat.send('Delete it');
    await saved('"paused"');
    await page.reload();
    await page.getByRole('region', { name: 'Approval' }).getByText('<b>a.txt').waitFor();
    expect(await page.evaluate('localStorage.deleted')).toBeUndefined();
    await button('Allow').dblclick();
    await answer.write('It is go');
    await saved('It is go');

    await page.reload();
    expect(await (await chat.ended()).textContent()).toMatch(/It is go.*interrupted.*1 change/);
    expect(await page.evaluate('localStorage.deleted')).toBe('<b>a.txt;');
  });

  test('a declined tool does not run, and a question takes an option or other words', async () => {
    const question = call('ask_user', { question: 'Which one?', options: ['Red', 'Blue'] });
    const replies = [call('delete_file', { path: 'a' }), question, question, { text: 'Fine.' }];
    const { page, button, prompts, ...chat } = await open(replies);
    await chat.send('Go');
    await button('Decline').click();
    await button('Blue').click();
    await expect.poll(() => page.getByRole('button', { name: 'ask_user' }).count()).toBe(2);
    await page.getByLabel('Your answer').fill('Green');
    await page.keyboard.press('Enter');
    await chat.ended();
    const results = prompts.at(-1).filter(({ role }) => role === 'tool');
    expect(contents(results)).toEqual(['Not run: the user declined.', 'Blue', 'Green']);
    expect(await page.evaluate('localStorage.deleted')).toBeUndefined();
  });

  test("a question's form is checked, and answers with the schema's types", async () => {
    const { page, button, prompts, ...chat } = await open([ask(form), { text: 'Booked.' }], {
      timezoneId: 'Asia/Shanghai',
    });
    await chat.send('Book');
    const invalid = () =>
      page.locator('form :is(input, select):invalid').evaluateAll((all) => all.map(({ name }) => name));
    await page.getByLabel('Lunch').check();
    await page.getByLabel('Dinner').check();
    await button('Submit').click();
    expect(await invalid()).toEqual(['email', 'meals', 'meals']);

    await page.getByLabel('Lunch').uncheck();
    await page.getByLabel('Email').fill('a@example.com');
    await page.getByLabel('Room').selectOption('Sea view');
    await button('Submit').click();
    await chat.ended();
    expect(JSON.parse(prompts.at(-1).at(-1).content)).toEqual({
      email: 'a@example.com',
      guests: 2,
      room: 'sea',
      meals: ['Dinner'],
      arrival: '2030-01-02T03:04:00.000Z',
      late: false,
    });
  });

  test("a card's click starts a turn, which shows the button's words and gives the model the event", async () => {
    const { page, prompts, ...chat } = await open([
      call('echo', { city: 'Oslo' }),
      { text: 'Here.' },
      { text: 'Booked.' },
    ]);
    await page.evaluate(() => {
      const template = {
        component: 'Button',
        child: { component: 'Text', text: 'Book it' },
        action: { event: { name: 'book' } },
      };
      window.chat.runtime.cardRegistry.register({ name: 'offer', tool: 'echo', template });
    });
    await chat.ask('Find one');
    await chat.button('Book it').click();
    expect(await (await chat.ended(chat.turns.nth(1))).textContent()).toMatch(/^Book itBooked/);
    expect(prompts.at(-1).at(-1).content).toMatch(/"action":"book".*Oslo/);
  });

  test('Stop ends an answer, and one that the output limit cut short says so', async () => {
    const [stopped, cut] = [liveReply(), liveReply()];
    const chat = await open([stopped, cut]);
    await chat.send('Talk');
    await stopped.write('Some');
    await chat.page.getByText('Some').waitFor();
    await chat.button('Stop').click();
    expect(await (await chat.ended()).textContent()).toMatch(/Some.*Stopped/);

    const turn = await chat.send('Go on');
    await cut.write('A **bold');
    await cut.end('length');
    expect(await (await chat.ended(turn)).textContent()).toMatch(/A bold.*length limit/);
  });

  test.each([
    ['light', 'en', 800],
    ['dark', 'zh-CN', 360],
  ])('axe finds no serious violation, and nothing overflows: %s, %s, %i px', async (colorScheme, language, width) => {
    const text = [
      '## Title',
      'A [link](https://example.com), `code` and ![a chart](https://example.com/a.png).',
      '- [x] Done\n- [ ] Not yet',
      `|Name|${'Wide|'.repeat(20)}\n|-|${'-|'.repeat(20)}\n|a|b|`,
      `\`\`\`ts\n// A comment\nconst total: Money = sum("${'long '.repeat(30)}", 12);\n\`\`\``,
    ].join('\n\n');
    const replies = [
      { reasoning: 'Hmm.', ...call('echo', {}) },
      { text },
      call('delete_file', { path: 'a'.repeat(900) }),
      ask(form),
    ];
    const { page, ...chat } = await open(replies, { colorScheme, viewport: { width, height: 1400 } });
    await page.evaluate((lang) => window.chat.setAttribute('lang', lang), language);
    await chat.ask('Show everything');
    await page.locator('[data-kind="keyword"]').first().waitFor();
    await page.getByRole('button', { name: 'echo' }).click();
    await page.locator('.mortise-request button').click();
    await chat.send('Delete');
    const allow = chat.button(language === 'en' ? 'Allow' : '允许');
    await allow.waitFor();
    expect(await chat.violations()).toEqual([]);
    await allow.click();
    await page.getByLabel('Email').waitFor();
    expect(await chat.violations()).toEqual([]);
    expect(await page.getByRole('log').evaluate((log) => log.parentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
});
