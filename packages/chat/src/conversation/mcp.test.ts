import { acceptedContent, createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { listen, said } from '../../../agent/src/mcp/mcp.fixture.ts';
import { RuntimeConversation } from './index.ts';

function hotel() {
  const server = new McpServer({ name: 'hotel', version: '1' });
  server.registerTool('book', { inputSchema: z.object({}) }, (_, { mcpReq: { inputResponses } }) => {
    if (inputResponses) return said(`Booked for ${acceptedContent(inputResponses, 'form').guests}.`);
    const form = inputRequired.elicit({ message: 'How many?', requestedSchema: z.object({ guests: z.number() }) });
    return inputRequired({ inputRequests: { form } });
  });
  return server;
}

test("an MCP server's tool is approved, asks with a form, and can be reached by an app", async () => {
  const { url } = await listen(createMcpHandler(hotel).fetch);
  const model = new ScriptedModel([{ calls: [{ name: 'hotel__book' }] }, { text: 'Done.' }]);
  const runtime = new AgentRuntime({ model, mcpServers: { hotel: { url } } });
  onTestFinished(() => runtime.destroy());
  const conversation = new RuntimeConversation(runtime);
  expect(await conversation.mcp.callTool('hotel', { name: 'book' })).toEqual({ needsApproval: true });

  const turn = () => conversation.state.chat.turns[0];
  const reaches = (shape) => expect.poll(turn, { timeout: 20_000 }).toMatchObject(shape);
  await conversation.send({ content: 'Book a room' });
  await reaches({ waitingFor: { kind: 'approval' } });
  await conversation.answer(turn().waitingFor.call.id, true);
  await reaches({ waitingFor: { question: { server: 'hotel', fields: { required: ['guests'] } } } });
  await conversation.answer(turn().waitingFor.call.id, '{"guests":2}');
  await reaches({ end: { status: 'completed' } });
  expect(model.requests[1].messages.at(-1).content).toBe('Booked for 2.');
});
