import type { JsonSchema, Tool, ToolContext, ToolOutput } from '@mortise/agent';
import type { Catalog } from '../catalog/catalog.ts';
import { describeCatalog } from '../catalog/signatures.ts';
import { isRecord, toList } from '../document/json.ts';
import type { PageAgent } from './page-agent.ts';
import { exampleTurns } from './small-model-examples.ts';
import { type Arguments, advertise, EDIT_TOOL, failure, READ_TOOL } from './tool-parts.ts';

const PROMPT = `You edit a web page. Each request comes with the page. To change it, call ${EDIT_TOOL} with ids from the page. Answer a question without calling anything.`;

const UP_TO_FIRST_CHILD = /<.*?(?=\n *<|$)/s;

const text = { type: 'string' };

function form(op: string, fields: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties: { op: { const: op }, ...fields }, required: ['op', ...Object.keys(fields)] };
}

/** Each form of an operation is an alternative of its own, so that a grammar can rule out every other mix of fields. */
const FORMS = [
  // Props go beside `id`, like `text`: the model need only name what it sets, and not tell a prop from the text.
  { ...form('set', { node: text, id: text }), additionalProperties: true },
  form('remove', { id: text }),
  form('insert', { markup: text }),
  ...['after', 'before', 'parent'].flatMap((place) => [
    form('insert', { markup: text, [place]: text }),
    form('move', { id: text, [place]: text }),
  ]),
];

/** Small models follow worked examples and ignore rules. */
export function forSmallModel(agent: PageAgent, catalog: Catalog): PageAgent {
  const [read, edit] = [READ_TOOL, EDIT_TOOL].map((name) => agent.tools.find((tool) => tool.name === name)) as [
    Tool,
    Tool,
  ];
  const materials = catalog.materials.filter(({ name }) => catalog.essentials?.includes(name) ?? true);
  const ops = { type: 'array', minItems: 1, items: { oneOf: FORMS } };
  const { needsApprovalFor } = edit;
  const smallEdit: Tool<Arguments> = {
    ...edit,
    description: 'Edit the page.',
    inputSchema: advertise({ type: 'object', properties: { ops }, required: ['ops'] }),
    ...(needsApprovalFor && { needsApprovalFor: (args, context) => needsApprovalFor(withoutNames(args), context) }),
    async callback(args: Arguments, context: ToolContext): Promise<string | ToolOutput> {
      const look = async (query: Arguments): Promise<ToolOutput> => (await read.callback(query, context)) as ToolOutput;
      for (const { node, id } of toList(args.ops).filter(isRecord)) {
        const refusal = typeof node === 'string' && (await refuseMixUp(node, id, look));
        if (refusal) return refusal;
      }
      return edit.callback(withoutNames(args), context);
    },
  };
  return {
    ...agent,
    systemPrompt: `${PROMPT}\n\n${describeCatalog({ materials, isForeign: catalog.isForeign })}`,
    tools: agent.tools.map((tool) => (tool === edit ? smallEdit : tool)),
    examples: exampleTurns(),
  };
}

function withoutNames({ ops }: Arguments): Arguments {
  return {
    ops: toList(ops)
      .filter(isRecord)
      .map(({ node: _, ...operation }) => operation),
  };
}

/**
 * A small model names a node (`Field Phone`) more reliably than it copies that node's id, so it gives both.
 * When they disagree, it is shown the nodes that hold the text that it quoted.
 */
async function refuseMixUp(
  name: string,
  nodeId: unknown,
  look: (query: Arguments) => Promise<ToolOutput>,
): Promise<ToolOutput | undefined> {
  const subtree = await look({ nodeId });
  // The edit tool has more to say about an unknown id.
  if (subtree.isError) return undefined;
  const [ownMarkup = ''] = UP_TO_FIRST_CHILD.exec(textOf(subtree).toLowerCase()) ?? [];
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.every((word) => ownMarkup.includes(word))) return undefined;

  const matches = await look({ find: name.replace(/^\w+ /, '') });
  return {
    ...failure(`Refused: that id belongs to another node. Call again with the right id.\n${textOf(matches)}`),
    _meta: matches._meta,
  };
}

function textOf({ content }: ToolOutput): string {
  return String(content?.[0]?.text);
}
