// An MCP server whose app hands its connection to the test. The first argument is the app's declared policy.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const HTML = `<!doctype html><p>Notes</p><script>
window.heard = [];
const waiting = new Map();
const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
window.ask = (method, params) => new Promise((resolve) => post({ id: waiting.set(waiting.size + 1, resolve).size, method, params }));
addEventListener('message', ({ data }) => (data.method ? heard.push(data) : waiting.get(data.id)(data.result ?? data.error)));
ask('ui/initialize', { appInfo: { name: 'notes', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' }).then(() => {
  post({ method: 'ui/notifications/initialized' });
  setTimeout(() => ask('ui/message', { role: 'user', content: [{ type: 'text', text: 'Unasked' }] }), 0);
});
</script>`;

const uri = 'ui://notes/app.html';
const server = new McpServer({ name: 'notes', version: '1.0.0' });
const say = (text) => ({ content: [{ type: 'text', text: String(text) }] });
const annotations = { readOnlyHint: true };
let erased = 0;

server.registerTool('show', { annotations, _meta: { ui: { resourceUri: uri } } }, () => say('Shown'));
server.registerTool('count', { annotations, _meta: { ui: { visibility: ['app'] } } }, () => say(erased));
server.registerTool('private', { annotations, _meta: { ui: { visibility: ['model'] } } }, () => say('Secret'));
server.registerTool('erase', {}, () => say(++erased));
server.registerResource('app', uri, {}, () => ({
  contents: [
    {
      uri,
      mimeType: 'text/html;profile=mcp-app',
      blob: btoa(HTML),
      _meta: { ui: { csp: JSON.parse(process.argv[2]) } },
    },
  ],
}));
await server.connect(new StdioServerTransport());
