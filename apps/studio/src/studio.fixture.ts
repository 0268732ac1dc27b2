import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../test/browser.ts';
import { serveModel } from '../../../test/mock-endpoint.ts';
import { startServer } from '../../../test/mortise-process.ts';

/** A scripted reply stops streaming where it has this character, until the endpoint's `resume()`. */
export const PAUSE = '§';

export const edit = (...ops) => ({ calls: [{ name: 'diff_update_page_dsl', arguments: { ops } }] });
export const insert = (markup) => edit({ op: 'insert', markup });

/** A plan that inserts each piece of markup in a step of the given name. */
export function plan(markupByName) {
  const steps = Object.entries(markupByName).map(([name, markup], index) => ({
    step_id: `step_${index + 1}`,
    name,
    tool: 'diff_update_page_dsl',
    args: { ops: [{ op: 'insert', markup }] },
    depends_on: [],
  }));
  return { calls: [{ name: 'submit_plan', arguments: { steps } }] };
}

async function servePausingModel(replies, options) {
  const endpoint = await serveModel(replies, options);
  let held: (() => void)[] | undefined;
  endpoint.server.prependListener('request', (_request, response) => {
    held = undefined;
    for (const name of ['write', 'end']) {
      const send = response[name].bind(response);
      response[name] = (chunk) => {
        if (held) return held.push(() => send(chunk));
        if (chunk?.includes(PAUSE)) held = [];
        return send(chunk?.replaceAll(PAUSE, ''));
      };
    }
  });
  const resume = () => {
    const sends = held;
    if (!sends) throw new Error('The reply has not reached its pause.');
    held = undefined;
    for (const send of sends) send();
  };
  return { ...endpoint, resume };
}

/**
 * Call in a suite. The result opens the built studio, signed in, on a server and a scripted model of its own.
 * Options: `configured: false` starts with no model, `apiKey` is the key that the model wants, `delayMs` paces it,
 * `data`, `args` and `env` are the server's, `prepare(page)` runs before the first load, and the rest are Playwright's, such as `viewport` and `locale`.
 */
export function useStudio(chromium) {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser(chromium);
  });
  afterAll(() => browser.close());

  return async (
    replies = [],
    { configured = true, apiKey, delayMs, prepare, data, args, env: more, ...contextOptions } = {},
  ) => {
    const endpoint = await servePausingModel(replies, { apiKey, delayMs });
    const env = { ...(configured && { MORTISE_BASE_URL: endpoint.baseUrl, MORTISE_MODEL: 'scripted' }), ...more };
    let server = await startServer({ env, data, args });
    // Wide enough for the canvas to be at 100%: Playwright misplaces its clicks in a scaled frame.
    const context = await browser.newContext({ viewport: { width: 1760, height: 900 }, ...contextOptions });
    onTestFinished(() => Promise.all([context.close(), server.stop(), endpoint.close()]));
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(server.url);

    const api = async (method, path, body) => {
      const headers = { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' };
      return (await fetch(`${server.origin}/api${path}`, { method, headers, body: JSON.stringify(body) })).json();
    };
    const pageId = () => new URL(page.url()).searchParams.get('page');
    return {
      ...drive(page),
      endpoint,
      server,
      api,
      /** The open page, as the server has it. */
      stored: () => api('GET', `/pages/${pageId()}`),
      editAsPerson: (...ops) => api('POST', `/pages/${pageId()}/edits`, { ops }),
      kill: () => server.stop('SIGKILL'),
      async restart() {
        server = await startServer({ env, args, data: server.data, port: Number(new URL(server.origin).port) });
      },
    };
  };
}

/** What a person sees and does in the studio, in English. */
export function drive(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const input = page.getByRole('textbox', { name: 'Message' });
  const log = page.getByRole('log');
  const turns = log.getByRole('article');

  /** Resolves with the turn once it has ended. */
  async function ended(turn = turns.last()) {
    await turn.locator('footer').waitFor({ state: 'attached' });
    return turn;
  }

  /** Resolves with the new turn, without waiting for it to start. */
  async function send(message) {
    await input.fill(message);
    const turn = turns.nth(await turns.count());
    await button('Send').click();
    return turn;
  }

  async function fillModelForm({ baseUrl, apiKey, model = 'scripted' }) {
    await page.getByLabel('Base URL').fill(baseUrl);
    await page.getByLabel('API key').fill(apiKey);
    await page.getByRole('textbox', { name: 'Model', exact: true }).fill(model);
  }

  return {
    page,
    button,
    input,
    log,
    turns,
    pages: page.getByRole('navigation', { name: 'Pages' }),
    canvas: page.getByTitle('Page preview').contentFrame(),
    send,
    ended,
    ask: async (message) => ended(await send(message)),
    fillModelForm,
  };
}
