// MORTISE_BASE_URL=… MORTISE_API_KEY=… VITE_MODEL=… npx vite examples/browser
import { AgentRuntime, defineTool, messageOf } from '@mortise/agent';

const renameTab = defineTool({
  name: 'rename_tab',
  description: "Sets this tab's title.",
  inputSchema: { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] },
  callback({ title }) {
    document.title = title;
    return 'Renamed.';
  },
});

// The page has no key: vite.config.js forwards /model to the provider, and adds it.
const runtime = new AgentRuntime({ baseUrl: '/model', model: import.meta.env?.VITE_MODEL, tools: [renameTab] });

/** @type {import('@mortise/agent').AgentMessage[]} */
const history = [];
const input = /** @type {HTMLInputElement} */ (document.querySelector('input'));
const output = /** @type {HTMLOutputElement} */ (document.querySelector('output'));

input.form?.addEventListener('submit', async (event) => {
  event.preventDefault();
  runtime.cancel();
  output.value = '';
  try {
    const { messages } = await runtime.run(input.value, history, { onTextDelta: (text) => output.append(text) });
    history.push(...messages);
  } catch (error) {
    output.value = messageOf(error);
  }
});
