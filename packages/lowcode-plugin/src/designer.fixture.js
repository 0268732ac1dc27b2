import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const SERVE = path.join(import.meta.dirname, '../../../examples/lowcode-engine/serve.js');

/** Starts the example on a free port. */
export async function startExample(env) {
  const child = spawn(process.execPath, [SERVE], {
    env: { ...process.env, PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([
    once(child.stdout, 'data'),
    exited.then(() => Promise.reject(new Error('The example did not start.'))),
  ]);
  return { url: String(line).trim(), stop: () => child.kill() && exited };
}

/** What a person sees and does in the designer, in English. */
export async function openDesigner(page, url) {
  await page.goto(url);
  const canvas = page.locator('.lc-simulator-content-frame').contentFrame();
  await canvas.locator('.lce-page').waitFor();
  const chat = page.locator('mortise-chat');
  const input = chat.getByRole('textbox', { name: 'Message' });
  const turns = chat.getByRole('log').getByRole('article');
  const button = (name, within = chat) => within.getByRole('button', { name, exact: true });

  /** Resolves with the new turn, without waiting for it to start. */
  async function send(request) {
    const turn = turns.nth(await turns.count());
    await input.fill(request);
    await button('Send').click();
    return turn;
  }

  /** Resolves with the turn once it has ended. Whatever it asks to do is allowed. */
  async function ended(turn) {
    const [footer, allow] = [turn.locator('footer'), button('Allow', turn)];
    for (;;) {
      await footer.or(allow).first().waitFor({ state: 'attached' });
      if ((await allow.count()) === 0) return turn;
      const asking = await allow.elementHandle();
      await asking.click();
      await asking.waitForElementState('hidden');
    }
  }

  return {
    page,
    canvas,
    chat,
    input,
    button,
    send,
    ended,
    ask: async (request) => ended(await send(request)),
    chip: chat.getByLabel('Selected'),
    undo: page.locator('.lc-top-area').getByRole('button', { name: 'Undo' }),
    redo: page.locator('.lc-top-area').getByRole('button', { name: 'Redo' }),
    /** The open page, as the platform would save it. */
    saved: () =>
      page.evaluate(() => JSON.parse(JSON.stringify(AliLowCodeEngine.project.currentDocument.exportSchema('save')))),
  };
}

/** Builds a form, has the selected field renamed, and undoes that. `step` is called after each part, with its turn. */
export async function buildEditAndUndo(designer, [build, edit], step) {
  await step('built', await designer.ask(build));
  await designer.canvas.getByText(/^Name/).click();
  await designer.chip.getByText('Name').waitFor();
  await step('selected');
  await step('edited', await designer.ask(edit));
  await designer.undo.click();
  await step('undone');
}
