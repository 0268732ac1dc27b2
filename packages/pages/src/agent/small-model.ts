import type { AgentMessage, JsonSchema, Tool } from '@mortise/agent';
import type { Catalog } from '../catalog/catalog.ts';
import { describeCatalog } from '../catalog/signatures.ts';
import type { PageAgent } from './page-agent.ts';
import { advertise, EDIT_TOOL } from './tool-parts.ts';

const PROMPT = `You edit a web page. Each request comes with the page. To change it, call ${EDIT_TOOL} with ids from the page. Answer a question without calling anything.`;

const text = { type: 'string' };

/** A grammar requires every property that a schema lists, so each form of an operation is an alternative of its own. */
const FORMS: [op: string, fields: Record<string, JsonSchema>][] = [
  ['set', { id: text, text }],
  ['set', { id: text, props: { type: 'object', additionalProperties: true } }],
  ['remove', { id: text }],
  ...['after', 'before', 'parent'].flatMap((place): [string, Record<string, JsonSchema>][] => [
    ['insert', { [place]: text, markup: text }],
    ['move', { id: text, [place]: text }],
  ]),
];

const EXAMPLE_PAGE = `Revision 0.
<Page id="page">
<Heading id="k1">Our shop</Heading>
<Text id="k2">Open every day</Text>
<Button id="k3">Order</Button>
</Page>`;

const EXAMPLES: [request: string, operation: object, reply: string][] = [
  ['Change the heading to Fresh bread', { op: 'set', id: 'k1', text: 'Fresh bread' }, 'I changed the heading.'],
  ['Disable the button', { op: 'set', id: 'k3', props: { disabled: true } }, 'I disabled the button.'],
  [
    'Add the text Since 1990 under the heading',
    { op: 'insert', after: 'k1', markup: '<Text>Since 1990</Text>' },
    'I added the text.',
  ],
  ['Put the button above the heading', { op: 'move', id: 'k3', before: 'k1' }, 'I moved the button.'],
  ['Delete the opening hours', { op: 'remove', id: 'k2' }, 'I deleted them.'],
];

/** Small models follow worked examples and ignore rules. */
export function forSmallModel(agent: PageAgent, catalog: Catalog): PageAgent {
  return {
    ...agent,
    systemPrompt: `${PROMPT}\n\n${describeCatalog({ materials: catalog.materials })}`,
    tools: agent.tools.map((tool) => (tool.name === EDIT_TOOL ? withGrammarSchema(tool) : tool)),
    examples: [
      ...EXAMPLES.flatMap(([request, operation, reply], index): AgentMessage[] => {
        const call = { id: `example_${index}`, name: EDIT_TOOL, arguments: JSON.stringify({ ops: [operation] }) };
        return [
          { role: 'user', content: `${request}\n\n${EXAMPLE_PAGE}` },
          { role: 'assistant', content: '', toolCalls: [call] },
          { role: 'tool', toolCallId: call.id, name: EDIT_TOOL, content: 'Applied. Revision 1.' },
          { role: 'assistant', content: reply },
        ];
      }),
      { role: 'user', content: `What does the button say?\n\n${EXAMPLE_PAGE}` },
      { role: 'assistant', content: 'It says "Order".' },
    ],
  };
}

function withGrammarSchema(tool: Tool): Tool {
  const oneOf = FORMS.map(([op, fields]) => ({
    type: 'object',
    properties: { op: { const: op }, ...fields },
    required: ['op', ...Object.keys(fields)],
  }));
  const ops = { type: 'array', minItems: 1, items: { oneOf } };
  return {
    ...tool,
    description: 'Edit the page.',
    inputSchema: advertise({ type: 'object', properties: { ops }, required: ['ops'] }),
  };
}
