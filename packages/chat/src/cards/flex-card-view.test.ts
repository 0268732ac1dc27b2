import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { useChat } from '../chat.fixture.ts';
import { cardOf } from './a2ui/showcase.fixture.ts';

describeWith(['chromium'], 'a card in <mortise-chat>', ({ chromium }) => {
  const open = useChat(chromium);

  test("goes from a tool's result, through a reload and a click, to the next answer", async () => {
    const { name, template } = cardOf([
      { component: 'Chart', rows: { path: '/sales' } },
      { component: 'TextField', label: 'Note', value: { path: '/note' } },
      { component: 'Button', child: 'Approve', action: 'approve' },
    ]);
    const output = {
      structuredContent: {
        sales: [
          ['May', 3],
          ['June', 5],
        ],
      },
      _meta: { mortise: { card: { name, template } } },
    };
    const replies = [{ calls: [{ name: 'echo', arguments: output }] }, { text: 'Here.' }, { text: 'Approved.' }];
    const { page, ask, button, prompts } = await open(replies);
    await ask('Show the sales');
    const stored = "import('/agent.js').then((agent) => agent.browserStorage('test').load()).then(JSON.stringify)";
    await expect.poll(() => page.evaluate(stored), { timeout: 10_000 }).toContain('"completed"');
    await page.reload();
    await page.getByRole('img', { name: 'Chart' }).waitFor();
    await page.getByLabel('Note').fill('Fine');
    await button('Approve').click();
    await page.getByText('Approved.').waitFor();

    expect(prompts[2].at(-1).content).toMatch(/"action":"approve".*"\/note":"Fine".*"June",5/);
  });
});
