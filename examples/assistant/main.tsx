// MORTISE_BASE_URL=… MORTISE_API_KEY=… VITE_MODEL=… npx vite examples/assistant
// Then ask for "a room for six at 2 pm", and press a button on the card.
import { AgentRuntime } from '@mortise/agent';
import { AgentChatView } from '@mortise/chat';
import '@mortise/chat/styles.css';
import { createRoot } from 'react-dom/client';

const runtime = new AgentRuntime({
  baseUrl: '/model',
  model: import.meta.env.VITE_MODEL,
  mcpConfigPaths: ['/mcp.json'],
  mcpVariables: { ORIGIN: location.origin },
});

createRoot(document.getElementById('chat') as HTMLElement).render(<AgentChatView runtime={runtime} />);
